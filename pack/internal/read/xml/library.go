package xml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"net/url"
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// library finds the elements that references name, in the page's own file and
// in the others of the docs folder. A file is indexed when it is first needed.
type library struct {
	options model.Options
	page    string
	files   map[string]*indexedFile // nil for one that cannot be used
	keys    map[string]target       // DITA's, once needed
	used    []string
}

type indexedFile struct {
	data     []byte
	targets  map[string]*target // by id and by "topic/id"; "" is the root
	keys     []*target
	entities map[string]string
}

// target is an element that can be referred to.
type target struct {
	file       string
	start, end int64  // in the file's data
	text       string // its title, or what a key stands for
	href, keys string
	withheld   bool
}

func newLibrary(page string, data []byte, o model.Options) *library {
	return &library{options: o, page: page, files: map[string]*indexedFile{page: {data: data}}}
}

func (l *library) file(name string) *indexedFile {
	file, tried := l.files[name]
	if !tried {
		if _, text, found := l.options.Open(name); found {
			file, l.used = &indexedFile{data: []byte(text)}, append(l.used, name)
		}
		l.files[name] = file
	}
	if file != nil && file.targets == nil {
		file.index(name)
	}
	return file
}

var namingElements = plain.WordSet(`title refentrytitle term glossterm keyword linktext keytext navtitle`)

// index notes where each element with an id or a key lies. A fault ends the index there.
func (f *indexedFile) index(name string) {
	f.targets = map[string]*target{}
	decoder, err := newDecoder(f.data)
	f.entities = decoder.Entity
	type opened struct {
		*target
		name, topic string
		text        *strings.Builder // of the naming element that this is, or lies in
	}
	open := []opened{{target: &target{}}}
	for err == nil && len(open) <= dom.MaxNesting {
		offset := decoder.InputOffset()
		var next xml.Token
		next, err = decoder.Token()
		switch parent := open[len(open)-1]; next := next.(type) {
		case xml.StartElement:
			e := opened{name: next.Name.Local, topic: parent.topic, text: parent.text, target: &target{
				file: name, start: offset, text: xmlAttr(next, "xreflabel"), href: xmlAttr(next, "href"), keys: xmlAttr(next, "keys"),
				withheld: parent.withheld || isWithheld(next),
			}}
			switch {
			case e.text == nil && namingElements[e.name]:
				e.text = &strings.Builder{}
			case e.text != nil && builtinRoles[e.name] == model.RoleIgnore:
				e.text = &strings.Builder{}
			}
			if id := xmlAttr(next, "id"); id != "" {
				if builtinRoles[e.name] == model.RoleSection {
					e.topic = id
				}
				f.targets[id], f.targets[e.topic+"/"+id] = cmp.Or(f.targets[id], e.target), e.target
			}
			if len(open) == 1 {
				f.targets[""] = e.target
			}
			if e.keys != "" {
				f.keys = append(f.keys, e.target)
			}
			open = append(open, e)
		case xml.CharData:
			if parent.text != nil {
				parent.text.Write(next)
			}
		case xml.EndElement:
			parent.end, open = decoder.InputOffset(), open[:len(open)-1]
			if parent.text == nil || open[len(open)-1].text != nil || parent.withheld {
				continue
			}
			// It names itself and what holds it, past any wrapper for metadata.
			text := plain.Collapse(parent.text.String())
			parent.target.text = cmp.Or(parent.target.text, text)
			for _, owner := range slices.Backward(open) {
				if owner.target.text = cmp.Or(owner.target.text, text); !isWrapper(owner.name) {
					break
				}
			}
		}
	}
}

func isWrapper(name string) bool {
	return name == "info" || name == "topicmeta" || name == "keywords" || builtinRoles[name] == roleInfo
}

// find resolves "file#id", "file#topic/id", "#id" or "file", as written in the file called from.
func (l *library) find(reference, from string) *target {
	address, err := url.Parse(reference)
	if err != nil || address.Scheme != "" {
		return nil
	}
	if address.Path != "" {
		from = path.Join(path.Dir(from), address.Path)
	}
	file := l.file(from)
	if file == nil {
		return nil
	}
	found := file.targets[strings.TrimPrefix(address.Fragment, "./")]
	if found == nil || found.withheld || found.end == 0 {
		return nil
	}
	return found
}

// key returns the first definition of a key in the docs folder's maps.
func (l *library) key(name string) target {
	if l.keys == nil && l.options.FilesWith != nil {
		l.keys = map[string]target{}
		for _, name := range l.options.FilesWith(".ditamap") {
			for _, definition := range cmp.Or(l.file(name), &indexedFile{}).keys {
				for key := range strings.FieldsSeq(definition.keys) {
					if _, defined := l.keys[key]; !defined && !definition.withheld {
						l.keys[key] = *definition
					}
				}
			}
		}
	}
	return l.keys[name]
}

// findByKey resolves "key" or "key/id".
func (l *library) findByKey(reference string) *target {
	name, id, _ := strings.Cut(reference, "/")
	key := l.key(name)
	if key.href == "" {
		return nil
	}
	if file, _, _ := strings.Cut(key.href, "#"); id != "" {
		return l.find(file+"#"+id, key.file)
	}
	return l.find(key.href, key.file)
}

func (l *library) keyText(reference string) string {
	if text := l.key(reference).text; text != "" {
		return text
	}
	return textOf(l.findByKey(reference))
}

func textOf(t *target) string {
	if t == nil || t.text == "" {
		return plain.Hole
	}
	return t.text
}

// linkText returns what a style sheet would show for a link that has no text.
func (l *library) linkText(link xml.StartElement, from string) string {
	id := cmp.Or(xmlAttr(link, "endterm"), xmlAttr(link, "linkend"))
	if id == "" {
		href := cmp.Or(xmlAttr(link, "href"), xmlAttr(link, "url"))
		if strings.Contains(href, ":") {
			return href
		}
		if href == "" {
			return plain.Hole
		}
		return textOf(l.find(href, from))
	}
	found := cmp.Or(l.find("#"+id, from), l.find("#"+id, l.page))
	if found != nil || l.options.FilesWith == nil {
		return textOf(found)
	}
	// A book is often split into files, which share their ids.
	for _, name := range l.options.FilesWith(path.Ext(l.page)) {
		if file := l.files[name]; file == nil && !bytes.Contains(l.options.File(name), []byte(id)) {
			continue
		}
		if found = l.find("#"+id, name); found != nil {
			break
		}
	}
	return textOf(found)
}
