package check

import (
	"slices"

	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/phrase"
	"quoth/internal/prove"
)

func (a *asked) hasCondition() bool {
	return slices.ContainsFunc(a.goals, func(g goal) bool { return g.inCondition })
}

// checkCondition fails a passage that tells what happens in another case than the one asked about.
func (r *reading) checkCondition() (detail string, passed bool) {
	if !r.hasCondition() {
		return "", true
	}
	condition := quoted(r.conditionText())
	if r.stated != nil || r.provesCondition(r.best) {
		return "The passage covers the case " + condition + ".", true
	}
	if r.anyWord(func(s *statement, i int) bool {
		return (s == r.best || s.number == r.best.number+1) && s.tree.IsOneOf(i, "otherwise else")
	}) {
		return "", true
	}
	if r.refutesCondition() {
		return "The question asks about the case " + condition + ", and the passage covers only the opposite.", false
	}
	// Other words may name the same case, but only a sentence that has a condition can.
	hasAny := slices.ContainsFunc(r.best.scopes, func(scope phrase.Scope) bool { return scope.Condition != phrase.None })
	isDenied := slices.ContainsFunc(r.goals, func(g goal) bool { return g.inCondition && g.polarity == prove.Denied })
	hasDenial := slices.ContainsFunc(r.best.scopes, func(scope phrase.Scope) bool { return scope.IsDenied })
	if r.doubts++; r.Question.Attribute != fact.None && (!hasAny || isDenied && !hasDenial) {
		return "The passage does not cover the case " + condition + ".", false
	}
	return "", true
}

// isPivot reports whether a goal is what the question's condition turns on. Its
// plain nouns are not, since a manual may call them by a parameter's name.
func (g *goal) isPivot() bool {
	return g.inCondition && (g.Kind != mlf.Object || g.polarity == prove.Denied)
}

// provesCondition reports whether a sentence proves the pivots of the question's condition or, if it has none, all of it.
func (r *reading) provesCondition(s *statement) bool {
	hasPivot, isAnyProved := slices.ContainsFunc(r.goals, func(g goal) bool { return g.isPivot() }), false
	for number := range r.goals {
		g := &r.goals[number]
		if !g.inCondition || hasPivot && !g.isPivot() {
			continue
		}
		with := r.proofOf(s).supports[number]
		isProved := with != nil && with.where == inSentence
		if !isProved && (g.polarity != prove.Denied || r.scopes[g.at].IsHead) {
			return false
		}
		isAnyProved = isAnyProved || isProved
	}
	return isAnyProved
}

// refutesCondition reports whether the passage has the question's condition only with the other polarity.
func (r *reading) refutesCondition() bool {
	for number := range r.goals {
		if g := &r.goals[number]; g.isPivot() && g.polarity != mlf.None && r.refuting(number, r.statements) != nil {
			return true
		}
	}
	return false
}

func (a *asked) conditionText() (text string) {
	opener := a.scopes[a.goals[slices.IndexFunc(a.goals, func(g goal) bool { return g.inCondition })].at].Condition
	for i := opener; i < len(a.scopes) && (i == opener || a.scopes[i].Condition == opener); i++ {
		if i > opener && a.words.Words[i-1].End < a.words.Words[i].Start {
			text += " "
		}
		text += a.words.Words[i].Text
	}
	return text
}
