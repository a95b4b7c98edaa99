// Package render writes a plain, browsable site for documents that are not HTML,
// so that every answer opens in context. It also draws parse trees.
package render

import (
	"cmp"
	"fmt"
	"net/url"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/internal/terms"
	"quoth/site"
)

// BundleDir is where a site's pages expect the bundle and its scripts.
const BundleDir = "quoth"

// The files that a site has beside its documents.
const (
	homePath     = "index.html"
	contentsPath = BundleDir + "/site-pages.html"
	termsPath    = BundleDir + "/site-terms.html"
	stylePath    = BundleDir + "/page.css"
	scriptPath   = BundleDir + "/page.js"
)

// Options adjust a site.
type Options struct {
	// Offline pages load the scripts that work from file://.
	Offline bool
	Dialog  inject.Dialog
	// Root is the address of the site's root on its host, with a final slash.
	Root string
}

// Site is the layout of a rendered site.
type Site struct {
	name    string
	options Options
	source  *source.Site
	pages   []*read.Document // those that are listed, in reading order
	manual  *manual
}

// Renders reports whether a document needs a page rendered for it.
func Renders(doc *read.Document) bool { return doc.Format != read.HTML && doc.Format != read.PDF }

// New lays a site out. It takes its name from its generator or its home page, or else from folder.
func New(folder string, docs *source.Site, o Options) *Site {
	s := &Site{name: folder, options: o, source: docs, pages: slices.Clone(docs.Documents)}
	var home *read.Document
	for _, doc := range slices.Concat(s.pages, docs.Unlisted) {
		if doc.Rendered == homePath {
			home, s.name = doc, doc.Title
		}
	}
	s.name = cmp.Or(docs.Title, s.name)
	s.sortPages(home)
	s.manual = newManual(s.pages, docs.Aliases)
	return s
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
	// NotFound is the page for an address that has no file.
	NotFound []byte
}

// Render renders the pages, with links from the terms that they define.
func (s *Site) Render(siteTerms []terms.Term) (*Output, error) {
	glossary := newGlossary(siteTerms)
	definitions := make([]map[int]definition, len(s.pages))
	_ = inParallel(s.pages, func(i int, p *read.Document) error {
		definitions[i] = glossary.definitionsIn(p)
		return nil
	})
	glossary.define(definitions)

	pages := slices.Concat(s.pages, s.source.Unlisted)
	articles := make([]*article, len(pages))
	rendered := make([][]byte, len(pages))
	err := inParallel(pages, func(i int, p *read.Document) (err error) {
		if !Renders(p) {
			return nil
		}
		if articles[i], err = s.article(p, glossary); err != nil {
			return fmt.Errorf("%s: %w", p.Path, err)
		}
		rendered[i], err = s.documentPage(p, i, articles[i])
		articles[i].html = "" // only its links and terms are needed from here on
		return err
	})
	if err != nil {
		return nil, err
	}

	out := &Output{Files: map[string][]byte{stylePath: style, scriptPath: site.PageScript()}}
	for i, p := range pages {
		if Renders(p) {
			out.Files[p.Rendered] = rendered[i]
			out.Linked = append(out.Linked, articles[i].linked...)
			if i < len(s.pages) {
				glossary.record(p, articles[i])
			}
		}
	}
	slices.Sort(out.Linked)
	out.Linked = slices.Compact(out.Linked)
	if out.NotFound, err = s.notFoundPage(); err != nil {
		return nil, err
	}
	return out, s.addListPages(out.Files, glossary)
}

func inParallel(pages []*read.Document, work func(i int, p *read.Document) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range pages {
		workers.Go(func() error { return work(i, p) })
	}
	return workers.Wait()
}

// href links the file at from to the file at to, wherever the site is put.
func href(from, to string) string { return inject.RootFrom(from) + (&url.URL{Path: to}).EscapedPath() }
