package phrase

import (
	"strings"

	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Class is a set of the lexicon's lists.
type Class uint32

// The classes, in the order of classNames.
const (
	Negation Class = 1 << iota
	TimeNoun
	Calendar // also years and times of day
	TimeAdverb
	TimeMarker
	PlaceMarker
	PlaceNoun
	ReasonMarker
	ReasonNoun
	Condition
	Number
	Measure
	Person
	KindNoun
	Naming
	Entry
	Denial
	Filler
	Speech
	Amount
)

const classNames = `negative time-noun calendar time-adverb time-marker place-marker place reason-marker reason-noun
supposing number measure someone kind name entry denial filler speech amount`

// Grammar reads trees as phrases, by a language's lexicon. It is safe for concurrent use.
type Grammar struct {
	words   lexicon.Lexicon
	classes *lexicon.Table[Class]
	// deniers holds the keys of the words that may deny or withhold others.
	deniers lexicon.Table[bool]
}

// NewGrammar returns the grammar of a lexicon.
func NewGrammar(words lexicon.Lexicon) *Grammar {
	g := &Grammar{words: words, classes: lexicon.Classes[Class](words, classNames)}
	g.listDeniers()
	return g
}

// ClassOf returns the classes of a folded word.
func (g *Grammar) ClassOf(word string) Class { return g.classes.Get(word) }

func (g *Grammar) classify(w *parse.Word, lemma string) Class {
	switch {
	case w.Kind == token.Number && isDate(w.Text):
		return Number | Calendar
	case w.Kind == token.Number:
		return Number
	case w.Kind == token.Name, w.Tag == parse.Aux && lemma == "may":
		return 0
	case w.Tag == parse.Num:
		return Number | g.ClassOf(lemma)
	}
	return g.ClassOf(lemma)
}

// isDate recognises 1984, 1980s, 9:30, 5pm and 10/31/2000.
func isDate(number string) bool {
	return token.IsYear(strings.TrimSuffix(number, "s")) || strings.Contains(number, ":") || strings.Count(number, "/") == 2 ||
		strings.HasSuffix(number, "am") || strings.HasSuffix(number, "pm")
}

// Role is the part that a phrase plays in its clause.
type Role uint8

// The roles. Complement is a phrase that completes its verb, as "on X" does "depends".
const (
	NoRole Role = iota
	Time
	Place
	Reason
	Complement

	// RoleCount is the number of roles.
	RoleCount = iota
)

// Entity says by rule whether the phrase headed by word i is a time, a place or a reason.
func (t *Tree) Entity(i int) Role {
	marker, tag := t.Marker(i), t.Tag(i)
	switch {
	case t.isReason(i, marker):
		return Reason
	case t.Is(marker, TimeMarker), t.Is(i, TimeAdverb) && tag == parse.Adv:
		return Time
	case t.Is(i, TimeNoun|Calendar) && tag != parse.Verb && !t.IsOneOf(marker, "of with about like as than to"):
		return Time
	case t.Lemma(marker) == "since":
		return Time
	case t.Is(i, PlaceNoun) && tag == parse.Adv:
		return Place
	case t.Is(marker, PlaceMarker) && (tag == parse.Propn || t.Is(i, PlaceNoun) || t.Lemma(marker) == "where"):
		return Place
	}
	return NoRole
}

func (t *Tree) isReason(i, marker int) bool {
	isAdverbial := t.Has(i, parse.Advcl)
	if t.Opens(marker, "reason-cue") > 0 {
		return true
	}
	switch t.Lemma(marker) {
	case "since", "so":
		return t.IsClause(i)
	case "to":
		return isAdverbial
	case "as":
		return t.Is(i, ReasonNoun) || isAdverbial && t.Subject(i) != None
	case "for":
		return t.Is(i, ReasonNoun) || isAdverbial
	}
	return t.Is(marker, ReasonMarker)
}
