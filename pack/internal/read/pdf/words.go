package pdf

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/plain"
)

const maxWords = 2_000_000

// document is a file's text, with lengths in points from the top left of a page.
type document struct {
	title string
	pages []sheet
	words int

	body    float64 // the height of running text
	leading float64 // from one of its lines to the next
	// vocabulary counts each word, in lower case and without punctuation around it.
	vocabulary map[string]int
}

type sheet struct {
	height float64
	lines  []*line // in pdftotext's reading order
}

type box struct{ left, top, right, bottom float64 }

func (b box) height() float64 { return b.bottom - b.top }
func (b box) width() float64  { return b.right - b.left }
func (b box) middle() float64 { return (b.top + b.bottom) / 2 }

type word struct {
	box
	text   string
	page   int // counted from 1
	isCode bool
}

// line is words side by side, with no wide gap among them.
type line struct {
	box
	words  []word
	margin float64 // the right edge of the block that it is in
	size   float64 // the height of most of its words
	isCode bool
}

func (l *line) first() word { return l.words[0] }
func (l *line) last() word  { return l.words[len(l.words)-1] }

func (l *line) text() string {
	texts := make([]string, len(l.words))
	for i, w := range l.words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st")

// parse reads what pdftotext -bbox-layout prints.
func parse(output io.Reader) (*document, error) {
	doc := &document{pages: []sheet{{}}}
	tokens := html.NewTokenizer(output)
	tokens.SetMaxBuf(1 << 20)
	var block, at box
	var current *line
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			if doc.pages = doc.pages[1:]; !errors.Is(tokens.Err(), io.EOF) {
				return nil, fmt.Errorf("reading from pdftotext: %w", tokens.Err())
			}
			return doc, nil
		case html.StartTagToken:
		default:
			continue
		}
		name, _ := tokens.TagName()
		page := &doc.pages[len(doc.pages)-1]
		switch string(name) {
		case "title":
			doc.title = plain.Collapse(textOf(tokens))
		case "page":
			doc.pages = append(doc.pages, sheet{height: boxOf(tokens).bottom})
		case "block":
			block = boxOf(tokens)
		case "line":
			at, current = boxOf(tokens), nil
		case "word":
			w := word{box: boxOf(tokens), page: len(doc.pages) - 1}
			if w.text = ligatures.Replace(textOf(tokens)); w.text == "" || w.page == 0 {
				continue
			}
			if current == nil {
				current = &line{box: at, margin: block.right}
				page.lines = append(page.lines, current)
			}
			current.words = append(current.words, w)
			if doc.words++; doc.words > maxWords {
				return nil, fmt.Errorf("has more than %d words, which is the limit; split it into several files", maxWords)
			}
		}
	}
}

func textOf(tokens *html.Tokenizer) string {
	if tokens.Next() != html.TextToken {
		return ""
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(tokens.Text()), ""))
}

func boxOf(tokens *html.Tokenizer) (b box) {
	for more := true; more; {
		var key, text []byte
		key, text, more = tokens.TagAttr()
		value, _ := strconv.ParseFloat(string(text), 64)
		if !(math.Abs(value) < 1e6) {
			value = 0
		}
		switch string(key) {
		case "xmin":
			b.left = value
		case "ymin":
			b.top = value
		case "xmax":
			b.right = value
		case "ymax", "height":
			b.bottom = value
		}
	}
	return b
}

// tally finds the commonest of some lengths.
type tally map[float64]int

func (t tally) add(length float64, weight int) { t[rounded(length)] += weight }

func (t tally) commonest() (best float64) {
	for length, count := range t {
		if count > t[best] || count == t[best] && length < best {
			best = length
		}
	}
	return best
}

func rounded(length float64) float64 { return math.Round(length*10) / 10 }

// font is what a word's box shows of a font, if that has a fixed width.
type font struct{ height, advance float64 }

func (w word) font() font {
	return font{rounded(w.height()), math.Round(w.width()/float64(utf8.RuneCountInString(w.text))*100) / 100}
}

// measure finds the code, the size of each line and that of running text.
func (d *document) measure() {
	d.markCode()
	sizes, steps := tally{}, tally{}
	d.vocabulary = map[string]int{}
	for _, page := range d.pages {
		for i, l := range page.lines {
			own := tally{}
			for _, w := range l.words {
				d.vocabulary[bare(w.text)]++
				if !w.isCode || l.isCode {
					own.add(w.height(), len(w.text))
				}
			}
			if l.size = max(own.commonest(), 1); l.isCode {
				continue
			}
			sizes.add(l.size, len(l.words))
			// pdftotext puts each line of widely spaced text in a block of its own.
			if i > 0 && len(page.lines[i-1].words) > 3 && (page.lines[i-1].margin == l.margin || plain.StartsLowerCase(l.first().text)) {
				if step := l.top - page.lines[i-1].top; step > l.size/2 && step < 3*l.size {
					steps.add(step, 1)
				}
			}
		}
	}
	d.body = max(sizes.commonest(), 1)
	d.leading = max(steps.commonest(), d.body)
	if len(steps) == 0 {
		d.leading = 1.4 * d.body
	}
}

// markCode marks the words in fonts of a fixed width, unless those are most of the text.
func (d *document) markCode() {
	fixed := map[font]bool{}
	for _, page := range d.pages {
		for _, l := range page.lines {
			if hasFixedWidth(l) {
				fixed[l.first().font()] = true
			}
		}
	}
	count := 0
	for _, page := range d.pages {
		for _, l := range page.lines {
			for _, w := range l.words {
				if fixed[w.font()] {
					count++
				}
			}
		}
	}
	for _, page := range d.pages {
		for _, l := range page.lines {
			hasProse := false
			for i, w := range l.words {
				if 5*count < 4*d.words && fixed[w.font()] {
					l.words[i].isCode, l.isCode = true, true
				} else {
					hasProse = hasProse || strings.ContainsFunc(w.text, plain.IsAlphanumeric)
				}
			}
			l.isCode = l.isCode && !hasProse
		}
	}
}

// hasFixedWidth looks at Latin letters alone, since digits and Chinese have one width in any font.
func hasFixedWidth(l *line) bool {
	seen := map[string]bool{}
	for _, w := range l.words {
		if w.font() != l.first().font() {
			return false
		}
		if strings.ContainsAny(w.text, "abcdefghijklmnopqrstuvwxyz") {
			seen[w.text] = true
		}
	}
	return len(seen) >= 3 || len(seen) == 2 && len(l.text()) > 12
}

func bare(text string) string {
	return strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !plain.IsAlphanumeric(r) }))
}
