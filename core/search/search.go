// Package search finds the units that may answer a question, proves the question
// from each, and ranks them.
//
// A count of the question's words picks the likely pages, and a cheap pass over
// their rows picks a shortlist. A network screens the shortlist, the finalists are
// proved, and a jury of networks orders them. No text is read.
package search

import (
	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
	"quoth/internal/rank"
)

// Options adjust a search.
type Options struct {
	// Pages, unless nil, marks the pages that may answer.
	Pages []bool
}

// Candidate is a unit with the evidence for it.
type Candidate struct {
	Unit int32
	bundle.Detail
	rank.Scored
}

// Searcher holds the working memory of searches, one at a time. The zero value
// is ready. What its methods return is valid until the next Gather.
type Searcher struct {
	outline *bundle.Outline
	query   *query.Query
	options Options
	weights [query.MaxSlots]float32

	survey      survey
	hits        hits
	pageOrder   []listed
	frames      []frame
	list        shortlist
	quoted      [][]int32 // the units that have each quoted phrase
	missesQuote bool
	// A reader who types only quoted phrases wants the units that have them. In a
	// question they name its topic, so it is enough that the page has them.
	isAllQuoted bool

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
// its evidence, unscored. They are of no use if the view then lacks files.
func (s *Searcher) Gather(view *bundle.View, q *query.Query, options Options) ([]rank.Word, []Candidate) {
	outline := view.Outline()
	s.outline, s.query, s.options = outline, q, options
	for slot := range q.Slots {
		s.weights[slot] = q.Slots[slot].Weight
	}
	s.survey.take(outline, q.Slots)
	s.hits.reset(outline, len(q.Slots))
	s.findQuotes()
	s.selectUnits()
	if s.missesQuote = len(s.list.units) == 0 && len(s.quoted) > 0; s.missesQuote {
		s.quoted = nil
		s.selectUnits()
	}
	s.poseGoals()
	s.describeWords()
	s.describeCandidates(view)
	return s.words, s.candidates
}

// MissesQuote reports whether the site lacks a phrase that the reader quoted, so
// that the candidates are only the nearest units.
func (s *Searcher) MissesQuote() bool { return s.missesQuote }

// Prove completes the evidence of candidates that the last Gather returned.
func (s *Searcher) Prove(candidates []Candidate) {
	for _, candidate := range candidates {
		s.collectUses(candidate.Unit)
		s.describeUses(candidate.Evidence.Matches)
		s.describeProof(candidate.Evidence)
	}
}
