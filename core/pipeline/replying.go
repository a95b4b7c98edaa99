package pipeline

import (
	"quoth/core/internal/answer"
	"quoth/core/internal/check"
	"quoth/core/internal/evidence"
)

// read fetches the text of only the results that are returned, and of the entries that the question names.
func (r *Run) read() {
	for i := range r.Results {
		r.Results[i].Texts = r.view.TextRun(r.Results[i].Unit)
	}
	r.readNamed()
	for i := range r.entries {
		r.entries[i].texts = r.view.TextRun(r.entries[i].scope.Unit)
	}
}

// factConfidence is the least confidence in a fact of the very entry that a question
// names. The ranker's score says little about a passage that a name led to.
const factConfidence = 0.95

// weigh gives each result its confidence. None is surer than the one before it.
func (r *Run) weigh() {
	confidence := 1.0
	for i := range r.Results {
		result := &r.Results[i]
		result.Signals = r.collector.Signals(r.asked[len(r.asked)-1].Gates, r.finalists, &result.Candidate)
		evidence.SignalOutcome(result.Outcome, result.Signals)
		probability := r.model.Confidence.Probability(result.Signals)
		if outcome := result.Outcome; outcome != nil && outcome.IsNamed && outcome.Failure == check.Passed {
			probability = max(probability, factConfidence)
		}
		confidence = min(confidence, probability)
		result.Confidence = confidence
	}
}

// decide gives the verdict. It says that the docs lack an answer only of a finished
// question in English, since it has no evidence about any other.
func (r *Run) decide() {
	mayDeny, absence := r.query.IsEnglish && !r.Typing, 1.0
	if len(r.Results) > 0 {
		first := &r.Results[0]
		absence = r.model.Absence.Probability(first.Signals)
		// A question that is half way to being denied gets no card, unless it names the entry that answers.
		isOnTopic := !r.model.Absence.Reaches(2*absence) || first.Confidence >= factConfidence
		if isOnTopic && r.MayAnswer() && r.model.Confidence.Reaches(first.Confidence) {
			r.Verdict = answer.Answer
			return
		}
	}
	if r.Verdict = answer.Related; mayDeny && r.model.Absence.Reaches(absence) {
		r.Verdict = answer.None
	}
}

// MayAnswer reports whether nothing but a lack of confidence keeps the first result from being the card.
func (r *Run) MayAnswer() bool {
	key := r.Results[0].Key().Unit
	shape := r.Outline.Shape(key)
	outcome := r.Results[0].Outcome
	return outcome.Failure == check.Passed && (!shape.Kind().OpensScope() || outcome.IsStated) && !r.query.IsFragment && !r.retriever.MissesQuote()
}

func (r *Run) present() {
	reply := &answer.Reply{Verdict: r.Verdict, Answered: r.Verdict == answer.Answer, Results: make([]answer.Result, len(r.Results))}
	p := answer.Presenter{Outline: r.Outline, Query: r.query, Explain: r.Explain}
	for i := range r.Results {
		found, result := &r.Results[i], &reply.Results[i]
		key := found.Key()
		*result = p.Result(key.Unit, found.Texts, key.Proof.Explain(r.Outline))
		if isLikely := i == 0 || found.Confidence >= answer.LeastLikely && r.checker.HasShortAnswer(); isLikely || r.Explain {
			p.AddOutcome(result, r.outcomeOf(found), isLikely)
		}
		result.Confidence = found.Confidence
		if r.Explain {
			result.Score = answer.Contributions(r.model, r.asked, found.Evidence)
		}
	}
	r.nameFirst(&p, reply)
	r.pinFirst(&p, reply)
	if r.Explain {
		reply.Form = r.query.Question.String()
	}
	r.Reply = reply
}
