package lookup

import (
	"math/bits"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
)

// Phrase is words that a reader put in quotation marks.
type Phrase struct {
	text string
	runs []string // folded
}

// Phrases returns the quoted phrases of a query, and reports whether they are all
// that it has. A stray quotation mark quotes nothing.
func Phrases(query string) (phrases []Phrase, isAllQuoted bool) {
	if !strings.ContainsAny(query, `"“”`) {
		return nil, false
	}
	pieces := strings.Split(strings.ReplaceAll(strings.ReplaceAll(query, "“", `"`), "”", `"`), `"`)
	isAllQuoted = true
	for i, piece := range pieces {
		runs := token.AppendRuns(nil, piece)
		if i%2 == 0 || i == len(pieces)-1 {
			isAllQuoted = isAllQuoted && len(runs) == 0
		} else if len(runs) > 0 {
			phrase := Phrase{text: strings.Join(strings.Fields(piece), " ")}
			for _, run := range runs {
				phrase.runs = append(phrase.runs, token.Fold(piece[run.Start:run.End]))
			}
			phrases = append(phrases, phrase)
		}
	}
	return phrases, isAllQuoted && len(phrases) > 0
}

// lead is a unit that may have a phrase, as far as the index can tell.
type lead struct {
	Unit int32
	// isLoose marks a unit where the index has no places for the words, or not quite the right ones.
	isLoose bool
}

// placedWord is a word of a phrase that the word files have.
type placedWord struct {
	bundle.Word
	place int
}

// mostLists bounds the files that a long phrase fetches. The text decides the rest.
const mostLists = 6

// Units returns the units that may have a phrase, in order. It reports false if
// the index says nothing about it.
func (s *Site) Units(phrase *Phrase) (units []int32, isIndexed bool) {
	leads, isIndexed := s.leads(phrase)
	for _, found := range leads {
		units = append(units, found.Unit)
	}
	return units, isIndexed
}

func (s *Site) leads(phrase *Phrase) (leads []lead, isIndexed bool) {
	words, pairs := s.wordsOf(phrase), s.pairsOf(phrase)
	if len(s.View.Missing) > 0 || len(words)+len(pairs) == 0 {
		return nil, len(words)+len(pairs) > 0
	}
	var fewest [][]int32
	for i := range words {
		fewest = append(fewest, words[i].Units)
	}
	for i := range pairs {
		fewest = append(fewest, pairs[i].Units)
	}
	last := int32(-1)
	for _, unit := range slices.MinFunc(fewest, func(a, b []int32) int { return len(a) - len(b) }) {
		if unit != last && hasPairs(pairs, unit) && s.allows(unit) && !s.Outline.Shape(unit).Has(bundle.Hidden) {
			if has, isLoose := hasWords(words, unit); has {
				leads = append(leads, lead{unit, isLoose})
			}
		}
		last = unit
	}
	return leads, true
}

func (s *Site) wordsOf(phrase *Phrase) (words []placedWord) {
	for place, t := range token.Tokenize(phrase.text, nil) {
		keys := token.Keys(t)
		isCommon := t.Kind != token.Ideograph && bundle.PairWordOf(token.Fold(t.Text)).IsCommon() || strings.ContainsAny(t.Text, "'’")
		if isCommon && len(phrase.runs) > 1 {
			continue
		}
		// A page may have a name inside a longer one, but it has the parts either way.
		wanted := keys.Parts
		if t.Kind == token.Ideograph || keys.Whole == "" {
			wanted = keys.Pieces
		} else if len(keys.Parts) == 0 || len(s.View.Word(keys.Whole).Units) > 0 && !strings.ContainsAny(t.Text, "./-") {
			wanted = []string{keys.Whole}
		}
		for _, key := range wanted[:min(len(wanted), max(mostLists-len(words), 0))] {
			words = append(words, placedWord{Word: s.View.Word(key), place: place})
		}
	}
	return words
}

// placedPairs is the list of a pair of a phrase, with the place of its second word.
type placedPairs struct {
	bundle.Pairs
	place int
}

func (s *Site) pairsOf(phrase *Phrase) (pairs []placedPairs) {
	for place := 1; place < len(phrase.runs) && len(pairs) < mostLists; place++ {
		if first, second := bundle.PairWordOf(phrase.runs[place-1]), bundle.PairWordOf(phrase.runs[place]); first.IsCommon() || second.IsCommon() {
			pairs = append(pairs, placedPairs{s.View.Pairs(first, second), place})
		}
	}
	return pairs
}

func hasPairs(pairs []placedPairs, unit int32) bool {
	starts := uint8(0xff)
	for i := 0; i < len(pairs) && starts != 0; i++ {
		at, has := slices.BinarySearch(pairs[i].Units, unit)
		if !has {
			return false
		}
		starts &= bits.RotateLeft8(pairs[i].Places[at], -pairs[i].place)
	}
	return starts != 0
}

// hasWords reports whether a unit has the words in order, and about as far apart
// as the phrase has.
func hasWords(words []placedWord, unit int32) (has, isLoose bool) {
	for i := range words {
		isNear, isRight := follows(&words[i], &words[max(i-1, 0)], unit)
		if !isNear {
			return false, false
		}
		isLoose = isLoose || !isRight
	}
	return true, isLoose
}

// follows reports whether a word may stand where it should after another, and
// whether it does. A span of code is one token, and punctuation adds some.
func follows(word, before *placedWord, unit int32) (isNear, isRight bool) {
	const slack, mostCompared = 3, 400
	wanted, compared := word.place-before.place, 0
	for row := bundle.LowerBound(word.Units, unit); row < len(word.Units) && word.Units[row] == unit; row++ {
		for other := bundle.LowerBound(before.Units, unit); other < len(before.Units) && before.Units[other] == unit; other++ {
			here, there := word.Row(row).Self(), before.Row(other).Self()
			distance := int(here - there)
			// "This function" has the variable of its entry, in place of its own.
			if here == mlf.Topic || there == mlf.Topic || here != mlf.None && (distance == wanted || distance == 0 && word.Key != before.Key) {
				return true, true
			}
			if compared++; compared > mostCompared {
				return true, false
			}
			isNear = isNear || here == mlf.None || there == mlf.None || distance >= 0 && distance <= wanted+slack
		}
	}
	return isNear, false
}
