package pipeline

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/answer"
	"quoth/core/internal/lookup"
)

// These stages rank what a query only may name, or asks about, with the other passages.

// matchOn returns which of the things that the query names a passage describes, or -1.
func (r *Run) matchOn(passage int32) int {
	return slices.IndexFunc(r.named.Matches, func(match lookup.Match) bool { return r.Outline.PassageOf(match.Lead) == passage })
}

// addNamed puts what the query may name on the shortlist.
func (r *Run) addNamed() {
	var passages []int32
	for _, match := range r.named.Matches {
		if passage := r.Outline.PassageOf(match.Lead); !slices.Contains(passages, passage) {
			passages = append(passages, passage)
		}
	}
	if len(passages) > 0 {
		r.shortlist = r.retriever.Extend(passages)
	}
}

// favourNamed raises the odds of what the query may name.
func (r *Run) favourNamed() {
	for i := 0; i < len(r.Candidates) && len(r.named.Matches) > 0; i++ {
		if match := r.matchOn(r.Candidates[i].Passage); match >= 0 {
			r.Candidates[i].Prior += max(r.named.Prior-r.named.Behind(match), 0)
		}
	}
}

// readNamed fetches the heading or label of each result that the query names.
func (r *Run) readNamed() {
	r.namedTexts = make([]bundle.TextRun, len(r.named.Matches))
	for i := range r.Results {
		if match := r.matchOn(r.Results[i].Passage); match >= 0 {
			r.namedTexts[match] = r.view.TextRun(r.named.Matches[match].Unit)
		}
	}
}

// leadWithDescriptions makes its description the key sentence of what the query
// names or asks about.
func (r *Run) leadWithDescriptions() {
	for i := 0; i < len(r.Results) && (r.named.IsSubject || !r.named.IsQuestion); i++ {
		if match := r.matchOn(r.Results[i].Passage); match >= 0 {
			r.Results[i].leadWith(r.named.Matches[match].Lead)
		}
	}
}

// leadWith makes a unit the key sentence, if it is among those considered.
func (r *Result) leadWith(unit int32) {
	if at := slices.IndexFunc(r.Sentences, func(sentence Candidate) bool { return sentence.Unit == unit }); at > 0 {
		r.Sentences[0], r.Sentences[at] = r.Sentences[at], r.Sentences[0]
	}
}

// recognise changes the verdict where the ranking has put first what the query names.
func (r *Run) recognise() {
	if r.Verdict == answer.None && r.named.IsWhole && r.named.IsExact {
		r.Verdict = answer.Related
	}
	if len(r.Results) == 0 || r.matchOn(r.Results[0].Passage) < 0 {
		return
	}
	first := &r.Results[0]
	switch isDescribed := first.Key().Unit == r.named.Matches[0].Lead; {
	case r.named.IsSubject && isDescribed && r.named.IsAlone() && r.named.IsEntry() && r.isWholeText(first.Key().Unit):
		r.Verdict, first.Confidence = answer.Answer, max(first.Confidence, exactConfidence)
	case !r.named.IsQuestion, r.Verdict != answer.Answer && r.named.IsWhole:
		r.Verdict = answer.Lookup
	case r.Verdict == answer.None:
		r.Verdict = answer.Related
	}
}

// nameFirst makes a ranked reply's first result stand for what the query names.
func (r *Run) nameFirst(p *answer.Presenter, reply *answer.Reply) {
	if len(r.Results) == 0 {
		return
	}
	switch match := r.matchOn(r.Results[0].Passage); {
	case match < 0:
	case r.Verdict == answer.Lookup:
		r.presentNamed(p, &reply.Results[0], match, r.namedTexts[match])
	case r.Outline.Shape(r.named.Matches[match].Unit).Kind() == bundle.Label:
		// Each term of an entry may have its own anchor.
		p.Name(&reply.Results[0], r.named.Matches[match].Target, r.namedTexts[match])
	}
}
