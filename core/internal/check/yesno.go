package check

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

func yesIf(isAffirmed bool) string {
	if isAffirmed {
		return "yes"
	}
	return "no"
}

func (a *asked) takesYesOrNo() bool {
	return a.Question.Asks == mlf.AsksYesNo && !anyIn(a.words, "choosing") && !anyIn(a.words, "negative")
}

// yesOrNo says whether the passage affirms or denies the question, or "" if the proof shows neither.
func (r *reading) yesOrNo() string {
	if !r.takesYesOrNo() {
		return ""
	}
	if r.stated != nil {
		return r.byFact(r.stated)
	}
	if anyIn(r.words, "obliging") {
		return ""
	}
	answer := ""
	for i := range r.statements {
		r.proofOf(&r.statements[i])
		said := r.byListing(&r.statements[i])
		if said == "" {
			said = r.byProof(&r.statements[i])
		}
		if said != "" && (answer != "" && said != answer) {
			return "" // it depends
		}
		if said != "" && (i == r.best.number || r.statements[i].LeadIn != "") {
			answer = said
		}
	}
	return answer
}

func anyIn(t *phrase.Tree, list string) bool {
	for i := range t.Words {
		if t.Words[i].Kind == token.Word && t.In(i, list) {
			return true
		}
	}
	return false
}

// byFact answers "Is it deprecated?" and "Is it on by default?"
func (r *reading) byFact(f *Stated) string {
	if f.Attribute == fact.Deprecated {
		return yesIf(true)
	}
	value, lists := token.Fold(f.Text[f.Value.Start:f.Value.End]), r.language.Words
	isOn, isOff := lists.Has("switch-on", value), lists.Has("switch-off", value)
	asksOn, asksOff := anyIn(r.words, "switch-on"), anyIn(r.words, "switch-off")
	// A setting such as "disable_cache" is on when the thing that it names is off.
	isTurned := !f.IsNamed && slices.ContainsFunc(token.Keys(token.Token{Text: strings.Join(f.Entry.Names, "_"), Kind: token.Name}).Parts,
		func(part string) bool { return lists.Has("denying-part", part) })
	if isOn == isOff || asksOn == asksOff || f.Condition.End > 0 || isTurned {
		return ""
	}
	return yesIf(isOn == asksOn)
}

// isFirm reports whether a word says what the question's does.
func (with *support) isFirm() bool {
	return with != nil && (!with.isPart && with.where != inPassage && (with.relation == bundle.Exact || with.relation == bundle.Spelling || with.isOpposite ||
		with.relation == bundle.Synonym && with.strength >= firmStrength))
}

// isHaving reports whether a goal is a verb such as "have" or "support", any of which says that a thing is there.
func (r *reading) isHaving(g *goal) bool { return g.Kind == mlf.Event && r.words.In(g.at, "having") }

// byListing answers "Does it have X?" from an item under "It does not provide:".
func (r *reading) byListing(s *statement) string {
	if s.LeadIn == "" || s.tree == nil || !anyIn(r.words, "having") {
		return ""
	}
	leadIn := r.language.Phrases.Read(r.language.Parse(s.LeadIn))
	verb := slices.IndexFunc(leadIn.Words, func(w parse.Word) bool { return r.language.Words.Has("having", token.Fold(w.Lemma)) })
	above, own := r.matchText(nil, s.LeadIn, inPassage), 0
	for number := range r.goals {
		g, with := &r.goals[number], s.proof.supports[number]
		switch {
		case g.Kind == mlf.Link || r.isHaving(g):
		case with.isFirm() && with.where == inSentence && !s.scopes[with.at].IsDenied && with.at <= s.tree.ClauseEnd(0):
			own++
		case !with.isFirm() && !slices.ContainsFunc(above, func(m match) bool { return m.goal == number }):
			return ""
		}
	}
	if verb < 0 || own == 0 || anyIn(leadIn, "hedging") || anyIn(s.tree, "hedging") || s.form.Traits&mlf.Fragment == 0 && s.tree.Subject(s.tree.Root) != phrase.None {
		return ""
	}
	return yesIf(!leadIn.Scopes()[verb].IsDenied)
}

// byProof needs every word to unify with a plain statement, and goes by the polarity of the main predicate.
func (r *reading) byProof(s *statement) string {
	main := r.mainGoal()
	if s.tree == nil || main < 0 || s.form.Traits&mlf.Interrogative != 0 || anyIn(s.tree, "hedging") {
		return ""
	}
	for number := range r.goals {
		g, with := &r.goals[number], s.proof.supports[number]
		isIdle := g.Kind == mlf.Link && g.Word != "be" || g.Kind != mlf.Link && g.slot.IsFraming
		if !isIdle && (!with.isFirm() || !with.isTight || with.isOpposite && number != main) {
			return ""
		}
	}
	with := s.proof.supports[main]
	if with.predicate == nil || r.goalOf(r.goals[main].Args[0]) == nil && r.goalOf(r.goals[main].Args[1]) == nil {
		return ""
	}
	at := with.predicate.HeadToken()
	scope := s.scopes[at]
	isDenied := scope.IsDenied
	for number, other := range s.proof.supports {
		switch {
		case other == nil || other.where != inSentence || number == main:
		case s.scopes[other.at].Condition != phrase.None:
			return ""
		case s.scopes[other.at].IsDenied && !scope.IsDenied: // "prints no warning"
			if s.tree.Lemma(s.scopes[other.at].Denier) != "no" {
				return ""
			}
			isDenied = true
		}
	}
	// A denial of something narrower, such as "cannot rename it in a transaction", denies nothing else.
	if scope.IsWithheld || isDenied && r.isNarrower(s, at) || !s.isAsserted(at, r.Question.Traits&mlf.Hedged != 0) {
		return ""
	}
	return yesIf(isDenied == with.isOpposite)
}

// mainGoal returns the predicate that a question turns on, or -1.
func (a *asked) mainGoal() int {
	main := slices.IndexFunc(a.goals, func(g goal) bool { return g.Kind != mlf.Link && g.Kind != mlf.Object && g.at == a.words.Root })
	if main < 0 {
		main = slices.IndexFunc(a.goals, func(g goal) bool { return g.Kind == mlf.Event && !a.words.Has(g.at, parse.Amod, parse.Compound) })
	}
	return main
}

// isNarrower reports whether a clause says more of its verb and its arguments than the question does.
func (r *reading) isNarrower(s *statement, verb int) bool {
	for i := s.tree.First(verb); i <= s.tree.ClauseEnd(verb); i++ {
		isAsked := slices.ContainsFunc(s.matches, func(m match) bool { return m.at == i })
		if s.tree.IsContent(i) && !isAsked && !s.tree.Is(i, phrase.Negation) && !s.tree.IsOneOf(i, "currently yet however") && s.tree.Subject(verb) != i {
			return true
		}
	}
	return false
}

// isAsserted reports whether the sentence states that a verb happens or, if that is what is asked, that it can.
func (s *statement) isAsserted(verb int, asksIfPossible bool) bool {
	t := s.tree
	head := verb
	if t.Has(verb, parse.Xcomp, parse.Csubj, parse.Advcl) && t.In(t.Head(verb), "making-possible") && asksIfPossible {
		head = t.Head(verb)
	}
	for t.Has(head, parse.Conj) {
		head = t.Head(head)
	}
	for _, child := range t.Children(head) {
		if t.Has(child, parse.AuxRel) && (t.IsOneOf(child, "might should would must") || t.IsOneOf(child, "can could may") && !asksIfPossible && !s.scopes[verb].IsDenied) {
			return false
		}
	}
	// An option's "Remove the files" says what can be done, and not what happens.
	isOrder := s.form.Traits&mlf.Action != 0
	return head == t.Root && (!isOrder || asksIfPossible && !s.scopes[verb].IsDenied)
}
