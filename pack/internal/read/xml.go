package read

import (
	"bytes"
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
)

// xmlReader turns XML into HTML elements for the walker. Sections never become
// a tree: each block inside one is read and dropped as soon as it closes, so
// memory follows the text and not the markup.
type xmlReader struct {
	*walker
	page     *Page
	roles    map[string]Role
	open     []xmlElement
	sections int  // how many are open
	gathered int  // elements and texts since the last drain
	isManual bool // an element with a known role for prose has been seen
}

type xmlElement struct {
	name  string
	role  Role
	node  *html.Node // where its content goes
	outer *scope     // set for a section
	// streamed elements hand each child to the walker instead of keeping it.
	streamed  bool
	hasText   bool
	footnotes []*html.Node
}

func readXML(page *Page, data []byte, o Options) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var err error
	if decoder.Entity, err = entitiesOf(data); err != nil {
		return err
	}
	r := xmlReader{walker: newWalker(&page.Document, o), page: page, roles: o.Elements}
	for page.Skip == "" {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if _, isEnd := token.(xml.EndElement); !isEnd {
			if r.gathered++; r.gathered > maxNodes {
				return fmt.Errorf("one paragraph, list or table %w", errTooMany)
			}
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(r.open) >= MaxNesting {
				return errTooDeep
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
	errExpansion := fmt.Errorf("entities expand past the limit of %d KiB each or %d MiB in all", maxValue>>10, MaxFileSize>>20)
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
		if total += size; size > maxValue || total > MaxFileSize {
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
		if total += max(len(value)-len(reference), 0); total > MaxFileSize {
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
func (r *xmlReader) roleOf(start xml.StartElement, parent *xmlElement) Role {
	name := start.Name.Local
	role, mapped := r.roles[name]
	if !mapped {
		role = builtinRoles[name]
	}
	switch {
	case parent.role == RoleIgnore, xmlAttr(start, "status") == "draft":
		return RoleIgnore
	case mapped:
	case parent.role == roleInfo && role != RoleTitle && name != "abstract":
		return RoleIgnore
	case name == "info" && parent.name != "step" && parent.name != "substep":
		return roleInfo
	case name == "listitem" && parent.role == RoleEntry:
		return roleGroup
	case name == "refentrytitle" && parent.role != roleInfo:
		return RoleInline
	case name == "property" && parent.role != RoleTable:
		return RoleInlineCode
	case role == RoleLabel && parent.role == RoleSection:
		return RoleTitle
	case role == RoleLabel && parent.role != RoleEntry:
		return RoleKeyword
	case role == "" && (parent.hasText || isInlineRole(parent.role) || holdsSentences(parent.role)):
		return RoleInline
	}
	return role
}

func isInlineRole(role Role) bool {
	return role == RoleInline || role == RoleInlineCode || role == RoleKeyword || role == roleLink
}

func holdsSentences(role Role) bool {
	return role == RoleParagraph || role == RoleTitle || role == RoleLabel || role == RoleCode
}

var tagByRole = map[Role]atom.Atom{
	RoleParagraph: atom.P, RoleItem: atom.Li, RoleCode: atom.Pre, RoleInline: atom.Span,
	RoleInlineCode: atom.Code, RoleKeyword: atom.Dfn, RoleEntry: atom.Dl, RoleLabel: atom.Dt,
	RoleTable: atom.Table, RoleRow: atom.Tr, RoleHeaderRow: atom.Tr, RoleCell: atom.Td,
	roleHead: atom.Thead, roleBullets: atom.Ul, roleSteps: atom.Ol, roleLink: atom.A,
}

func (r *xmlReader) start(start xml.StartElement) {
	if len(r.open) == 0 {
		r.startRoot(start)
		return
	}
	parent := &r.open[len(r.open)-1]
	e := xmlElement{name: start.Name.Local, role: r.roleOf(start, parent)}
	r.isManual = r.isManual || e.role == RoleParagraph || e.role == RoleEntry || e.role == RoleRow || e.role == RoleItem ||
		e.role != RoleIgnore && r.roles[e.name] != ""
	id := xmlAttr(start, "id")
	switch {
	case e.role == RoleIgnore:
	case parent.streamed && (e.role == RoleSection || e.role == roleGroup || e.role == roleInfo || e.role == ""):
		r.drain(parent)
		e.streamed, e.node = true, newElement(atom.Div)
		if e.role == RoleSection {
			outer := r.enter()
			e.outer = &outer
			r.sections++
		}
		r.startPlace(id)
	case parent.node.DataAtom == atom.Table && e.role == roleGroup:
		e.node = parent.node // rows must be the table's own children
	default:
		e.node = r.newNode(start, e.role, parent)
		if id != "" {
			setAttr(e.node, "id", id)
		}
	}
	r.open = append(r.open, e)
}

// startPlace takes the id of a streamed element, which has no node to hold it.
func (r *xmlReader) startPlace(id string) {
	if r.setAnchor(id) {
		marker := newElement(atom.Span)
		setAttr(marker, "id", id)
		r.keep(marker)
	}
}

func (r *xmlReader) startRoot(start xml.StartElement) {
	name := start.Name.Local
	switch {
	case otherXML[name] && r.roles[name] == "":
		r.page.Skip = "XML that is not a manual"
	case xmlAttr(start, "status") == "draft":
		r.page.Skip = ReasonDraft
	}
	r.page.Lang = xmlAttr(start, "lang")
	r.startPlace(xmlAttr(start, "id"))
	r.open = append(r.open, xmlElement{name: name, role: RoleSection, node: newElement(atom.Div), streamed: true})
}

// newNode adds the HTML element that stands for an XML one.
func (r *xmlReader) newNode(start xml.StartElement, role Role, parent *xmlElement) *html.Node {
	tag, ok := tagByRole[role]
	if !ok {
		tag = atom.Div
	}
	n, into := newElement(tag), parent.node
	switch {
	case role == roleFootnote:
		parent.footnotes = append(parent.footnotes, n)
		return n
	case role == RoleTitle && r.titlesSection():
		rename(n, headingTag(r.sections+1))
		setAttr(n, "aria-level", strconv.Itoa(r.sections+1))
		if r.sections == 0 && r.page.Title == "" {
			r.title = n
		}
	case role == RoleCell && (parent.role == RoleHeaderRow || start.Name.Local == "th"):
		rename(n, atom.Th)
	case role == RoleCell:
		if more, err := strconv.Atoi(xmlAttr(start, "morerows")); err == nil {
			setAttr(n, "rowspan", strconv.Itoa(more+1))
		}
	case role == roleLink:
		setAttr(n, "href", xmlAttr(start, "href"))
		if target := xmlAttr(start, "linkend"); target != "" {
			setAttr(n, "href", "#"+target)
		}
	case parent.role == RoleEntry && role != RoleLabel:
		into = definitionIn(parent.node)
	}
	into.AppendChild(n)
	return n
}

// definitionIn returns the dd that takes whatever an entry holds besides its terms.
func definitionIn(dl *html.Node) *html.Node {
	if !is(dl.LastChild, atom.Dd) {
		dl.AppendChild(newElement(atom.Dd))
	}
	return dl.LastChild
}

// titlesSection reports whether a title here is a section's, and not a table's or a note's.
func (r *xmlReader) titlesSection() bool {
	owner := r.open[len(r.open)-1]
	if owner.role == roleInfo {
		owner = r.open[len(r.open)-2]
	}
	return owner.role == RoleSection
}

func (r *xmlReader) characters(data xml.CharData) {
	if len(r.open) == 0 {
		return
	}
	e := &r.open[len(r.open)-1]
	blank := len(bytes.TrimSpace(data)) == 0
	if e.role == RoleIgnore || e.role == roleInfo || blank && e.node.DataAtom == atom.Table {
		return
	}
	into := e.node
	if e.role == RoleEntry && (!blank || is(into.LastChild, atom.Dd)) {
		into = definitionIn(into)
	}
	e.hasText = e.hasText || !blank
	into.AppendChild(newText(string(data)))
}

func (r *xmlReader) end() {
	e := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	if e.role == RoleIgnore {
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
		r.leave(*e.outer)
		r.sections--
	}
	if len(r.open) > 0 && r.open[len(r.open)-1].streamed && e.role != roleFootnote {
		r.drain(&r.open[len(r.open)-1])
	}
	if e.name == "refentry" && len(r.open) == 0 {
		r.page.Subject = clip(r.page.Title)
	}
}

// drain reads and drops what a streamed element has gathered.
func (r *xmlReader) drain(e *xmlElement) {
	r.root, r.rootProse, r.gathered = e.node, 0, 0
	r.children(e.node)
	r.separate()
	for child := range e.node.ChildNodes() {
		r.keep(child)
	}
	e.node.FirstChild, e.node.LastChild = nil, nil
}
