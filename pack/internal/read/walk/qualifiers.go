package walk

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// A box's title, a tab's name, a badge and an empty checkbox each change what
// their text says, so they become its label.

// BoxAttribute marks a box that a reader made of other markup, and holds its
// kind, such as "warning" or TabKind. Its title is a first child with TitleAttribute.
const (
	BoxAttribute   = "data-quoth-box"
	TitleAttribute = "data-quoth-title"
	TabKind        = "tab"
)

var plainTitles = plain.WordSet(`see_also seealso example examples caveat notice remark remarks information
	success question abstract summary quote check error todo good_to_know please_note pro_tip`)

// isPlainTitle reports whether a box's title says only what kind of box it is.
func (w *Walker) isPlainTitle(title string) bool {
	word := strings.ToLower(strings.TrimFunc(title, func(r rune) bool { return !plain.IsAlphanumeric(r) }))
	if language := model.PrimaryLanguage(w.doc.Lang); language != "" && language != model.English && !strings.Contains(word, " ") {
		return true // there is no list of such words for other languages
	}
	return word == "" || IsCaption(word) || plainTitles[strings.ReplaceAll(word, " ", "_")]
}

// qualify makes text the label of what follows, until the scope is left.
func (w *Walker) qualify(text string) {
	w.openLabel(text)
	w.qualifier = model.Qualified(w.qualifier, plain.Clip(text))
}

// qualifyRest makes text, if there is any, the label of what follows up to the next heading.
func (w *Walker) qualifyRest(text string) {
	if running := w.running; text != "" {
		w.qualify(text)
		w.running = running + 1
	}
}

// isBox tells a note or warning from a part of one, and from a page's wrapper with a similar name.
func (w *Walker) isBox(e *element) bool {
	if first := dom.SkipBlank(e.FirstChild); first != nil && !dom.IsHeading(first) && describe(first).traits&boxTitle != 0 && first != w.Title {
		return w.Title == nil || dom.Find(e.Node, func(n *html.Node) bool { return n == w.Title }) == nil
	}
	return !w.inBox && !w.holdsContent(e.Node)
}

func (w *Walker) box(n *html.Node) {
	outer, inBox := w.Enter(), w.inBox
	w.inBox, w.boxStart = true, w.taken
	w.children(n)
	w.inBox = inBox
	w.Leave(outer)
}

func (w *Walker) isBoxTitle(e *element) bool {
	return w.inBox && !w.flat && w.taken == w.boxStart && len(w.Bytes) == 0 && (e.traits&boxTitle != 0 || dom.IsHeading(e.Node))
}

func (w *Walker) boxTitle(n *html.Node) {
	if w.isPlainTitle(dom.TextOf(n)) {
		return
	}
	title := w.oneBlock(n, model.Label)
	if title.Text == "" {
		return
	}
	w.qualify(title.Text)
	if strings.HasSuffix(title.Text, ".") || strings.HasSuffix(title.Text, "!") {
		title.Kind = model.Paragraph // a statement, which may be the answer itself
	}
	w.emit(title)
}

func (w *Walker) madeBox(n *html.Node) {
	title := dom.SkipBlank(n.FirstChild)
	if title == nil {
		return
	}
	if _, titled := dom.Lookup(title, TitleAttribute); !titled {
		w.children(n)
		return
	}
	outer := w.Enter()
	if dom.Attr(n, BoxAttribute) == TabKind {
		w.openTab(dom.TextOf(title), dom.SkipBlank(title.NextSibling))
	} else {
		w.boxTitle(title)
	}
	for child := title.NextSibling; child != nil; child = child.NextSibling {
		w.node(child)
	}
	w.Leave(outer)
}

func (w *Walker) tab(panel *html.Node, name string) {
	outer := w.Enter()
	w.openTab(name, dom.SkipBlank(panel.FirstChild))
	w.children(panel)
	w.Leave(outer)
}

// openTab labels a tab's content with its name. A first tab of code alone stays
// with the sentence that leads in to it, and has the name as its title.
func (w *Walker) openTab(name string, content *html.Node) {
	if w.sectionOpen && w.last().Kind <= model.Item && beginsWithCode(content) && dom.SkipBlank(content.NextSibling) == nil {
		w.codeTitle = plain.Clip(name)
	} else if name != "" {
		w.qualify(name)
	}
}

// badgedHeading is a heading whose badges hold for its subsections too.
type badgedHeading struct {
	level  int
	badges []string
}

// applyBadges qualifies the section of the heading just read.
func (w *Walker) applyBadges(level int) {
	w.badged = slices.DeleteFunc(w.badged, func(above badgedHeading) bool { return above.level >= level })
	if len(w.badges) > 0 {
		w.badged = append(w.badged, badgedHeading{level, w.badges})
	}
	var all []string
	for _, heading := range w.badged {
		all = append(all, heading.badges...)
	}
	w.qualifyRest(strings.Join(all, ", "))
}

// takeBadge takes a badge that stands in a heading, or alone just below one.
// Any other is part of its sentence.
func (w *Walker) takeBadge(n *html.Node) bool {
	text := dom.TextOf(n)
	switch {
	case text == "" || len(text) > maxTermLine:
		return false
	case w.kind == model.Heading && (len(w.Bytes) > 0 || dom.SkipBlank(n.NextSibling) != nil):
		w.badges = append(w.badges, text)
	case !w.flat && len(w.Bytes) == 0 && w.last().Kind == model.Heading && isLastOnLine(n):
		w.qualifyRest(text)
	default:
		w.Space = w.Space || len(w.Bytes) > 0 && plain.IsAlphanumeric(rune(w.Bytes[len(w.Bytes)-1]))
		return false
	}
	return true
}

// uncheckedLabel is the label of a task that is not done.
const uncheckedLabel = "☐ Unchecked"

func (w *Walker) item(e *element) {
	kind := w.kind
	w.kind = model.Item
	switch {
	case e.traits&declaration != 0 && w.signature(e.Node):
	case isUnchecked(e.Node):
		outer, unchecked := w.Enter(), w.unchecked
		if w.unchecked = true; !unchecked {
			w.qualify(uncheckedLabel)
		}
		w.children(e.Node)
		w.Leave(outer)
		w.unchecked = unchecked
	default:
		w.children(e.Node)
	}
	w.kind = kind
}

func isUnchecked(item *html.Node) bool {
	n := dom.SkipBlank(item.FirstChild)
	for dom.Is(n, atom.P) || dom.Is(n, atom.Label) || dom.Is(n, atom.Span) {
		n = dom.SkipBlank(n.FirstChild)
	}
	if !dom.Is(n, atom.Input) || dom.Attr(n, "type") != "checkbox" {
		return false
	}
	_, checked := dom.Lookup(n, "checked")
	return !checked
}

// fillsName reports whether n is all of a heading or term. Struck out, that
// still has to name the text below it.
func (w *Walker) fillsName(n *html.Node) bool {
	return w.flat && len(w.Bytes) == 0 && dom.SkipBlank(n.NextSibling) == nil
}

// withdraw passes over struck-out text, and the space that it would leave before punctuation.
func (w *Walker) withdraw(e *element) {
	if e.layout == dom.Boxed {
		w.separate()
	} else if next := e.NextSibling; next != nil && next.Type == html.TextNode && strings.IndexAny(next.Data, ".,;:") == 0 {
		w.Space = false
	}
}
