// Package rank scores candidates with small learned networks. It knows their
// features only by name.
package rank

import "slices"

// Feature is a place in a vector of features.
type Feature uint8

// The vectors have room for this many features. The rest stay zero.
const wordRoom, matchRoom, wholeRoom = 40, 52, 144

// Word describes a word of the question, whatever the candidate.
type Word struct {
	// Weight is its share of the question, before a network's gate adjusts it.
	Weight   float32
	Features [wordRoom]float32
}

// Match describes how a candidate matches one word of the question.
type Match [matchRoom]float32

// Whole describes a candidate or a reply as a whole.
type Whole [wholeRoom]float32

// Evidence is all that a network knows about one candidate.
type Evidence struct {
	Whole   Whole
	Matches []Match // one for each word of the question
}

// List names the features of one kind of vector.
type List struct{ Names []string }

// Add returns the place of a new feature. Inlined hundreds of times, it would swell the download.
//
//go:noinline
func (l *List) Add(name string) Feature {
	if slices.Contains(l.Names, name) {
		panic("two features are called " + name)
	}
	l.Names = append(l.Names, name)
	return Feature(len(l.Names) - 1)
}

// AddEach adds a run of features, and returns the place of the first.
func (l *List) AddEach(prefix string, names []string) Feature {
	for _, name := range names {
		l.Add(prefix + name)
	}
	return Feature(len(l.Names) - len(names))
}

// Schema names all features. A Signal is a feature of a reply, which a Head sees.
type Schema struct{ Word, Match, Whole, Signal List }

func (s *Schema) lists() [4]*List { return [...]*List{&s.Word, &s.Match, &s.Whole, &s.Signal} }

func (s *Schema) fits() bool {
	return len(s.Word.Names) <= wordRoom && len(s.Match.Names) <= matchRoom && max(len(s.Whole.Names), len(s.Signal.Names)) <= wholeRoom
}

// ordering lists features in the order that a file has them.
type ordering struct{ word, match, whole, signal []int }

func (o *ordering) lists() [4]*[]int { return [...]*[]int{&o.word, &o.match, &o.whole, &o.signal} }

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
