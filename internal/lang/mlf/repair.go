package mlf

import (
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// The functions here overrule the parser where the words themselves leave little
// doubt. They work on the builder's nodes; the tree is never changed.

// repairImperative finds the verb of "Display attributes of a process" when the
// parser saw only nouns.
func (b *builder) repairImperative() {
	if b.len() < 2 || b.words[0].Kind != token.Word || b.nodes[0].isVerb() || b.nodes[0].has(silent|inTerm) {
		return
	}
	for i := range b.nodes {
		// A tensed clause has its verb already.
		if n := &b.nodes[i]; n.head == absent && n.isVerb() && i > 0 && b.isTensed(int32(i)) ||
			n.rel == parse.Cop && n.head != absent && b.nodes[n.head].head == absent {
			return
		}
	}
	first, next := &b.nodes[0], &b.nodes[1]
	if EndsLikePlural(b.words[0].Text) || isParticiple(b.words[0].Text) || first.tag == parse.Adv || first.tag == parse.Adp {
		return
	}
	if next.is(article) && b.isQuestion || first.is(imperative) && b.opensObject(1) {
		b.makeMainVerb(0, 0)
	}
}

// repair applies the repairs that sentences and questions share.
func (b *builder) repair() {
	b.repairNames()
	b.repairContactClause()
	b.repairReducedRelative()
}

// repairReducedRelative attaches the participle of "each file processed" to the
// noun just before it.
func (b *builder) repairReducedRelative() {
	for i := int32(1); i < b.len(); i++ {
		n, noun := &b.nodes[i], &b.nodes[i-1]
		isLoose := n.rel == parse.Acl || n.rel == parse.Advcl || n.rel == parse.Xcomp || n.rel == parse.Parataxis
		isBare := b.tagAt(i+1) == parse.Punct || b.tagAt(i+1) == parse.Cconj
		if isLoose && isBare && n.isVerb() && n.head < i-1 && n.head != absent && noun.isNoun() && noun.head < i-1 &&
			noun.rel != parse.Conj && isParticiple(b.words[i].Text) {
			n.head, n.rel = i-1, parse.Acl
		}
	}
}

// repairNames heads a name of several words by its last, as a compound or a term
// is, since the parser may take it for any of the three.
func (b *builder) repairNames() {
	for i := int32(1); i < b.len(); i++ {
		n, before := &b.nodes[i], &b.nodes[i-1]
		if n.rel != parse.Flat || n.head != i-1 || n.tag != parse.Propn || before.tag != parse.Propn || before.has(inTerm) {
			continue
		}
		for k := max(0, i-maxReach); k < min(b.len(), i+maxReach); k++ {
			if b.nodes[k].head == i-1 {
				b.nodes[k].head = i
			}
		}
		n.head, n.rel = before.head, before.rel
		before.head, before.rel = i, parse.Compound
	}
}

func (b *builder) isTensed(verb int32) bool {
	for i := range verb {
		if n := &b.nodes[i]; n.head == verb && (n.rel == parse.AuxRel || n.rel == parse.AuxPass || n.rel == parse.Nsubj && i > 0) {
			return true
		}
	}
	return b.nodes[0].rel != parse.Nsubj || !b.nodes[0].is(imperative)
}

// opensObject reports whether the words from i on are more likely an object than
// the rest of a compound such as "display name".
func (b *builder) opensObject(i int32) bool {
	if n := &b.nodes[i]; n.tag == parse.Det || n.tag == parse.Adj || n.isVerb() && b.isPastParticiple(i) && b.tagAt(i+1) == parse.Noun {
		return true
	}
	for b.tagAt(i+1) == parse.Noun || b.tagAt(i+1) == parse.Propn {
		i++
	}
	isNominal := b.nodes[i].isNoun() || b.nodes[i].isVerb()
	isContinued := b.tagAt(i+1) == parse.Adp && b.wordAt(i+1) != "of" // "run program in a namespace"
	return isNominal && !b.nodes[i].has(silent) && (EndsLikePlural(b.words[i].Text) || isContinued)
}

func (b *builder) tagAt(i int32) parse.Tag {
	if i >= b.len() {
		return parse.Punct
	}
	return b.nodes[i].tag
}

// repairContactClause attaches "the server listens on" to "the port" before it,
// when the parser left it as a separate clause with nothing to set it off.
func (b *builder) repairContactClause() {
	for i := range b.len() {
		n := &b.nodes[i]
		if n.rel != parse.Nsubj || n.head < i || !b.nodes[n.head].isVerb() {
			continue
		}
		start := n.start
		for start > 0 && b.nodes[start-1].head >= start && b.nodes[start-1].head <= i && b.nodes[start-1].tag != parse.Punct {
			start--
		}
		verb := &b.nodes[n.head]
		if (verb.rel == parse.Parataxis || verb.rel == parse.Ccomp) && start > 0 && b.nodes[start-1].isNoun() && verb.head < start {
			verb.head, verb.rel = start-1, parse.AclRelcl
		}
	}
}

// makeMainVerb roots the tree at a verb that follows a frame. The frame's words
// lose their dependents to it.
func (b *builder) makeMainVerb(verb, frameStart int32) {
	n := &b.nodes[verb]
	if n.word == "be" {
		return
	}
	if n.has(inTerm) {
		b.dissolveTerm(n.head)
	}
	if verb+1 < b.len() && b.nodes[verb+1].isVerb() && !n.isVerb() {
		b.demoteVerb(verb + 1)
	}
	if !n.isVerb() && n.head > verb { // "list files", read as a compound
		object := n.head
		for b.nodes[object].rel == parse.Compound && b.nodes[object].head > object {
			object = b.nodes[object].head
		}
		b.nodes[object].head, b.nodes[object].rel = verb, parse.Obj
	}
	for i := range b.len() {
		d := &b.nodes[i]
		switch {
		case i >= frameStart && i < verb && d.has(silent) && !d.is(negation):
			d.head, d.rel = verb, frameRelation(d)
		case d.head == absent && i != verb:
			d.head, d.rel = verb, parse.Parataxis
		case d.head >= frameStart && d.head < verb && i != verb:
			d.head = verb
		}
		if i > verb && d.head == verb {
			d.rel = b.relationToVerb(i)
		}
	}
	n.tag, n.head, n.rel = parse.Verb, absent, parse.Root
}

// demoteVerb makes an object of the "files" in "archive files", or of the noun
// after the "hidden" in "list hidden files".
func (b *builder) demoteVerb(i int32) {
	n := &b.nodes[i]
	switch {
	case EndsLikePlural(b.words[i].Text):
		n.tag, n.head, n.rel = parse.Noun, i-1, parse.Obj
	case b.isPastParticiple(i):
		for k := i + 1; k < b.len(); k++ {
			if object := &b.nodes[k]; object.head == i && object.rel == parse.Obj {
				object.head, n.head, n.rel = i-1, k, parse.Amod
			}
		}
	}
}

// frameRelation keeps a modal as an auxiliary and a wh-word in its place.
func frameRelation(n *node) parse.Rel {
	switch {
	case n.is(modal):
		return parse.AuxRel
	case n.is(wh) && n.rel == parse.Obj:
		return parse.Obj
	}
	return parse.Dep
}

// relationToVerb corrects the relation of a word whose head was taken for a noun.
func (b *builder) relationToVerb(i int32) parse.Rel {
	switch n := &b.nodes[i]; n.rel {
	case parse.Nmod:
		return parse.Obl
	case parse.Acl:
		return parse.Advcl
	case parse.Nsubj, parse.Appos, parse.Flat, parse.Compound, parse.NmodUnmarked:
		return parse.Obj
	default:
		return n.rel
	}
}

func (b *builder) dissolveTerm(head int32) {
	for i := b.nodes[head].start; i < head; i++ {
		if n := &b.nodes[i]; n.tag != parse.Punct {
			n.flags = 0
		}
	}
	b.nodes[head].start = head
}

// repairMissingVerb handles "What does the viewer print?" when the parser took
// "viewer print" for one noun phrase: after "do" or a modal, a verb must follow.
func (b *builder) repairMissingVerb(start int32) {
	aux := start
	for aux < b.len() && aux < start+4 && !b.isIn(token.Fold(b.words[aux].Text), supporting) {
		aux++
	}
	if aux >= b.len() || aux == start+4 || aux == start && b.wordAt(aux+1) == "not" {
		return
	}
	for _, n := range b.nodes[aux+1:] {
		if n.isVerb() || n.tag == parse.Aux || n.word == "do" || n.word == "mean" {
			return
		}
	}
	verb := aux + 1
	for verb < b.len() && (b.nodes[verb].tag == parse.Det || b.nodes[verb].tag == parse.Adj) {
		verb++
	}
	first := verb
	for verb+1 < b.len() && b.nodes[verb+1].isNoun() {
		verb++
	}
	if verb == first || verb >= b.len() || b.nodes[verb].has(silent) {
		return
	}
	// With three nouns or more, a plural or a name ends the subject: "do guests remove comments".
	for i := first; i < verb-1; i++ {
		if EndsLikePlural(b.words[i].Text) || b.words[i].Kind == token.Name {
			verb = i + 1
		}
	}
	b.dissolveTerm(verb)
	b.makeMainVerb(verb, verb)
	for i := aux + 1; i < verb-1; i++ {
		b.nodes[i].head = verb - 1
	}
	b.nodes[verb-1].head, b.nodes[verb-1].rel = verb, parse.Nsubj
	b.nodes[aux].head, b.nodes[aux].rel, b.nodes[aux].tag = verb, parse.AuxRel, parse.Aux
	if asked := aux - 1; asked >= start && (asked > start || b.wordAt(asked) == "what") {
		b.nodes[asked].head, b.nodes[asked].rel = verb, parse.Obj
	}
}

// maxNameLineNames bounds the tokens before the dash of "gzip, gunzip - compress files".
const maxNameLineNames = 15

// readNameLine reads "rm - remove files" as "rm removes files", and "rm - a
// tool" as "rm is a tool", however the parser joined the two halves.
func (b *builder) readNameLine() {
	dash := int32(1)
	for dash < maxNameLineNames && b.wordAt(dash) == "," {
		dash += 2
	}
	if dash+1 >= b.len() || !isDash(b.wordAt(dash)) || b.words[dash].End == b.words[dash+1].Start {
		return
	}
	top := dash + 1
	for step := 0; b.nodes[top].head > dash && step < maxClimb; step++ {
		top = b.nodes[top].head
	}
	n := &b.nodes[top]
	if n.has(hasSubject) || b.words[0].Kind == token.Punct {
		return
	}
	for i := int32(0); i < dash; i += 2 {
		b.makeName(i)
		b.nodes[i].word, b.nodes[i].head, b.nodes[i].rel = b.words[i].Text, 0, parse.Conj
	}
	b.nodes[0].head, b.nodes[0].rel = top, parse.Nsubj
	n.head, n.rel = absent, parse.Root
	for i := dash; i < b.len(); i++ {
		if d := &b.nodes[i]; d.head != absent && d.head < dash {
			d.head = top
		}
	}
	b.relink()
	if !n.isVerb() {
		n.flags |= copular
	}
	b.traits |= Definition
}

func isDash(word string) bool {
	return word == "-" || word == "--" || word == "—" || word == "–"
}

// relink repeats link after the tree has been repaired.
func (b *builder) relink() {
	for i := range b.len() {
		n := &b.nodes[i]
		n.child, n.sibling, n.subject, n.object, n.marker = absent, absent, absent, absent, absent
		n.first, n.self = i, Var(i+1)
		n.flags &= silent | inTerm
	}
	b.link()
}
