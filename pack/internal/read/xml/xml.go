// Package xml reads manuals in XML.
package xml

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// xmlReader turns XML into HTML elements for the walker. Sections never become
// a tree: each block inside one is read and dropped as soon as it closes, so
// memory follows the text and not the markup.
type xmlReader struct {
	*walk.Walker
	page     *model.Page
	roles    map[string]model.Role
	open     []xmlElement
	library  *library
	reusing  int  // how many references are being followed
	reused   int  // bytes that they have brought in
	sections int  // how many are open
	gathered int  // elements and texts since the last drain
	isManual bool // an element with a known role for prose has been seen
}

type xmlElement struct {
	name  string
	start xml.StartElement
	file  string // that it is written in
	role  model.Role
	node  *html.Node  // where its content goes
	outer *walk.Scope // set for a section
	// streamed elements hand each child to the walker instead of keeping it.
	streamed  bool
	hasText   bool
	footnotes []*html.Node
}

// Reader reads DocBook, DITA and the schemas that the maintainer describes.
var Reader = model.Reader{
	Format: model.XML, MaxSize: MaxSize, Read: readXML,
	Reads: model.Extensions(".xml", ".dita", ".dbk", ".docbook"),
}

// MaxSize is high because XML is read piece by piece.
const MaxSize = 256 << 20

func readXML(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	r := xmlReader{Walker: walk.New(&page.Document, o), page: page, roles: o.Elements, library: newLibrary(page.Path, data, o)}
	decoder, err := newDecoder(data)
	if err == nil {
		err = r.readAll(decoder, page.Path)
	}
	if err != nil {
		return err
	}
	page.Uses = r.library.used
	if page.Skip == "" && !r.isManual && page.HasText() {
		page.Skip = "XML of an unknown schema; name its elements under [xml] in quoth.toml"
	}
	return nil
}

// readAll reads the tokens of the file called name, or of an element that another file takes from it.
func (r *xmlReader) readAll(decoder *xml.Decoder, name string) error {
	for r.page.Skip == "" {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if _, isEnd := token.(xml.EndElement); !isEnd {
			if r.gathered++; r.gathered > dom.MaxNodes {
				return fmt.Errorf("one paragraph, list or table %w", dom.ErrTooMany)
			}
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(r.open) >= dom.MaxNesting {
				return dom.ErrTooDeep
			}
			replaced, err := r.reuse(token, name)
			if replaced && err == nil {
				err = decoder.Skip()
			}
			if err != nil {
				return err
			}
			if !replaced {
				r.start(token)
				r.open[len(r.open)-1].file = name
			}
		case xml.EndElement:
			r.end()
		case xml.CharData:
			r.characters(token)
		}
	}
	return nil
}

func xmlAttr(start xml.StartElement, name string) string {
	for _, attribute := range start.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// roleOf settles the names that mean different things in different places.
func (r *xmlReader) roleOf(start xml.StartElement, parent *xmlElement) model.Role {
	name := start.Name.Local
	role, mapped := r.roles[name]
	if !mapped {
		role = builtinRoles[name]
	}
	switch {
	case name == "keyword" && r.inKeywords(), name == "alt", name == "textobject" && parent.name == "inlinemediaobject":
		if parent.role != model.RoleIgnore || name == "keyword" {
			return roleAside
		}
		return model.RoleIgnore
	case parent.role == model.RoleIgnore, isWithheld(start):
		return model.RoleIgnore
	case mapped:
	case parent.name == "cmdsynopsis" || parent.name == "funcprototype" || isSynopsisPart(name) && isInlineRole(parent.role):
		return model.RoleInline
	case parent.role == roleInfo && role != model.RoleTitle && name != "abstract":
		return model.RoleIgnore
	case name == "info" && parent.name != "step" && parent.name != "substep":
		return roleInfo
	case name == "listitem" && parent.role == model.RoleEntry:
		return roleGroup
	case name == "refentrytitle" && parent.role != roleInfo:
		return model.RoleInline
	case name == "property" && parent.role != model.RoleTable:
		return model.RoleInlineCode
	case role == model.RoleLabel && parent.role == model.RoleSection:
		return model.RoleTitle
	case role == model.RoleLabel && parent.role != model.RoleEntry:
		return model.RoleKeyword
	case role == "" && parent.name == "note":
		return model.RoleInline
	case role == "" && (parent.hasText || isInlineRole(parent.role) || holdsSentences(parent.role) || parent.role == roleAside):
		return model.RoleInline
	}
	return role
}

func isInlineRole(role model.Role) bool {
	return role == model.RoleInline || role == model.RoleInlineCode || role == model.RoleKeyword || role == roleLink
}

func holdsSentences(role model.Role) bool {
	return role == model.RoleParagraph || role == model.RoleTitle || role == model.RoleLabel || role == model.RoleCode
}

var tagByRole = map[model.Role]atom.Atom{
	model.RoleParagraph: atom.P, model.RoleItem: atom.Li, model.RoleCode: atom.Pre, model.RoleInline: atom.Span,
	model.RoleInlineCode: atom.Code, model.RoleKeyword: atom.Dfn, model.RoleEntry: atom.Dl, model.RoleLabel: atom.Dt,
	model.RoleTable: atom.Table, model.RoleRow: atom.Tr, model.RoleHeaderRow: atom.Tr, model.RoleCell: atom.Td,
	roleHead: atom.Thead, roleBullets: atom.Ul, roleSteps: atom.Ol, roleLink: atom.A,
}

func (r *xmlReader) start(start xml.StartElement) {
	if len(r.open) == 0 {
		r.startRoot(start)
		return
	}
	parent := &r.open[len(r.open)-1]
	e := xmlElement{name: start.Name.Local, start: start, role: r.roleOf(start, parent)}
	r.isManual = r.isManual || e.role == model.RoleParagraph || e.role == model.RoleEntry || e.role == model.RoleRow || e.role == model.RoleItem || e.role == roleBox ||
		e.role != model.RoleIgnore && r.roles[e.name] != ""
	id := xmlAttr(start, "id")
	switch {
	case e.role == model.RoleIgnore:
	case e.role == roleAside, parent.node.DataAtom == atom.Img:
		e.node = dom.NewElement(atom.Span)
	case parent.streamed && (e.role == model.RoleSection || e.role == roleGroup || e.role == roleInfo || e.role == ""):
		r.drain(parent)
		e.streamed, e.node = true, dom.NewElement(atom.Div)
		if e.role == model.RoleSection {
			outer := r.Enter()
			e.outer = &outer
			r.sections++
		}
		r.StartPlace(id)
	case parent.node.DataAtom == atom.Table && e.role == roleGroup:
		e.node = parent.node // rows must be the table's own children
	default:
		e.node = r.newNode(start, e.role, parent)
		if id != "" {
			dom.SetAttr(e.node, "id", id)
		}
	}
	r.open = append(r.open, e)
}

func (r *xmlReader) startRoot(start xml.StartElement) {
	name := start.Name.Local
	switch {
	case otherXML[name] && r.roles[name] == "":
		r.page.Skip = "XML that is not a manual"
	case isWithheld(start):
		r.page.Skip = model.ReasonDraft
	}
	r.page.Lang = xmlAttr(start, "lang")
	r.StartPlace(xmlAttr(start, "id"))
	r.open = append(r.open, xmlElement{name: name, role: model.RoleSection, node: dom.NewElement(atom.Div), streamed: true})
}

// newNode adds the HTML element that stands for an XML one.
func (r *xmlReader) newNode(start xml.StartElement, role model.Role, parent *xmlElement) *html.Node {
	tag, ok := tagByRole[role]
	if !ok {
		tag = atom.Div
	}
	n, into := dom.NewElement(tag), parent.node
	switch {
	case role == roleFootnote:
		parent.footnotes = append(parent.footnotes, n)
		return n
	case role == model.RoleTitle && parent.role == roleBox:
		dom.SetAttr(n, walk.TitleAttribute, "")
	case role == roleBox:
		dom.Rename(n, atom.Aside)
		dom.SetAttr(n, walk.BoxAttribute, cmp.Or(xmlAttr(start, "type"), start.Name.Local))
	case role == model.RoleInline && tagOfInline(start) != 0:
		dom.Rename(n, tagOfInline(start))
	case role == model.RoleTitle && r.titlesSection():
		dom.Rename(n, dom.HeadingTag(r.sections+1))
		dom.SetAttr(n, "aria-level", strconv.Itoa(r.sections+1))
		if r.sections == 0 && r.page.Title == "" {
			r.Title = n
		}
	case role == model.RoleCell && (parent.role == model.RoleHeaderRow || start.Name.Local == "th"):
		dom.Rename(n, atom.Th)
	case role == model.RoleCell:
		if more, err := strconv.Atoi(xmlAttr(start, "morerows")); err == nil {
			dom.SetAttr(n, "rowspan", strconv.Itoa(more+1))
		}
	case role == roleLink:
		dom.SetAttr(n, "href", xmlAttr(start, "href"))
		if target := xmlAttr(start, "linkend"); target != "" {
			dom.SetAttr(n, "href", "#"+target)
		}
	case parent.role == model.RoleEntry && role != model.RoleLabel:
		into = definitionIn(parent.node)
	}
	into.AppendChild(n)
	return n
}

// definitionIn returns the dd that takes whatever an entry holds besides its terms.
func definitionIn(dl *html.Node) *html.Node {
	if !dom.Is(dl.LastChild, atom.Dd) {
		dl.AppendChild(dom.NewElement(atom.Dd))
	}
	return dl.LastChild
}

// titlesSection reports whether a title here is a section's, and not a table's or a note's.
func (r *xmlReader) titlesSection() bool {
	owner := r.open[len(r.open)-1]
	if owner.role == roleInfo {
		owner = r.open[len(r.open)-2]
	}
	return owner.role == model.RoleSection
}

func (r *xmlReader) characters(data xml.CharData) {
	if len(r.open) == 0 {
		return
	}
	e := &r.open[len(r.open)-1]
	blank := len(bytes.TrimSpace(data)) == 0
	if e.role == model.RoleIgnore || e.role == roleInfo || blank && e.node.DataAtom == atom.Table {
		return
	}
	into := e.node
	if into.DataAtom == atom.Img {
		return
	}
	if e.role == model.RoleEntry && (!blank || dom.Is(into.LastChild, atom.Dd)) {
		into = definitionIn(into)
	}
	e.hasText = e.hasText || !blank
	into.AppendChild(dom.NewText(string(data)))
}

func (r *xmlReader) end() {
	e := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	if e.role == model.RoleIgnore {
		return
	}
	if e.role == roleAside {
		r.setAside(e)
		return
	}
	if len(r.open) > 0 {
		r.complete(e)
	}
	if len(r.open) > 0 && isInlineRole(e.role) {
		parent := &r.open[len(r.open)-1]
		parent.footnotes = append(parent.footnotes, e.footnotes...)
		return
	}
	for _, footnote := range e.footnotes {
		e.node.AppendChild(footnote)
	}
	if e.streamed {
		r.drain(&e)
	}
	if e.outer != nil {
		r.Leave(*e.outer)
		r.sections--
	}
	if len(r.open) > 0 && r.open[len(r.open)-1].streamed && e.role != roleFootnote {
		r.drain(&r.open[len(r.open)-1])
	}
	if e.name == "refentry" && len(r.open) == 0 {
		r.page.Subject = plain.Clip(r.page.Title)
	}
}

// drain reads and drops what a streamed element has gathered.
func (r *xmlReader) drain(e *xmlElement) {
	r.Stream(e.node)
	r.gathered = 0
	e.node.FirstChild, e.node.LastChild = nil, nil
}
