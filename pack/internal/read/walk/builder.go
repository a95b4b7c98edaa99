package walk

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// builder assembles a Document from text, in reading order.
type builder struct {
	doc *model.Document
	plain.Line
	pending model.Block // the block being gathered, but for its text
	taken   int         // how many blocks have been cut, to tell whether a span is still in its block

	// What the next text inherits.
	kind      model.BlockKind
	column    string
	weight    float64
	anchor    string
	headings  []string
	levels    []int // of headings
	labels    []string
	qualifier string
	// running counts the innermost labels that hold until the next heading: a badge or a signature.
	running   int
	unchecked bool // in a task that is not done

	anchorUnused bool // no text has come since anchor was set
	sectionOpen  bool // the last section takes further blocks
	resumed      bool // the next section continues an earlier one
	ids          idSet
}

func newBuilder(doc *model.Document) builder {
	return builder{doc: doc, weight: 1, ids: idSet{}}
}

// write adds running text to the pending block.
func (b *builder) write(s string) {
	before := len(b.Bytes)
	b.Add(s)
	if len(b.Bytes) == before {
		return
	}
	if before == 0 {
		b.begin()
	}
	b.pending.Weight = max(b.pending.Weight, b.weight)
}

func (b *builder) begin() {
	b.pending = model.Block{Kind: b.kind, Anchor: b.anchor, Column: b.column, Weight: b.weight}
	b.anchorUnused = false
}

// take cuts the pending block, whose Text is "" if there was none.
func (b *builder) take() model.Block {
	if len(b.Bytes) == 0 {
		return model.Block{}
	}
	block := b.pending
	block.Text = string(b.Bytes)
	b.markHoles(&block)
	b.Bytes, b.pending = b.Bytes[:0], model.Block{}
	b.taken++
	return block
}

func (b *builder) markHoles(block *model.Block) {
	for end := 0; ; {
		skipped := strings.Index(block.Text[end:], plain.Hole)
		if skipped < 0 {
			break
		}
		end += skipped + len(plain.Hole)
		block.Holes = append(block.Holes, token.Span{Start: end - len(plain.Hole), End: end})
	}
	block.Text = plain.ShowHoles(block.Text)
	if b.unchecked {
		block.Holes = token.Sentences(block.Text, block.Code)
	}
}

// flush ends the pending block.
func (b *builder) flush() {
	if block := b.take(); block.Text != "" && (block.Kind != model.Paragraph || saysSomething(&block)) &&
		(block.Text != "…" || len(block.Holes) == 0 || block.Kind == model.Cell) {
		b.emit(block)
	}
}

func saysSomething(paragraph *model.Block) bool {
	text := paragraph.Text
	isFootnoteNumber := text[0] == '[' && listMark.MatchString(text)
	return len(paragraph.Code) > 0 || strings.ContainsFunc(text, plain.IsAlphanumeric) && !IsCaption(text) && !isFootnoteNumber
}

var captions = plain.WordSet(`note notes tip tips hint warning caution important danger attention
	info details contents topics subsections tags table_of_contents on_this_page in_this_section in_this_article`)

// IsCaption recognises the words that head a note or a contents list and say nothing themselves.
func IsCaption(text string) bool {
	const longest = 20
	return len(text) <= longest && captions[strings.ReplaceAll(strings.ToLower(strings.TrimSuffix(text, ":")), " ", "_")]
}

// flushCode ends a block that was gathered with addVerbatim.
func (b *builder) flushCode(title string) {
	b.Bytes = bytes.TrimRight(b.Bytes, " \t\n")
	indented := len(b.Bytes) - len(bytes.TrimLeft(b.Bytes, " \t\n"))
	blankLines := bytes.LastIndexByte(b.Bytes[:indented], '\n') + 1
	b.Bytes = slices.Delete(b.Bytes, 0, blankLines)
	b.begin()
	b.pending.Kind, b.pending.Column = model.Code, cmp.Or(title, b.column)
	b.flush()
}

func (b *builder) emit(block model.Block) {
	if !b.sectionOpen {
		b.doc.Sections = append(b.doc.Sections, model.Section{Headings: b.headings, Labels: b.labels, Qualifier: b.qualifier, Resumed: b.resumed})
		b.sectionOpen = true
	}
	section := &b.doc.Sections[len(b.doc.Sections)-1]
	section.Blocks = append(section.Blocks, block)
}

// last returns the latest block, if there is one.
func (b *builder) last() *model.Block {
	if len(b.doc.Sections) == 0 {
		return &model.Block{}
	}
	blocks := b.doc.Sections[len(b.doc.Sections)-1].Blocks
	return &blocks[len(blocks)-1]
}

// position is a place in the text, from which a span can be measured.
type position struct{ block, offset int }

func (b *builder) here() position { return position{b.taken, len(b.Bytes)} }

// since returns the text written after start, if there is any and it lies in one block.
func (b *builder) since(start position) (token.Span, bool) {
	span := token.Span{Start: start.offset, End: len(b.Bytes)}
	if start.block != b.taken || span.Start >= span.End {
		return token.Span{}, false
	}
	if b.Bytes[span.Start] == ' ' {
		span.Start++
	}
	return span, true
}

// addSpan keeps spans ordered and disjoint: a span absorbs those it covers or touches.
func addSpan(spans []token.Span, span token.Span) []token.Span {
	for len(spans) > 0 && spans[len(spans)-1].End >= span.Start {
		span.Start = min(span.Start, spans[len(spans)-1].Start)
		spans = spans[:len(spans)-1]
	}
	return append(spans, span)
}

// setAnchor makes id the anchor of what follows, unless the page has used it
// before, in which case a link would land on that earlier place.
func (b *builder) setAnchor(id string) bool {
	if id == "" || !b.ids.claim(id) {
		return false
	}
	b.anchor, b.anchorUnused = strings.Clone(id), true
	return true
}

var sectionNumber = regexp.MustCompile(`^((Chapter|Appendix|Part|Section) [0-9A-Z]+|[0-9]+|[A-Z]\.[0-9]+)(\.[0-9]+)*\. `)

// Unnumbered drops "9.4. " or "Chapter 4. ", which say nothing of the subject.
func Unnumbered(heading string) string {
	if !strings.Contains(heading, ". ") {
		return heading
	}
	return heading[len(sectionNumber.FindString(heading)):]
}

// titleLevel is the level of the heading that is the page's title.
const titleLevel = 0

// openHeading starts the section that block heads.
func (b *builder) openHeading(block model.Block, level int) {
	b.endRunningLabels()
	keep := 0
	for keep < len(b.levels) && b.levels[keep] < level {
		keep++
	}
	if level == titleLevel {
		b.doc.Title = Unnumbered(block.Text)
		b.headings, b.levels = nil, nil
	} else {
		// Sections share these slices, so they are copied, never changed.
		b.headings = append(b.headings[:keep:keep], plain.Clip(Unnumbered(block.Text)))
		b.levels = append(b.levels[:keep:keep], level)
	}
	b.sectionOpen, b.resumed = false, false
	b.emit(block)
}

// openEntry starts the section of an entry that has the given terms.
func (b *builder) openEntry(terms []model.Block) {
	names := make([]string, len(terms))
	for i, term := range terms {
		names[i] = term.Text
	}
	b.openLabel(strings.Join(names, ", "))
	for _, term := range terms {
		b.emit(term)
	}
}

func (b *builder) openLabel(label string) {
	b.labels, b.running = append(slices.Clip(b.labels), plain.Clip(label)), 0
	b.sectionOpen, b.resumed = false, false
}

// endRunningLabels ends what a heading's badge or a signature began.
func (b *builder) endRunningLabels() {
	for ; b.running > 0; b.running-- {
		last := b.labels[len(b.labels)-1]
		if rest, qualifies := strings.CutSuffix(b.qualifier, last); qualifies {
			b.qualifier = strings.TrimSuffix(rest, " › ")
		}
		b.labels = b.labels[:len(b.labels)-1]
	}
	if len(b.labels) == 0 {
		b.labels = nil
	}
}

// Scope is the context to return to after a nested entry, row or section.
type Scope struct {
	headings, labels []string
	levels           []int
	kind             model.BlockKind
	anchor, column   string
	qualifier        string
	running          int
}

func (b *builder) Enter() Scope {
	b.flush()
	return Scope{b.headings, b.labels, b.levels, b.kind, b.anchor, b.column, b.qualifier, b.running}
}

func (b *builder) Leave(outer Scope) {
	b.flush()
	if !slices.Equal(b.labels, outer.labels) || !slices.Equal(b.headings, outer.headings) {
		b.sectionOpen, b.resumed = false, true
	}
	b.headings, b.labels, b.levels = outer.headings, outer.labels, outer.levels
	b.kind, b.column, b.qualifier, b.running = outer.kind, outer.column, outer.qualifier, outer.running
	// An anchor that ends an element is meant for what comes next.
	if !b.anchorUnused {
		b.anchor = outer.anchor
	}
}

// Letters reduces a title to what two spellings of it share.
func Letters(s string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(Unnumbered(s), func(r rune) bool { return !plain.IsAlphanumeric(r) }), ""))
}
