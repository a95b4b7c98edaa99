package pipeline

import (
	"quoth/core/bundle"
	"quoth/core/internal/answer"
	"quoth/internal/rank"
)

// read fetches the text of only the results that are returned.
func (r *Run) read() {
	r.texts = make([]bundle.TextRun, min(r.Limit, len(r.Candidates)))
	for i := range r.texts {
		r.texts[i] = r.view.TextRun(r.Candidates[i].Unit)
	}
}

// Signals returns the evidence that one of the judged candidates is right.
func (r *Run) Signals(which int) *rank.Whole {
	return r.collector.Signals(r.asked[len(r.asked)-1].Gates, r.Candidates, which)
}

func (r *Run) present() {
	reply := &answer.Reply{Results: make([]answer.Result, len(r.texts))}
	p := answer.Presenter{Outline: r.Outline, Query: r.query, Explain: r.Explain}
	confidence := 1.0
	for i := range reply.Results {
		candidate, result := &r.Candidates[i], &reply.Results[i]
		// No result is surer than the one before it.
		confidence = min(confidence, r.model.Confidence.Probability(r.Signals(i)))
		*result = p.Result(candidate.Unit, r.texts[i], candidate.Proof.Explain(r.Outline), i == 0 || confidence >= answer.LeastLikely)
		result.Confidence = confidence
		if r.Explain {
			result.Score = answer.Contributions(r.model, r.asked, candidate.Evidence)
		}
	}
	reply.Answered = len(reply.Results) > 0 && !r.retriever.MissesQuote() && answer.HasQuotedWords(r.query, reply.Results[0].Text) &&
		r.model.Confidence.Reaches(reply.Results[0].Confidence)
	if r.Explain {
		reply.Form = r.query.Question.String()
	}
	r.Reply = reply
}
