package check

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// firmStrength is the least at which a word can contradict another.
const firmStrength = 0.6

// checkPolarity fails a passage that affirms what the question rules out, or the reverse.
func (r *reading) checkPolarity() (detail string, passed bool) {
	// What a bare flag does is in its first sentence. The rest may well describe life without it.
	witnesses := r.statements
	if r.isBareFlag() {
		witnesses = witnesses[:1]
	}
	for number := range r.goals {
		g := &r.goals[number]
		if g.polarity == mlf.None || g.inCondition {
			continue
		}
		word := quoted(r.text(g))
		switch against := r.refuting(number, witnesses); {
		case against == nil && g.polarity == prove.Denied && r.isFirmlyDenied(number, witnesses):
			detail = "The question rules out " + word + ", and so does the passage."
		case against == nil && g.polarity == prove.Denied && r.scopes[g.at].IsHead && !r.goesBothWays(witnesses) && !r.deniesOtherwise():
			r.doubts++
		case against == nil:
		case g.polarity == prove.Denied && !r.grantsWish(g, witnesses):
			return "The question rules out " + word + ", and the passage does not.", false
		case g.polarity == prove.Denied || r.goesBothWays(witnesses) || !r.asksPlainly(g, against):
			r.doubts++
		case against.isOpposite:
			return "The question has " + word + ", but the passage has " + quoted(against.text) + ".", false
		default:
			return "The question asks for " + word + ", and the passage rules that out.", false
		}
	}
	return detail, true
}

// isBareFlag recognises "-r, --recursive", but not "--color=WHEN" or "-j jobs".
func (r *reading) isBareFlag() bool {
	label := r.Entry.Label
	for field := range strings.FieldsSeq(label) {
		if field[0] != '-' || strings.Contains(field, "=") && !strings.Contains(field, "[=") || strings.Contains(field, "no") && strings.Contains(field, "[") {
			return false
		}
	}
	return label != ""
}

// refuting returns the word that proves the twin in which a goal is negated, if nothing proves the goal itself.
func (r *reading) refuting(number int, witnesses []statement) *match {
	if !r.mayRefute(number) {
		return nil
	}
	for i := range witnesses {
		with := r.proofOf(&witnesses[i]).supports[number]
		isAffirmedAbove := with != nil && with.where != inPassage && !with.isPart && r.goals[number].polarity == prove.Affirmed
		if with != nil && (with.where == inSentence || with.where == inLabel && !r.goals[number].inCondition) || isAffirmedAbove && !r.goals[number].inCondition {
			return nil
		}
	}
	twin := slices.Clone(r.goals)
	twin[number].polarity = prove.Affirmed + prove.Denied - twin[number].polarity
	for i := range witnesses {
		s := &witnesses[i]
		isHere := func(m match) bool {
			return m.goal == number && m.strength >= firmStrength && (m.where == inSentence || m.where == inLabel)
		}
		if !slices.ContainsFunc(s.matches, isHere) && (i > 0 || !slices.ContainsFunc(r.context, isHere)) {
			continue
		}
		if with := r.prove(s, twin).supports[number]; with != nil && with.terms[prove.Polarity] != mlf.None && isHere(*with.match) {
			return with.match
		}
	}
	return nil
}

// mayRefute is a quick test: only a denied word can refute one that is affirmed.
func (r *reading) mayRefute(number int) bool {
	twin := goal{polarity: prove.Denied}
	for s, m := range r.eachMatch(number) {
		if r.polarityOf(s, m, &twin) == prove.Denied {
			return true
		}
	}
	return r.goals[number].polarity != prove.Affirmed
}

func (r *reading) isFirmlyDenied(number int, witnesses []statement) bool {
	for s, m := range r.eachMatch(number) {
		if (s == nil || s.number < len(witnesses) || m.isUndone) && r.polarityOf(s, m, &r.goals[number]) == prove.Denied {
			return true
		}
	}
	return false
}

// grantsWish reports whether a passage that affirms a word still tells how to do
// without it: it denies the rest of the phrase, or is about a switch.
func (r *reading) grantsWish(g *goal, witnesses []statement) bool {
	var matched, all float32
	for number := range r.goals {
		peer := &r.goals[number]
		if peer.polarity != prove.Denied || r.scopes[peer.at].Denier != r.scopes[g.at].Denier {
			continue
		}
		if r.isFirmlyDenied(number, witnesses) {
			return true
		}
		if all += peer.weight; r.refuting(number, witnesses) != nil {
			matched += peer.weight
		}
	}
	// "Never prompt" may answer "without asking about each file", though it affirms the file.
	isAsideOnly := !r.scopes[g.at].IsHead && 2*matched <= all
	return isAsideOnly || r.goesBothWays(witnesses) || !r.isBareFlag() && r.deniesOtherwise()
}

// deniesOtherwise reports whether the passage takes something away in words of its own.
func (r *reading) deniesOtherwise() bool {
	return r.anyWord(func(s *statement, i int) bool {
		isStrong := s.tree.In(i, "denying") || s.tree.IsOneOf(i, "off never none")
		isWeak := s.tree.In(i, "withholding") || s.tree.In(i, "hindering") || s.tree.Negates(i)
		isAsked := slices.ContainsFunc(s.matches, func(m match) bool { return m.at == i && r.goals[m.goal].polarity == prove.Denied })
		return !isAsked && (isStrong && r.deniesNothingElse(s, i) || (isStrong || isWeak) && s == r.best)
	})
}

// deniesNothingElse tells "0 disables this check" from "It never writes the log".
func (r *reading) deniesNothingElse(s *statement, denier int) bool {
	for i, scope := range s.scopes {
		isAsked := slices.ContainsFunc(s.matches, func(m match) bool { return m.at == i })
		if scope.Denier == denier && scope.IsHead && !isAsked && !s.tree.IsOneOf(i-1, "this such") && !s.tree.In(i, "asks-nothing") {
			return false
		}
	}
	return true
}

// goesBothWays reports whether the passage describes something that can be on or off.
func (r *reading) goesBothWays(witnesses []statement) bool {
	isBoolean := func(label string) bool { return strings.Contains(token.Fold(label), "bool") }
	return slices.ContainsFunc(r.Labels, isBoolean) || !r.isBareFlag() && r.anyWord(func(s *statement, i int) bool {
		isOwn := s.number < len(witnesses) && (s == r.best || s.number == 0 || s.tree.Lemma(i) != "whether")
		return isOwn && s.tree.In(i, "switching")
	})
}

// asksPlainly reports whether a request wants a word just as it is. One that also
// leaves something out, as "dump all but comments" does, may want "Do not dump comments".
func (r *reading) asksPlainly(g *goal, against *match) bool {
	if against.isOpposite {
		isLimit := r.Question.Attribute != fact.None && r.words.In(g.at, "limit")
		return isLimit || r.isRequest() && g.Kind != mlf.Object && !r.TakesSides()
	}
	return !r.TakesSides() && !slices.ContainsFunc([]string{"withholding", "hindering", "denying", "narrowing"}, func(list string) bool { return anyIn(r.words, list) })
}
