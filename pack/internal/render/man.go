package render

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read"
)

// manual knows a site's man pages by every name that they have.
type manual struct {
	// pages holds them by names such as "gunzip(1)".
	pages        map[string]*read.Document
	names        map[*read.Document][]string // the title first
	descriptions map[*read.Document]string
}

var (
	manReference = regexp.MustCompile(`([\w\[][\w.:+@-]*) ?\(([1-9])([a-z]*)\)`)
	// nameLine is "gzip, gunzip, zcat - compress or expand files".
	nameLine = regexp.MustCompile(`^(.+?) ?(?:[–—−]| --?) ?(.+)$`)
)

func newManual(pages []*read.Document, aliases map[string]*read.Document) *manual {
	m := &manual{map[string]*read.Document{}, map[*read.Document][]string{}, map[*read.Document]string{}}
	pages = slices.DeleteFunc(slices.Clone(pages), func(p *read.Document) bool { return p.Format != read.Man })
	for _, p := range pages {
		m.pages[p.Title], m.names[p] = p, []string{p.Title}
	}
	// A name goes to the first that claims it: a file, then a link to one, then a NAME section.
	for _, alias := range sortedKeys(aliases) {
		if file, p := path.Base(read.TrimGzip(alias)), aliases[alias]; m.names[p] != nil && read.FormatOf(file) == read.Man {
			m.add(strings.TrimSuffix(file, path.Ext(file))+"("+path.Ext(file)[1:]+")", p)
		}
	}
	for _, p := range pages {
		if line := nameLine.FindStringSubmatch(firstParagraph(p)); line != nil {
			m.descriptions[p] = line[2]
			for name := range strings.SplitSeq(line[1], ",") {
				if name = strings.TrimSpace(name); name != "" && !strings.ContainsAny(name, " /(") && !strings.EqualFold(name, p.Subject) {
					m.add(name+strings.TrimPrefix(p.Title, p.Subject), p)
				}
			}
		}
	}
	// People write openssl(1) for openssl(1ssl).
	for _, name := range sortedKeys(m.pages) {
		if parts := manReference.FindStringSubmatch(name); parts != nil && m.pages[parts[1]+"("+parts[2]+")"] == nil {
			m.pages[parts[1]+"("+parts[2]+")"] = m.pages[name]
		}
	}
	return m
}

func (m *manual) add(name string, p *read.Document) {
	if m.pages[name] == nil {
		m.pages[name], m.names[p] = p, append(m.names[p], name)
	}
}

// firstParagraph returns a man page's NAME line, whatever the language calls that section.
func firstParagraph(p *read.Document) string {
	for block := range p.Blocks() {
		if block.Kind != read.Heading {
			return block.Text
		}
	}
	return ""
}

// find returns the page that a reference such as "ls(1)" names, or nil.
func (m *manual) find(reference string) *read.Document {
	reference = strings.Join(strings.Fields(reference), "")
	if p := m.pages[reference]; p != nil {
		return p
	}
	return m.pages[strings.ToLower(reference)]
}

// writeReferences writes a man page's text, and links the references that no macro marks as such.
func (w *articleWriter) writeReferences(text string, write func(string)) {
	written := 0
	if strings.Contains(text, "(") {
		for _, at := range manReference.FindAllStringIndex(text, -1) {
			if p := w.site.manual.find(text[at[0]:at[1]]); p != nil && p != w.page {
				write(text[written:at[0]])
				w.writeLink(href(w.page.Rendered, p.Rendered), text[at[0]:at[1]])
				written = at[1]
			}
		}
	}
	write(text[written:])
}

var sectionMark = regexp.MustCompile(`^\s*\([1-9][a-z]*\)`)

// writeStyledReference writes a bold or italic name as a link, if the text after it gives the section of a page.
func (w *articleWriter) writeStyledReference(node *html.Node) bool {
	name, next := node.FirstChild, node.NextSibling
	if name == nil || name != node.LastChild || name.Type != html.TextNode || next == nil || next.Type != html.TextNode {
		return false
	}
	section := sectionMark.FindString(next.Data)
	if section == "" {
		return false
	}
	p := w.site.manual.find(name.Data + section)
	if p != nil {
		w.writeLink(href(w.page.Rendered, p.Rendered), name.Data+section)
		next.Data = next.Data[len(section):]
	}
	return p != nil
}
