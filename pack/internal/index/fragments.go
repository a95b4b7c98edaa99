package index

import (
	"strings"
	"unicode"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
)

// A browser lands a link on the first place that has its text fragment's opening
// words. So each unit's opening is compared with the rest of its page.

// mostRivals bounds the places that one unit is compared with, which keeps the
// work linear. A unit with more before it is linked by its anchor alone.
const mostRivals = 256

// fragmenter holds one whole page. It compares only letters and digits, without
// case or accents, so it sees every repeat that a browser does.
type fragmenter struct {
	words  []uint64 // hashes
	texts  []string
	starts []int32 // each text's first word
	runs   []token.Span
	// mayLean marks the texts that come straight after the one before.
	mayLean []bool
}

func (f *fragmenter) reset() {
	f.words, f.texts, f.starts, f.mayLean = f.words[:0], f.texts[:0], f.starts[:0], f.mayLean[:0]
}

// begin starts the page's next text. The caller adds its words.
func (f *fragmenter) begin(text string, mayLean bool) {
	f.texts, f.starts, f.mayLean = append(f.texts, text), append(f.starts, int32(len(f.words))), append(f.mayLean, mayLean)
}

// wordsIn counts the words in a text.
func (f *fragmenter) wordsIn(text string) int {
	f.runs = token.AppendRuns(f.runs[:0], text)
	return len(f.runs)
}

const openingBits = 16

func extend(hash, word uint64) uint64 { return (hash + word) * 0x9e3779b97f4a7c15 }

// fragments returns, for each text, the Fragment that leads to it and to nothing before it.
func (f *fragmenter) fragments() []bundle.Fragment {
	// An opening is cut to FragmentWords words, which a fragment's fields may exceed.
	var isOpening [1 << openingBits / 8]uint8
	openings, places := make([]uint64, len(f.texts)), make(map[uint64][]int32, len(f.texts))
	for i, text := range f.texts {
		count := min(f.wordsIn(firstFields(bundle.FragmentLine(text), bundle.FragmentWords)), bundle.FragmentWords)
		for _, word := range f.words[f.starts[i]:][:count] {
			openings[i] = extend(openings[i], word)
		}
		bit := openings[i] >> (64 - openingBits)
		places[openings[i]], isOpening[bit/8] = nil, isOpening[bit/8]|1<<(bit%8)
	}
	for start := range f.words {
		hash := uint64(0)
		for _, word := range f.words[start:min(start+bundle.FragmentWords, len(f.words))] {
			hash = extend(hash, word)
			if bit := hash >> (64 - openingBits); isOpening[bit/8]&(1<<(bit%8)) != 0 {
				if list, ok := places[hash]; ok && len(list) <= mostRivals {
					places[hash] = append(list, int32(start))
				}
			}
		}
	}
	fragments := make([]bundle.Fragment, len(f.texts))
	for i := range fragments {
		if rivals := places[openings[i]]; len(rivals) > 1 {
			fragments[i] = f.fragment(i, rivals)
		} else if len(rivals) == 0 {
			fragments[i] = bundle.NoFragment
		}
	}
	return fragments
}

// fragment lengthens a unit's opening until it differs from its rivals. Those that
// have all of it matter only if they come first, and are told apart by the words before.
func (f *fragmenter) fragment(i int, rivals []int32) bundle.Fragment {
	start, line := f.starts[i], bundle.FragmentLine(f.texts[i])
	if start > rivals[len(rivals)-1] {
		return bundle.NoFragment
	}
	longest := f.wordsIn(firstFields(line, bundle.MaxOpening))
	opening, prefix := 0, 0
	for _, rival := range rivals {
		if same := f.shared(start, rival, 1, longest); same < longest {
			opening = max(opening, same+1)
		} else if rival < start {
			prefix = max(prefix, 1+f.shared(start-1, rival-1, -1, 4*bundle.MaxPrefix))
		}
	}
	fields := 0
	if opening > 0 {
		fields = len(strings.Fields(line[:f.runs[opening-1].End]))
	}
	if prefix == 0 {
		return bundle.NewFragment(fields, 0)
	}
	if !f.mayLean[i] {
		return bundle.NoFragment
	}
	before := bundle.PrefixLine(f.texts[i-1])
	if count := f.wordsIn(before); prefix <= count {
		if back := len(strings.Fields(before[f.runs[count-prefix].Start:])); back <= bundle.MaxPrefix {
			return bundle.NewFragment(fields, back)
		}
	}
	return bundle.NoFragment
}

// shared counts the equal words from two places on, in one direction.
func (f *fragmenter) shared(a, b, step int32, most int) (count int) {
	for ; count < most && min(a, b) >= 0 && int(max(a, b)) < len(f.words) && f.words[a] == f.words[b]; a, b = a+step, b+step {
		count++
	}
	return count
}

// firstFields returns a line up to the end of its first fields.
func firstFields(line string, count int) string {
	wasSpace := true
	for i, r := range line {
		isSpace := unicode.IsSpace(r)
		if isSpace && !wasSpace {
			if count--; count == 0 {
				return line[:i]
			}
		}
		wasSpace = isSpace
	}
	return line
}
