// Package inject adds the dialog to pages that another tool has built. It only
// inserts tags: every byte of the page stays, and so does its encoding. The tags
// carry a mark, by which the next run finds and renews them.
package inject

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"quoth/site"
)

// mark is the attribute of every added tag. On the element, it names the theme.
const mark = "data-quoth-added"

// Button is the place of a dialog that takes over no theme's search box.
const Button = "button"

// Options say what the tags refer to.
type Options struct {
	// Root is the address of the site's root as the page sees it, with a final slash.
	Root string
	// Bundle is the path of the bundle's folder from the root, escaped, with no final slash.
	Bundle  string
	Offline bool
	Dialog  Dialog

	// themedOnly leaves a page of no known theme without the dialog.
	themedOnly bool
	// findRoot is set for a page that is shown at addresses other than its own. Given the
	// addresses of the page's styles and scripts, it returns the root's, if it can tell.
	findRoot func(assets []string) string
}

// ScriptTag loads the dialog from a bundle's folder.
func ScriptTag(folder string, offline bool) string { return scriptTag(folder, offline, "") }

// Like all the tags, it is well-formed XML too.
func scriptTag(folder string, offline bool, attributes string) string {
	kind, name := `type="module"`, site.ModuleScript
	if offline {
		kind, name = `defer=""`, site.OfflineScript
	}
	return fmt.Sprintf(`<script %s src="%s/%s"%s></script>`, kind, html.EscapeString(folder), name, attributes)
}

// Add returns a page with the dialog, and where that went: a theme's name, Button,
// or "" if the page has an element of its own or no place for one.
func Add(page []byte, o Options) (edited []byte, place string) {
	edited, isWhole := InOwnEncoding(page, func(text []byte) []byte {
		text, place = add(text, o)
		return text
	})
	if !isWhole {
		return page, ""
	}
	return edited, place
}

// AddToBody returns a page with ASCII tags at the end of its body, if it has a place for them.
func AddToBody(page []byte, tags string) []byte {
	edited, _ := InOwnEncoding(page, func(text []byte) []byte {
		if s := scan(text); !s.unfit {
			return apply(text, []edit{{s.bodyEnd, s.bodyEnd, tags}})
		}
		return text
	})
	return edited
}

// InOwnEncoding passes a page through change, unless it is UTF-16 that would not survive that.
func InOwnEncoding(page []byte, change func([]byte) []byte) (edited []byte, isWhole bool) {
	order, isWide := map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian}[string(page[:min(2, len(page))])]
	if !isWide {
		return change(page), true // the tags are ASCII, which suits every other encoding
	}
	wide := unicode.UTF16(order, unicode.ExpectBOM)
	text, decodeErr := wide.NewDecoder().Bytes(page)
	whole, encodeErr := wide.NewEncoder().Bytes(text)
	edited, err := wide.NewEncoder().Bytes(change(text))
	if cmp.Or(decodeErr, encodeErr, err) != nil || !bytes.Equal(whole, page) {
		return page, false
	}
	return edited, true
}

// edit replaces the bytes from start to end.
type edit struct {
	start, end int
	text       string
}

func add(page []byte, o Options) ([]byte, string) {
	s := scan(page)
	t, slots := s.slots()
	if s.unfit || s.hasElement && s.hasScript || t == nil && o.themedOnly && !s.hasElement {
		return apply(page, s.added), ""
	}

	// Ahead of a <base>, an address is still relative to the page itself.
	head := firstOf(s.base.start, s.headEnd, s.bodyStart, slots[0])
	if o.findRoot != nil {
		if root := o.findRoot(s.assets); root != "" {
			o.Root = root
		} else if s.base.start >= 0 {
			head, o.Root = s.base.end, "./"
		}
	}
	folder := o.Root + o.Bundle
	tags := scriptTag(folder, o.Offline, " "+mark+`=""`)
	if s.hasElement {
		return apply(page, append(s.added, edit{head, head, tags})), ""
	}

	place, attributes := Button, ` floating=""`
	if t != nil {
		place, attributes = t.name, fmt.Sprintf(` shortcut="%s"`, t.shortcut)
		tags = fmt.Sprintf(`<link rel="stylesheet" href="%s/%s" %s=""/>`, html.EscapeString(folder), StyleFile, mark) + tags
	}
	if strings.Contains(o.Bundle, "/") { // the element takes the folder above the bundle for the root
		attributes += fmt.Sprintf(` base="%s"`, html.EscapeString(o.Root))
	}
	attributes += o.Dialog.Attributes(o.Root)
	edits := append(s.added, edit{head, head, tags})
	for i, at := range slots {
		id := "" // by which Back reopens only the box that was used
		if len(slots) > 1 {
			id = fmt.Sprintf(` id="quoth-ask-%d"`, i+1)
		}
		edits = append(edits, edit{at, at, fmt.Sprintf(`<quoth-ask%s%s %s="%s"></quoth-ask>`, id, attributes, mark, place)})
	}
	return apply(page, edits), place
}

// firstOf returns the first offset that is set.
func firstOf(offsets ...int) int {
	return offsets[slices.IndexFunc(offsets, func(offset int) bool { return offset >= 0 })]
}

func apply(page []byte, edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	edited, done := make([]byte, 0, len(page)+1024), 0
	for _, e := range edits {
		edited = append(append(edited, page[done:e.start]...), e.text...)
		done = e.end
	}
	return append(edited, page[done:]...)
}
