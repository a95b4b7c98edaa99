package bundle

import (
	"slices"

	"quoth/internal/lang/mlf"
)

// Role packs a predicate's mlf.Kind, in its low bits, with what else is known
// about this use of the word.
type Role uint8

const (
	kindMask Role = 7

	// Asserted marks an event that holds, or an object that a copula describes.
	Asserted Role = 1 << (iota + 2)
	// Part marks a word inside a longer name.
	Part
	// Derived marks a lemma that only its stem ties to the key: "connection"
	// under "connect".
	Derived
	// Borrowed marks a word that the unit does not contain: a pronoun's
	// antecedent, or a cell's column heading.
	Borrowed
	// Main marks the main predicate and its subject and object.
	Main
)

// Kind returns the kind of predicate.
func (r Role) Kind() mlf.Kind { return mlf.Kind(r & kindMask) }

// Has reports whether any of the flags is set.
func (r Role) Has(flags Role) bool { return r&flags != 0 }

// IsDerived reports whether a lemma should carry Derived under the given key.
func IsDerived(lemma, key string) bool { return len(lemma) >= len(key)+2 }

// Row is a predicate as the index stores it under its word, in four bytes.
//
// Prepositions would have the longest lists of all, so a link is stored under
// the word of its dependent instead: on that word's own row if it is an object,
// and otherwise on a row of kind Link.
type Row struct {
	Role Role
	self uint8
	args [2]uint8 // relative to self, which compresses well; or a governor and a LinkWord
}

const (
	// MaxVar is the last variable that a row can hold. Later words of a very
	// long sentence are stored as keywords without a position.
	MaxVar    = 250
	topicSelf = 255
	topicArg  = 128
)

// NewRow returns the row of a predicate with the given variable and arguments.
func NewRow(role Role, self mlf.Var, args [2]mlf.Var) Row {
	if self > MaxVar {
		return Row{Role: role&^kindMask | Role(mlf.Keyword)}
	}
	row := Row{Role: role, self: uint8(self)}
	if self == mlf.Topic {
		row.self = topicSelf
	}
	row.args = [2]uint8{row.packArg(args[0]), row.packArg(args[1])}
	return row
}

// WithLink returns the row with a link from governor to the row's own variable.
func (r Row) WithLink(governor mlf.Var, word LinkWord) Row {
	r.args = [2]uint8{r.packArg(governor), uint8(word)}
	return r
}

func (r Row) packArg(arg mlf.Var) uint8 {
	distance := arg - r.Self()
	switch {
	case arg == mlf.Topic:
		return topicArg
	case arg == mlf.None || distance > 127 || distance < -127:
		return 0
	}
	return uint8(distance)
}

// Self returns the predicate's own variable.
func (r Row) Self() mlf.Var {
	if r.self == topicSelf {
		return mlf.Topic
	}
	return mlf.Var(r.self)
}

func (r Row) arg(i int) mlf.Var {
	switch r.args[i] {
	case 0:
		return mlf.None
	case topicArg:
		return mlf.Topic
	}
	return r.Self() + mlf.Var(int8(r.args[i]))
}

// Args returns the arguments of an event or a property.
func (r Row) Args() [2]mlf.Var {
	if kind := r.Role.Kind(); kind != mlf.Event && kind != mlf.Property {
		return [2]mlf.Var{}
	}
	return [2]mlf.Var{r.arg(0), r.arg(1)}
}

// Link returns the link that has this row's variable as its dependent. The
// governor is None when there is no such link.
func (r Row) Link() (governor mlf.Var, word LinkWord) {
	if kind := r.Role.Kind(); kind != mlf.Object && kind != mlf.Link {
		return mlf.None, 0
	}
	return r.arg(0), LinkWord(r.args[1])
}

// LinkWord is the word of a link, as a number.
type LinkWord uint8

// linkWords are the words that rows tell apart. All others share the first.
var linkWords = [...]string{
	"with respect to", "of", "be", "to", "from", "in", "on", "at", "by", "for", "with", "without", "as",
	"before", "after", "between", "than", "about", "through", "under", "over", "during", "until",
	"if", "when", "unless", "because", "per", "like", "against", "except", "instead",
}

// LinkWordOf returns the number of a link's word.
func LinkWordOf(word string) LinkWord { return LinkWord(max(0, slices.Index(linkWords[:], word))) }

func (w LinkWord) String() string { return linkWords[int(w)%len(linkWords)] }

// Bits returns the row as one number, and RowOf returns it again.
func (r Row) Bits() uint32 {
	return uint32(r.Role) | uint32(r.self)<<8 | uint32(r.args[0])<<16 | uint32(r.args[1])<<24
}

// RowOf is the inverse of Row.Bits.
func RowOf(bits uint32) Row {
	return Row{Role: Role(bits), self: uint8(bits >> 8), args: [2]uint8{uint8(bits >> 16), uint8(bits >> 24)}}
}
