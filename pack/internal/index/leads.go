package index

import (
	"strings"
	"unicode"

	"quoth/core/bundle"
)

// leadWindow is how many units after a name its description may be.
const leadWindow = 80

// How well a unit says what the scope around it is, from worst to best.
const (
	opensScope = iota
	anyText
	listedText // an item or a cell: often a parameter, or a line of history
	nestedText
	ownText
)

// leadOf returns the unit that says what a title, heading or label stands for:
// its first real paragraph, past signatures, notes and tables, or else its best text.
func leadOf(units []unit, opener int) int {
	end := opener + 1 + int(units[opener].Covers)
	if !units[opener].Shape.Kind().OpensScope() {
		end = min(opener+2, len(units))
	}
	lead, best, nestedEnd := opener, opensScope, 0
	for i := opener + 1; i < end && best < ownText && (best == opensScope || i <= opener+leadWindow); i++ {
		u, grade := &units[i], anyText
		switch kind := u.Shape.Kind(); {
		case kind == bundle.Heading && best > anyText:
			return lead
		case kind.OpensScope():
			// What comes before any text is a further term, or the signature under a heading.
			if grade = opensScope; best > opensScope || strings.HasSuffix(u.text.Text, ":") {
				nestedEnd = max(nestedEnd, i+1+int(u.Covers))
			}
		case !u.describes():
		case strings.TrimSuffix(u.text.Place.Label, ":") == "Description", u.isParagraph() && i >= nestedEnd:
			grade = ownText
		case u.isParagraph():
			grade = nestedText
		default:
			grade = listedText
		}
		if grade > best && !u.isTypeSignature() {
			lead, best = i, grade
		}
	}
	return lead
}

// isParagraph also accepts the sentences of a reference that is all one list.
func (u *unit) isParagraph() bool {
	first, _, _ := strings.Cut(u.text.Text, " ")
	isWritten := strings.HasSuffix(u.text.Text, ".") && strings.IndexFunc(first, unicode.IsUpper) == 0 && !strings.HasSuffix(first, ":")
	return u.Shape.Kind() == bundle.Sentence || u.Shape.Kind() == bundle.Item && u.Shape.Has(bundle.StartsBlock) && u.text.Place.LeadIn == "" && isWritten
}

func (u *unit) describes() bool {
	text := u.text.Text
	if u.Shape.Kind() == bundle.Code || u.Shape.Has(bundle.Aside|bundle.Pointer) {
		return false
	}
	isSentence := strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
	isSignature := strings.HasSuffix(text, ")") && !strings.Contains(text, " (") || strings.Contains(text, "::")
	return isSentence || !isSignature && strings.Count(text, " ") >= 2
}
