package fivew

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

const days = "yesterday today tomorrow tonight"

// mend corrects the edges of the answers by the words themselves, where a wrong
// attachment would otherwise spoil two answers at once. Its numbers are tokens.
func (f *frame) mend() {
	if f.verb == none {
		return
	}
	f.takeQuestionClause()
	f.claimReason()
	f.splitTime()
	f.widenWho()
	f.cutWhat()
	f.claimAdverbs()
	f.findExistent()
}

func (f *frame) has(field Field) bool { return slices.Contains(f.owners, field) }

func (f *frame) ownerOf(i int) Field {
	if i < 0 || i >= len(f.owners) {
		return unowned
	}
	return f.owners[i]
}

func (f *frame) hasVerb(first, end int) bool {
	return slices.ContainsFunc(f.bySpeech.Words[first:end], func(w parse.Word) bool { return w.Tag == parse.Verb })
}

// clauseEnd returns the last token before the next clause that stands by itself.
func (f *frame) clauseEnd(first int) int {
	last := first
	for last+1 < len(f.tokens) && !f.joinsClause(last+1) {
		last++
	}
	return last
}

// takeQuestionClause makes an object of the "if" clause of "I don't know if it works".
func (f *frame) takeQuestionClause() {
	v, i := f.bySpeech, f.verb+1
	if v.IsOneOf(i, "i me we us you sure") {
		i++
	}
	if v.IsOneOf(i, "if whether") && (v.IsOneOf(f.verb, "know remember wonder ask see check tell decide") || v.Lemma(i-1) == "sure") {
		f.giveTokens(run{i, f.clauseEnd(i)}, What)
	}
}

// claimReason gives why the phrase that "because", "in order to" or the like opens.
func (f *frame) claimReason() {
	v := f.bySpeech
	if f.has(Why) {
		return
	}
	for i := f.verb + 1; i < len(f.tokens)-2 && !f.joinsClause(i); i++ {
		isPurpose := f.word(i) == "so" && v.Tag(i+1) == parse.Pron && v.IsOneOf(i+2, "can could")
		isCause := f.word(i) == "since" && v.Tag(i+1) == parse.Pron && f.isPunct(i-1)
		if v.Opens(i, "reason-cue") > 0 || isPurpose || isCause {
			f.giveTokens(run{i, f.clauseEnd(i + 1)}, Why)
			return
		}
		if v.Subject(i) > f.verb && v.Has(i, parse.Ccomp, parse.AclRelcl) {
			return // the reason may be that clause's
		}
	}
}

// splitTime gives the object back in "sold the house last year", and takes the
// measure with "ago".
func (f *frame) splitTime() {
	v := f.bySpeech
	for i := f.verb + 1; i < len(f.tokens); i++ {
		opensTime := v.IsOneOf(i, "last next every this") && v.Is(i+1, phrase.TimeNoun|phrase.Calendar) && v.IsNoun(i-1)
		switch {
		case f.owners[i] == What && opensTime && !f.has(When) && f.ownerOf(i+2) != What && !f.hasVerb(f.verb+1, i):
			f.giveTokens(run{i, i + 1}, When)
		case f.owners[i] == When && (opensTime || v.IsOneOf(i, days) && v.IsNoun(i-1)):
			first := i
			for f.ownerOf(first-1) == When && v.isInNounChunk(first-1) && !v.Is(first-1, phrase.TimeNoun|phrase.Calendar) {
				first--
			}
			if f.ownerOf(first-1) == What {
				f.giveTokens(run{first, i - 1}, What)
			}
		case f.owners[i] == When && f.ownerOf(i-1) == What && v.IsOneOf(i, "ago before after later") && v.Is(i-1, phrase.TimeNoun):
			first := i - 1
			for first-1 > f.verb && (v.Is(first-1, phrase.Number|phrase.Amount) || v.IsOneOf(first-1, "a couple")) {
				first--
			}
			f.giveTokens(run{first, i}, When)
		}
	}
}

// widenWho takes in the start of a subject that the parser broke off, as in "the
// flat across from mine".
func (f *frame) widenWho() {
	v, first := f.bySpeech, slices.Index(f.owners, Who)
	if f.isPassive || first > f.verb {
		return
	}
	if first < 0 {
		if first = slices.Index(f.owners, What); first < 1 || f.structure != subjectless && f.structure != copular || v.Tag(first) != parse.Aux {
			return
		}
	}
	start := first
	for start > 0 && f.owners[start-1] == unowned && (v.isInNounChunk(start-1) || v.Tag(start-1) == parse.Adp || f.word(start-1) == "'s") {
		start--
	}
	if v.isInNounChunk(start) && (start == 0 || f.isPunct(start-1)) {
		f.giveTokens(run{start, first - 1}, Who)
	}
}

// cutWhat ends the answers where another clause is joined on.
func (f *frame) cutWhat() {
	v := f.bySpeech
	for i := f.verb + 1; i < len(f.tokens); i++ {
		if v.Has(i, parse.Mark) && f.word(i) != "to" || v.Has(i, parse.Ccomp) || v.Is(i-1, phrase.Speech) {
			return
		}
		if i > f.verb+1 && f.joinsClause(i) && (v.Tag(i) == parse.Cconj || v.Tag(i+1) == parse.Cconj) {
			f.giveTokens(run{i, len(f.tokens) - 1}, unowned)
			return
		}
	}
}

// claimAdverbs gives when an adverb of time from among the verbs, or from the end of the clause.
func (f *frame) claimAdverbs() {
	v := f.bySpeech
	if f.has(When) {
		return
	}
	for i := max(f.verb-2, 0); i < len(f.tokens) && (i <= f.verb || !f.joinsClause(i)); i++ {
		if i > f.verb && v.Tag(i) == parse.Verb {
			return
		}
		isLast := i+1 == len(f.tokens) || f.isPunct(i+1) || v.Tag(i+1) == parse.Cconj
		isAmongVerbs := i <= f.verb+1 && v.IsOneOf(i, "now always often usually sometimes already still")
		endsWhat := isLast && i > f.verb+1 && f.ownerOf(i-1) == What && v.Tag(i-1) != parse.Adp &&
			(v.IsOneOf(i, days) || v.IsOneOf(i, "now yet"))
		if (isAmongVerbs || endsWhat) && f.owners[i] != Who && f.owners[i] != Why {
			f.owners[i] = When
		}
	}
}

// findExistent makes who of what follows "there is", if the parse gave no subject.
func (f *frame) findExistent() {
	v := f.bySpeech
	isThere := f.word(f.verb-1) == "there" || f.word(f.verb-2) == "there" && v.Tag(f.verb-1) == parse.Aux ||
		f.word(f.verb+1) == "there" && v.isInNounChunk(f.verb+2)
	if v.Lemma(f.verb) != "be" || !isThere || f.has(Who) {
		return
	}
	for i := f.verb + 1; i < len(f.tokens); i++ {
		if f.owners[i] == What && f.word(i) != "there" {
			f.owners[i] = Who
		}
	}
}
