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

// maxMenuLength keeps the menu, which is on every page, from growing with the site.
const maxMenuLength = 40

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
	Base               string // of a page that is shown at any address
	Script, Dialog     template.HTML
	Menu               []group
	ShowTitle, NoIndex bool
	Article            template.HTML
	Headings           []link
	Previous, Next     *link
	List               []group // of pages or of terms
}

// view returns the parts that every page has. The menu shows the pages around number near.
func (s *Site) view(at, title string, near int) view {
	first, root := max(0, min(near-maxMenuLength/2, len(s.pages)-maxMenuLength)), inject.RootFrom(at)
	return view{
		Site: s.name, Title: title, Lang: read.English, ShowTitle: true, Root: root,
		Script: template.HTML(inject.ScriptTag(root+BundleDir, s.options.Offline)),
		Dialog: template.HTML("<quoth-ask" + s.options.Dialog.Attributes(root) + "></quoth-ask>"),
		Menu: byFolder(s.pages[first:min(first+maxMenuLength, len(s.pages))],
			func(p *read.Document) []link { return []link{linkTo(at, p)} }),
	}
}

func (v view) render() ([]byte, error) {
	var out bytes.Buffer
	err := layout().Execute(&out, v)
	return out.Bytes(), err
}

// documentPage lays out a page. One whose number is past the listed pages has no neighbours.
func (s *Site) documentPage(p *read.Document, number int, a *article) ([]byte, error) {
	if number >= len(s.pages) {
		number = -1
	}
	v := s.view(p.Rendered, p.Title, number)
	v.Lang, v.NoIndex = cmp.Or(p.Lang, v.Lang), p.NotSearchable
	v.Article, v.ShowTitle, v.Headings = a.html, !a.hasTitle, a.headings
	if p.Rendered == homePath && !p.HasText() && !strings.Contains(p.HTML, "<a ") {
		v.List = s.contents(homePath) // its generator would have added them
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
func (s *Site) addListPages(files map[string][]byte, g *glossary) (err error) {
	titles := map[string]string{contentsPath: "All pages"}
	if files[homePath] == nil && !slices.Contains(s.source.Pages, homePath) {
		titles[homePath] = s.name
	}
	for at, title := range titles {
		v := s.view(at, title, 0)
		v.List = s.contents(at)
		if files[at], err = v.render(); err != nil {
			return err
		}
	}
	v := s.view(termsPath, "Terms", 0)
	if v.List = g.list(); len(v.List) == 0 {
		v.Article = "<p>These pages define no terms.</p>"
	}
	files[termsPath], err = v.render()
	return err
}

// notFoundPage is for any address of the site that has no file.
func (s *Site) notFoundPage() ([]byte, error) {
	v := s.view("404.html", "Page not found", 0)
	v.Base, v.NoIndex = s.options.Root, true
	v.Article = `<p>Nothing is published at this address. Go to the <a href="./">home page</a>, ` +
		`look through <a href="./` + contentsPath + `">all pages</a>, or ask a question above.</p>`
	return v.render()
}
