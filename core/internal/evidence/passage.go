package evidence

import (
	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
)

// Features of the passage that a candidate's unit stands for.
var (
	matchPassage      = Schema.Match.Add("passage")
	matchPassageExact = Schema.Match.Add("passage exact")
	matchPassageProse = Schema.Match.Add("passage prose")
	matchPassageOften = Schema.Match.Add("passage often")

	coveragePassage    = Schema.Whole.Add("coverage passage")
	coveragePassageOwn = Schema.Whole.Add("coverage passage own")
	coveragePassageGap = Schema.Whole.Add("coverage passage gap")
	passageMissed      = Schema.Whole.Add("passage words missed")
	passageLength      = Schema.Whole.Add("passage length")
	passageUnits       = Schema.Whole.Add("passage units")
	passageHasCode     = Schema.Whole.Add("passage has code")
	passageHasItems    = Schema.Whole.Add("passage has items")
	passageOpensScope  = Schema.Whole.Add("passage opens scope")
	passageIsScope     = Schema.Whole.Add("passage is whole scope")
	passageHasAsked    = Schema.Whole.Add("logic: passage has asked field")
	passageHasSteps    = Schema.Whole.Add("logic: passage has procedure")
	firstInPassage     = Schema.Whole.Add("first in passage")
	lastInPassage      = Schema.Whole.Add("last in passage")
	placeInPassage     = Schema.Whole.Add("place in passage")
	isAside            = Schema.Whole.Add("is aside")
	isPointer          = Schema.Whole.Add("is pointer")
	isExample          = Schema.Whole.Add("is example")
)

// describePassage records what the whole passage matches, and where the unit stands in it.
func (c *Collector) describePassage(candidate *Candidate) {
	outline, whole, matches := c.outline, &candidate.Evidence.Whole, candidate.Evidence.Matches
	first, end := outline.Body(candidate.Passage)
	var length int
	var traits mlf.Traits
	for unit := first; unit < end; unit++ {
		kind := outline.Shape(unit).Kind()
		length, traits = length+outline.Length(unit), traits|c.view.Traits(unit)
		switch kind {
		case bundle.Code:
			whole[passageHasCode] = 1
		case bundle.Item:
			whole[passageHasItems] = 1
		}
		for slot, strength := range c.found.In(unit) {
			if strength == 0 {
				continue
			}
			match, value := &matches[slot], float32(strength)/retrieve.Full
			match[matchPassage] = numeric.Larger(match[matchPassage], value)
			match[matchPassageOften] += float32((1 - match[matchPassageOften]) * value * 0.3)
			if strength == retrieve.Full {
				match[matchPassageExact] = 1
			}
			if kind != bundle.Code {
				match[matchPassageProse] = numeric.Larger(match[matchPassageProse], value)
			}
		}
	}
	for slot := range matches {
		match, asked := &matches[slot], &c.query.Slots[slot]
		anywhere := numeric.Larger(match[matchPassage], match[matchAnywhere])
		whole[coveragePassage] += float32(asked.Weight * anywhere)
		whole[coveragePassageOwn] += float32(asked.Weight * match[matchPassage])
		if asked.Kind == question.WholeWord {
			whole[passageMissed] += float32((1 - anywhere) / 3)
		}
	}
	scope, shape := &outline.Scopes[outline.ScopeOf[first]], outline.Shape(candidate.Unit)
	whole[passageLength], whole[passageUnits] = 2*numeric.LogScale(length), 3*numeric.LogScale(int(end-first)-1)
	whole[passageOpensScope], whole[passageIsScope] = numeric.Flag(first == scope.Unit+1), numeric.Flag(first == scope.Unit+1 && end == scope.End)
	whole[passageHasAsked], whole[passageHasSteps] = numeric.Flag(traits&c.query.Question.Wants != 0), numeric.Flag(traits&mlf.Procedure != 0)
	whole[firstInPassage], whole[lastInPassage] = numeric.Flag(candidate.Unit == first), numeric.Flag(candidate.Unit == end-1)
	whole[placeInPassage] = 3 * numeric.LogScale(int(candidate.Unit-first))
	whole[isAside], whole[isPointer] = numeric.Flag(shape.Has(bundle.Aside)), numeric.Flag(shape.Has(bundle.Pointer))
	whole[isExample] = numeric.Flag(shape.Has(bundle.Example))
}

// Echoes reports whether a candidate says little but the query itself, as the
// copy of a pasted error does.
func (c *Collector) Echoes(candidate *Candidate) bool {
	whole := &candidate.Evidence.Whole
	return c.query.Question.Asks == mlf.AsksKeywords && whole[wordsMatched] >= 1 && whole[exactOwn] > 0.75 &&
		(whole[isCode] == 1 || whole[succinctness] > 0.7)
}
