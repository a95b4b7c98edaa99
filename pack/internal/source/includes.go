package source

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/config"
	"quoth/pack/internal/read"
)

const reasonIncluded = "part of another page"

// includable returns the content of a file that a page may include, or nil.
// Nothing hidden, excluded, withheld or outside the docs folder and its project is.
func (l *listing) includable(name string) []byte {
	name = cmp.Or(l.links[name], name)
	onDisk := l.onDisk(name)
	if l.barred[name] || l.own[onDisk] || l.cfg.Excludes(name) || strings.EqualFold(path.Base(name), config.FileName) || RealPath(onDisk) != onDisk {
		return nil
	}
	// A path that leaves the docs and comes back would get round the checks by name.
	if !filepath.IsLocal(name) && (l.project.Name == "" || !isInside(l.project.Dir, onDisk) || isInside(l.root, onDisk)) {
		return nil
	}
	for part := range strings.SplitSeq(name, "/") {
		if _, private := folderReason(part); private && part != "_includes" && part != ".." {
			return nil
		}
	}
	if info, err := os.Stat(onDisk); err != nil || !info.Mode().IsRegular() || info.Size() > read.MaxFileSize {
		return nil
	}
	data, _ := os.ReadFile(onDisk) // what cannot be read leaves a hole
	return data
}

func isInside(dir, name string) bool {
	inside, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(inside)
}

// fromProject returns where the generator looks for an included file, as paths from the docs folder.
func (l *listing) fromProject(name string) (names []string) {
	for _, dir := range l.project.IncludeDirs {
		if inDocs, err := filepath.Rel(l.root, filepath.Join(dir, filepath.FromSlash(name))); err == nil {
			names = append(names, filepath.ToSlash(inDocs))
		}
	}
	return names
}

func (l *listing) filesWith(extension string) []string {
	return slices.DeleteFunc(slices.Clone(l.public), func(name string) bool { return !strings.EqualFold(path.Ext(name), extension) })
}

// letInclude gives a reader the other files and the site's variables. It calls
// used if the reader takes any, since the page then depends on more than its own file.
func (l *listing) letInclude(o *read.Options, used func()) {
	o.File = func(name string) []byte { used(); return l.includable(name) }
	o.FromProject = l.fromProject
	o.FilesWith = func(extension string) []string { used(); return l.filesWith(extension) }
	o.Variables = func() read.Fields { used(); return l.variables() }
}

// settleIncludes reads again each page that took text from a file which has
// turned out to be withheld, and then drops the pages that are parts of others.
func (s *site) settleIncludes(ctx context.Context, found *listing) {
	found.barred = map[string]bool{}
	for _, skip := range s.skipped {
		// A generator's partials are no pages, but are there to be included.
		if s.withheld[skip.Path] && (skip.Reason == read.ReasonDraft || s.project.Excludes(skip.Path) == "") {
			found.barred[skip.Path] = true
		}
	}
	included := map[string]bool{}
	s.withhold(func(page *read.Page) string {
		if slices.ContainsFunc(page.Uses, func(name string) bool { return found.barred[cmp.Or(found.links[name], name)] }) {
			options := s.readOptions
			found.letInclude(&options, func() {})
			again, err := read.Read(ctx, page.Path, found.includable(page.Path), options)
			if err != nil {
				return err.Error()
			}
			again.NotSearchable, again.FrontMatter = page.NotSearchable, page.FrontMatter
			*page = *again
		}
		if page.Skip == "" && !page.NotSearchable {
			for _, name := range page.Included {
				included[name] = true
			}
		} else {
			s.privateParts = append(s.privateParts, page.Included...)
		}
		return ""
	})
	s.markPrivateParts(included)
	s.withhold(func(page *read.Page) string {
		// Of pages that include each other, none is the other's part.
		if included[page.Path] && !slices.Contains(page.Included, page.Path) {
			return reasonIncluded
		}
		return ""
	})
}

// markPrivateParts marks the files that exist only for a withheld or unlisted page. Such a page
// may also include whole pages, which show themselves by a title or by a link to them.
func (s *site) markPrivateParts(included map[string]bool) {
	if len(s.privateParts) == 0 {
		return
	}
	r, linked := newResolver(s.pages, s.aliases), map[*read.Page]bool{}
	for _, page := range s.pages {
		for _, link := range page.Links {
			if target := r.find(page, link.Path); target != page {
				linked[target] = true
			}
		}
	}
	for _, name := range s.privateParts {
		if part := r.byPath[name]; part != nil && part.FrontMatter == nil && !hasOwnTitle(part) && !linked[part] {
			included[name] = true
		}
	}
}

func hasOwnTitle(page *read.Page) bool { return page.Title != path.Base(stem(page.Path)) }
