package mlf

import "quoth/internal/lang/parse"

const (
	subjectRole = 0
	objectRole  = 1
)

func (b *builder) argumentAt(i int32) argument {
	if i == absent {
		return noArgument
	}
	return argument{b.nodes[i].self, i}
}

// surfaceRole is the logical role that a clause's grammatical subject plays.
func (n *node) surfaceRole() int {
	if n.has(passive) {
		return objectRole
	}
	return subjectRole
}

// solve fills in the logical subject and object of clause i, taking from the
// clauses above it whatever it leaves unsaid.
func (b *builder) solve(i int32, depth int) {
	n := &b.nodes[i]
	if n.has(solved) {
		return
	}
	n.flags |= solved
	n.args = [2]argument{b.argumentAt(n.subject), b.argumentAt(n.object)}
	if n.head != absent && depth < maxClimb {
		b.solve(n.head, depth+1)
	}
	switch {
	case n.first != i:
		b.shareWithConjunct(i)
	case n.head == absent || n.rel == parse.Parataxis:
		b.supplyTopic(i)
	case n.rel == parse.Xcomp:
		b.control(i)
	case n.rel == parse.Advcl:
		b.controlAdverbial(i)
	case n.rel == parse.Acl || n.rel == parse.AclRelcl || n.rel == parse.Amod || n.rel == parse.Compound:
		b.modifyNoun(i)
	}
	if n.isVerb() {
		b.findObject(i)
		if n.args[subjectRole].value == None {
			b.findInstrument(i)
		}
	}
}

// understand supplies the subject of a clause that has none of its own.
func (n *node) understand(subject argument) {
	if role := n.surfaceRole(); !n.has(hasSubject) && n.args[role].token == absent {
		n.args[role] = subject
	}
}

// supplyTopic makes the entry the subject of "Specifies the port."
func (b *builder) supplyTopic(i int32) {
	n := &b.nodes[i]
	isImperativeUse := n.is(using) && !n.has(passive) && !EndsLikePlural(b.words[i].Text)
	if n.isClause() && !b.isQuestion && !b.NoPronouns && !isImperativeUse && !b.hasPurposeFirst(i) {
		n.understand(argument{Topic, absent})
	}
}

// hasPurposeFirst recognises "To X, do Y", which is addressed to the reader.
func (b *builder) hasPurposeFirst(i int32) bool {
	c := b.nodes[i].child
	return c != absent && c < i && b.nodes[c].has(infinitive)
}

// shareWithConjunct gives both verbs of "opens and prints invoices" their subject and object.
func (b *builder) shareWithConjunct(i int32) {
	n := &b.nodes[i]
	first := &b.nodes[n.first]
	if !first.isClause() && first.tag != parse.Adj {
		b.supplyTopic(i)
		return
	}
	n.understand(first.args[first.surfaceRole()])
	if n.has(hasSubject) {
		return
	}
	if n.has(passive) && first.has(passive) && n.args[subjectRole].token == absent {
		n.args[subjectRole] = first.args[subjectRole]
	}
	if n.isVerb() && !n.has(passive) && n.object == absent && first.object > i {
		n.args[objectRole] = first.args[objectRole]
	}
}

// control finds the subject of an open complement: "tries to X", "lets you X".
func (b *builder) control(i int32) {
	n := &b.nodes[i]
	head := &b.nodes[n.head]
	controller := head.args[objectRole]
	if indirect := b.dependent(n.head, parse.Iobj); indirect != absent {
		controller = b.argumentAt(indirect)
	}
	if controller.value == None || controller.value == n.self {
		controller = head.args[subjectRole]
	}
	if head.is(enabling|using) && n.isVerb() {
		b.traits |= Procedure
	}
	n.understand(controller)
}

// controlAdverbial finds the subject of a purpose clause or a participle. The
// means to an end is its logical subject: in "To X, use Y", Y does X.
func (b *builder) controlAdverbial(i int32) {
	n := &b.nodes[i]
	head := &b.nodes[n.head]
	subject := head.args[head.surfaceRole()]
	if b.isPurpose(i) {
		isAddressed := head.subject == absent || head.args[subjectRole].value == None
		if means := head.args[objectRole]; means.value != None && (head.is(using) || isAddressed && !head.is(intensional)) {
			subject = means
			b.traits |= Procedure
		} else if isAddressed && !head.has(copular) {
			b.traits |= Procedure
		}
	}
	n.understand(subject)
}

func (b *builder) isPurpose(i int32) bool {
	n := &b.nodes[i]
	return n.isVerb() && (n.has(infinitive) || b.wordAt(n.marker) == "for")
}

// modifyNoun places a noun in the clause that modifies it.
func (b *builder) modifyNoun(i int32) {
	n := &b.nodes[i]
	if b.isInstrumental(i) {
		return
	}
	noun := argument{b.referent(n.head), absent}
	if noun.value == b.nodes[n.head].self && n.head < i {
		noun.token = n.head
	}
	switch {
	case n.has(hasSubject):
		if !b.hasRelativePronoun(i) && b.nodes[n.head].word != "way" {
			b.fillGap(i, noun)
		}
	case n.has(infinitive) && n.object == absent && !n.has(passive) && !b.nodes[n.head].is(generic):
		b.fillGap(i, noun) // "the files to delete"
	default:
		n.understand(noun)
	}
}

func (b *builder) hasRelativePronoun(clause int32) bool {
	noun := b.nodes[clause].head
	for i := noun + 1; i < clause && i < noun+5; i++ {
		if n := &b.nodes[i]; n.is(relative) && (n.rel != parse.Mark || n.word != "that") {
			return true
		}
	}
	return false
}

// fillGap puts a noun where its clause lacks one: after a stranded preposition
// ("the port it listens on"), or as the object of the innermost verb.
func (b *builder) fillGap(clause int32, noun argument) {
	for range maxClimb {
		if p := b.strandedPreposition(clause); p != absent {
			b.addLink(b.linkWord(p), b.nodes[clause].self, noun.value, p)
			return
		}
		inner := b.dependent(clause, parse.Xcomp)
		if inner == absent || !b.nodes[inner].isVerb() {
			break
		}
		clause = inner
	}
	n := &b.nodes[clause]
	if !n.isVerb() || n.object != absent {
		return
	}
	n.args[objectRole] = noun
	if !n.has(solved) {
		n.object = noun.token
	}
}

func (b *builder) strandedPreposition(clause int32) int32 {
	for c := b.nodes[clause].child; c != absent; c = b.nodes[c].sibling {
		if d := &b.nodes[c]; c > clause && d.tag == parse.Adp && d.child == absent && !b.isParticle(c) &&
			(d.rel != parse.CompoundPrt || d.is(function)) {
			return c
		}
	}
	return absent
}

// findObject looks beyond a verb's own dependents for its object.
func (b *builder) findObject(i int32) {
	n := &b.nodes[i]
	if n.args[objectRole].token != absent || n.args[objectRole].value != None {
		return
	}
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		switch {
		case d.rel == parse.Ccomp, d.rel == parse.Xcomp && d.isVerb():
			n.args[objectRole] = argument{d.self, absent}
			return
		case n.is(seeking) && d.rel == parse.Obl && d.marker == i+1 && b.wordAt(d.marker) == "for":
			n.args[objectRole] = b.argumentAt(c)
			return
		case d.first == i && d.isVerb() && d.object != absent && !d.has(hasSubject|passive) && b.isBare(i):
			n.args[objectRole] = b.argumentAt(d.object)
			return
		}
	}
	// The middle verb of "list, test and extract files".
	if n.first != i && b.isBare(i) {
		n.args[objectRole] = b.nodes[n.first].args[objectRole]
	}
}

// isBare reports whether a verb is directly followed by a comma, a slash or a conjunction.
func (b *builder) isBare(i int32) bool {
	next := b.wordAt(i + 1)
	return !b.NoCoordination && (next == "," || next == "/" || next == "and" || next == "or")
}

// findInstrument makes Y the logical subject of "You can X with Y".
func (b *builder) findInstrument(i int32) {
	if b.isQuestion {
		return
	}
	n := &b.nodes[i]
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		means := int32(absent)
		switch {
		case b.isMeans(c):
			means = c
		case d.rel == parse.Obj:
			means = b.namedMeans(c)
		case b.isInstrumental(c), d.rel == parse.Advcl && b.wordAt(d.marker) == "by":
			means = d.object
		}
		if means != absent {
			n.args[subjectRole] = b.argumentAt(means)
			b.traits |= Procedure
			return
		}
	}
}

// isMeans reports whether word i is the Y of "with Y" or "via Y".
func (b *builder) isMeans(i int32) bool {
	n := &b.nodes[i]
	return (n.rel == parse.Obl || n.rel == parse.Nmod) && n.marker != absent && b.linkWord(n.marker) == "with"
}

// namedMeans finds the name in "list files with ls" when it was attached to "files".
func (b *builder) namedMeans(object int32) int32 {
	for c := b.nodes[object].child; c != absent; c = b.nodes[c].sibling {
		if d := &b.nodes[c]; b.isMeans(c) && (d.tag == parse.Propn || d.has(aliased)) {
			return c
		}
		if b.isInstrumental(c) {
			return b.nodes[c].object
		}
	}
	return absent
}

// isInstrumental recognises the "using" that stands for "with".
func (b *builder) isInstrumental(i int32) bool {
	n := &b.nodes[i]
	return n.is(using) && n.isVerb() && n.object != absent && (n.rel == parse.Advcl || n.rel == parse.Acl) &&
		b.isGerund(i) && (n.marker == absent || b.wordAt(n.marker) == "by")
}

// dependent returns the first dependent of word i with the given relation.
func (b *builder) dependent(i int32, rel parse.Rel) int32 {
	for c := b.nodes[i].child; c != absent; c = b.nodes[c].sibling {
		if b.nodes[c].rel == rel {
			return c
		}
	}
	return absent
}

// values lists the variables that an argument distributes over: its conjuncts,
// and the files of "a list of files".
func (b *builder) values(a argument, buffer *[maxConjuncts]Var) []Var {
	values := append(buffer[:0], a.value)
	if a.token == absent {
		return values
	}
	n := &b.nodes[a.token]
	isContainer := !b.isQuestion && (n.is(container) || n.tag == parse.Num || n.tag == parse.Det)
	for c := b.nodes[a.token].child; c != absent && len(values) < maxConjuncts; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		isConjunct := d.rel == parse.Conj && !b.NoCoordination
		isContents := isContainer && d.rel == parse.Nmod && d.marker == a.token+1 && b.wordAt(d.marker) == "of"
		if (isConjunct || isContents) && !d.isClause() && d.self != None && d.self != a.value {
			values = append(values, d.self)
		}
	}
	return values
}

// holds reports whether the sentence asserts that clause i happens.
func (b *builder) holds(i int32) bool {
	for range maxClimb {
		n := &b.nodes[i]
		if n.has(modalised|conditional) || b.isNegated(i) {
			return false
		}
		if n.head == absent {
			return b.isQuestion || b.traits&Interrogative == 0
		}
		head := &b.nodes[n.head]
		switch n.rel {
		case parse.Conj:
			if n.has(hasSubject | hasAux) {
				return true
			}
		case parse.Xcomp, parse.Ccomp, parse.Csubj:
			if head.is(intensional) {
				return false
			}
		case parse.Advcl:
			if marker := b.wordAt(n.marker); marker == "from" || marker == "instead" || marker == "rather" {
				return false
			}
			if !b.isPurpose(i) {
				return true
			}
			if head.is(intensional) {
				return false
			}
		case parse.Amod, parse.Compound:
			return false // "deleted branches" speaks of branches, not of a deletion
		case parse.Acl:
			return !n.has(infinitive) || !head.is(intensional)
		default:
			return true
		}
		i = n.head
	}
	return false
}

// isNegated also sees the negation in "prints no warning".
func (b *builder) isNegated(i int32) bool {
	n := &b.nodes[i]
	if n.has(negated) || n.first != i && !n.has(hasSubject|hasAux) && b.nodes[n.first].has(negated) {
		return true
	}
	for _, a := range [...]int32{n.subject, n.object} {
		if a != absent && b.nodes[a].has(negated) && !b.nodes[a].isClause() {
			return true
		}
	}
	return false
}
