package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/pack/config"
	"quoth/pack/read"
)

const reasonAlias = "another name of a page"

// file is a candidate for a page.
type file struct {
	name string // inside the docs folder, with forward slashes
	path string // on disk
	size int64
}

// listing is what a docs folder holds.
type listing struct {
	root    string // with symbolic links resolved
	files   []file // sorted by name
	skipped []Skip
	aliases map[string]string

	cfg *config.Config
	own map[string]bool // paths on disk that this run uses for something else
}

// scan lists the files to read. It follows no symbolic link: one that stays
// inside the folder leads to a file that is listed under its own name.
func scan(ctx context.Context, docs string, cfg *config.Config, o Options) (*listing, error) {
	info, err := os.Stat(docs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: no such folder", docs)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s: not a folder; give the folder that holds the documents", docs)
	}
	l := &listing{root: realPath(docs), cfg: cfg, aliases: map[string]string{}, own: map[string]bool{}}
	for _, own := range append([]string{o.Output, o.CacheDir}, cfg.Files...) {
		if own != "" {
			l.own[realPath(own)] = true
		}
	}
	if err := l.folder(ctx, ""); err != nil {
		return nil, err
	}
	slices.SortFunc(l.files, func(a, b file) int { return cmp.Compare(a.name, b.name) })
	return l, nil
}

// realPath returns the absolute path without symbolic links, as far as it exists.
func realPath(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	return name
}

func (l *listing) onDisk(name string) string {
	return filepath.Join(l.root, filepath.FromSlash(name))
}

func (l *listing) skip(name, reason string) {
	l.skipped = append(l.skipped, Skip{Path: name, Reason: reason})
}

func (l *listing) folder(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(l.onDisk(folder))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && folder == "":
		return err
	case err != nil:
		l.skipped = append(l.skipped, unreadable(folder+"/", err))
		return nil
	case folder != "" && holds(entries, "manifest.bin") && holds(entries, "quoth.js"):
		return nil // a bundle from an earlier run
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case l.own[l.onDisk(name)]:
		case entry.Type()&fs.ModeSymlink != 0:
			l.link(name)
		case !entry.IsDir():
			l.file(name, entry)
		case folderReason(entry.Name()) != "":
			l.skip(name+"/", folderReason(entry.Name()))
		default:
			if err := l.folder(ctx, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func holds(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

func (l *listing) file(name string, entry fs.DirEntry) {
	if read.FormatOf(name) == "" {
		return
	}
	info, err := entry.Info()
	switch reason := fileReason(name); {
	case !l.cfg.Selects(name):
		l.skip(name, "excluded")
	case reason != "":
		l.skip(name, reason)
	case err != nil:
		l.skipped = append(l.skipped, unreadable(name, err))
	case !info.Mode().IsRegular():
		l.skip(name, "not a regular file")
	case !utf8.ValidString(name):
		l.skipped = append(l.skipped, unreadable(strings.ToValidUTF8(name, "\ufffd"), errors.New("its name is not UTF-8")))
	default:
		l.files = append(l.files, file{name, l.onDisk(name), info.Size()})
	}
}

func (l *listing) link(name string) {
	resolved, err := filepath.EvalSymlinks(l.onDisk(name))
	info, _ := os.Stat(resolved)
	if read.FormatOf(name) == "" && (err != nil || info == nil || !info.IsDir()) {
		return
	}
	if err != nil {
		l.skip(name, "broken symbolic link")
		return
	}
	target, err := filepath.Rel(l.root, resolved)
	if err != nil || !filepath.IsLocal(target) {
		l.skip(name, "symbolic link that leaves the folder")
		return
	}
	l.aliases[name] = filepath.ToSlash(target)
	l.skip(name, reasonAlias)
}

// folderReason says why a folder with this name is not entered, if it is not.
func folderReason(name string) string {
	switch strings.ToLower(name) {
	case "_drafts":
		return "draft"
	case "_sources", "_modules":
		return "source copy"
	case "_print":
		return "print copy"
	case "node_modules", "_static", "_downloads", "__macosx", "_includes", "_layouts":
		return "not documentation"
	}
	if strings.HasPrefix(name, ".") {
		return "hidden"
	}
	return ""
}

var (
	indexPage = regexp.MustCompile(`(^|/)(genindex(-[^/]+)?|[a-z]+-modindex|bookindex)(/index)?\.html?$`)
	siteFile  = regexp.MustCompile(`^(robots|humans|ads|llms(-\w+)?|requirements([-_]\w+)?|cmakelists|.*\.(js|css)\.license)\.txt$|^sitemap.*\.xml`)
)

// fileReason says why a file is not read, if its name is enough to tell.
func fileReason(name string) string {
	name = strings.ToLower(name)
	base := path.Base(name)
	switch {
	case strings.HasPrefix(base, "."):
		return "hidden"
	case strings.Contains(name, "index") && indexPage.MatchString(name):
		return "index page"
	case read.FormatOf(name) != read.HTML && siteFile.MatchString(base):
		return "not documentation"
	}
	return ""
}
