package pipeline

import (
	"quoth/core/internal/answer"
	"quoth/core/internal/reason"
)

// draft ends a run that may use no model, with the passages that have most of the query's words.
func (r *Run) draft() {
	if !r.Draft {
		return
	}
	units := r.fillByWords(nil, nil, true)
	for _, unit := range units {
		r.view.TextRun(unit)
	}
	if len(r.view.Missing) > 0 {
		return
	}
	p, results := answer.Presenter{Outline: r.Outline}, make([]answer.Result, len(units))
	for i, unit := range units {
		results[i] = p.Result(unit, r.view.TextRun(unit), reason.Mentions(r.retriever.AppendUses(nil, unit)))
	}
	r.Reply = &answer.Reply{Verdict: answer.Related, Results: results}
}
