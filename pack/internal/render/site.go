// Package render writes a plain, browsable site for documents that are not HTML,
// so that every answer opens in context. It also draws parse trees.
package render

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/internal/terms"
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
	name   string
	source *source.Site
	pages  []*read.Document // those that are listed, in reading order
}

// Renders reports whether a document needs a page rendered for it.
func Renders(doc *read.Document) bool { return doc.Format != read.HTML }

// New lays a site out. It takes its name from its home page, or else from folder.
func New(folder string, docs *source.Site) *Site {
	s := &Site{name: folder, source: docs, pages: slices.Clone(docs.Documents)}
	// Inside a folder, its index page comes first, and then pages in the order in
	// which the home page links to them, as that is often a table of contents.
	places := map[string]int{}
	for _, doc := range slices.Concat(s.pages, docs.Unlisted) {
		if doc.Rendered == homePath {
			s.name = doc.Title
			for i, link := range slices.Backward(doc.Links) {
				places[link.Path] = i + 1
			}
		}
	}
	place := func(doc *read.Document) int {
		if doc.Rendered == path.Join(folderOf(doc), homePath) {
			return 0
		}
		return cmp.Or(places[doc.Path], math.MaxInt)
	}
	slices.SortStableFunc(s.pages, func(a, b *read.Document) int {
		return cmp.Or(cmp.Compare(folderOf(a), folderOf(b)), cmp.Compare(place(a), place(b)))
	})
	return s
}

func folderOf(doc *read.Document) string {
	folder, _ := path.Split(doc.Path)
	return strings.TrimSuffix(folder, "/")
}

// hasFile reports whether the docs folder has a file that may be published.
func (s *Site) hasFile(name string) bool {
	_, found := slices.BinarySearch(s.source.Files, name)
	return found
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
	pages := slices.Concat(s.pages, s.source.Unlisted)
	articles := make([]*article, len(pages))
	rendered := make([][]byte, len(pages))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range pages {
		if !Renders(p) {
			continue
		}
		workers.Go(func() (err error) {
			if articles[i], err = s.article(p, glossary); err != nil {
				return fmt.Errorf("%s: %w", p.Path, err)
			}
			rendered[i], err = s.documentPage(p, i, articles[i], offline)
			articles[i].html = "" // only its links and terms are needed from here on
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}

	out := &Output{Files: map[string][]byte{stylePath: style}}
	for i, p := range pages {
		if Renders(p) {
			out.Files[p.Rendered] = rendered[i]
			out.Linked = append(out.Linked, articles[i].linked...)
			if i < len(s.pages) {
				glossary.record(p, articles[i].terms)
			}
		}
	}
	slices.Sort(out.Linked)
	out.Linked = slices.Compact(out.Linked)
	return out, s.addListPages(out.Files, glossary, offline)
}

// href links the file at from to the file at to, wherever the site is put.
func href(from, to string) string { return inject.RootFrom(from) + (&url.URL{Path: to}).EscapedPath() }
