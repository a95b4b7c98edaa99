// Package search finds the units that may answer a question, proves the question
// from each, and ranks them.
//
// A count of the question's words picks the likely pages, and a cheap pass over
// their rows picks a shortlist. Each unit on it is then proved and described by
// features, and the network of package rank orders them. No text is read.
package search

import (
	"cmp"
	"math"
	"slices"

	"quoth/core/bundle"
	"quoth/core/mlf"
	"quoth/core/prove"
	"quoth/core/query"
	"quoth/core/rank"
)

// Options adjust a search.
type Options struct {
	// Pages, unless nil, marks the pages that may answer.
	Pages []bool
}

// Candidate is a unit with the evidence for it.
type Candidate struct {
	Unit int32
	rank.Scored
}

// Searcher holds the working memory of searches, one at a time. The zero value
// is ready. What its methods return is valid until the next Gather.
type Searcher struct {
	outline *bundle.Outline
	query   *query.Query
	options Options
	weights [query.MaxSlots]float32

	survey        survey
	hits          hits
	pageOrder     []listed
	frames        []frame
	list          shortlist
	ignoresQuotes bool

	goals  []goal
	joins  []join
	kinds  [query.MaxSlots]mlf.Kind // what each slot is in the question
	unit   int32                    // the unit in hand
	uses   []use
	facts  []prove.Fact
	posed  []prove.Goal
	prover prove.Prover

	words      []rank.Word
	matches    []rank.Match
	evidence   []rank.Evidence
	candidates []Candidate
}

// Gather returns the features of the question's words, and the shortlist with
// its evidence, unscored.
func (s *Searcher) Gather(outline *bundle.Outline, q *query.Query, options Options) ([]rank.Word, []Candidate) {
	s.outline, s.query, s.options = outline, q, options
	for slot := range q.Slots {
		s.weights[slot] = q.Slots[slot].Weight
	}
	s.survey.take(outline, q.Slots)
	s.hits.reset(outline, len(q.Slots))
	s.ignoresQuotes = len(q.Quotes) == 0
	s.selectUnits()
	if len(s.list.units) == 0 && !s.ignoresQuotes {
		s.ignoresQuotes = true
		s.selectUnits()
	}
	s.poseGoals()
	s.describeWords()
	s.describeCandidates()
	return s.words, s.candidates
}

// MissesQuote reports whether the site lacks a phrase that the reader quoted, so
// that the candidates are only the nearest units.
func (s *Searcher) MissesQuote() bool { return s.ignoresQuotes && len(s.query.Quotes) > 0 }

// Rank scores candidates and sorts them, best first, with each text once. The
// first network of the jury orders them all, and the others join it for the
// best few. Rank returns the gate of each of the question's words too.
func Rank(jury []rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) ([]Candidate, []float32) {
	var gates []float32
	var activations rank.Activations
	judged := candidates
	for juror := range jury {
		asked := jury[juror].Ask(words)
		for i := range judged {
			candidate := &judged[i]
			score := jury[juror].Score(asked, candidate.Evidence, &activations)
			if outline.HasWeights() {
				// A weight multiplies the odds that a unit is the answer.
				score += float32(math.Log(float64(max(outline.Weight(candidate.Unit), 0.001))))
			}
			candidate.Score = (float32(candidate.Score*float32(juror)) + score) / float32(juror+1)
		}
		slices.SortFunc(judged, func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Score, a.Score), int(a.Unit-b.Unit)) })
		if juror == 0 {
			candidates, gates = withoutCopies(outline, candidates), asked.Gates
			judged = candidates[:min(len(candidates), rank.Rivals)]
		}
	}
	return candidates, gates
}

func withoutCopies(outline *bundle.Outline, candidates []Candidate) []Candidate {
	var shown []int32
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		text, copies := outline.Copies(c.Unit)
		if copies == 1 {
			return false
		}
		isShown := slices.Contains(shown, text)
		shown = append(shown, text)
		return isShown
	})
}

// Signals returns the evidence that one of the ranked candidates is right.
func Signals(outline *bundle.Outline, words []rank.Word, gates []float32, ranked []Candidate, which int) *[rank.Signals]float32 {
	rivals := make([]rank.Scored, min(len(ranked), max(rank.Rivals, which+1)))
	for i := range rivals {
		rivals[i] = ranked[i].Scored
	}
	return rank.SignalsOf(words, gates, rivals, which, len(outline.ScopeOf))
}

// Confidences returns the probability that each of the first ranked candidates
// is right. None is above the one before it.
func Confidences(calibrator *rank.Calibrator, outline *bundle.Outline, words []rank.Word, gates []float32, ranked []Candidate, count int) []float64 {
	confidences, ceiling := make([]float64, count), 1.0
	for i := range confidences {
		ceiling = min(ceiling, calibrator.Confidence(Signals(outline, words, gates, ranked, i)))
		confidences[i] = ceiling
	}
	return confidences
}
