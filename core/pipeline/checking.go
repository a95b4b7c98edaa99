package pipeline

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/check"
	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/order"
)

// checkedResults is how many of the first results the check may put in another order.
const checkedResults = 3

// check proves the question from the first results. One that states the fact
// that is asked for goes first, and one that contradicts the question goes behind the others.
func (r *Run) check() {
	// The stage runs again if it lacks a file, so it works on a copy of the list.
	ranked := r.Results
	r.Results = slices.Clone(ranked)
	r.checkFirst()
	if r.readNamed(); len(r.view.Missing) > 0 {
		r.Results = ranked
	} else {
		r.Results = r.Results[:min(len(r.Results), r.Limit)]
	}
}

func (r *Run) checkFirst() {
	stated := r.checker.ChooseFact(r.gatherFacts())
	if r.IgnoresCheck {
		stated = nil
	} else if stated != nil && !r.promote(stated.Unit) {
		return
	}
	if len(r.Results) == 0 {
		return
	}
	// Where the entry that is asked about states no such fact, it is still the place to look.
	if r.checkResult(&r.Results[0], stated); r.Results[0].Outcome.Failure == check.Unbound && r.subject != nil && r.promote(r.subject.Unit) {
		r.checkResult(&r.Results[0], nil)
	}
	first := r.Results[:min(len(r.Results), checkedResults)]
	for i := 1; i < len(first) && (first[i-1].demerit() > 0 || r.checker.TakesSides()); i++ {
		r.checkResult(&first[i], nil)
	}
	order.Sort(first, func(a, b *Result) int { return a.demerit() - b.demerit() })
}

// checkResult gives a result its outcome, and the sentence that proves the question as its key.
func (r *Run) checkResult(result *Result, stated *check.Stated) {
	passage, first := r.passageOf(result)
	if stated != nil {
		stated.Sentence = max(int(stated.Unit-first), -1)
	}
	if result.Outcome = r.checker.Check(passage, stated); r.IgnoresCheck {
		result.Outcome.Failure = check.Passed
	}
	if unit := first + int32(result.Outcome.Sentence); unit != result.Key().Unit {
		result.Sentences = append([]Candidate{r.candidateAt(unit)}, result.Sentences...)
	}
}

func (r *Result) demerit() int {
	if r.Outcome != nil && r.Outcome.Failure == check.Contradicted {
		return 1
	}
	return 0
}

// outcomeOf checks a later result for the reader's sake. Its key sentence stays.
func (r *Run) outcomeOf(result *Result) *check.Outcome {
	if result.Outcome == nil {
		passage, _ := r.passageOf(result)
		passage.IsKeyFixed = true
		return r.checker.Check(passage, nil)
	}
	return result.Outcome
}

// candidateAt describes, proves and scores a unit that the ranker may not have seen.
func (r *Run) candidateAt(unit int32) Candidate {
	candidates := r.collector.At(unit)
	candidates[0].Prior = r.prior(&candidates[0])
	r.scoreAsked(candidates, r.model.Jury, r.asked)
	return candidates[0]
}

// passageOf returns a result as the check reads it, and the unit of its first sentence.
func (r *Run) passageOf(result *Result) (passage *check.Passage, first int32) {
	key, texts := result.Key().Unit, result.Texts
	first, end := r.Outline.Body(result.Passage)
	if key < first {
		first, end = key, key+1
	}
	text := texts.Text(key)
	passage = &check.Passage{
		Title: text.Place.Page.Title, Headings: text.Place.Headings, Labels: r.labelsOver(key, texts),
		Entry: text.Entry(lang.English().Words, r.Outline.Shape(key).Kind()), Key: int(key - first),
	}
	for unit := first; unit < end && texts.Has(unit); unit++ {
		text, shape := texts.Text(unit), r.Outline.Shape(unit)
		passage.Sentences = append(passage.Sentences, check.Sentence{
			Text: text.Text, Tokens: text.Tokens(shape.Kind()), LeadIn: text.Place.LeadIn, Column: text.Place.ColumnHeading,
			IsCode: shape.Kind() >= bundle.Code, HasHole: shape.Has(bundle.HasHole), Facts: fact.Decode(text.Facts, len(text.Text)),
		})
	}
	return passage, first
}

// labelsOver returns the labels of a unit's entry and of those around it, as far as its file has them.
func (r *Run) labelsOver(unit int32, texts bundle.TextRun) (labels []string) {
	if label := texts.Text(unit).Place.Label; label != "" {
		labels = append(labels, label)
	}
	for scope := &r.Outline.Scopes[r.Outline.ScopeOf[unit]]; scope.Kind == bundle.Label; scope = &r.Outline.Scopes[scope.Parent] {
		if texts.Has(scope.Unit) && !slices.Contains(labels, texts.Words(scope.Unit)) {
			labels = append(labels, texts.Words(scope.Unit))
		}
	}
	return labels
}
