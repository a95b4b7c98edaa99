package facts

import (
	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

func outcomeOf(lemma string) fact.Attribute {
	switch lemma {
	case "return":
		return fact.Returns
	case "raise", "throw":
		return fact.Raises
	}
	return fact.None
}

// maxOutcomeWords bounds what is returned, to keep it a short answer.
const maxOutcomeWords = 12

// readOutcomes finds what the entry returns or raises, and on which condition.
func (r *reading) readOutcomes() {
	for verb := range r.Words {
		attribute := outcomeOf(r.Lemma(verb))
		if attribute == fact.None || r.Words[verb].Kind != token.Word || r.scope(verb).IsDenied || r.scope(verb).Condition != phrase.None {
			continue
		}
		f := fact.Fact{Attribute: attribute}
		first, last, isFound := r.outcomeAt(verb)
		if !isFound {
			continue
		}
		if isCutOff := r.Tag(last) == parse.Adp || r.Tag(last) == parse.Verb && last > first && r.IsOneOf(last+1, "which where when if"); last-first < maxOutcomeWords && !isCutOff {
			f.Value = r.span(first, last)
		}
		next := r.noteCondition(&f, min(first, verb), max(last, verb))
		r.add(f)
		r.readAlternatives(f, next)
	}
}

// outcomeAt returns the words of the logical object of a verb whose subject is the entry.
func (r *reading) outcomeAt(verb int) (first, last int, ok bool) {
	if r.Lemma(verb+1) == "value" && r.Lemma(verb+2) == "be" { // "The return value is 0."
		return verb + 3, r.outcomeEnd(verb + 3), r.Holds(verb + 3)
	}
	if r.Lemma(verb-1) == "be" {
		last = verb - 2
		for r.Tag(last) == parse.Aux {
			last--
		}
		for first = last; first > 0 && !r.isEnd(first-1) && !r.IsOneOf(first-1, "then"); {
			first--
		}
		return first, last, last >= 0 && !r.isEnd(last) && r.Lemma(verb+1) != "by" && r.Tag(last) != parse.Pron
	}
	isEvent := verb == 0 || r.isEnd(verb-1) // a parser may take the "Return" of "Return True" for a noun
	for _, p := range r.Form.Predicates {
		isEvent = isEvent || p.Kind == mlf.Event && p.Start == verb && !r.Has(verb, parse.Acl, parse.AclRelcl, parse.Amod)
	}
	subject := ""
	if verb > 0 && !r.isEnd(verb-1) {
		subject = r.subjectOf(verb)
	}
	isOwn := subject == "" || !r.isName(subject) && r.Subject(verb) == phrase.None
	return verb + 1, r.outcomeEnd(verb + 1), isEvent && isOwn && !r.isEnd(verb+1) && !r.IsOneOf(verb+1, "value type code to by")
}

// outcomeEnd returns the last word of the phrase that starts at word i.
func (r *reading) outcomeEnd(i int) int {
	if !r.Holds(i) {
		return i
	}
	last := r.gluedEnd(i)
	for !r.isEnd(last+1) && !r.opensCase(last+1) {
		last = r.gluedEnd(last + 1)
	}
	return last
}

// opensCase recognises the start of "on failure", and of "for broken links" after a literal.
func (r *reading) opensCase(i int) bool {
	_, next, isLiteral := r.readLiteral(i - 1)
	return r.IsOneOf(i, "on upon") && r.IsOneOf(i+1, "success failure error") || r.IsOneOf(i, "for on") && isLiteral && next == i
}

// noteCondition gives a fact the condition just after the words [first, last], or
// else that which opens their sentence. It returns the word after both.
func (r *reading) noteCondition(f *fact.Fact, first, last int) (next int) {
	next = last + 1
	if r.Lemma(next) == "," && r.OpensCondition(next+1) {
		next++
	}
	switch {
	case r.OpensCondition(next):
		f.Condition = r.conditionAt(next)
	case r.Holds(next) && r.opensCase(next):
		f.Condition = r.span(next, r.ClauseEnd(next))
	default:
		f.IsOtherwise = r.IsOneOf(next, "otherwise")
		for i := first - 1; i >= 0 && f.Condition.End == 0; i-- {
			if f.IsOtherwise = f.IsOtherwise || r.IsOneOf(i, "otherwise else"); r.OpensCondition(i) {
				f.Condition = r.conditionAt(i)
			}
		}
		return next
	}
	for r.Holds(next) && r.Words[next].Start < f.Condition.End {
		next++
	}
	return next
}

// readAlternatives reads the "False otherwise" and "or -1 if not" that follow a first outcome.
func (r *reading) readAlternatives(first fact.Fact, i int) {
	for ; r.Holds(i) && outcomeOf(r.Lemma(i)) == fact.None; i++ {
		value, next, ok := r.readLiteral(i)
		isElse := r.IsOneOf(i-1, "else otherwise")
		if !ok || !isElse && !r.IsOneOf(i-1, ", ; or and") {
			continue
		}
		f := fact.Fact{Attribute: first.Attribute, Value: value}
		if isElse || r.Lemma(next) == "otherwise" || r.Lemma(next) == "if" && r.Lemma(next+1) == "not" && r.isEnd(next+2) {
			f.Condition, f.IsOtherwise = first.Condition, true
		} else if r.OpensCondition(next) || r.Holds(next) && r.opensCase(next) {
			r.noteCondition(&f, i, next-1)
		} else {
			continue
		}
		r.add(f)
	}
}
