package render

import (
	"cmp"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/walk"
)

// A source may hold any markup, and a rendered page must run none of it. Only
// these elements and attributes are kept. Dropped elements take their content
// with them, and all others leave theirs.
var (
	keptElements = strings.Fields(`a abbr aside b blockquote br caption cite code dd del details dfn div dl dt
		em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp section small span
		strong sub summary sup table tbody td tfoot th thead tr u ul var wbr video audio source`)
	keptMath = strings.Fields(`math mrow mi mn mo mtext mspace msup msub msubsup mfrac msqrt mroot mover munder munderover
		mtable mtr mtd mstyle semantics annotation`)
	droppedElements = strings.Fields("script style template object embed noscript select textarea")
	keptAttributes  = strings.Fields("id alt title colspan rowspan start open lang dir align width")
)

// article is the main text of a page, ready to be put in the layout.
type article struct {
	html     template.HTML
	hasTitle bool
	headings []link
	linked   []string     // the files that it needs
	uses     map[int]int  // how often it uses each term
	defines  map[int]bool // the terms whose definitions it has marked
}

// articleWriter builds an article in one walk over its source.
type articleWriter struct {
	article
	site     *Site
	page     *read.Document
	glossary *glossary
	out      strings.Builder
	lastID   string // which is where a heading without an id is found
	inLink   bool
	// block is the last one that was searched for a definition, and blockLetters its text.
	block        *html.Node
	blockLetters string
}

func (s *Site) article(p *read.Document, g *glossary) (*article, error) {
	nodes, err := html.ParseFragment(strings.NewReader(p.HTML),
		&html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return nil, err
	}
	w := articleWriter{article: article{uses: map[int]int{}, defines: map[int]bool{}}, site: s, page: p, glossary: g}
	for _, node := range nodes {
		raiseHeadings(slices.Collect(node.ChildNodes()), p.Title)
		w.write(node, true)
	}
	result := w.article
	result.html = template.HTML(w.out.String())
	return &result, nil
}

// raiseHeadings makes an opening h2 that is the page's title its h1, and moves those under it up too.
func raiseHeadings(nodes []*html.Node, title string) {
	first := slices.IndexFunc(nodes, dom.IsHeading)
	if first < 0 || nodes[first].DataAtom != atom.H2 || dom.TextOf(nodes[first]) != title {
		return
	}
	for i, node := range nodes[first:] {
		if level := dom.HeadingLevel(node); i > 0 && 0 < level && level <= 2 {
			return
		} else if level > 0 {
			dom.Rename(node, dom.HeadingTag(level-1))
		}
	}
}

// write writes a node. Terms are marked only in prose.
func (w *articleWriter) write(node *html.Node, prose bool) {
	if node.Type == html.TextNode {
		w.writeText(node, prose)
	}
	if node.Type != html.ElementNode || slices.Contains(droppedElements, node.Data) || walk.IsHidden(node) {
		return
	}
	tag := node.Data
	if w.writeStandIn(node) || w.page.Format == read.Man && !w.inLink && w.writeStyledReference(node) {
		return
	}
	if node.Namespace == "math" && slices.Contains(keptMath, tag) {
		prose = false
	} else if node.Namespace != "" || !slices.Contains(keptElements, tag) {
		tag = "span" // which keeps its id for links to land on
	}
	w.writeStartTag(tag, node)
	switch tag {
	case "br", "hr", "img", "wbr", "source":
		return
	case "h1", "h2", "h3", "h4", "h5", "h6":
		w.noteHeading(node)
		prose = false
	case "a":
		defer func(was bool) { w.inLink = was }(w.inLink)
		w.inLink, prose = true, false
	case "code", "pre", "kbd", "samp", "summary", "dt", "th", "del", "s":
		prose = false
	}
	for child := range node.ChildNodes() {
		w.write(child, prose)
	}
	w.out.WriteString("</" + tag + ">")
}

func (w *articleWriter) writeStartTag(tag string, node *html.Node) {
	w.out.WriteString("<" + tag)
	w.lastID = cmp.Or(dom.Attr(node, "id"), w.lastID)
	for _, attr := range node.Attr {
		value, keep := attr.Val, slices.Contains(keptAttributes, attr.Key)
		switch {
		case tag == "a" && attr.Key == "name":
			keep = true
		case tag == "img" && attr.Key == "src" && embeddedImage.MatchString(value):
			keep = true
		case tag == "a" && attr.Key == "href", attr.Key == "src" && slices.Contains(media, tag), tag == "video" && attr.Key == "poster":
			value, keep = w.resolve(attr.Val)
		}
		if keep {
			w.out.WriteString(" " + attr.Key + `="` + html.EscapeString(value) + `"`)
		}
	}
	if class := classOf(node); class != "" {
		w.out.WriteString(` class="` + class + `"`)
	}
	if tag == "video" || tag == "audio" {
		w.out.WriteString(` controls preload="none"`)
	}
	if tag == "pre" || tag == "table" {
		w.out.WriteString(` tabindex="0"`) // they scroll sideways, which a keyboard must be able to do
	}
	w.out.WriteString(">")
}

func (w *articleWriter) noteHeading(node *html.Node) {
	w.hasTitle = w.hasTitle || node.DataAtom == atom.H1
	if w.lastID != "" && node.DataAtom == atom.H2 {
		w.headings = append(w.headings, link{Text: dom.TextOf(node), URL: fragmentOf(w.lastID)})
	}
}

func (w *articleWriter) writeText(node *html.Node, prose bool) {
	write := func(text string) {
		if prose {
			w.writeTerms(text, node)
		} else {
			w.out.WriteString(html.EscapeString(text))
		}
	}
	if w.page.Format == read.Man && !w.inLink {
		w.writeReferences(node.Data, write)
	} else {
		write(node.Data)
	}
}

func (w *articleWriter) writeLink(address, text string) {
	w.out.WriteString(`<a href="` + html.EscapeString(address) + `">` + html.EscapeString(text) + "</a>")
}

// resolve turns a link as the source has it into one that works on the rendered
// page. It reports false for a link that is unsafe or leads to nothing published.
func (w *articleWriter) resolve(written string) (string, bool) {
	target, err := url.Parse(strings.TrimSpace(written))
	if err != nil {
		return "", false
	}
	if target.Scheme != "" || target.Host != "" {
		return target.String(), slices.Contains([]string{"", "http", "https", "mailto"}, target.Scheme)
	}
	fragment := ""
	if target.Fragment != "" {
		fragment = "#" + target.EscapedFragment()
	}
	if target.Path == "" {
		return fragment, fragment != ""
	}
	if linked := w.site.source.Resolve(w.page.Path, target.Path); linked != nil {
		return href(w.page.Rendered, linked.Rendered) + fragment, true
	}
	if extension := path.Ext(target.Path); w.page.Format == read.Man && extension != "" {
		if linked := w.site.manual.find(strings.TrimSuffix(target.Path, extension) + "(" + extension[1:] + ")"); linked != nil {
			return href(w.page.Rendered, linked.Rendered), true
		}
	}
	name := path.Join(path.Dir(w.page.Path), target.Path)
	if path.IsAbs(target.Path) {
		name = path.Join(".", target.Path)
	}
	if w.site.hasFile(name) {
		w.linked = append(w.linked, name)
		return href(w.page.Rendered, name) + fragment, true
	}
	return "", false
}
