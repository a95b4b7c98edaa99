package markdown

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/walk"
)

// No component is run. Themes give theirs the same few names and attributes, which say what it would show.

// component writes what stands for the tag that rest begins with.
func (d *dialect) component(t tag) {
	d.rest = d.rest[t.size:]
	kind := strings.ToLower(t.name)
	isBadge := strings.HasSuffix(kind, "badge") || strings.HasSuffix(kind, "tag") || kind == "pill" || kind == "chip"
	switch imported := d.imports[t.name]; {
	case t.closes:
		if open := d.innermost(t.name); open >= 0 {
			d.closeTag(open)
		}
	case t.empty && isMarkdown(imported):
		d.include(imported, t.attributes)
	case isBadge && t.empty:
		d.writeBadge(t.first("text", "label", "title", "content", "type"))
	case isBadge:
		d.out.WriteString(`<span class="badge">`)
		d.push(box{name: t.name, closing: "</span>", inline: true})
	case t.empty:
		d.emptyComponent(t, kind)
	case d.opensBlock(t, kind):
		d.blockComponent(t, kind)
	default:
		d.push(box{name: t.name, inline: true})
	}
}

func (d *dialect) writeBadge(text string) {
	if text == "" {
		d.hole(0)
	} else {
		d.out.WriteString(`<span class="badge">` + escaped(text) + "</span>")
	}
}

// closeTag ends an open component. Text after the end of a block begins a new one.
func (d *dialect) closeTag(open int) {
	inline := d.boxes[open].inline
	if d.closeBoxes(open); !inline {
		d.continueLine()
	}
}

func (d *dialect) continueLine() {
	d.rest = strings.TrimLeft(d.rest, " \t")
	d.out.WriteString(strings.Repeat(" ", d.margin))
}

// opensBlock tells a component that holds paragraphs from one that begins a sentence.
func (d *dialect) opensBlock(t tag, kind string) bool {
	if !d.startsLine() {
		return false
	}
	line := strings.TrimSpace(d.ahead())
	end := strings.Index(line, "</"+t.name+">")
	return end < 0 && (line == "" || t.name[0] <= 'Z') || end+len(t.name)+len("</>") == len(line) || boxKinds[kind] || isTab(kind)
}

func (d *dialect) blockComponent(t tag, kind string) {
	title := t.first("title", "label", "header", "heading", "tabname", "summary", "question", "name", "body", "path", "query", "param")
	switch style := strings.ToLower(t.first("type", "style", "color", "kind", "variant")); {
	case t.name == "Fragment" && t.first("slot") != "":
		kind, title = walk.TabKind, t.first("slot")
	case isTab(kind):
		title = cmp.Or(title, t.first("value"), t.argument())
	case strings.HasPrefix(kind, "tab") || strings.Contains(kind, "group"):
		title = ""
	case boxKinds[kind] && boxKinds[style]:
		kind = style
	case boxKinds[kind] && len(t.arguments) > 0 && boxKinds[t.argument()]:
		kind, title = t.argument(), cmp.Or(title, strings.Join(t.arguments[1:], " "))
	case kind == "details" || kind == "expand":
		title = cmp.Or(title, t.argument())
	}
	b := box{name: t.name, caption: t.first("caption"), holdsText: t.first("text") == "true"}
	if strings.HasSuffix(kind, "field") || kind == "property" {
		b.caption = parameterFacts(t)
	}
	d.openBox(b, kind, title)
	if name := t.first("file-name", "filename"); name != "" {
		d.writeCodeTitle(name)
	}
	d.continueLine()
}

// parameterFacts writes out what the attributes of an API's parameter say.
func parameterFacts(t tag) string {
	var facts []string
	for _, name := range []string{"Type", "Default"} {
		if value := t.first(strings.ToLower(name)); value != "" {
			facts = append(facts, name+": "+escaped(value)+".")
		}
	}
	for _, name := range []string{"Required", "Deprecated"} {
		if flag := strings.ToLower(name); slices.Contains(t.arguments, flag) || t.first(flag) == "true" {
			facts = append(facts, name+".")
		}
	}
	return strings.Join(facts, " ")
}

func (d *dialect) emptyComponent(t tag, kind string) {
	fillsLine := d.startsLine() && strings.TrimSpace(d.ahead()) == ""
	switch title, text := t.first("title"), t.first("description", "text"); {
	case t.first("alt", "caption") != "":
		d.out.WriteString(`<img src="` + html.EscapeString(t.first("src")) + `" alt="` + html.EscapeString(t.first("alt")) + `">`)
		if caption := t.first("caption"); caption != "" {
			d.writeBlock(d.phrase(caption))
		}
	case fillsLine && text != "":
		d.openBox(box{name: t.name}, kind, title)
		d.writeBlock(d.phrase(text))
		d.closeBoxes(max(len(d.boxes)-1, 0))
	case t.first("v", "version") != "": // as in <Since v="2.1" />
		d.writeBadge(t.name + " " + t.first("v", "version"))
	case t.first("text", "label") != "":
		d.out.WriteString(escaped(t.first("text", "label")))
	case d.inHeading, strings.Contains(kind, "icon") && d.startsLine():
	default:
		d.hole(0)
	}
}
