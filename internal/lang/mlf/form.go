// Package mlf turns parsed sentences into minimal logical forms: flat
// conjunctions of reified predicates whose variables are existentially bound.
package mlf

import "quoth/internal/fact"

// Var names an entity or an eventuality. It is one more than the index of the
// token that introduces it, so a binding leads straight back to the text.
type Var int32

const (
	// None is an empty argument. In a goal it unifies with anything.
	None Var = 0
	// Topic is what the enclosing entry or page describes: its label or command.
	Topic Var = -1
)

// Anonymous is the word of an object that a question leaves open.
const Anonymous = "anonymous_object"

// Kind says which of the paper's predicates a Predicate is.
type Kind uint8

const (
	Object   Kind = iota // object(word, o, [Self])
	Event                // evt(word, Self, [logical subject, logical object])
	Property             // prop(word, Self, [bearer]): adjectives, adverbs, numbers
	Link                 // prop(word, p, [governor, dependent]): prepositions, "of" for compounds, "be" for copulas
	Keyword              // keyword(word): a token that could not be attached
)

// Predicate is one conjunct of a Form.
type Predicate struct {
	Kind Kind
	Word string // the lemma; a term's lemmas are joined by spaces
	Self Var
	Args [2]Var
	// Holds marks an eventuality that the sentence asserts: holds(Self).
	Holds bool
	// Resolved marks a predicate that a pronoun borrows from an earlier sentence.
	Resolved bool
	// Reworded marks a Word that its token does not spell, and that is found under
	// its own key: "create" for "creation", "disable" for "turn off", "not" for "never".
	Reworded bool
	// Start and End are the tokens [Start, End) that the predicate comes from.
	Start, End int
}

// Form is the minimal logical form of a sentence.
type Form struct {
	Predicates []Predicate
	Traits     Traits
}

// Question is all that is understood of a question: a goal to prove, and what its
// answer must be. Words that only frame it ("how do I", "is there a way to") leave no predicate.
type Question struct {
	Form
	Asks Asks
	// Gap is the variable that the answer binds, or None.
	Gap Var
	// Sort is the sort of thing that fills the gap.
	Sort Sort
	// Focus is the lemma that names the gap's type or the attribute asked for:
	// "option" in "which option", "default" in "the default of X".
	Focus string
	// Wants are the traits of which an answer is likely to have one.
	Wants Traits
	// Asking and FocusAt are the tokens of the wh-word and of the noun that names the gap's type, or -1.
	Asking, FocusAt int
	// Attribute is the fact about an entry that is asked for, by the tokens [start, end) of AttributeAt.
	Attribute   fact.Attribute
	AttributeAt [2]int
	// Names are the tokens that name one particular thing.
	Names []int
}

// HeadToken returns the token that names the predicate: a term's last word, or a
// phrasal verb's first.
func (p Predicate) HeadToken() int {
	if p.Kind == Object {
		return p.End - 1
	}
	return p.Start
}
