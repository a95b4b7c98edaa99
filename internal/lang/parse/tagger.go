package parse

// TagClasses is the number of tags that the tagger chooses from: all but X.
// Class c is Tag(c + 1).
const TagClasses = TagCount - 1

// TagChoice turns the tagger's two best classes into the arguments of SetTag.
func TagChoice(best, second, lead int) (tag, other Tag) {
	if lead >= LeadScale {
		second = best
	}
	return Tag(best + 1), Tag(second + 1)
}

// SureTag returns the tag of the i-th word if it can have no other.
func (a *Analysis) SureTag(i int) (Tag, bool) {
	n := &a.nodes[margin+i]
	return n.tag, n.sure
}

// SetTag gives the i-th word its tag. If it is in doubt, other is the runner-up.
func (a *Analysis) SetTag(i int, tag, other Tag) {
	n, before := &a.nodes[margin+i], &a.nodes[margin+i-1]
	n.tag, n.otherTag = tag, other
	n.coarse = scramble(1<<8 | uint64(tag))
	switch tag {
	case Adp, Aux, Cconj, Part, Pron, Punct, Sconj, Sym:
		n.fine = n.coarse + at(1, n.word)
	case Verb:
		n.fine = scramble(2<<8 | uint64(n.ending))
	case Det, Adv:
		n.fine = n.coarse
		if isWh(n.folded) {
			n.fine += at(1, n.word)
		}
	default:
		n.fine = n.coarse
		if tag == Noun && n.ending == endsS {
			n.fine = scramble(3 << 8)
		}
	}
	n.guess = n.fine + scramble(4<<8|uint64(other))
	// While tagging, nextVerb looks back: to the last verb of this clause.
	n.nextVerb = before.nextVerb
	if tag == Verb || tag == Aux {
		n.nextVerb = uint8(margin + i)
	} else if tag == Sconj || tag != Adv && isWh(n.folded) {
		n.nextVerb = none
	}
}

func isWh(word string) bool { return word == "how" || len(word) > 2 && word[:2] == "wh" }

// tail hashes the last letters of word.
func tail(word string, length int) uint64 { return hash(word[max(0, len(word)-length):]) }

// TagFeatures describes the i-th word, once those before it have their tags.
// The result is valid until the next call for features.
func (a *Analysis) TagFeatures(i int) []Feature {
	window := a.nodes[margin+i-2:][:6]
	p2, p1, n, n1, n2, n3 := &window[0], &window[1], &window[2], &window[3], &window[4], &window[5]
	var (
		word, readings, shape = at(0, n.word), at(1, n.readings), at(2, n.shape)
		p1Word, p1Tag, p1Fine = at(3, p1.word), at(4, p1.coarse), at(5, p1.fine)
		p2Word, p2Tag, p2Fine = at(6, p2.word), at(7, p2.coarse), at(8, p2.fine)
		n1Word, n1Read        = at(9, n1.word), at(10, n1.readings)
		n2Word, n2Read        = at(11, n2.word), at(12, n2.readings)
		p1Shape, n1Shape      = at(13, p1.shape), at(14, n1.shape)
		verb                  = at(15, a.nodes[p1.nextVerb].fine)
		form, n1Form          = at(16, scramble(uint64(n.ending))), at(17, scramble(uint64(n1.ending)))
		last2                 = at(18, tail(n.folded, 2))
		opening               = at(19, a.nodes[margin].word)
		ahead                 = at(20, a.verbAhead(uint8(margin+i)))
	)
	return a.keep([]Feature{
		word, readings, word + shape, readings + shape, at(21, n.lemma), at(22, n.class) + shape,
		at(23, tail(n.folded, 1)) + shape, last2, at(24, tail(n.folded, 3)), at(25, tail(n.folded, 4)),
		at(26, hash(n.folded[:min(3, len(n.folded))])), at(27, scramble(uint64(min(len(n.folded), 8)))) + shape,
		p1Word, p1Fine + form, p1Tag + p2Tag, p1Fine + p2Fine, p2Word, p1Tag + word, p1Tag + readings, p1Word + word,
		n1Word, n1Read, n2Word, n1Read + n2Read, word + n1Word, word + n1Read, readings + n1Read, form + n1Word,
		p1Tag + n1Read + form, p1Fine + n1Word, p1Shape + shape + n1Shape, p1Tag + p1Shape + shape,
		verb + p1Tag + form, verb + p1Fine + form + n1Form, verb + word, opening + verb + p1Tag + form,
		ahead + word, ahead + verb + p1Tag + form, word + n2Read, at(28, n3.readings) + n2Read + form,
	})
}

// verbAhead tells whether a sure sign of a verb comes before the next break.
func (a *Analysis) verbAhead(i uint8) uint64 {
	for j := i + 1; j < min(a.end, i+8); j++ {
		n := &a.nodes[j]
		switch {
		case n.sure && n.tag == Aux, n.folded == "is", n.folded == "are", n.folded == "was", n.folded == "has":
			return scramble(1)
		case n.sure && (n.tag == Punct || n.tag == Cconj), n.folded == "that", n.folded == "to", isWh(n.folded):
			return scramble(2)
		case n.entry.grade(VerbReading) == 3, n.stem.grade(VerbReading) == 3 && n.ending != endsIng:
			return scramble(3 + uint64(n.ending))
		}
	}
	return scramble(0)
}

// RetagFeatures describes the i-th word in its finished tree, to settle a tag
// that was in doubt. It returns nil for any other word.
func (a *Analysis) RetagFeatures(i int) []Feature {
	n := &a.nodes[margin+i]
	if n.tag == n.otherTag {
		return nil
	}
	var (
		pair, rel   = at(0, n.coarse+scramble(uint64(n.otherTag))), at(1, n.relHash)
		left, right = at(2, n.leftRels), at(3, n.rightRels)
		head        = at(4, a.nodes[n.head].coarse)
	)
	return a.keep([]Feature{
		at(5, n.coarse), pair, rel, pair + rel, rel + head, left, right, pair + left, pair + right,
		at(6, n.word), at(6, n.word) + rel, at(7, n.readings) + rel, at(8, n.shape) + pair,
		at(9, a.nodes[n.left].relHash), at(10, a.nodes[n.right].relHash),
	})
}

func (m *Model) tag(a *Analysis) {
	for i := range a.Len() {
		if tag, sure := a.SureTag(i); sure {
			a.SetTag(i, tag, tag)
			continue
		}
		tag, other := TagChoice(m.tags.rank(a.TagFeatures(i)))
		a.SetTag(i, tag, other)
	}
	a.findMissingVerb()
}

// findMissingVerb mends a sentence such as "Sessions time out.", which the tagger
// reads as nouns alone. A plural seldom modifies a noun, so what follows it is
// the verb if it can be one.
func (a *Analysis) findMissingVerb() {
	if last := &a.nodes[a.end-1]; last.folded != "." || last.nextVerb != none {
		return
	}
	for i := margin; i+2 < int(a.end); i++ {
		subject, n, after := &a.nodes[i], &a.nodes[i+1], a.nodes[i+2].tag
		if subject.tag != Noun && subject.tag != Adj {
			return
		}
		plural := subject.tag == Noun && subject.ending == endsS
		couldBeVerb := n.tag == Noun && n.ending == bare && n.entry.grade(VerbReading) > 0
		if plural && couldBeVerb && (after == Adp || after == Adv || after == Det) && a.nodes[i+2].folded != "of" {
			a.SetTag(i+1-margin, Verb, Verb)
			return
		}
	}
}

func (m *Model) retag(a *Analysis) {
	for i := range a.Len() {
		if features := a.RetagFeatures(i); features != nil {
			best, _, _ := m.retags.rank(features)
			a.nodes[margin+i].tag = Tag(best + 1)
		}
	}
}
