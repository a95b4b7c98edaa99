package index

import (
	"quoth/core/bundle"
	"quoth/internal/lang/token"
)

// pairsPerFile keeps a pair file near the size of a word file.
const pairsPerFile = 10_000

// addPairs files where each common word stands next to another, for quoted phrases.
func (w *writer) addPairs(units []*unit) {
	lists, total := pairsOf(units), 0
	for _, list := range lists {
		total += len(list.Units)
	}
	files := make([]uint64, min(1+total/pairsPerFile, maxFilesOfAKind/8))
	for first, end := 0, 0; first < len(lists); first = end {
		file := bundle.PairFileOf(first, len(files))
		for end < len(lists) && bundle.PairFileOf(end, len(files)) == file {
			end++
		}
		plain := bundle.EncodePairs(lists[first:end])
		files[file] = w.store(plain, quick.compress(plain))
	}
	w.manifest.PairFiles = files
}

func pairsOf(units []*unit) []bundle.Pairs {
	lists := make([]bundle.Pairs, bundle.PairLists)
	var runs []token.Span
	for number, u := range units {
		if u.Shape.Has(bundle.Hidden) {
			continue
		}
		runs = token.AppendRuns(runs[:0], u.text.Text)
		var previous bundle.PairWord
		for place, run := range runs {
			word := bundle.PairWordOf(token.Fold(u.text.Text[run.Start:run.End]))
			if place > 0 && (previous.IsCommon() || word.IsCommon()) {
				list := &lists[bundle.PairList(previous, word)]
				if n := len(list.Units); n == 0 || list.Units[n-1] != int32(number) {
					list.Units, list.Places = append(list.Units, int32(number)), append(list.Places, 0)
				}
				list.Places[len(list.Places)-1] |= 1 << (place % 8)
			}
			previous = word
		}
	}
	return lists
}
