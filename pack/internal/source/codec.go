package source

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

// codec writes a page to the cache or reads it back. One list of fields serves
// both directions. Unlike gob's, the strings that it reads share one
// allocation, which is what makes the cache faster than reading the page.
type codec struct {
	reading bool
	in      string
	out     []byte
	failed  bool
}

func appendPage(out []byte, page *read.Page) []byte {
	c := codec{out: out}
	c.page(page)
	return c.out
}

// decodePage returns nil if data is not exactly one page.
func decodePage(data string) *read.Page {
	if data == "" {
		return nil
	}
	c, page := codec{reading: true, in: data}, &read.Page{}
	if c.page(page); c.failed || c.in != "" {
		return nil
	}
	return page
}

func (c *codec) page(p *read.Page) {
	for _, s := range []*string{
		&p.Path, &p.URL, (*string)(&p.Format), &p.Rendered, &p.Title, &p.Subject, &p.Lang, &p.HTML,
		&p.Skip, &p.AliasOf, &p.Canonical, &p.WindowTitle, &p.Slug, &p.Address,
	} {
		c.text(s)
	}
	c.weight(&p.Weight)
	c.flag(&p.Superseded)
	c.flag(&p.Dated)
	c.flag(&p.MarkedBody)
	c.flag(&p.Delimited)
	c.flag(&p.Guessed)
	c.flag(&p.NotSearchable)
	c.texts(&p.Keywords)
	c.texts(&p.Uses)
	c.texts(&p.Included)
	c.texts(&p.Warnings)
	table(c, (*map[string][]string)(&p.FrontMatter), c.texts)
	table(c, &p.Filters, c.texts)
	table(c, &p.Meta, c.text)
	list(c, &p.Links, c.link)
	list(c, &p.Sections, c.section)
}

func (c *codec) link(l *read.Link) {
	c.text(&l.Path)
	c.text(&l.Anchor)
	c.text(&l.Text)
}

func (c *codec) section(s *read.Section) {
	c.texts(&s.Headings)
	c.texts(&s.Labels)
	c.text(&s.Qualifier)
	c.flag(&s.Resumed)
	list(c, &s.Blocks, c.block)
}

func (c *codec) block(b *read.Block) {
	b.Kind = read.BlockKind(c.number(uint64(b.Kind)))
	c.text(&b.Text)
	list(c, &b.Code, c.span)
	list(c, &b.Marked, c.span)
	list(c, &b.Holes, c.span)
	c.text(&b.Anchor)
	c.text(&b.Column)
	c.weight(&b.Weight)
}

func (c *codec) span(s *token.Span) {
	s.Start, s.End = int(c.number(uint64(s.Start))), int(c.number(uint64(s.End)))
}

// number writes n and returns it, or returns the number that it reads.
func (c *codec) number(n uint64) uint64 {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, n)
		return n
	}
	n, size := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		c.failed = true
		return 0
	}
	c.in = c.in[size:]
	return n
}

// length is a number that cannot exceed what is left to read.
func (c *codec) length(n int) int {
	length := c.number(uint64(n))
	if c.reading && length > uint64(len(c.in)) {
		c.failed, c.in = true, ""
		return 0
	}
	return int(length)
}

func (c *codec) text(s *string) {
	if size := c.length(len(*s)); c.reading {
		*s, c.in = c.in[:size], c.in[size:]
	} else {
		c.out = append(c.out, *s...)
	}
}

func (c *codec) texts(s *[]string) { list(c, s, c.text) }

func (c *codec) weight(w *float64) {
	// Most weights are 1, which this makes one byte.
	one := math.Float64bits(1)
	*w = math.Float64frombits(c.number(math.Float64bits(*w)^one) ^ one)
}

func (c *codec) flag(f *bool) {
	var n uint64
	if *f {
		n = 1
	}
	*f = c.number(n) == 1
}

func list[T any](c *codec, items *[]T, item func(*T)) {
	if count := c.length(len(*items)); c.reading && count > 0 {
		*items = make([]T, count)
	}
	for i := range *items {
		item(&(*items)[i])
	}
}

func table[T any](c *codec, entries *map[string]T, value func(*T)) {
	keys := slices.Sorted(maps.Keys(*entries))
	if c.texts(&keys); c.reading && len(keys) > 0 {
		*entries = map[string]T{}
	}
	for _, key := range keys {
		entry := (*entries)[key]
		value(&entry)
		(*entries)[key] = entry
	}
}
