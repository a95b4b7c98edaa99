package walk

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// altNoise matches alt text that only names a file, or says that it is a picture.
var altNoise = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp|avif|mp4|webm|mov|pdf)$|^(image|img|icon|logo|picture|screenshot|alt|alt text|image not found)$|^https?://`)

var screenshot = regexp.MustCompile(`(?i)^(an? )?screen ?shot`)

// image writes the text that stands for an image. An image on a line of its
// own is left out, unless its text describes it in several words.
func (w *Walker) image(e *element) {
	alt := cmp.Or(dom.Attr(e.Node, "alt"), dom.Attr(e.Node, "aria-label"))
	if title := dom.ChildrenNamed(e.Node, atom.Title); alt == "" && len(title) > 0 {
		alt = dom.TextOf(title[0])
	}
	alt = strings.Trim(plain.Collapse(strings.ReplaceAll(alt, "`", "")), `[]\`)
	if alt == "" || w.kind == model.Heading || IsCaption(alt) || strings.Contains(e.indexed, "alt") {
		return
	}
	n := e.Node
	if dom.Is(n.Parent, atom.A) && n.Parent.FirstChild == n.Parent.LastChild {
		n = n.Parent
	}
	const describing = 6
	inSentence := w.isInSentence(n)
	switch words := strings.Count(alt, " ") + 1; {
	case altNoise.MatchString(alt):
		if next := n.NextSibling; inSentence && next != nil && next.Type == html.TextNode && plain.HasLetter(next.Data) {
			w.write(plain.Hole)
		}
	case isCaptioned(n, alt):
	case inSentence || w.kind == model.Cell || w.kind == model.Label:
		w.Space = w.Space || len(w.Bytes) > 0 && plain.IsAlphanumeric(rune(w.Bytes[len(w.Bytes)-1]))
		w.textNode(alt)
		if next := n.NextSibling; next != nil && next.Type == html.TextNode && strings.IndexFunc(next.Data, plain.IsAlphanumeric) == 0 {
			w.Space = true
		}
	case w.flat || screenshot.MatchString(alt):
	case words >= describing || words > 2 && strings.HasSuffix(alt, "."):
		w.separate()
		w.write(alt)
		w.separate()
	}
}

// isInSentence tells an image that stands for a word from one that follows or decorates a sentence.
func (w *Walker) isInSentence(n *html.Node) bool {
	after := ""
	if next := n.NextSibling; next != nil && next.Type == html.TextNode {
		after = strings.TrimSpace(next.Data)
	}
	if len(w.Bytes) == 0 || w.lineBreak || strings.IndexByte(".:!?", w.Bytes[len(w.Bytes)-1]) >= 0 {
		return plain.StartsLowerCase(after)
	}
	before := n.PrevSibling
	return after != "" || before == nil || !strings.HasSuffix(strings.TrimRight(before.Data, " \t"), "\n")
}

// indexAttributes reads the attributes that data-quoth-index-attrs names, as text before the element's own.
func (w *Walker) indexAttributes(e *element) {
	for name := range strings.SplitSeq(e.indexed, ",") {
		if value := dom.Attr(e.Node, strings.ToLower(strings.TrimSpace(name))); value == "" {
			continue
		} else if len(w.Bytes) > 0 && e.layout != dom.Boxed {
			w.write(" " + value + " ")
		} else {
			w.separate()
			w.write(value)
			w.separate()
		}
	}
}

// isCaptioned reports whether the text just after an image repeats it.
func isCaptioned(image *html.Node, alt string) bool {
	next := dom.SkipBlank(image.NextSibling)
	if dom.Is(next, atom.Br) {
		next = dom.SkipBlank(next.NextSibling)
	}
	if next == nil && image.Parent != nil {
		if next = dom.SkipBlank(image.Parent.NextSibling); dom.Is(next, atom.Td) || dom.Is(next, atom.Th) {
			return false
		}
	}
	return next != nil && (strings.TrimSpace(next.Data) == alt || dom.TextOf(next) == alt)
}
