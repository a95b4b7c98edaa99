package mlf

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Options switch off parts of the analysis, to measure what each adds.
type Options struct {
	NoPronouns, NoNominalisations, NoCoordination bool
}

const (
	absent = -1
	// maxConjuncts bounds how far one coordination distributes.
	maxConjuncts = 6
	// maxClimb bounds every walk towards the root.
	maxClimb = 12
	// maxReach bounds every scan along the sentence.
	maxReach = 64
)

// node is a word with what the builder has worked out about it. Numbers are
// token indexes, or absent.
type node struct {
	*entry
	word string // the lemma
	tag  parse.Tag
	rel  parse.Rel

	head, child, sibling int32
	first                int32 // the first conjunct of the coordination that it belongs to, or itself
	start                int32 // the first token of the term that it heads, or itself
	subject, object      int32 // its own dependents, logical rather than grammatical
	marker               int32 // its preposition or conjunction

	// self is the variable that the word stands for; a pronoun's is its antecedent's.
	self Var
	// args are a clause's logical subject and object.
	args  [2]argument
	flags flags
}

// argument is a variable, and the token whose conjuncts may take its place.
type argument struct {
	value Var
	token int32
}

var noArgument = argument{None, absent}

type flags uint16

const (
	silent      flags = 1 << iota // leaves no predicate
	inTerm                        // covered by its term's predicate
	passive                       // a passive verb or participle
	copular                       // the complement of "be"
	negated                       // has "not" or the like
	modalised                     // has a modal verb
	conditional                   // is a condition, or has one
	infinitive                    // has "to"
	hasSubject                    // has a grammatical subject
	hasAux                        // has an auxiliary verb
	aliased                       // shares its variable with its name or category noun
	solved                        // args are filled in
	borrowed                      // a pronoun whose antecedent is in an earlier sentence
)

func (n *node) is(c class) bool  { return n.class&c != 0 }
func (n *node) has(f flags) bool { return n.flags&f != 0 }
func (n *node) isVerb() bool     { return n.tag == parse.Verb }

func (n *node) isNoun() bool { return n.tag == parse.Noun || n.tag == parse.Propn }

// isClause reports whether the word has a subject, stated or understood.
func (n *node) isClause() bool { return n.isVerb() || n.has(copular) }

// builder holds the working memory for one sentence.
type builder struct {
	Options
	*Grammar
	words      []parse.Word
	nodes      []node
	predicates []Predicate
	traits     Traits
	root       int32
	// isQuestion leaves out the alternative readings that only facts can afford.
	isQuestion bool
	// gap is the wh-word that stands for what a question asks, or absent.
	gap      int32
	mentions []mention
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// Discourse carries what pronouns may refer to from one sentence of a section to
// the next. It needs only its Grammar.
type Discourse struct {
	Grammar *Grammar
	Options Options
	// OnReference, when set, is told how each third-person pronoun was resolved.
	OnReference func(Reference)

	earlier [maxEarlier]mention
	count   int
}

// Form returns the minimal logical form of the section's next sentence.
func (d *Discourse) Form(tree parse.Tree) Form {
	b := d.Grammar.newBuilder(tree, d.Options)
	defer b.release()
	b.repairImperative()
	b.repair()
	b.link()
	b.readNameLine()
	if !b.NoPronouns {
		b.resolvePronouns(d)
	}
	return b.form()
}

// newBuilder copies the tree into nodes, which later steps are free to repair.
func (g *Grammar) newBuilder(tree parse.Tree, options Options) *builder {
	b := builders.Get().(*builder)
	b.Grammar, b.Options, b.words, b.root, b.gap = g, options, tree.Words, absent, absent
	b.predicates, b.traits, b.isQuestion = b.predicates[:0], 0, false
	b.nodes = slices.Grow(b.nodes[:0], len(tree.Words))[:len(tree.Words)]
	for i := range tree.Words {
		b.load(int32(i))
	}
	for _, term := range tree.Terms {
		b.loadTerm(int32(term.Start), int32(term.End))
	}
	for i := int32(1); i < b.len(); i++ {
		b.readCommonWord(i)
	}
	return b
}

func (b *builder) release() {
	b.words = nil
	builders.Put(b)
}

func (b *builder) len() int32 { return int32(len(b.nodes)) }

func (b *builder) load(i int32) {
	w, n := &b.words[i], &b.nodes[i]
	*n = node{
		entry: unknownWord, word: w.Lemma, tag: w.Tag, rel: w.Rel, head: int32(w.Head),
		child: absent, sibling: absent, first: i, start: i, subject: absent, object: absent, marker: absent,
		self: Var(i + 1), args: [2]argument{noArgument, noArgument},
	}
	if n.word == "" {
		n.word = w.Text
	}
	switch w.Kind {
	case token.Punct:
		n.tag, n.flags = parse.Punct, silent
	case token.Word:
		n.word = token.Fold(n.word)
		n.entry = b.lookup(n.word)
		if n.isNoun() && n.is(function) && (n.is(modal) || i > 0 && w.Text != n.word) {
			n.entry = unknownWord // "a can", "in May", "the US"
		}
		if n.is(function | negation) {
			n.flags = silent
		}
	case token.Number:
		n.tag = parse.Num
	default:
		n.word = w.Text
		if !n.isVerb() {
			n.tag = parse.Propn
		}
	}
}

func (b *builder) loadTerm(start, end int32) {
	head := &b.nodes[end-1]
	for i := start; i < end-1; i++ {
		n := &b.nodes[i]
		n.head, n.rel, n.flags = end-1, parse.Compound, silent|inTerm
	}
	if head.head >= start && head.head < end {
		head.head, head.rel = absent, parse.Dep
	}
	head.start, head.tag, head.flags = start, parse.Noun, 0
}

// readCommonWord finds the common words that are names here: "the if statement",
// and WHERE among words in lower case.
func (b *builder) readCommonWord(i int32) {
	n, before := &b.nodes[i], &b.nodes[i-1]
	if !n.is(reserved) || n.has(inTerm) {
		return
	}
	text := b.words[i].Text
	isIntroduced := before.is(article) || before.tag == parse.Adp && n.tag != parse.Det
	if isIntroduced && i+1 < b.len() && b.nodes[i+1].is(syntax) {
		b.modify(i)
	} else if (text == "None" || len(text) > 1 && isCapitals(text)) && !isCapitals(b.words[i-1].Text) {
		b.makeName(i)
	}
}

func isCapitals(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

// modify makes word i the name of the noun that follows it.
func (b *builder) modify(i int32) {
	n, noun := &b.nodes[i], &b.nodes[i+1]
	for above, step := noun.head, 0; above != absent && step < len(b.nodes); above, step = b.nodes[above].head, step+1 {
		if above == i {
			noun.head, noun.rel = n.head, n.rel
			break
		}
	}
	b.makeName(i)
	n.head, n.rel, noun.tag = i+1, parse.Compound, parse.Noun
}

func (b *builder) makeName(i int32) {
	n := &b.nodes[i]
	n.entry, n.word, n.tag = unknownWord, token.Fold(b.words[i].Text), parse.Propn
	n.flags &^= silent
	switch n.rel {
	case parse.CaseRel, parse.Mark, parse.Cc, parse.DetRel, parse.AuxRel, parse.AuxPass, parse.Cop, parse.Advmod:
		n.rel = parse.Compound
	}
}

// link threads each word's dependents together and notes what they say about it.
func (b *builder) link() {
	b.root = min(b.len()-1, 0) // in case a repair left a cycle and no root
	for i := b.len() - 1; i >= 0; i-- {
		n := &b.nodes[i]
		if n.head >= 0 && b.nodes[n.head].has(inTerm) {
			n.head = b.nodes[n.head].head
		}
		if n.head < 0 || n.head == i {
			n.head, b.root = absent, i
			continue
		}
		n.sibling, b.nodes[n.head].child = b.nodes[n.head].child, i
		b.noteDependent(i)
	}
	for i := range b.len() {
		n := &b.nodes[i]
		if n.rel == parse.Conj && n.head != absent && n.head < i && !b.NoCoordination {
			n.first = b.nodes[n.head].first
		}
		b.readWord(i)
	}
}

// noteDependent records on its head what word i contributes to it.
func (b *builder) noteDependent(i int32) {
	n := &b.nodes[i]
	head := &b.nodes[n.head]
	switch n.rel {
	case parse.Nsubj, parse.Csubj, parse.NsubjOuter:
		if head.subject == absent || head.subject > n.head { // of two, the nearer
			head.subject = i
		}
		head.flags |= hasSubject
	case parse.NsubjPass:
		head.object = i
		head.flags |= hasSubject | passive
	case parse.Expl:
		head.flags |= hasSubject
	case parse.Obj:
		if !head.has(passive) {
			head.object = i
		}
	case parse.AuxPass:
		head.flags |= passive | hasAux
	case parse.AuxRel:
		head.flags |= hasAux
		if n.is(modal) {
			head.flags |= modalised
		}
	case parse.Cop:
		head.flags |= copular
	case parse.CaseRel, parse.Mark:
		b.noteMarker(i)
	}
	if n.is(negation) {
		head.flags |= negated
	}
}

func (b *builder) noteMarker(i int32) {
	n := &b.nodes[i]
	head := &b.nodes[n.head]
	if n.tag == parse.Punct || i > n.head && n.tag == parse.Part {
		return // the 's of a possessive
	}
	if n.word == "to" && n.rel == parse.Mark {
		head.flags |= infinitive
	}
	// Words are seen from last to first: "out of" keeps "out", "in order to" keeps "to".
	if head.marker == absent || b.nodes[head.marker].word == "of" {
		head.marker = i
	}
	if n.word == "without" {
		head.flags |= negated
	}
}
