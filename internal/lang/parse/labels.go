package parse

import (
	"slices"
	"strings"
)

// The universal parts of speech. X, the zero value, is anything else.
const (
	X Tag = iota
	Adj
	Adp
	Adv
	Aux
	Cconj
	Det
	Intj
	Noun
	Num
	Part
	Pron
	Propn
	Punct
	Sconj
	Sym
	Verb

	// TagCount is the number of tags.
	TagCount = iota
)

// The dependency relations. Dep, the zero value, is a link of no known kind.
// Those that share a name with a tag or a keyword end in Rel.
const (
	Dep Rel = iota
	Root
	Acl
	AclRelcl
	Advcl
	AdvclRelcl
	Advmod
	Amod
	Appos
	AuxRel
	AuxPass
	CaseRel
	Cc
	CcPreconj
	Ccomp
	Compound
	CompoundPrt
	Conj
	Cop
	Csubj
	DetRel
	DetPredet
	Discourse
	Expl
	Fixed
	Flat
	Iobj
	List
	Mark
	Nmod
	NmodPoss
	NmodUnmarked
	Nsubj
	NsubjOuter
	NsubjPass
	Nummod
	Obj
	Obl
	OblAgent
	OblUnmarked
	Parataxis
	PunctRel
	Vocative
	Xcomp

	// RelCount is the number of relations.
	RelCount = iota
)

var tagNames = [TagCount]string{
	"X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
	"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
}

var relNames = [RelCount]string{
	"dep", "root", "acl", "acl:relcl", "advcl", "advcl:relcl", "advmod", "amod",
	"appos", "aux", "aux:pass", "case", "cc", "cc:preconj", "ccomp", "compound",
	"compound:prt", "conj", "cop", "csubj", "det", "det:predet", "discourse",
	"expl", "fixed", "flat", "iobj", "list", "mark", "nmod", "nmod:poss",
	"nmod:unmarked", "nsubj", "nsubj:outer", "nsubj:pass", "nummod", "obj", "obl",
	"obl:agent", "obl:unmarked", "parataxis", "punct", "vocative", "xcomp",
}

// String returns the tag's name in Universal Dependencies, such as "NOUN".
func (t Tag) String() string { return tagNames[t] }

// String returns the relation's name in Universal Dependencies, such as "nsubj:pass".
func (r Rel) String() string { return relNames[r] }

// TagNamed returns the tag with the given name, or X.
func TagNamed(name string) Tag { return Tag(max(slices.Index(tagNames[:], name), 0)) }

// RelNamed returns the relation with the given name. A subtype that has no
// constant gives its main type, and an unknown name gives Dep.
func RelNamed(name string) Rel {
	if i := slices.Index(relNames[:], name); i >= 0 {
		return Rel(i)
	}
	main, _, _ := strings.Cut(name, ":")
	return Rel(max(slices.Index(relNames[:], main), 0))
}
