package render

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strings"
	"sync"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
)

const (
	// maxMenuLength keeps the menu, which is on every page, from growing with the site.
	maxMenuLength = 40
	maxTermPages  = 8
)

var (
	//go:embed page.css
	style []byte
	//go:embed page.html
	layoutSource string

	layout = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Parse(layoutSource))
	})
)

// view is what the layout shows.
type view struct {
	Site, Title, Lang  string
	Root               string
	Script             template.HTML
	Menu               []group
	ShowTitle, NoIndex bool
	Article            template.HTML
	Headings           []link
	Previous, Next     *link
	Contents           []group
	Terms              []termEntry
}

type link struct {
	Text, URL string
	Current   bool
}

// group is the pages of one folder.
type group struct {
	Folder string
	Links  []link
}

type termEntry struct {
	ID, Text, Also string
	Pages          []link
	MorePages      int
}

// view returns the parts that every page has. The menu shows the pages around number near.
func (s *Site) view(at, title string, near int, offline bool) view {
	first := max(0, min(near-maxMenuLength/2, len(s.pages)-maxMenuLength))
	return view{
		Site: s.name, Title: title, Lang: "en", ShowTitle: true,
		Root:   inject.RootFrom(at),
		Script: template.HTML(inject.ScriptTag(inject.RootFrom(at)+BundleDir, offline)),
		Menu:   groups(at, s.pages[first:min(first+maxMenuLength, len(s.pages))]),
	}
}

func (v view) render() ([]byte, error) {
	var out bytes.Buffer
	err := layout().Execute(&out, v)
	return out.Bytes(), err
}

func linkTo(from string, p *read.Document) link {
	return link{Text: p.Title, URL: href(from, p.Rendered), Current: p.Rendered == from}
}

func groups(from string, pages []*read.Document) []group {
	var all []group
	for _, p := range pages {
		folder := folderOf(p)
		if len(all) == 0 || all[len(all)-1].Folder != folder {
			all = append(all, group{Folder: folder})
		}
		last := &all[len(all)-1]
		last.Links = append(last.Links, linkTo(from, p))
	}
	return all
}

// documentPage lays out a page. One whose number is past the listed pages has no neighbours.
func (s *Site) documentPage(p *read.Document, number int, a *article, offline bool) ([]byte, error) {
	if number >= len(s.pages) {
		number = -1
	}
	v := s.view(p.Rendered, p.Title, number, offline)
	v.Lang, v.NoIndex = cmp.Or(p.Lang, v.Lang), p.NotSearchable
	v.Article, v.ShowTitle, v.Headings = a.html, !a.hasTitle, a.headings
	if p.Rendered == homePath && !p.HasText() && !strings.Contains(p.HTML, "<a ") {
		v.Contents = groups(homePath, s.pages) // its generator would have added them
	}
	if number > 0 {
		v.Previous = new(linkTo(p.Rendered, s.pages[number-1]))
	}
	if number >= 0 && number+1 < len(s.pages) {
		v.Next = new(linkTo(p.Rendered, s.pages[number+1]))
	}
	return v.render()
}

// addListPages adds the lists of pages and of terms, and a home page if there is none.
func (s *Site) addListPages(files map[string][]byte, g *glossary, offline bool) (err error) {
	titles := map[string]string{contentsPath: "All pages"}
	if files[homePath] == nil && !slices.Contains(s.source.Pages, homePath) {
		titles[homePath] = s.name
	}
	for at, title := range titles {
		v := s.view(at, title, 0, offline)
		v.Contents = groups(at, s.pages)
		if files[at], err = v.render(); err != nil {
			return err
		}
	}
	v := s.view(termsPath, "Terms", 0, offline)
	if v.Terms = g.entries(); len(v.Terms) == 0 {
		v.Article = "<p>No terms are marked on these pages.</p>"
	}
	files[termsPath], err = v.render()
	return err
}

// entries lists the terms that are marked somewhere, in alphabetical order.
func (g *glossary) entries() []termEntry {
	var entries []termEntry
	for i, term := range g.terms {
		pages := g.usedOn[i]
		if len(pages) == 0 {
			continue
		}
		entry := termEntry{ID: termID(i), Text: term.Text, Also: strings.Join(term.Acronyms, ", ")}
		for _, p := range pages[:min(len(pages), maxTermPages)] {
			entry.Pages = append(entry.Pages, linkTo(termsPath, p))
		}
		entry.MorePages = len(pages) - len(entry.Pages)
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b termEntry) int {
		return cmp.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
	})
	return entries
}
