// Package evidence describes a question's words and its candidates by named
// features, which are all that the ranker sees of them.
package evidence

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
	"quoth/core/internal/retrieve"
	"quoth/internal/meaning"
	"quoth/internal/rank"
)

// Candidate is a passage, seen from one of its units, with the evidence for it.
// The unit is the one that matches best, until the key sentence is chosen.
type Candidate struct {
	Passage, Unit, Page int32
	bundle.Detail
	Evidence *rank.Evidence
	// Proof is nil until the candidate is a finalist.
	Proof *reason.Proof
	// Score is the log of its odds. It includes the Prior, which no network learns.
	Score, Prior float32
}

// Collector holds the evidence of one question at a time. The zero value is ready.
type Collector struct {
	// Words describes each of the question's slots.
	Words []rank.Word

	view        *bundle.View
	outline     *bundle.Outline
	query       *question.Query
	found       *retrieve.Retriever
	reasoner    reason.Reasoner
	rivals      rivals
	near        *Nearness
	wordVectors []meaning.Word
	bestCosine  float32

	listed     []retrieve.Listed
	uses       []retrieve.Use
	matches    []rank.Match
	evidence   []rank.Evidence
	candidates []Candidate
}

// Describe gives each passage of a shortlist the evidence that the screen needs.
func (c *Collector) Describe(view *bundle.View, q *question.Query, found *retrieve.Retriever, near *Nearness, shortlist []retrieve.Listed) []Candidate {
	c.view, c.outline, c.query, c.found, c.near = view, view.Outline(), q, found, near
	c.uses, c.matches, c.evidence, c.candidates = c.uses[:0], c.matches[:0], c.evidence[:0], c.candidates[:0]
	c.reasoner.Pose(q)
	c.describeWords()
	c.describeWordMeanings()
	candidates := c.add(shortlist)
	c.surveyRivals(candidates)
	c.compare(candidates)
	return candidates
}

// maxSentences is how many of a passage's units may be its key sentence.
const maxSentences = 8

// Sentences returns a proved candidate's passage as seen from each of its likelier units.
func (c *Collector) Sentences(candidate *Candidate) []Candidate {
	c.listed = c.found.Within(c.listed[:0], candidate.Passage)
	others := c.listed[:0]
	for _, listed := range c.listed {
		if listed.Number() != candidate.Unit && len(others) < maxSentences-1 {
			others = append(others, listed)
		}
	}
	sentences := c.add(others)
	c.compare(sentences)
	for i := range sentences {
		shareFinalist(sentences[i].Evidence, candidate.Evidence)
		c.Prove(&sentences[i])
	}
	return append(sentences, *candidate)
}

// At returns, as a list of one, the proved candidate of any unit of a passage's body.
func (c *Collector) At(unit int32) []Candidate {
	c.listed = c.found.Within(c.listed[:0], c.outline.PassageOf(unit))
	at := max(slices.IndexFunc(c.listed, func(listed retrieve.Listed) bool { return listed.Number() == unit }), 0)
	candidates := c.add(c.listed[at : at+1])
	c.compare(candidates)
	c.Prove(&candidates[0])
	return candidates
}

// add describes units. When a table grows, what points into its old memory stays valid.
func (c *Collector) add(units []retrieve.Listed) []Candidate {
	first, slots := len(c.candidates), len(c.query.Slots)
	for _, listed := range units {
		unit := listed.Number()
		c.matches, c.evidence = append(c.matches, make([]rank.Match, slots)...), append(c.evidence, rank.Evidence{})
		evidence := &c.evidence[len(c.evidence)-1]
		evidence.Matches, evidence.Whole[firstScore] = c.matches[len(c.matches)-slots:], listed.Score()
		candidate := Candidate{
			Passage: c.outline.PassageOf(unit), Unit: unit, Page: c.outline.PageOf(unit), Detail: c.view.Detail(unit), Evidence: evidence,
		}
		c.found.TurnTo(candidate.Page)
		c.describeContext(unit, evidence)
		c.describeSurroundings(unit, evidence.Matches)
		c.describePlace(unit, &evidence.Whole)
		c.describeStatement(candidate.Detail, &evidence.Whole)
		c.describeCoverage(unit, evidence)
		c.describePassage(&candidate)
		c.describeMeaning(&candidate)
		c.candidates = append(c.candidates, candidate)
	}
	return c.candidates[first:len(c.candidates):len(c.candidates)]
}
