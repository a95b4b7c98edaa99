package walk

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/tex"
)

// Raised, lowered and fractional text is written as people type it: 2^32, x_i, 3/4.

var (
	// onTheLine matches raised text that reads the same when it is not raised.
	onTheLine  = regexp.MustCompile(`^(st|nd|rd|th|e|er|re|ème|[oaºª°®™©*†‡+]+|TM|SM)$`)
	raisedMark = regexp.MustCompile(`^\[\s*\w{1,3}\s*\]$|^\(?[0-9]{1,2}\)$`)
	raisedWord = regexp.MustCompile(`^\(?\pL{3,}[\pL\d. ]*\)?$`)
)

// script reads a sup or sub, unless it is ordinary text in small print.
func (w *Walker) script(n *html.Node) bool {
	text := scriptText(n)
	raised, attached := n.DataAtom == atom.Sup, len(w.Bytes) > 0 && !w.Space
	last, _ := utf8.DecodeLastRune(w.Bytes)
	isNumber := strings.Trim(text, "0123456789") == ""
	switch {
	case raised && isNumerator(n):
		w.Space = w.Space || unicode.IsDigit(last)
		w.write(tex.Group(text))
	case raised && (raisedMark.MatchString(text) || dom.Find(n, isLinkWithinPage) != nil && len(text) <= 8):
		if link := dom.Find(n, isLinkWithinPage); link == nil && len(w.Bytes) == 0 {
			return false // the number that a footnote begins with
		}
	case raised && isNumber && attached && endsClause(w.Bytes):
	case text == "" || !attached || len(text) > maxTermLine:
		return false
	case raised && onTheLine.MatchString(text) && (text != "a" && text != "e" && text != "o" || !unicode.IsDigit(last)):
		return false
	case raised && raisedWord.MatchString(text):
		w.write(" (" + strings.Trim(text, "()") + ")")
	case raised:
		w.write("^" + tex.Group(text))
	case last == '/' || last == '⁄':
		w.Bytes = bytes.TrimSuffix(w.Bytes, []byte(string(last)))
		w.write("/" + tex.Group(text))
	case isNumber && unicode.IsLetter(last):
		return false // CO2 and log2 are how these are typed
	default:
		w.write("_" + tex.Group(text))
	}
	return true
}

func scriptText(n *html.Node) string {
	var text strings.Builder
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			text.WriteString(child.Data)
		case child.DataAtom == atom.Sup:
			text.WriteString("^" + tex.Group(scriptText(child)))
		case child.DataAtom == atom.Sub:
			text.WriteString("_" + tex.Group(scriptText(child)))
		case dom.LayoutOf(child) != dom.Unseen:
			text.WriteString(scriptText(child))
		}
	}
	return plain.Collapse(strings.ReplaceAll(text.String(), "−", "-"))
}

func isLinkWithinPage(n *html.Node) bool {
	return n.DataAtom == atom.A && strings.HasPrefix(dom.Attr(n, "href"), "#")
}

func isNumerator(sup *html.Node) bool {
	slash := sup.NextSibling
	return slash != nil && (slash.Data == "/" || slash.Data == "⁄") && dom.Is(slash.NextSibling, atom.Sub)
}

// formula reads TeX that a script on the page would typeset, if that is all that e holds.
func (w *Walker) formula(e *element) bool {
	if only := e.FirstChild; only == nil || only != e.LastChild || only.Type != html.TextNode {
		return false
	}
	if e.layout == dom.Boxed {
		w.separate()
		defer w.separate()
	}
	w.textNode(tex.Plain(e.FirstChild.Data))
	return true
}

// mathText writes MathML on one line.
func mathText(n *html.Node) string {
	if n.Type == html.TextNode {
		return strings.Trim(strings.ReplaceAll(n.Data, "−", "-"), " \n\t\u2061\u2062\u2063")
	}
	var parts []string
	for child := range n.ChildNodes() {
		if !dom.IsBlank(child) {
			if child.Data == "mfrac" && len(parts) > 0 && dom.Before(child).Data == "mn" {
				parts[len(parts)-1] += " " // a mixed number
			}
			parts = append(parts, mathText(child))
		}
	}
	part := func(i int) string {
		if i < len(parts) {
			return tex.Group(parts[i])
		}
		return ""
	}
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom":
		return ""
	case "mspace":
		return " "
	case "msup":
		return part(0) + "^" + part(1)
	case "msub", "munder":
		return part(0) + "_" + part(1)
	case "msubsup", "munderover":
		return part(0) + "_" + part(1) + "^" + part(2)
	case "mfrac":
		if strings.HasPrefix(dom.Attr(n, "linethickness"), "0") {
			return strings.Join(parts, " choose ")
		}
		return part(0) + "/" + part(1)
	case "msqrt":
		return "√" + tex.Group(strings.Join(parts, ""))
	case "mroot":
		return part(0) + "^(1/" + part(1) + ")"
	case "mfenced":
		return "(" + strings.Join(parts, ", ") + ")"
	case "mtr":
		return strings.Join(parts, " ")
	case "mtable":
		return strings.Join(parts, "; ")
	}
	return strings.Join(parts, "")
}
