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
	"sync"
	"unicode/utf8"

	"quoth/pack/config"
	"quoth/pack/internal/generators"
	"quoth/pack/internal/read"
)

const (
	reasonAlias      = "another name of a page"
	reasonSourceCopy = "source copy"
)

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
	links   map[string]string // symbolic links that stay inside, and their targets
	public  []string          // every file that its name and place allow to be published

	project   *generators.Project
	barred    map[string]bool // files that no page may include
	variables func() read.Fields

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
	l := &listing{root: RealPath(docs), cfg: cfg, links: map[string]string{}, own: map[string]bool{}}
	l.variables = sync.OnceValue(l.readVariables)
	for _, own := range append([]string{o.Output, o.CacheDir}, cfg.Files...) {
		if own != "" {
			l.own[RealPath(own)] = true
		}
	}
	if err := l.folder(ctx, "", true); err != nil {
		return nil, err
	}
	slices.SortFunc(l.files, func(a, b file) int { return cmp.Compare(a.name, b.name) })
	return l, nil
}

// RealPath returns the absolute path without symbolic links, as far as it exists.
func RealPath(name string) string {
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

// folder lists a folder, which holds pages or else only files that pages use.
func (l *listing) folder(ctx context.Context, folder string, holdsPages bool) error {
	entries, err := os.ReadDir(l.onDisk(folder))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && folder == "":
		return err
	case err != nil:
		l.skipped = append(l.skipped, unreadable(folder+"/", err))
		return nil
	case folder != "" && isOwnOutput(entries):
		return nil
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case l.own[l.onDisk(name)]:
		case entry.Type()&fs.ModeSymlink != 0:
			l.link(name)
		case !entry.IsDir():
			if entry.Type().IsRegular() && l.mayPublish(name) {
				l.public = append(l.public, name)
			}
			if holdsPages {
				l.file(name, entry)
			}
		default:
			reason, private := folderReason(entry.Name())
			if reason != "" && holdsPages {
				l.skip(name+"/", reason)
			}
			if private {
				continue
			}
			if err := l.folder(ctx, name, holdsPages && reason == ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOwnOutput recognises a folder that an earlier run wrote, or began to.
func isOwnOutput(entries []fs.DirEntry) bool {
	holds := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	return holds("quoth-files.json") || holds("manifest.bin") && holds("quoth.js")
}

// mayPublish applies Include to documents alone, so that their images and downloads stay.
func (l *listing) mayPublish(name string) bool {
	base := path.Base(name)
	if strings.HasPrefix(base, ".") || strings.EqualFold(base, config.FileName) || isEditorsCopy(base) {
		return false
	}
	if format := read.FormatOf(name); format == "" || format == read.PDF {
		return !l.cfg.Excludes(name)
	}
	return l.cfg.Selects(name)
}

var backupMark = regexp.MustCompile(`^#|(?i:[~#]|\.(?:bak|orig|old|sw[op]))$`)

// isEditorsCopy recognises the backup of a document, which holds its comments and may be a draft.
func isEditorsCopy(base string) bool {
	return read.FormatOf(base) == "" && read.FormatOf(backupMark.ReplaceAllString(base, "")) != ""
}

func (l *listing) file(name string, entry fs.DirEntry) {
	version := ""
	if read.MayBeSpec(name) && entry.Type().IsRegular() {
		version = l.specVersion(name)
	}
	if read.FormatOf(name) == "" && !strings.HasPrefix(version, "3") {
		if reason := unreadReason(name, version); reason != "" && l.cfg.Selects(name) && fileReason(name) == "" {
			l.skipped = append(l.skipped, Skip{Path: name, Reason: reason, Unread: true})
		}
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
	reason := reasonAlias
	resolved, err := filepath.EvalSymlinks(l.onDisk(name))
	if err != nil {
		reason = "broken symbolic link"
	} else if target, err := filepath.Rel(l.root, resolved); err != nil || !filepath.IsLocal(target) {
		reason = "symbolic link that leaves the folder"
	} else {
		l.links[name] = filepath.ToSlash(target)
	}
	if info, err := os.Stat(resolved); read.FormatOf(name) != "" || err == nil && info.IsDir() {
		l.skip(name, reason)
	}
}

// folderReason says why a folder with this name holds no pages, if it does
// not, and whether its files must not be published either.
func folderReason(name string) (reason string, private bool) {
	switch strings.ToLower(name) {
	case "_drafts":
		return read.ReasonDraft, true
	case "node_modules", "__macosx", "_includes", "_layouts":
		return "not documentation", true
	case "_static", "_downloads":
		return "not documentation", false
	case "_sources", "_modules", "src-html":
		return reasonSourceCopy, false
	case "_print":
		return reasonPrint, false
	}
	if strings.HasPrefix(name, ".") {
		return "hidden", true
	}
	return "", false
}

var (
	indexPage    = regexp.MustCompile(`(^|/)(genindex(-[^/]+)?|[a-z]+-modindex|bookindex)(/index)?\.html?$`)
	assetLicence = regexp.MustCompile(`(^|[-_.])(licen[cs]e|ofl)\.txt$`)
	siteFile     = regexp.MustCompile(`^(robots|humans|ads|llms(-\w+)?|requirements([-_]\w+)?|cmakelists|.*\.(js|css)\.license)\.txt$|^sitemap.*\.xml`)
)

// fileReason says why a file is not read, if its name is enough to tell.
func fileReason(name string) string {
	name = strings.ToLower(name)
	base := path.Base(name)
	switch {
	case strings.HasPrefix(base, "."), strings.HasPrefix(base, "~$"):
		return "hidden"
	case strings.Contains(name, "index") && indexPage.MatchString(name):
		return reasonIndex
	case read.FormatOf(name) != read.HTML && siteFile.MatchString(base),
		read.FormatOf(name) == read.Text && name != base && assetLicence.MatchString(base):
		return "not documentation"
	}
	return ""
}
