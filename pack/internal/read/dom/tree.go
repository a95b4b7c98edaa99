package dom

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tree builds a DOM from x/net/html's tokens. html.Parse spends most of its
// time allocating and collecting nodes, so this takes them from slabs that are
// reused from page to page. It closes elements where HTML implies their end,
// but does not repair misnested formatting, which changes no word of the text.
type tree struct {
	root, body *html.Node
	open       []*html.Node
	slabs      [][]html.Node
	used       int // nodes handed out
	attributes []html.Attribute
	text       strings.Builder // every string of the tree is a part of this one
}

const (
	slabSize = 1024
	MaxNodes = 4_000_000 // about 500 MB
)

var trees = sync.Pool{New: func() any { return new(tree) }}

// WithTree parses data and calls use. The nodes are invalid afterwards, and
// their strings must be cloned to be kept, or each would hold the whole page.
func WithTree(data []byte, use func(root *html.Node)) error {
	t := trees.Get().(*tree)
	defer t.release()
	if err := t.parse(data); err != nil {
		return err
	}
	use(t.root)
	return nil
}

func BodyOf(root *html.Node) *html.Node { return root.FirstChild.FirstChild }

func (t *tree) release() {
	const maxKeptNodes = 256 * slabSize
	if t.used <= maxKeptNodes {
		for _, slab := range t.slabs[:(t.used+slabSize-1)/slabSize] {
			clear(slab)
		}
		clear(t.attributes)
		*t = tree{slabs: t.slabs, attributes: t.attributes[:0], open: t.open[:0]}
		trees.Put(t)
	}
}

func (t *tree) parse(data []byte) error {
	t.text.Grow(len(data) / 2)
	t.root = t.newNode(html.DocumentNode, "")
	t.open = append(t.open, t.root)
	t.push(atom.Html)
	t.body = t.push(atom.Body)
	tokens := html.NewTokenizer(bytes.NewReader(data))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return nil // a byte slice has no error but its end
		case html.TextToken:
			if parent := t.top(); parent.DataAtom != atom.Script && parent.DataAtom != atom.Style {
				t.addText(tokens.Text())
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			t.startTag(tokens, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			t.endTag(name)
		}
		if len(t.open) > MaxNesting {
			return ErrTooDeep
		}
		if t.used > MaxNodes {
			return ErrTooMany
		}
	}
}

func (t *tree) top() *html.Node { return t.open[len(t.open)-1] }

func (t *tree) keep(s []byte) string {
	start := t.text.Len()
	t.text.Write(s)
	return t.text.String()[start:]
}

func (t *tree) newNode(kind html.NodeType, data string) *html.Node {
	if t.used == len(t.slabs)*slabSize {
		t.slabs = append(t.slabs, make([]html.Node, slabSize))
	}
	n := &t.slabs[t.used/slabSize][t.used%slabSize]
	t.used++
	n.Type, n.Data = kind, data
	return n
}

func (t *tree) addText(text []byte) {
	t.top().AppendChild(t.newNode(html.TextNode, t.keep(text)))
}

func (t *tree) push(tag atom.Atom) *html.Node {
	n := t.newNode(html.ElementNode, tag.String())
	n.DataAtom = tag
	t.top().AppendChild(n)
	t.open = append(t.open, n)
	return n
}

func (t *tree) pop() { t.open = t.open[:len(t.open)-1] }

func (t *tree) startTag(tokens *html.Tokenizer, selfClosing bool) {
	name, hasAttributes := tokens.TagName()
	var n *html.Node
	switch tag := atom.Lookup(name); tag {
	case atom.Head:
		return // what it holds is as unseen in the body
	case atom.Html:
		n = t.body.Parent
	case atom.Body:
		n = t.body
	default:
		t.prepareFor(tag)
		if n = t.push(tag); tag == 0 {
			n.Data = t.keep(name)
		}
		if selfClosing || isVoid(tag) {
			tokens.NextIsNotRawText()
			t.pop()
		}
	}
	start := len(t.attributes)
	for hasAttributes {
		var key, value []byte
		key, value, hasAttributes = tokens.TagAttr()
		t.attributes = append(t.attributes, html.Attribute{Key: t.keep(key), Val: t.keep(value)})
	}
	if len(n.Attr) == 0 {
		n.Attr = slices.Clip(t.attributes[start:])
	}
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Basefont, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img,
		atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// prepareFor ends the elements that tag ends, and starts those that it implies.
func (t *tree) prepareFor(tag atom.Atom) {
	switch tag {
	case atom.A, atom.Button, atom.Nobr, atom.Option:
		t.close(func(n *html.Node) bool { return n.DataAtom == tag }, isBoxed)
	case atom.Rt, atom.Rp:
		t.close(func(n *html.Node) bool { return Is(n, atom.Rt) || Is(n, atom.Rp) }, isBoxed)
	case atom.Li:
		t.close(func(n *html.Node) bool { return Is(n, atom.Li) }, boundsItem)
	case atom.Dt, atom.Dd:
		t.close(func(n *html.Node) bool { return Is(n, atom.Dt) || Is(n, atom.Dd) }, boundsItem)
	case atom.Thead, atom.Tbody, atom.Tfoot:
		t.returnTo(atom.Table)
	case atom.Tr:
		if t.returnTo(atom.Table, atom.Thead, atom.Tbody, atom.Tfoot) == atom.Table {
			t.push(atom.Tbody)
		}
	case atom.Td, atom.Th:
		if parent := t.returnTo(atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr); parent != atom.Tr && parent != 0 {
			t.prepareFor(atom.Tr)
			t.push(atom.Tr)
		}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		t.close(IsHeading, isBoxed)
	}
	if layoutOfTag(tag) == Boxed {
		t.close(func(n *html.Node) bool { return Is(n, atom.P) }, isBoxed)
	}
}

func isBoxed(n *html.Node) bool { return LayoutOf(n) != Inline }

func boundsItem(n *html.Node) bool {
	return isBoxed(n) && !Is(n, atom.P) && !Is(n, atom.Div) && !Is(n, atom.Address)
}

// outsideBody is how many nodes stay open to the end: the document, html and body.
const outsideBody = 3

// close ends the innermost open element that matches, unless a bound comes first.
func (t *tree) close(matches, isBound func(*html.Node) bool) bool {
	for i := len(t.open) - 1; i >= outsideBody; i-- {
		if matches(t.open[i]) {
			t.open = t.open[:i]
			return true
		}
		if isBound(t.open[i]) {
			break
		}
	}
	return false
}

// returnTo ends everything inside the innermost of the tags, and returns which it was, or 0.
func (t *tree) returnTo(tags ...atom.Atom) atom.Atom {
	for i := len(t.open) - 1; i >= outsideBody; i-- {
		if tag := t.open[i].DataAtom; slices.Contains(tags, tag) {
			t.open = t.open[:i+1]
			return tag
		}
	}
	return 0
}

func (t *tree) endTag(name []byte) {
	if len(t.open) > outsideBody && t.top().Data == string(name) {
		t.pop()
		return
	}
	tag := atom.Lookup(name)
	matches := func(n *html.Node) bool { return n.Data == string(name) }
	isBound := func(n *html.Node) bool { return Is(n, atom.Table) || Is(n, atom.Template) }
	switch tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		matches = IsHeading
	case atom.Li:
		isBound = func(n *html.Node) bool { return Is(n, atom.Table) || Is(n, atom.Ul) || Is(n, atom.Ol) }
	case atom.P:
		isBound = isBoxed
	case 0, atom.A, atom.Button:
		// These may wrap blocks, and must not go on past their end.
	default:
		if layoutOfTag(tag) == Inline {
			isBound = isBoxed
		}
	}
	if !t.close(matches, isBound) && (tag == atom.P || tag == atom.Br) {
		t.push(tag)
		t.pop()
	}
}

// MaxNesting is how many elements may lie inside one another.
const MaxNesting = 512

// The errors of a tree past the limits.
var (
	ErrTooDeep = fmt.Errorf("elements are nested more than %d deep, which is the limit", MaxNesting)
	ErrTooMany = fmt.Errorf("holds more than %d elements and texts, which is the limit; split it into several files", MaxNodes)
)
