package fivew

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

// systemA cuts the sentence down to one top-level predicate, step by step, and
// then reads the answers by rules for the structure of what is left.
func (s *sentence) systemA() *frame {
	dropped := make([]bool, len(s.tokens))
	speech := s.dropSpeech(dropped)
	asides := s.dropAsides(dropped)
	s.dropLeadingCondition(dropped)
	s.dropLaterClauses(dropped)
	v := s.byClient
	if slices.Contains(dropped, true) {
		v = s.parse(s.model.Client, dropped, nil)
	}
	top := v.topPredicate()
	if top == none {
		// What was set aside was the sentence itself.
		v, speech, asides = s.byClient, nil, nil
		if top = v.topPredicate(); top == none {
			return s.newFrame(v)
		}
	}
	c := v.clauseAt(top)
	f := s.open(v, c)
	f.readStructure(c)
	f.restoreSpeech(c, speech)
	for _, aside := range asides {
		if aside.first > 0 && f.owners[aside.first] == unowned {
			f.giveTokens(aside, f.owners[aside.first-1])
		}
	}
	if v != s.byClient {
		f.method = 1
	}
	return f
}

func drop(dropped []bool, r run) {
	for i := r.first; i <= r.last; i++ {
		dropped[i] = true
	}
}

// dropSpeech sets aside the quotations that report speech, as opposed to naming something.
func (s *sentence) dropSpeech(dropped []bool) []run {
	const minLength = 4
	var speech []run
	for _, q := range s.quotations() {
		isIntroduced := s.word(q.first-1) == "," || s.word(q.first-1) == ":" || s.byClient.Is(q.first-1, phrase.Speech)
		isAttributed := q.first == 0 && (s.isPunct(q.last-1) || s.word(q.last+1) == ",")
		if q.last-q.first >= minLength && (isIntroduced || isAttributed) {
			drop(dropped, q)
			speech = append(speech, q)
		}
	}
	return speech
}

// dropAsides sets aside what stands in round brackets.
func (s *sentence) dropAsides(dropped []bool) []run {
	var asides []run
	for i := range s.tokens {
		if s.word(i) != "(" || dropped[i] {
			continue
		}
		if length := slices.Index(s.folded[i:], ")"); length > 0 {
			asides = append(asides, run{i, i + length})
			drop(dropped, run{i, i + length})
		}
	}
	return asides
}

// dropLeadingCondition drops the "If it fails," of "If it fails, retry". It goes
// by the comma, because the parser may take the condition's verb for the main one.
func (s *sentence) dropLeadingCondition(dropped []bool) {
	const maxLead = 3 // "But even if"
	v := s.byClient
	for i := range min(len(s.tokens), maxLead) {
		isAside := v.Lemma(i) == "as" && v.Tag(i+1) == parse.Pron // "As you know,"
		if !isAside && (!v.Is(i, phrase.Condition) || v.Tag(i) != parse.Sconj) {
			continue
		}
		comma := slices.Index(s.folded[i+1:], ",")
		if comma > 0 && !slices.Contains(s.folded[i+comma+2:], ",") {
			drop(dropped, run{0, i + 1 + comma})
		}
		return
	}
}

// dropLaterClauses cuts the sentence where a second clause is joined to a whole first one.
func (s *sentence) dropLaterClauses(dropped []bool) {
	v := s.byClient
	verbs, subordinators := 0, 0
	for i := range s.tokens {
		switch {
		case dropped[i]:
		case verbs > subordinators && s.joinsClause(i):
			drop(dropped, run{i, len(s.tokens) - 1})
			if last := len(s.tokens) - 1; s.isPunct(last) {
				dropped[last] = false
			}
			return
		case v.Has(i, parse.Nsubj, parse.NsubjPass, parse.Expl) && v.isFinite(v.Head(i)), verbs == 0 && i == v.Root && v.isFinite(i):
			verbs++
		case v.Tag(i) == parse.Sconj && v.Subject(v.Head(i)) != none, v.IsOneOf(i, "when who which where"):
			subordinators++
		case v.Is(i, phrase.Speech) && v.Tag(i) == parse.Verb:
			return // all that follows may be what was said
		}
	}
}

// joinsClause recognises a semicolon, and a comma, dash or conjunction with a subject after it.
func (s *sentence) joinsClause(i int) bool {
	v := s.byClient
	if s.word(i) == ";" {
		return true
	}
	next := i
	for v.IsOneOf(next, ", - -- — ... .. and but or so then however") && next < i+3 {
		next++
	}
	if next == i || v.Lemma(i) == "-" && i > 0 && s.tokens[i-1].End == s.tokens[i].Start || v.Lemma(i) == "so" {
		return false
	}
	isPronoun := slices.Contains([]string{"i", "we", "he", "she", "they"}, s.word(next))
	isSubject := v.IsOneOf(next, "it you that this there") && (v.Tag(next+1) == parse.Aux || v.Tag(next+1) == parse.Verb)
	return isPronoun && v.Tag(next+1) != parse.Cconj || isSubject
}

// readStructure gives out the dependents of a clause. Conditions and conjoined
// clauses go to no answer, which leaves one predicate.
func (f *frame) readStructure(c clause) {
	v := f.view
	agent := v.agent(c)
	for _, i := range c.dependents {
		switch {
		case i == c.subject && c.structure == passive:
			f.give(i, What)
		case i == c.subject:
			f.give(i, Who)
		case i == agent:
			f.giveAgent(i)
			f.liftAdjunct(c, i)
		case v.isOtherClause(i), v.Has(i, parse.Advcl) && v.Is(v.Marker(i), phrase.Condition):
		case v.mayTag(i):
			f.readPhrase(c, i)
		case i > c.verb && !v.Has(i, parse.Vocative, parse.Discourse, parse.Expl, parse.PunctRel), i < c.head && v.isModifier(i):
			f.give(i, What)
		}
	}
}

// isModifier reports whether word i is part of the noun phrase that follows a copula.
func (v *view) isModifier(i int) bool {
	return v.Has(i, parse.DetRel, parse.Amod, parse.Compound, parse.NmodPoss, parse.Nummod, parse.CaseRel)
}

// readPhrase gives a phrase to the answer for its tag. Whatever else follows the
// verb goes to what, up to an adverbial clause or a run-on.
func (f *frame) readPhrase(c clause, i int) {
	v := f.view
	scores := f.tag(c, i)
	switch role := scores.role(); {
	case isAdjunct(role):
		f.give(i, fieldOf(role))
	case role == phrase.Complement, i > c.verb && (!v.Has(i, parse.Advcl, parse.Parataxis, parse.Conj) || scores[phrase.Complement] > -Unit*3/4):
		f.give(i, What)
		f.liftAdjunct(c, i)
	}
}

// liftAdjunct looks at the end of phrase i for a time, place or reason of the whole clause.
func (f *frame) liftAdjunct(c clause, i int) {
	if i < c.head {
		return
	}
	for _, inner := range f.view.trailing(i) {
		if role := f.tag(c, inner).role(); isAdjunct(role) {
			f.give(inner, fieldOf(role))
			return
		}
	}
}

// restoreSpeech makes quotations the object of their verb. In `"No," said Ann`
// the noun after the verb is its subject.
func (f *frame) restoreSpeech(c clause, speech []run) {
	for _, quotation := range speech {
		if f.owners[quotation.first] == unowned {
			f.giveTokens(quotation, What)
		}
		if c.subject == none && quotation.last < f.verb {
			f.give(f.view.Child(c.head, parse.Obj, parse.Iobj), Who)
		}
	}
}
