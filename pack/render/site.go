// Package render writes a plain, browsable site for documents that are not HTML,
// so that every answer opens in context. It also draws parse trees.
package render

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"quoth/pack/read"
	"quoth/pack/terms"
)

// BundleDir is where a site's pages expect the bundle and its scripts.
const BundleDir = "quoth"

// The files that a site has beside its documents.
const (
	homePath     = "index.html"
	contentsPath = BundleDir + "/site-pages.html"
	termsPath    = BundleDir + "/site-terms.html"
	stylePath    = BundleDir + "/page.css"
)

// Site is the layout of a rendered site.
type Site struct {
	name  string
	pages []*page // in reading order
	// bySource finds a page by its document's path, and files holds the paths
	// of everything else that may be published.
	bySource map[string]*page
	files    map[string]bool
}

// Renders reports whether a document needs a page rendered for it.
func Renders(doc *read.Document) bool { return doc.Format != read.HTML }

type page struct {
	doc  *read.Document
	path string // inside the site
}

func (p *page) isRendered() bool { return Renders(p.doc) }

func (p *page) title() string { return cmp.Or(p.doc.Title, path.Base(p.doc.Path)) }

// New lays a site out. files are the paths of all that the docs folder may
// publish. The site takes its name from its home page, or else from folder.
func New(folder string, docs []*read.Document, files []string) *Site {
	s := &Site{name: folder, bySource: map[string]*page{}, files: map[string]bool{}}
	for _, file := range files {
		s.files[file] = true
	}
	for _, doc := range docs {
		p := &page{doc: doc, path: doc.Rendered}
		s.pages = append(s.pages, p)
		s.bySource[doc.Path] = p
		if p.path == homePath {
			s.name = cmp.Or(doc.Title, folder)
		}
	}
	slices.SortStableFunc(s.pages, readingOrder)
	return s
}

// readingOrder lists folder after folder, each with its index page first.
func readingOrder(a, b *page) int {
	return cmp.Or(cmp.Compare(a.folder(), b.folder()), cmp.Compare(a.rank(), b.rank()))
}

func (p *page) folder() string {
	folder, _ := path.Split(p.doc.Path)
	return strings.TrimSuffix(folder, "/")
}

func (p *page) rank() int {
	if p.path == path.Join(p.folder(), homePath) {
		return 0
	}
	return 1
}

// Output is a rendered site.
type Output struct {
	// Files maps paths inside the site to their contents.
	Files map[string][]byte
	// Linked are the files of the docs folder that the pages show or link to.
	Linked []string
}

// Render renders the pages with the given terms marked. Pages for an offline
// site load the scripts that work from file://.
func (s *Site) Render(siteTerms []terms.Term, offline bool) (*Output, error) {
	glossary := newGlossary(siteTerms)
	articles := make([]*article, len(s.pages))
	rendered := make([][]byte, len(s.pages))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range s.pages {
		if !p.isRendered() {
			continue
		}
		workers.Go(func() (err error) {
			if articles[i], err = s.article(p, glossary); err != nil {
				return fmt.Errorf("%s: %w", p.doc.Path, err)
			}
			rendered[i], err = s.documentPage(i, articles[i], offline)
			articles[i].html = "" // only its links and terms are needed from here on
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	out := &Output{Files: map[string][]byte{stylePath: style}}
	for i, p := range s.pages {
		if p.isRendered() {
			out.Files[p.path] = rendered[i]
			out.Linked = append(out.Linked, articles[i].linked...)
			glossary.record(p, articles[i].terms)
		}
	}
	slices.Sort(out.Linked)
	out.Linked = slices.Compact(out.Linked)
	return out, s.addListPages(out.Files, glossary, offline)
}

// escapePath percent-encodes a path. Colons are encoded too, or a relative link
// to a page such as File::Find.3 would be read as having a scheme.
func escapePath(name string) string {
	return strings.ReplaceAll((&url.URL{Path: name}).EscapedPath(), ":", "%3A")
}

// RootFrom returns the relative URL of the site's root from the file at name.
func RootFrom(name string) string {
	return cmp.Or(strings.Repeat("../", strings.Count(name, "/")), "./")
}

// href links the file at from to the file at to, wherever the site is put.
func href(from, to string) string { return RootFrom(from) + escapePath(to) }
