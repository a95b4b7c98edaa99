package pipeline

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/answer"
	"quoth/core/internal/lookup"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
	"quoth/core/internal/retrieve"
)

// lookedUp is what look-ups and pins have found.
type lookedUp struct {
	phrases     []lookup.Phrase
	isAllQuoted bool
	named       lookup.Named
	// namedTexts has the heading or label of each match that is among the results.
	namedTexts []bundle.TextRun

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
	r.isAllQuoted, r.retriever.Quoted = r.isAllQuoted && r.LookUps, nil
	// While files are missing, this only asks for those of the phrases.
	if !r.isAllQuoted || len(r.view.Missing) > 0 {
		r.restrictToPhrases()
	}
	if r.LookUps && !r.isAllQuoted {
		r.named = r.site().Name(r.Question, r.Typing)
	}
	if len(r.view.Missing) > 0 && !r.isAllQuoted {
		// Most queries need their words next, and a question the models. They can come in the same round.
		question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, WordsOnly: true, NoRelatives: r.Draft})
		if r.named.IsQuestion && !r.Draft {
			r.askForModels()
		}
	}
}

// restrictToPhrases keeps the ranking to the pages that may have every quoted phrase.
func (r *Run) restrictToPhrases() {
	for i := range r.phrases {
		if units, isIndexed := r.site().Units(&r.phrases[i]); isIndexed {
			r.retriever.Quoted = append(r.retriever.Quoted, units)
		}
	}
}

// list ends the run of a query that is sure to be a look-up, and so needs no model.
func (r *Run) list() {
	switch {
	case r.isAllQuoted:
		r.listQuoted()
	case r.named.IsSure:
		r.listNamed()
	}
}

func (r *Run) listQuoted() {
	quoted := r.site().Quoted(r.phrases, r.Limit)
	switch {
	case len(r.view.Missing) > 0:
		return
	case len(quoted) == 0 && len(r.phrases) == 1:
		r.retriever.Quoted = [][]int32{nil} // the texts have shown that no page has it
		return
	case len(quoted) == 0:
		r.restrictToPhrases()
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
		units = r.fillByWords(units, sections, false)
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
func (r *Run) fillByWords(units, sections []int32, isDraft bool) []int32 {
	if r.query = question.Analyse(&r.view, r.Question, question.Options{Typing: r.Typing, WordsOnly: true, NoRelatives: isDraft}); r.query == nil {
		return units
	}
	r.retriever.Favoured = nil
	effort := retrieve.Filling(r.Limit)
	if isDraft {
		effort = retrieve.Thorough
	}
	// One long section can take up a whole shortlist, and gives only one result.
	for ; ; effort = effort.Wider() {
		shortlist := r.retriever.Shortlist(r.Outline, r.query, r.allowed, effort)
		if filled := r.fillFrom(shortlist, units, sections); len(filled) == r.Limit || len(shortlist) < effort.Passages {
			return filled
		}
	}
}

func (r *Run) fillFrom(shortlist []retrieve.Listed, units, sections []int32) []int32 {
	// Old text comes only after all that is current.
	for _, isOld := range [...]bool{false, true} {
		for _, listed := range shortlist {
			unit := listed.Number()
			section := r.sectionAround(unit)
			isInside := func(match lookup.Match) bool {
				scope := &r.Outline.Scopes[r.Outline.ScopeOf[match.Unit]]
				return scope.Unit == match.Unit && scope.Kind != bundle.Title && unit >= scope.Unit && unit < scope.End
			}
			if len(units) == r.Limit || r.site().IsOld(unit) != isOld || slices.Contains(sections, section) || slices.ContainsFunc(r.named.Matches, isInside) {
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
