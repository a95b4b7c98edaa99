package short

import (
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// The model always has a favourite, even in a sentence that holds no answer.
// The tests here turn it down when it is not the sort of thing that was asked for.

// The classes of the parser's lexicon that come from WordNet's noun files.
const (
	groupSense    = parse.IrregularClass + 1 + 14
	locationSense = parse.IrregularClass + 1 + 15
	objectSense   = parse.IrregularClass + 1 + 17
	personSense   = parse.IrregularClass + 1 + 18
)

func (r *reading) fits(c candidate) bool {
	if r.isRagged(c) || r.isPartOfList(c) || r.isDoerOfAsked(c) {
		return false
	}
	switch g := r.gap; {
	case g.wantsNumber():
		return r.isQuantity(c) && !r.any(c, func(i int) bool { return r.Tag(i) == parse.Verb })
	case g.IsOneOf(g.asking, "who whom") && r.any(c, func(i int) bool { return r.Tag(i) == parse.Verb }):
		return false
	case g.IsOneOf(g.asking, "who whom"):
		return r.isSomeone(c.head) || r.isSomeone(c.last) && r.Lemma(c.head+1) != "of" && !r.isAcronym(c.last)
	case g.Lemma(g.asking) == "where":
		return r.isSomewhere(c)
	case g.Lemma(g.asking) == "why":
		return r.IsOneOf(c.first, "to for as by from") && r.Tag(c.first) != parse.Adp || r.Mentions("cause") || r.hasUnasked(phrase.ReasonNoun)
	case g.wants == mlf.SortEntry:
		return c.last-c.first < minLimit && r.any(c, r.isProper)
	}
	// "Five formats" and "the following formats" do not say which formats, and "VM" is not what a visibility map is.
	isRestated := r.links[c.head] == linkFocus && !r.any(c, r.isProper) && (r.Is(c.first, phrase.Number) || r.Lemma(c.first) == "the")
	return !isRestated && !r.any(c, func(i int) bool { return r.Lemma(i) == "follow" }) && r.Tag(c.head) != parse.Verb && (r.Lemma(c.first-1) != "(" || !r.isAcronym(c.first))
}

// isPartOfList reports whether a candidate has only some of the things that "and" joins.
func (r *reading) isPartOfList(c candidate) bool {
	next := r.Child(c.head, parse.Conj)
	return !r.gap.wantsNumber() && (r.Has(c.head, parse.Conj) && r.IsOneOf(c.first-1, "and or") || next > c.last && r.IsNoun(next) && r.IsOneOf(c.last+1, ", and or"))
}

func (r *reading) any(c candidate, test func(i int) bool) bool {
	for i := c.first; i <= c.last; i++ {
		if r.links[i] < linkContent && test(i) {
			return true
		}
	}
	return false
}

// isDoerOfAsked reports whether the question asks what is acted on, as in "Which
// index is created?", and the candidate is what acts.
func (r *reading) isDoerOfAsked(c candidate) bool {
	g, verb := r.gap, r.Head(c.head)
	return g.shape == gapIsSubject && g.IsPassive(g.verb) && verb != phrase.None && verb == r.verb &&
		r.Has(c.head, parse.Nsubj) && r.Child(verb, parse.Obj) != phrase.None
}

// isRagged recognises what is no phrase: "A daemon is a program", "and more",
// `$A", "$B`, "this extension" or the "(8)" that numbers an item.
func (r *reading) isRagged(c candidate) bool {
	if c.last <= 2 && r.Lemma(0) == "(" && r.Lemma(2) == ")" {
		return true
	}
	subject, verb := r.Subject(r.Root), r.Root
	if copula := r.Child(r.Root, parse.Cop); copula != phrase.None {
		verb = copula
	}
	isMainClause := subject >= c.first && subject < verb && verb < c.last && r.Tag(verb) != parse.Noun && r.links[verb] != linkNone
	for i := c.first + 1; i < c.last; i++ {
		if r.IsOneOf(i, `" ”`) && r.Words[i-1].End == r.Words[i].Start && !r.IsOneOf(c.first, `" “`) && !r.opensQuote(c.first, i) {
			return true
		}
	}
	return isMainClause || r.Tag(c.first) == parse.Cconj || r.IsOneOf(c.first, "this etc. etc") && c.last-c.first < 2
}

func (r *reading) opensQuote(first, end int) bool {
	for i := first; i < end; i++ {
		if r.IsOneOf(i, `" “`) {
			return true
		}
	}
	return false
}

// isQuantity is false of the numbers in "RFC 2373", "pipe(2)", "3.32.0" and "one solution".
func (r *reading) isQuantity(c candidate) bool {
	return r.any(c, func(i int) bool {
		isReference := r.isAcronym(i-1) && r.Has(i, parse.Flat, parse.Nummod) && r.Head(i) == i-1 ||
			r.In(c.first-1, "numbered") || r.In(i-1, "numbered") ||
			r.Lemma(i-1) == "(" && i > 1 && r.Words[i-2].End == r.Words[i-1].Start
		isArticle := r.IsOneOf(i, "one single") && r.Head(i) > i && r.links[r.Head(i)] == linkNone && !r.Is(r.Head(i), phrase.TimeNoun|phrase.Measure|phrase.Number)
		return r.Is(i, phrase.Number|phrase.Amount) && !isReference && !isArticle && !r.measuresAnother(i) && strings.Count(r.Words[i].Text, ".") < 2
	})
}

// measuresAnother is true of the number in "a 32-bit counter", unless the question
// asks for a size or names the unit.
func (r *reading) measuresAnother(i int) bool {
	isJoined := r.Lemma(i+1) == "-" && r.Words[i].End == r.Words[i+1].Start
	return r.gap.wants == mlf.SortCount && isJoined && r.Has(i+2, parse.Compound) && r.Is(i+2, phrase.Measure) && r.links[i+2] == linkNone
}

func (r *reading) isAcronym(i int) bool {
	return r.isCapitalised(i) && len(r.Words[i].Text) > 1 && r.Words[i].Text == strings.ToUpper(r.Words[i].Text)
}

// isProper reports whether word i could be what something is called.
func (r *reading) isProper(i int) bool {
	isKnown := r.language.Parser.Entry(r.Lemma(i)) != parse.Entry{}
	return r.Words[i].Kind == token.Name || r.isCapitalised(i) || r.IsOneOf(i-1, `" “`) || r.IsNoun(i) && !isKnown
}

func (r *reading) isSomeone(i int) bool {
	sense := uint8(r.words[i].sense)
	isCode := strings.ContainsAny(r.Words[i].Text, "/()") || r.Lemma(i+1) == "(" && r.Words[i].End == r.Words[i+1].Start
	return r.Is(i, phrase.Person) || sense == personSense || sense == groupSense || r.isProper(i) && !isCode
}

// isSomewhere accepts a path, a phrase of place, and a name that a preposition of place leads to.
func (r *reading) isSomewhere(c candidate) bool {
	if r.any(c, func(i int) bool { return isPath(r.Words[i].Text) }) {
		return true
	}
	if r.Tag(c.head) == parse.Verb || r.Has(c.head, parse.Compound, parse.Amod) && r.Head(c.head) > c.last && r.links[r.Head(c.head)] >= linkContent && !r.isProper(c.last) {
		return false
	}
	// A name may be that of a file, a view or a setting, but not if it is the thing placed.
	if r.Words[c.head].Kind == token.Name && r.Has(c.head, parse.NsubjPass) && r.Tag(r.Head(c.head)) == parse.Verb {
		return false
	}
	if r.any(c, func(i int) bool { return r.Words[i].Kind == token.Name }) {
		return true
	}
	if sense := uint8(r.words[c.head].sense); r.Is(c.head, phrase.PlaceNoun) || sense == locationSense || sense == objectSense {
		return true
	}
	for i := c.head; i != phrase.None && (i == c.head || r.IsNoun(i)); i = r.Head(i) {
		if marker := r.Marker(i); r.Is(marker, phrase.PlaceMarker) || r.IsOneOf(marker, "to from into through") {
			return true
		}
	}
	return r.Words[c.head].Kind == token.Word && r.isCapitalised(c.head) && r.links[r.Root] >= linkContent
}

// IsOfSort reports whether word i could be, or open, something of a sort.
func IsOfSort(language *lang.Language, t *phrase.Tree, i int, sort mlf.Sort) bool {
	w, sense := &t.Words[i], language.Parser.Entry(t.Lemma(i)).Class
	isCapitalised := (i > 0 || t.Tag(i) == parse.Propn) && w.Kind == token.Word && w.Text[0] <= 'Z'
	switch sort {
	case mlf.SortPerson:
		return t.Is(i, phrase.Person) || t.IsNoun(i) && (sense == personSense || sense == groupSense) || isCapitalised
	case mlf.SortTime:
		return t.Is(i, phrase.Calendar|phrase.Number|phrase.TimeNoun|phrase.TimeAdverb|phrase.TimeMarker|phrase.Condition)
	case mlf.SortPlace:
		return w.Kind == token.Name || isCapitalised || t.Is(i, phrase.PlaceNoun|phrase.PlaceMarker) || sense == locationSense
	case mlf.SortCount, mlf.SortMeasure:
		return t.Is(i, phrase.Number|phrase.Amount) || strings.ContainsAny(w.Text, "0123456789") || t.In(i, "bound")
	}
	return true
}
