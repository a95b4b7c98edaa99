// Package retrieve finds the passages that may answer a question. A count of the
// question's words picks the likely pages, and a cheap pass over their rows picks
// a shortlist. No text is read.
package retrieve

import (
	"quoth/core/bundle"
	"quoth/core/internal/question"
)

// Retriever holds the working memory of searches, one at a time. The zero value
// is ready. Its methods describe the last search.
type Retriever struct {
	Hits
	// Favoured, unless nil, marks pages that count as current whatever their version.
	Favoured []bool
	// Quoted lists the units that have each quoted phrase. In a question a phrase
	// names the topic, so it is enough that a passage's page has it.
	Quoted  [][]int32
	outline *bundle.Outline
	query   *question.Query
	allowed []bool
	effort  Effort
	weights [question.MaxSlots]float32

	survey      survey
	pageOrder   []Listed
	frames      []frame
	list        shortlist
	quoted      [][]int32 // Quoted, or nil once that has found nothing
	missesQuote bool
	// isExhaustive switches the pruning by bounds off, so that a test can show that it changes nothing.
	isExhaustive bool
}

// Shortlist returns the best unit of each likely passage, best first. Unless it is
// nil, allowed marks the pages that may answer.
func (r *Retriever) Shortlist(outline *bundle.Outline, q *question.Query, allowed []bool, effort Effort) []Listed {
	r.outline, r.query, r.allowed, r.effort = outline, q, allowed, effort
	for slot := range q.Slots {
		r.weights[slot] = q.Slots[slot].Weight
	}
	r.survey.take(outline, q.Slots)
	r.reset(outline, len(q.Slots))
	r.quoted = r.Quoted
	r.selectUnits()
	if r.missesQuote = len(r.list.units) == 0 && len(r.quoted) > 0; r.missesQuote {
		r.quoted = nil
		r.selectUnits()
	}
	return r.list.units
}

// MissesQuote reports whether the site lacks a phrase that the reader quoted, so
// that the shortlist holds only the nearest units.
func (r *Retriever) MissesQuote() bool { return r.missesQuote }

// OnPage returns how a page matches each slot.
func (r *Retriever) OnPage(page int32) []Tally { return r.survey.talliesOf(page) }

// Usage returns how the site uses a slot's own word.
func (r *Retriever) Usage(slot int) Usage { return r.survey.usage[slot] }
