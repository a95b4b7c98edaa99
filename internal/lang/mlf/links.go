package mlf

import "quoth/internal/lang/parse"

func (b *builder) linkWord(marker int32) string {
	n := &b.nodes[marker]
	if n.is(mergedLink) {
		return n.other
	}
	return n.word
}

// attach links word i to its head where a preposition, a conjunction or their
// mere order relates them. A conjunct is attached like the first of its kind.
func (b *builder) attach(i int32) {
	n := &b.nodes[i]
	first := &b.nodes[n.first]
	if first.head == absent || n.has(silent) && !b.isReferring(i) {
		return
	}
	word, from, dependent := b.relation(i)
	if word == "" {
		return
	}
	governor := &b.nodes[first.head]
	if word == "of" && b.becomesEvent(first.head) {
		return
	}
	b.addLink(word, governor.self, dependent, from)
	if b.isQuestion || first.rel == parse.NmodPoss {
		return
	}
	if first.rel == parse.Compound {
		b.rebracket(i)
		return
	}
	b.distribute(word, first.head, dependent, from)
	if other := int32(b.words[n.first].OtherHead); other != absent && other != first.head &&
		(word != "of" || !b.nodes[other].isVerb()) {
		b.addLink(word, b.nodes[other].self, dependent, from)
	}
	if b.isPurpose(i) && governor.is(using) { // "Use Y to X" is "X with Y".
		b.addLink("with", n.self, governor.args[objectRole].value, first.head)
	}
}

// rebracket adds the other reading of a compound of three nouns, since little but
// chance decides between "(log file) size" and "log (file size)".
func (b *builder) rebracket(i int32) {
	n := &b.nodes[i]
	if n.rel != parse.Compound || n.head <= i {
		return
	}
	if next := &b.nodes[i+1]; next.rel == parse.Compound && next.isNoun() && !next.has(inTerm) {
		other := i + 1
		if n.head == other {
			other = next.head
		}
		if other != absent {
			b.addLink("of", b.nodes[other].self, n.self, i)
		}
	}
}

// isReferring reports whether a silent word stands for something that has a predicate.
func (b *builder) isReferring(i int32) bool {
	n := &b.nodes[i]
	return n.self != Var(i+1) || n.has(borrowed) || i == b.gap
}

// relation names the link from word i to its head, the token that expresses it,
// and the variable that it leads to.
func (b *builder) relation(i int32) (word string, from int32, dependent Var) {
	n := &b.nodes[i]
	first := &b.nodes[n.first]
	marker := n.marker
	if marker == absent && !n.has(hasSubject) {
		marker = first.marker
	}
	switch first.rel {
	case parse.Compound, parse.NmodPoss, parse.Flat, parse.NmodUnmarked:
		if !n.isVerb() && !b.isProperty(i) {
			return "of", i, n.self
		}
	case parse.Appos:
		if n.first == b.nodes[first.head].start-1 || n.first == first.head+1 { // "the user postgres"
			return "of", i, n.self
		}
		return "be", i, n.self
	case parse.Iobj:
		if b.dependent(first.head, parse.Xcomp) == absent {
			return "to", i, n.self
		}
	case parse.Xcomp:
		if b.isPurpose(i) && b.nodes[first.head].is(using) {
			return "for", i, n.self
		}
	case parse.OblAgent:
	case parse.Advcl, parse.Acl, parse.Obl, parse.Nmod, parse.OblUnmarked, parse.Obj, parse.Ccomp:
		switch {
		case b.isInstrumental(i):
			return "with", i, b.nodes[n.object].self
		case marker == absent || b.wordAt(marker) == "that" || b.isParticle(marker):
		case b.nodes[marker].word == "to" && n.isClause():
			return "for", marker, n.self
		default:
			return b.linkWord(marker), marker, n.self
		}
	}
	return "", absent, None
}

// distribute shares a phrase that follows a coordination among its conjuncts:
// "the owner and group of a file", "copies or moves files to a folder".
func (b *builder) distribute(word string, governor int32, dependent Var, from int32) {
	first := b.nodes[governor].first
	if b.NoCoordination || from < governor {
		return
	}
	if first != governor && b.isBare(first) {
		b.addLink(word, b.nodes[first].self, dependent, from)
	}
	count := 0
	for c := b.nodes[first].child; c != absent && c < from && count < maxConjuncts; c = b.nodes[c].sibling {
		if d := &b.nodes[c]; d.first == first && c != governor && !d.has(hasSubject) {
			b.addLink(word, d.self, dependent, from)
			count++
		}
	}
}
