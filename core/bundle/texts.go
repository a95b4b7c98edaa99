package bundle

import (
	"bytes"
	"slices"
	"sync/atomic"

	"quoth/internal/fact"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/token"
)

// Page is how a result names and links its page.
type Page struct {
	Path, URL, Title string
	Meta             []string // names and values in turn
	Filters          []string // likewise
}

// Place is where a run of units stands.
type Place struct {
	Page          *Page
	Headings      []string
	Label         string
	Anchor        string
	ColumnHeading string
	// LeadIn is the sentence that introduces the list that the units are in.
	LeadIn string
}

// Text is a unit as its page shows it.
type Text struct {
	Text  string
	Code  []token.Span
	Place *Place
	// Introduces counts the units after a lead-in that are its code or steps.
	// They are always in the same file.
	Introduces int
	Fragment   Fragment
	// Facts are what the packer compiled from it, as package fact encodes them.
	Facts []byte
}

// Entry returns the option, setting or function that a unit names or describes.
func (t Text) Entry(words lexicon.Lexicon, kind UnitKind) fact.Entry {
	switch kind {
	case Label:
		return fact.EntryOf(words, t.Text, t.Place.Headings)
	case Heading:
		return fact.EntryOf(words, "", []string{t.Text})
	}
	return fact.EntryOf(words, t.Place.Label, t.Place.Headings)
}

// A run's header is its length and a bit for each field that differs from the run before.
const (
	newPage = 1 << iota
	newHeadings
	newLabel
	newAnchor
	newColumn
	newLeadIn
	placeBits = iota
)

func appendPlace(data []byte, run int, previous, place *Place) []byte {
	header, fields := run<<placeBits, []byte(nil)
	if place.Page != previous.Page {
		header |= newPage
		page := place.Page
		fields = appendTexts(appendText(appendText(appendText(fields, page.Path), page.URL), page.Title), page.Meta)
		fields = appendTexts(fields, page.Filters)
	}
	if !slices.Equal(place.Headings, previous.Headings) {
		header |= newHeadings
		fields = appendTexts(fields, place.Headings)
	}
	for i, field := range place.strings() {
		if *field != *previous.strings()[i] {
			header |= newLabel << i
			fields = appendText(fields, *field)
		}
	}
	return append(appendNumber(data, header), fields...)
}

func (p *Place) strings() [4]*string {
	return [4]*string{&p.Label, &p.Anchor, &p.ColumnHeading, &p.LeadIn}
}

// EncodeTexts returns the text file for a run of units. No text holds a zero byte.
func EncodeTexts(texts []Text) []byte {
	size := 0
	for i := range texts {
		size += len(texts[i].Text) + 1
	}
	file := textFile{Texts: make([]byte, 0, size)}
	previous, run := new(Place), 0
	for i, text := range texts {
		if run++; i+1 == len(texts) || texts[i+1].Place != text.Place {
			file.Places = appendPlace(file.Places, run, previous, text.Place)
			previous, run = text.Place, 0
		}
		file.Spans = appendNumber(file.Spans, len(text.Code)*4+min(len(text.Facts), 1)*2+min(text.Introduces, 1))
		end := 0
		for _, span := range text.Code {
			file.Spans = appendNumber(appendNumber(file.Spans, span.Start-end), span.End-span.Start)
			end = span.End
		}
		if text.Introduces > 0 {
			file.Spans = appendNumber(file.Spans, text.Introduces)
		}
		file.Fragments = append(file.Fragments, uint8(text.Fragment))
		if len(text.Facts) > 0 {
			file.Spans = appendText(file.Spans, string(text.Facts))
		}
		file.Texts = append(append(file.Texts, text.Text...), 0)
	}
	return encode(&file)
}

// textShard is a decoded text file. Like a wordShard, it holds offsets rather than pointers.
type textShard struct {
	file   textFile
	units  []textOffsets // one more than there are units
	places []placeOffsets
	// recent is the Place that was last read, since a passage's units mostly share one.
	recent atomic.Pointer[numberedPlace]
}

type numberedPlace struct {
	Place
	page   Page
	number int32
}

// placeOffsets says where each field of a Place was last written, in the order
// of a header's bits. It is 0 for a field that is still empty.
type placeOffsets [placeBits]int32

type textOffsets struct{ text, spans, place int32 }

func decodeTexts(data []byte, unitCount int) (*textShard, error) {
	shard := new(textShard)
	file := &shard.file
	if _, err := file.UnmarshalMsg(data); err != nil || unitCount > len(file.Texts) || unitCount != len(file.Fragments) {
		return nil, ErrDamaged
	}
	shard.units = make([]textOffsets, 0, unitCount+1)
	places, spans := column{data: file.Places}, column{data: file.Spans}
	var place placeOffsets
	var code []token.Span
	run, start := 0, 0
	for i := range unitCount {
		if run == 0 {
			run = places.skipPlace(&place, len(file.Places))
			shard.places = append(shard.places, place)
		}
		run--
		shard.units = append(shard.units, textOffsets{int32(start), int32(len(file.Spans) - len(spans.data)), int32(len(shard.places) - 1)})
		length := bytes.IndexByte(file.Texts[start:], 0)
		var introduces int
		code, introduces, _ = spans.spans(code[:0])
		if length < 0 || run < 0 || place[0] == 0 || i+introduces >= unitCount || (len(code) > 0 && code[len(code)-1].End > length) {
			return nil, ErrDamaged
		}
		start += length + 1
	}
	if places.broken || spans.broken {
		return nil, ErrDamaged
	}
	shard.units = append(shard.units, textOffsets{text: int32(start)})
	return shard, nil
}

// skipPlace notes where a run's fields are in a column of the given size, and
// returns the run's length.
func (c *column) skipPlace(place *placeOffsets, size int) int {
	header := c.number()
	for field := range place {
		if header&(1<<field) == 0 {
			continue
		}
		place[field] = int32(size - len(c.data))
		strings := 1
		switch 1 << field {
		case newPage:
			c.bytes()
			c.bytes()
			c.bytes()
			for range c.count() {
				c.bytes()
			}
			fallthrough
		case newHeadings:
			strings = c.count()
		}
		for range strings {
			c.bytes()
		}
	}
	return header >> placeBits
}

func (s *textShard) place(number int32) *Place {
	if recent := s.recent.Load(); recent != nil && recent.number == number {
		return &recent.Place
	}
	var fields [placeBits]column
	for i, offset := range s.places[number] {
		if offset != 0 {
			fields[i].data = s.file.Places[offset:]
		}
	}
	page := &fields[0]
	p := &numberedPlace{number: number, page: Page{Path: page.text(), URL: page.text(), Title: page.text(), Meta: page.texts(), Filters: page.texts()}}
	p.Page, p.Headings = &p.page, fields[1].texts()
	for i, field := range p.strings() {
		*field = fields[2+i].text()
	}
	s.recent.Store(p)
	return &p.Place
}

func (c *column) spans(code []token.Span) (_ []token.Span, introduces int, facts []byte) {
	header, end := c.number(), 0
	for i := 0; i < header/4 && !c.broken; i++ {
		start := end + c.number()
		end = start + c.number()
		code = append(code, token.Span{Start: start, End: end})
	}
	if header%2 == 1 {
		introduces = c.number()
	}
	if header&2 != 0 {
		facts = c.bytes()
	}
	return code, introduces, facts
}

func (s *textShard) text(i int) Text {
	at := s.units[i]
	text := Text{Text: s.words(i), Place: s.place(at.place), Fragment: Fragment(s.file.Fragments[i])}
	spans := column{data: s.file.Spans[at.spans:]}
	text.Code, text.Introduces, text.Facts = spans.spans(nil)
	return text
}

func (s *textShard) words(i int) string {
	return asText(s.file.Texts[s.units[i].text : s.units[i+1].text-1])
}

// TextRun is the run of units in one text file.
type TextRun struct {
	First int32
	shard *textShard
}

// Has reports whether the unit is in the run.
func (p TextRun) Has(unit int32) bool {
	return p.shard != nil && unit >= p.First && int(unit-p.First) < len(p.shard.units)-1
}

// Text returns a unit that the run has.
func (p TextRun) Text(unit int32) Text { return p.shard.text(int(unit - p.First)) }

// Words returns only the words of a unit that the run has.
func (p TextRun) Words(unit int32) string { return p.shard.words(int(unit - p.First)) }

// Tokens returns the tokens whose positions the rows of a unit refer to. A label
// is often one span of code, but its name and parameters are worth telling apart.
func (t Text) Tokens(kind UnitKind) []token.Token { return token.Tokenize(t.Text, t.names(kind)) }

// AppendTokens is Tokens into a slice that the caller reuses.
func (t Text) AppendTokens(tokens []token.Token, kind UnitKind) []token.Token {
	return token.Append(tokens, t.Text, t.names(kind))
}

// names returns the spans that are each one token.
func (t Text) names(kind UnitKind) []token.Span {
	if kind == Label {
		return token.Operators(t.Text)
	}
	return t.Code
}
