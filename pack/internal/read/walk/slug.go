package walk

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// idSet holds the ids of one page, each with the number of its repeats.
type idSet map[string]int

// claim reports whether id was still free.
func (s idSet) claim(id string) bool {
	if _, used := s[id]; used {
		return false
	}
	s[id] = 0
	return true
}

// free returns id, numbered after a mark if it is taken: usage, usage-1, usage-2.
func (s idSet) free(id, mark string) string {
	candidate := id
	for {
		if _, used := s[candidate]; !used {
			return candidate
		}
		s[id]++
		candidate = id + mark + strconv.Itoa(s[id])
	}
}

// idRule makes ids for headings.
type idRule struct {
	of         func(heading string) string
	repeatMark string
}

func newIDRule(doc *model.Document, o model.Options) idRule {
	rule := idRule{slug, "-"}
	if doc.Format == model.Markdown || doc.Format == model.Notebook {
		if rule.repeatMark = cmp.Or(o.RepeatMark, rule.repeatMark); o.HeadingID != nil {
			rule.of = func(heading string) string { return o.HeadingID(plain.Clip(heading)) }
		}
	}
	return rule
}

// slug makes a heading's id by GitHub's rule, which most Markdown generators follow.
func slug(heading string) string {
	var id strings.Builder
	for _, r := range plain.Clip(heading) {
		switch {
		case r == ' ':
			id.WriteByte('-')
		case r == '-' || r == '_' || plain.IsAlphanumeric(r) || unicode.IsMark(r):
			id.WriteRune(unicode.ToLower(r))
		}
	}
	return id.String()
}

// longestOption picks "dry-run" from "-n, --dry-run[=WHEN]", to make an id of.
// A term that is not a list of options is returned whole.
func longestOption(term string) string {
	longest := ""
	for word := range strings.FieldsFuncSeq(term, func(r rune) bool { return strings.ContainsRune(" ,=[|", r) }) {
		if name := strings.TrimLeft(word, "-"); name != word && len(name) > len(longest) {
			longest = name
		}
	}
	if longest == "" || term[0] != '-' {
		return term
	}
	return longest
}
