// Package evidence describes a question's words and its candidates by named
// features, which are all that the ranker sees of them.
package evidence

import (
	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
	"quoth/core/internal/retrieve"
	"quoth/internal/rank"
)

// Candidate is a unit with the evidence for it.
type Candidate struct {
	Unit, Page int32
	bundle.Detail
	Evidence *rank.Evidence
	// Proof is nil until the candidate is a finalist.
	Proof *reason.Proof
	Score float32
}

// Collector holds the evidence of one question at a time. The zero value is ready.
type Collector struct {
	// Words describes each of the question's slots.
	Words []rank.Word

	outline  *bundle.Outline
	query    *question.Query
	found    *retrieve.Retriever
	reasoner reason.Reasoner

	uses       []retrieve.Use
	matches    []rank.Match
	evidence   []rank.Evidence
	candidates []Candidate
}

// Describe gives each unit of a shortlist the evidence that the screen needs.
func (c *Collector) Describe(view *bundle.View, q *question.Query, found *retrieve.Retriever, shortlist []retrieve.Listed) []Candidate {
	c.outline, c.query, c.found = view.Outline(), q, found
	c.reasoner.Pose(q)
	c.describeWords()
	slots := len(q.Slots)
	c.evidence, c.matches = numeric.Zeroed(c.evidence, len(shortlist)), numeric.Zeroed(c.matches, len(shortlist)*slots)
	c.candidates, c.uses = c.candidates[:0], c.uses[:0]
	var bestPage, bestSection float32
	for i, listed := range shortlist {
		unit, evidence := listed.Number(), &c.evidence[i]
		evidence.Matches = c.matches[i*slots:][:slots]
		whole := &evidence.Whole
		whole[firstScore], whole[firstScoreGap] = listed.Score(), shortlist[0].Score()-listed.Score()
		candidate := Candidate{Unit: unit, Page: c.outline.PageOf(unit), Detail: view.Detail(unit), Evidence: evidence}
		found.TurnTo(candidate.Page)
		c.describe(unit, candidate.Detail, evidence)
		bestPage, bestSection = max(bestPage, whole[pageScore]), max(bestSection, whole[sectionScore])
		c.candidates = append(c.candidates, candidate)
	}
	for i := range c.evidence {
		whole := &c.evidence[i].Whole
		whole[pageScoreGap], whole[sectionScoreGap] = bestPage-whole[pageScore], bestSection-whole[sectionScore]
	}
	c.compareCandidates()
	return c.candidates
}
