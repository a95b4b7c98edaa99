package bundle

import "strings"

// Fragment says how a link's text fragment tells a unit from others on its page:
// by how many words of its opening, and how many words of the unit before it.
// The zero value is an opening of FragmentWords.
type Fragment uint8

const (
	// FragmentWords is how many words of each end name a long text.
	FragmentWords = 5
	MaxOpening    = FragmentWords + 14
	MaxPrefix     = 15
	// NoFragment marks a unit that no fragment can tell from an earlier one.
	NoFragment Fragment = 0xff
)

// NewFragment takes counts of words, as spaces divide them.
func NewFragment(opening, prefix int) Fragment {
	return Fragment(min(max(opening, FragmentWords), MaxOpening) - FragmentWords + prefix<<4)
}

// Words returns what NewFragment took.
func (f Fragment) Words() (opening, prefix int) { return FragmentWords + int(f&15), int(f >> 4) }

// FragmentLine returns the part of a text that a fragment names. It cannot cross
// a line of code, which pages mark up as blocks.
func FragmentLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// PrefixLine returns the part of a text that the next one's fragment may lean on.
func PrefixLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
