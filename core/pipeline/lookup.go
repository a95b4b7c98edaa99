package pipeline

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/answer"
	"quoth/core/internal/lookup"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
)

// lookedUp is what look-ups and pins have found.
type lookedUp struct {
	phrases     []lookup.Phrase
	isAllQuoted bool
	named       lookup.Named
	// namedTexts has the heading or label of the first result, if the query names that.
	namedTexts bundle.TextRun

	isPinned    bool
	pinned      int32
	pinnedTexts bundle.TextRun
}

// How sure a look-up is of what it lists.
const (
	exactConfidence = 0.95
	nearConfidence  = 0.6
)

func (r *Run) site() *lookup.Site {
	return &lookup.Site{View: &r.view, Outline: r.Outline, Allowed: r.allowed}
}

// lookUp finds what the query names or quotes.
func (r *Run) lookUp() {
	r.openSite()
	r.phrases, r.isAllQuoted = lookup.Phrases(r.Question)
	r.retriever.Quoted = nil
	for i := range r.phrases {
		if units, isIndexed := r.site().Units(&r.phrases[i]); isIndexed {
			r.retriever.Quoted = append(r.retriever.Quoted, units)
		}
	}
	if r.LookUps && !r.isAllQuoted {
		r.named = r.site().Name(r.Question, r.Typing)
	}
	if len(r.view.Missing) > 0 && !r.isAllQuoted {
		// Most queries need their words next, and a question the vectors. They can come in the same round.
		question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, WordsOnly: true})
		if r.named.IsQuestion {
			r.view.Vectors()
		}
	}
}

// list ends the run of a query that is sure to be a look-up, and so needs no model.
func (r *Run) list() {
	switch {
	case r.LookUps && r.isAllQuoted && len(r.retriever.Quoted) > 0:
		r.listQuoted()
	case r.named.IsSure:
		r.listNamed()
	}
}

func (r *Run) listQuoted() {
	quoted := r.site().Quoted(r.phrases, r.Limit)
	if len(quoted) == 0 {
		if len(r.phrases) == 1 && len(r.view.Missing) == 0 {
			r.retriever.Quoted[0] = nil
		}
		return
	}
	p, reply := answer.Presenter{Outline: r.Outline}, &answer.Reply{Verdict: answer.Lookup}
	for _, found := range quoted {
		result := p.Quoted(found.Unit, r.view.TextRun(found.Unit), found.Spans)
		result.Confidence = exactConfidence
		reply.Results = append(reply.Results, result)
	}
	r.Reply = reply
}

func (r *Run) listNamed() {
	matches := r.named.Matches[:min(len(r.named.Matches), r.Limit)]
	var units, sections []int32
	for _, match := range matches {
		r.view.TextRun(match.Unit)
		units, sections = append(units, match.Lead), append(sections, r.sectionAround(match.Lead))
	}
	if len(units) < r.Limit {
		units = r.fillByWords(units, sections)
	}
	for _, unit := range units {
		r.view.TextRun(unit)
	}
	if len(r.view.Missing) > 0 {
		return
	}
	p, reply := answer.Presenter{Outline: r.Outline}, &answer.Reply{Verdict: answer.Lookup, Results: make([]answer.Result, len(units))}
	for i, unit := range units {
		explanation := reason.Explanation{Stage: reason.StageExact}
		if i >= len(matches) {
			explanation = reason.Mentions(r.retriever.AppendUses(nil, unit))
		}
		reply.Results[i] = p.Result(unit, r.view.TextRun(unit), explanation)
		if i < len(matches) {
			r.presentNamed(&p, &reply.Results[i], i, r.view.TextRun(matches[i].Unit))
		}
	}
	// A flag means one thing, and its entry says all that there is to say.
	if first := matches[0]; first.Sort == bundle.NamesOption && r.named.IsAlone() && r.isWholeText(first.Lead) {
		reply.Verdict, reply.Answered = answer.Answer, true
	}
	r.Reply = reply
}

func (r *Run) isWholeText(unit int32) bool {
	shape := r.Outline.Shape(unit)
	return !shape.Has(bundle.HasHole|bundle.Pointer|bundle.Aside) && shape.Kind() < bundle.Code
}

func (r *Run) sectionAround(unit int32) int32 {
	return r.sectionOf(&Candidate{Unit: unit, Passage: r.Outline.PassageOf(unit)})
}

// presentNamed makes a result stand for one of the things that the query names.
func (r *Run) presentNamed(p *answer.Presenter, result *answer.Result, match int, texts bundle.TextRun) {
	p.Name(result, r.named.Matches[match].Target, texts)
	result.Confidence = max(result.Confidence, nearConfidence)
	if match == 0 && r.named.IsExact {
		result.Confidence = max(result.Confidence, exactConfidence)
	}
}

// fillByWords fills a list with the passages that have most of the query's words,
// each section and each text once.
func (r *Run) fillByWords(units, sections []int32) []int32 {
	if r.query = question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, WordsOnly: true}); r.query == nil {
		return units
	}
	r.retriever.Favoured = nil
	shortlist := r.retriever.Shortlist(r.Outline, r.query, r.allowed)
	// Old text comes only after all that is current.
	for _, isOld := range [...]bool{false, true} {
		for _, listed := range shortlist {
			unit := listed.Number()
			section := r.sectionAround(unit)
			if len(units) == r.Limit || r.site().IsOld(unit) != isOld || slices.Contains(sections, section) {
				continue
			}
			detail := r.view.Detail(unit)
			if detail.Copies <= 1 || !slices.ContainsFunc(units, func(other int32) bool { return r.view.Detail(other) == detail }) {
				units, sections = append(units, unit), append(sections, section)
			}
		}
	}
	return units
}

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

func (r *Run) readNamed() {
	if len(r.Results) > 0 {
		if match := r.matchOn(r.Results[0].Passage); match >= 0 {
			r.namedTexts = r.view.TextRun(r.named.Matches[match].Unit)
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
		r.presentNamed(p, &reply.Results[0], match, r.namedTexts)
	case r.Outline.Shape(r.named.Matches[match].Unit).Kind() == bundle.Label:
		// Each term of an entry may have its own anchor.
		p.Name(&reply.Results[0], r.named.Matches[match].Target, r.namedTexts)
	}
}
