package check

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/short"
)

// sorts says what an answer must have, for the sorts that can be told.
var sorts = map[mlf.Sort]struct {
	name  string
	field fact.Attribute
}{
	mlf.SortPerson: {"person or role", fact.Who}, mlf.SortTime: {"time or condition", fact.When}, mlf.SortPlace: {"place", fact.Where},
	mlf.SortReason: {"reason", fact.Why}, mlf.SortCount: {"quantity", fact.None}, mlf.SortMeasure: {"quantity", fact.None},
}

// checkSort fails a passage with nothing of the sort that the question asks for.
func (r *reading) checkSort() (detail string, passed bool) {
	sort, ok := sorts[r.Question.Sort]
	if asks := r.Question.Asks; !ok || r.stated != nil || asks < mlf.AsksWho {
		return "", true
	}
	// One capitalised word may be a product's name. It is someone's only where the deed is mentioned too.
	main := r.mainGoal()
	mayBeLoose := r.Question.Sort != mlf.SortPerson || main < 0 || r.matchOf(main) != nil
	isOfSort := func(s *statement, i int) bool {
		return !s.repeats(i) && short.IsOfSort(r.language, s.tree, i, r.Question.Sort) && (mayBeLoose || isSurelySomeone(s.tree, i))
	}
	if !r.anyWord(isOfSort) {
		return "The question asks for a " + sort.name + ", and the passage gives none.", false
	}
	return "The question asks for a " + sort.name + ", and the passage gives one.", true
}

func isSurelySomeone(t *phrase.Tree, i int) bool {
	isFullName := t.Tag(i) == parse.Propn && t.Tag(i+1) == parse.Propn && t.Tag(i+2) != parse.Propn && t.Tag(i-1) != parse.Propn
	return isFullName || t.Is(i, phrase.Person)
}

// leastShare is how much of the question a sentence must prove for a phrase of it to be the answer.
const leastShare = 0.5

// takesPhrase is false for a default, and any attribute of a named entry, which is a fact or nothing.
func (a *asked) takesPhrase() bool {
	attribute := a.Question.Attribute
	return a.Question.Sort != mlf.NoSort && attribute != fact.Default && (attribute == fact.None || !a.HasEntry)
}

// shortAnswer returns the value of the fact that answers, or the phrase that the proof binds the gap to.
func (r *reading) shortAnswer() string {
	if f := r.stated; f != nil {
		// What is returned "for a string" may not be what is returned in general.
		isOneCase := f.Condition.End > 0 && !r.hasCondition() || f.Attribute == fact.Returns && !f.IsNamed
		value := f.Text[f.Value.Start:f.Value.End]
		isUncounted := r.Question.Asks == mlf.AsksHowMany && !strings.ContainsAny(value, "0123456789")
		// The None of "max_workers=None" is no number of workers.
		isPlaceholder := f.IsInLabel && value == "None" && !slices.ContainsFunc(r.words.Words, func(w parse.Word) bool { return w.Text == f.Subject })
		if isOneCase || isUncounted || isPlaceholder || r.Question.Asks == mlf.AsksYesNo || r.Question.Asks == mlf.AsksWhich && strings.HasPrefix(value, "<") {
			return ""
		}
		return value
	}
	s := r.best
	if s.tree == nil || !r.takesPhrase() || s.proof.gain < leastShare*r.weight {
		return ""
	}
	sentence := short.Sentence{Tree: s.tree, Scopes: s.scopes, Entry: r.Entry, Matched: make([]bool, len(s.Tokens)), Binding: phrase.None}
	for _, m := range s.matches {
		sentence.Matched[m.at] = !m.isPart && !m.isOpposite
	}
	if bound := s.proof.valueOf(r.goals, r.Question.Gap); r.Question.Gap != mlf.None && bound > mlf.None {
		sentence.Binding = int(bound) - 1
	}
	sentence.IsFocusAbove = slices.ContainsFunc(r.context, func(m match) bool { return r.goals[m.goal].at == r.Question.FocusAt })
	sentence.Field, sentence.IsProved = r.field(), s.proof.isComplete
	return short.Find(r.language, short.Asked{Tree: r.words, Question: &r.Question}, sentence).In(s.Text)
}

// field returns the one of the five Ws that is asked for, if its verb is part of the proof.
func (r *reading) field() token.Span {
	s := r.best
	for _, f := range s.Facts {
		isProved := slices.ContainsFunc(s.proof.supports, func(with *support) bool {
			return with != nil && with.where == inSentence && s.Tokens[with.at].Start == f.Condition.Start
		})
		if f.Attribute == sorts[r.Question.Sort].field && isProved {
			return f.Value
		}
	}
	return token.Span{}
}
