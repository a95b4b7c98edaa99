// Package xml reads manuals in XML.
package xml

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strconv"
	"strings"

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
	sections int  // how many are open
	gathered int  // elements and texts since the last drain
	isManual bool // an element with a known role for prose has been seen
}

type xmlElement struct {
	name  string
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
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var err error
	if decoder.Entity, err = entitiesOf(data); err != nil {
		return err
	}
	r := xmlReader{Walker: walk.New(&page.Document, o), page: page, roles: o.Elements}
	for page.Skip == "" {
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
			r.start(token)
		case xml.EndElement:
			r.end()
		case xml.CharData:
			r.characters(token)
		}
	}
	if page.Skip == "" && !r.isManual && page.HasText() {
		page.Skip = "XML of an unknown schema; name its elements under [xml] in quoth.toml"
	}
	return nil
}

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = regexp.MustCompile(`&[A-Za-z_][\w.-]*;`)
	anyTag            = regexp.MustCompile(`<[^>]*>`)
)

// entitiesOf gives a value to each entity that the file uses: the text that it
// declares, or HTML's character. No other file is opened, so an entity that
// is external or declared elsewhere stands for its own name.
func entitiesOf(data []byte) (map[string]string, error) {
	const maxValue = 64 << 10
	declared := map[string]string{}
	resolve := func(reference string) string {
		name := reference[1 : len(reference)-1]
		if value, ok := declared[name]; ok {
			return value
		}
		if character := html.UnescapeString(reference); !strings.HasSuffix(character, ";") {
			return character
		}
		return name
	}
	errExpansion := fmt.Errorf("entities expand past the limit of %d KiB each or %d MiB in all", maxValue>>10, model.MaxFileSize>>20)
	total := 0
	for _, match := range entityDeclaration.FindAllSubmatch(data, -1) {
		value := anyTag.ReplaceAllString(string(match[2])+string(match[3]), "")
		size := len(value)
		value = entityReference.ReplaceAllStringFunc(value, func(reference string) string {
			if size += len(resolve(reference)); size > maxValue {
				return ""
			}
			return resolve(reference)
		})
		if total += size; size > maxValue || total > model.MaxFileSize {
			return nil, errExpansion
		}
		declared[string(match[1])] = html.UnescapeString(value)
	}
	entities := maps.Clone(declared)
	for rest := data; ; {
		at := entityReference.FindIndex(rest)
		if at == nil {
			return entities, nil
		}
		reference := string(rest[at[0]:at[1]])
		value := resolve(reference)
		entities[reference[1:len(reference)-1]] = value
		if total += max(len(value)-len(reference), 0); total > model.MaxFileSize {
			return nil, errExpansion
		}
		rest = rest[at[1]:]
	}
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
	case parent.role == model.RoleIgnore, xmlAttr(start, "status") == "draft":
		return model.RoleIgnore
	case mapped:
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
	case role == "" && (parent.hasText || isInlineRole(parent.role) || holdsSentences(parent.role)):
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
	e := xmlElement{name: start.Name.Local, role: r.roleOf(start, parent)}
	r.isManual = r.isManual || e.role == model.RoleParagraph || e.role == model.RoleEntry || e.role == model.RoleRow || e.role == model.RoleItem ||
		e.role != model.RoleIgnore && r.roles[e.name] != ""
	id := xmlAttr(start, "id")
	switch {
	case e.role == model.RoleIgnore:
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
	case xmlAttr(start, "status") == "draft":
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
	if len(r.open) > 0 && isInlineRole(e.role) {
		parent := &r.open[len(r.open)-1]
		parent.footnotes = append(parent.footnotes, e.footnotes...)
		completeInline(e)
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
