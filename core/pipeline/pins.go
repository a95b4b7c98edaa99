package pipeline

import (
	"slices"

	"quoth/core/internal/answer"
	"quoth/core/internal/lookup"
	"quoth/core/internal/reason"
)

// pin finds the sentence that the maintainer has pinned to the question, which
// then goes before any look-up.
func (r *Run) pin() {
	if !r.LookUps || r.Draft {
		return
	}
	if r.pinned, r.isPinned = r.site().Pinned(r.Question); r.isPinned {
		r.pinnedTexts = r.view.TextRun(r.pinned)
		r.named, r.isAllQuoted = lookup.Named{}, false
	}
}

// pinFirst makes the pinned sentence the answer, in place of its section's result.
func (r *Run) pinFirst(p *answer.Presenter, reply *answer.Reply) {
	if !r.isPinned {
		return
	}
	at := slices.IndexFunc(r.Results, func(found Result) bool { return r.sectionAround(found.Unit) == r.sectionAround(r.pinned) })
	var first answer.Result
	if at >= 0 && r.Results[at].Key().Unit == r.pinned {
		first = reply.Results[at]
	} else {
		first = p.Result(r.pinned, r.pinnedTexts, reason.Mentions(r.retriever.AppendUses(nil, r.pinned)))
	}
	if at >= 0 {
		reply.Results = slices.Delete(reply.Results, at, at+1)
	}
	first.Confidence = 1
	reply.Results = slices.Insert(reply.Results[:min(len(reply.Results), r.Limit-1)], 0, first)
	reply.Verdict, reply.Answered = answer.Answer, true
}
