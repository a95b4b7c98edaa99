package inject

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/site"
)

// survey holds the byte offsets in a page where tags can go. An offset that the page lacks is -1.
// They come from a tokenizer, so that markup in a comment, a script or an attribute does not count.
type survey struct {
	base                        struct{ start, end int }
	headEnd, bodyStart, bodyEnd int
	// boxes and homes hold, for each theme, where its search boxes start and where its headers end.
	boxes, homes map[*theme][]int
	// added removes the tags of an earlier run.
	added  []edit
	assets []string
	// hasElement and hasScript are about the author's own tags.
	hasElement, hasScript bool
	// unfit is true of a redirect, a frameset and a page that breaks off inside a tag, comment or script.
	unfit bool

	templates int // how many <template> elements are open
	home      openHome
}

// openHome is a theme's header whose end tag is yet to come.
type openHome struct {
	theme *theme
	tag   atom.Atom
	depth int
}

// sentinel is put after the page, and is read as a tag only if the page leaves nothing open that would swallow ours.
const sentinel = "<quoth-end>"

func scan(page []byte) *survey {
	s := &survey{headEnd: -1, bodyStart: -1, bodyEnd: -1, boxes: map[*theme][]int{}, homes: map[*theme][]int{}}
	s.base.start = -1
	z := html.NewTokenizer(bytes.NewReader(slices.Concat(page, []byte(sentinel))))
	htmlEnd := -1
	for end := 0; ; {
		kind, start := z.Next(), end
		end += len(z.Raw())
		if kind == html.ErrorToken || end > len(page) {
			if s.bodyEnd = firstOf(s.bodyEnd, htmlEnd, len(page)); s.bodyEnd == len(page) {
				s.unfit = s.unfit || start != len(page) || kind != html.StartTagToken || s.templates > 0
			}
			return s
		}
		if kind == html.TextToken || kind == html.CommentToken || kind == html.DoctypeToken {
			continue
		}
		name, _ := z.TagName()
		tag := atom.Lookup(name)
		if kind == html.SelfClosingTagToken {
			z.NextIsNotRawText() // as in XHTML and SVG
		}
		switch {
		case tag == atom.Template && kind == html.StartTagToken:
			s.templates++
		case tag == atom.Template && kind == html.EndTagToken:
			s.templates = max(0, s.templates-1)
		case s.templates > 0:
		case kind == html.EndTagToken && tag == atom.Html:
			htmlEnd = start
		case kind == html.EndTagToken:
			s.closes(tag, start)
		case telling[tag] || string(name) == elementName:
			s.opens(element(z, name), page, start, end)
		}
	}
}

const elementName = "quoth-ask"

// telling are the elements whose attributes are worth reading. The themes' selectors name no others.
var telling = map[atom.Atom]bool{
	atom.Base: true, atom.Body: true, atom.Frameset: true, atom.Link: true, atom.Meta: true, atom.Script: true,
	atom.Button: true, atom.Div: true, atom.Form: true, atom.Nav: true, atom.Search: true,
}

func element(z *html.Tokenizer, name []byte) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: atom.String(name), DataAtom: atom.Lookup(name)}
	for more := true; more; {
		var key, value []byte
		key, value, more = z.TagAttr()
		n.Attr = append(n.Attr, html.Attribute{Key: atom.String(key), Val: string(value)})
	}
	return n
}

func (s *survey) opens(n *html.Node, page []byte, start, end int) {
	if _, isOurs := dom.Lookup(n, mark); isOurs {
		if endTag := "</" + n.Data + ">"; bytes.HasPrefix(page[end:], []byte(endTag)) {
			end += len(endTag)
		} else if n.DataAtom != atom.Link {
			return // someone has put content into it
		}
		s.added = append(s.added, edit{start: start, end: end})
		return
	}
	switch n.DataAtom {
	case atom.Base:
		if _, found := dom.Lookup(n, "href"); found && s.base.start < 0 {
			s.base.start, s.base.end = start, end
		}
	case atom.Body:
		s.bodyStart = firstOf(s.bodyStart, start)
	case atom.Frameset:
		s.unfit = true
	case atom.Meta:
		delay, _, hasTarget := strings.Cut(dom.Attr(n, "content"), ";")
		s.unfit = s.unfit || hasTarget && strings.TrimSpace(delay) == "0" && strings.EqualFold(dom.Attr(n, "http-equiv"), "refresh")
	case atom.Link:
		s.assets = append(s.assets, dom.Attr(n, "href"))
	case atom.Script:
		address, _, _ := strings.Cut(dom.Attr(n, "src"), "?")
		s.assets = append(s.assets, address)
		s.hasScript = s.hasScript || path.Base(address) == site.ModuleScript || path.Base(address) == site.OfflineScript
	default:
		s.hasElement = s.hasElement || n.Data == elementName
		s.matchThemes(n, start)
	}
}

func (s *survey) matchThemes(n *html.Node, start int) {
	if s.home.theme != nil && n.DataAtom == s.home.tag {
		s.home.depth++
	}
	for _, t := range themes {
		if t.box.Match(n) {
			s.boxes[t] = append(s.boxes[t], start)
		} else if s.home.theme == nil && t.home != nil && t.home.Match(n) {
			s.home = openHome{t, n.DataAtom, 1}
		}
	}
}

func (s *survey) closes(tag atom.Atom, start int) {
	switch {
	case tag == atom.Head && s.headEnd < 0 && s.bodyStart < 0:
		s.headEnd = start
	case tag == atom.Body:
		s.bodyEnd = start
	case s.home.theme != nil && tag == s.home.tag:
		if s.home.depth--; s.home.depth == 0 {
			s.homes[s.home.theme] = append(s.homes[s.home.theme], start)
			s.home = openHome{}
		}
	}
}

// slots returns the page's theme, if it is known, and where the elements go.
func (s *survey) slots() (*theme, []int) {
	for _, places := range []map[*theme][]int{s.boxes, s.homes} {
		for _, t := range themes {
			if places[t] != nil {
				return t, places[t]
			}
		}
	}
	return nil, []int{s.bodyEnd}
}
