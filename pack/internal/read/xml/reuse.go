package xml

import (
	"encoding/xml"
	"fmt"
	"path"
	"strings"

	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// maxReuseDepth ends references that lead back to themselves.
const maxReuseDepth = 8

// reuse reads, in place of an element, the one that its conref or XInclude
// names, or a hole. It reports whether the element was such a reference.
func (r *xmlReader) reuse(start xml.StartElement, file string) (bool, error) {
	conref, conkeyref := xmlAttr(start, "conref"), xmlAttr(start, "conkeyref")
	includes := start.Name.Local == "include" && xmlAttr(start, "href") != ""
	if conref == "" && conkeyref == "" && !includes || len(r.open) == 0 || r.open[len(r.open)-1].role == model.RoleIgnore || isWithheld(start) {
		return false, nil
	}
	var found *target
	text := plain.Hole
	switch href := xmlAttr(start, "href"); {
	case r.reusing == maxReuseDepth:
	case includes && xmlAttr(start, "parse") == "text":
		if name, content, opened := r.library.options.Open(path.Join(path.Dir(file), href)); opened && !isDraft(content) {
			text, r.page.Included = content, append(r.page.Included, name)
			r.library.used = append(r.library.used, name)
		}
	case includes:
		part := xmlAttr(start, "xpointer")
		if found = r.library.find(href+"#"+part, file); found != nil && part == "" && found.file != r.page.Path {
			r.page.Included = append(r.page.Included, found.file)
		}
	case conkeyref != "":
		if found = r.library.findByKey(conkeyref); found != nil || conref == "" {
			break
		}
		fallthrough
	default:
		found = r.library.find(conref, file)
	}
	if found != nil {
		data := r.library.files[found.file].data
		text = string(data[found.start:found.end])
	}
	if r.reused += len(text); r.reused > model.MaxFileSize {
		return true, fmt.Errorf("references bring in more than the limit of %d MiB", model.MaxFileSize>>20)
	}
	if found == nil {
		r.characters(xml.CharData(text))
		return true, nil
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = r.library.files[found.file].entities
	r.reusing++
	defer func() { r.reusing-- }()
	return true, r.readAll(decoder, found.file)
}

// isDraft reports whether a text file's front matter withholds it, or may.
func isDraft(text string) bool {
	var page model.Page
	_, err := frontmatter.Read(&page, text)
	return err != nil || page.Skip != ""
}
