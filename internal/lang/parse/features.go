package parse

// In the names here, s0, s1 and s2 are the top of the stack and b0, b1 and b2
// the words that come next.

// distance hashes a gap between words, more coarsely as it grows.
func distance(from, to uint8) uint64 {
	const buckets = "0123455666777777"
	return scramble(6<<8 | uint64(buckets[min(to-from, uint8(len(buckets)-1))]))
}

// MoveFeatures describes the choice of the next move.
// The result is valid until the next call for features.
func (a *Analysis) MoveFeatures() []Feature {
	nodes := &a.nodes
	i0, i1 := a.stack[a.depth], a.stack[a.depth-1]
	s0, s1, s2 := &nodes[i0], &nodes[i1], &nodes[a.stack[a.depth-2]]
	b0, b1, b2 := &nodes[a.next], &nodes[a.next+1], &nodes[a.next+2]
	var (
		s0Word, s0Tag, s0Fine = at(0, s0.lemma), at(1, s0.coarse), at(2, s0.fine)
		s1Word, s1Tag, s1Fine = at(3, s1.lemma), at(4, s1.coarse), at(5, s1.fine)
		b0Word, b0Tag, b0Fine = at(6, b0.lemma), at(7, b0.coarse), at(8, b0.fine)
		b1Word, b1Tag, b1Fine = at(9, b1.lemma), at(10, b1.coarse), at(11, b1.fine)
		s2Tag, s2Fine, b2Tag  = at(12, s2.coarse), at(13, s2.fine), at(14, b2.coarse)

		s0Lefts, s0Rights = at(15, s0.leftRels), at(16, s0.rightRels)
		s1Lefts, s1Rights = at(17, s1.leftRels), at(18, s1.rightRels)
		b0Lefts           = at(19, b0.leftRels)
		s0Left, s0Right   = at(20, nodes[s0.left].fine), at(21, nodes[s0.right].fine)
		s1Right, b0Left   = at(22, nodes[s1.right].relHash), at(23, nodes[b0.left].fine)
		s0Marker          = at(24, nodes[s0.marker].word)
		s1Marker          = at(25, nodes[s1.marker].word)
		b0Marker          = at(26, nodes[b0.marker].word)

		gap, stackGap             = at(27, distance(i0, a.next)), at(28, distance(i1, i0))
		s0Guess, s1Guess, b0Guess = at(29, s0.guess), at(30, s1.guess), at(31, b0.guess)
		s0Class, s1Class, b0Class = at(32, s0.class), at(33, s1.class), at(34, b0.class)

		comingFine         = at(35, nodes[b0.nextHead].fine)
		afterComing        = at(37, nodes[b0.nextHead+1].fine)
		comingVerb         = at(38, nodes[b0.nextVerb].fine)
		beforeB0, beforeS0 = at(39, nodes[b0.first-1].fine), at(40, nodes[s0.first-1].fine)
		shapes             = at(41, s0.shape) + at(42, b0.shape)
		s0b0, s1s0         = s0Tag + b0Tag, s1Tag + s0Tag
	)
	return a.keep([]Feature{
		s0Word + s0Tag, s1Word + s1Tag, b0Word + b0Tag, b1Word, at(43, b2.fine) + b0Tag,
		s0Guess + b0Tag, b0Guess + s0Tag, s1Guess + s0Tag, s0Guess + s1Tag, at(44, b1.guess) + b0Tag,

		// The two words that Left would link.
		s0Word + b0Word, s0Word + b0Fine, s0Fine + b0Word, s0Fine + b0Fine, s0b0 + gap, s0b0 + shapes,
		s0Class + s0Tag + b0Fine, s0Fine + b0Class + b0Tag,
		s0Fine + b0Tag + b0Lefts, s0Tag + s0Lefts + b0Fine, s0b0 + s0Lefts + b0Lefts, s0Tag + s0Rights + b0Fine,
		s0b0 + b0Left, s0b0 + s0Left, s0b0 + s0Right, s0Marker + s0Tag + b0Fine, s0b0 + beforeB0 + b0Lefts,
		s0Word + b0Lefts, b0Word + b0Lefts + s0Tag, s0Tag + b0Marker + b0Tag,

		// The two that Right would link.
		s1Word + s0Word, s1Word + s0Fine, s1Fine + s0Word, s1Fine + s0Fine, s1s0 + stackGap,
		s1Word + s0Marker + s0Tag, s1s0 + s0Left, s1s0 + s1Rights, s1s0 + s1Lefts + s0Lefts, s1Fine + s0Fine + s0Lefts,
		s1s0 + s1Marker + s0Marker, s1s0 + s1Right + beforeS0, s1Class + s0Class + s1s0,

		// Whether a phrase with a preposition or conjunction joins s0 or something deeper.
		b0Marker + s0Word, b0Marker + s1Word, b0Marker + s0Class + s0Tag, b0Marker + s1Class + s1s0,
		b0Marker + b0Word + s0Tag, b0Marker + b0Class + s0Class, b0Marker + s1Word + b0Class,
		b0Marker + s0Fine + b0Fine, b0Marker + s1Fine + s0Tag + b0Fine, b0Marker + s0Marker + s1s0,
		b0Marker + s0b0 + b1Fine, b0Marker + s0Left + s0Tag, b0Marker + s2Tag + s1s0 + b0Tag,

		// Wider views of the stack and what is coming.
		s1s0 + b0Fine, s1Fine + s0Fine + b0Fine, s2Tag + s1s0, s2Fine + s1Fine + s0Tag, s2Tag + s1s0 + b0Fine,
		s1Word + s0Tag + b0Fine, s1s0 + b0Word, s1Tag + s0Word + b0Tag, s1s0 + b0Tag + b0Lefts, s1s0 + s0Lefts + b0Fine,
		s1s0 + s0Marker + b0Fine, s1Tag + s1Lefts + s0b0,
		s0b0 + b1Tag, s0Fine + b0Fine + b1Fine, s0Tag + b0Fine + b1Tag + b2Tag, s1s0 + b0Fine + b1Tag,
		s0Tag + b0Word + b1Fine, s0Word + b0Tag + b1Tag, s0Tag + b0Fine + b1Word,
		s0Fine + b0Fine + comingFine, s1s0 + b0Fine + comingFine + afterComing,
		s0Tag + b0Fine + comingVerb, s1Tag + s0Lefts + b0Tag + comingVerb,
		s1s0 + b0Fine + at(46, nodes[a.end-1].fine),
		s0Fine + b0Fine + at(47, nodes[a.end-1].coarse) + at(48, distance(a.next, a.end)),
	})
}

// RelFeatures describes the link that Left or Right is about to make.
// The result is valid until the next call for features.
func (a *Analysis) RelFeatures(move Move) []Feature {
	nodes := &a.nodes
	index, headIndex := a.stack[a.depth], a.next
	gap := distance(index, headIndex)
	sibling, beyond := nodes[headIndex].left, a.stack[a.depth-1]
	if move == Right {
		headIndex = a.stack[a.depth-1]
		gap = distance(headIndex, index)
		sibling, beyond = nodes[headIndex].right, a.next
	}
	d, h := &nodes[index], &nodes[headIndex]
	var (
		side               = scramble(7<<8 | uint64(move))
		dWord, dTag, dFine = at(0, d.lemma) + side, at(1, d.coarse) + side, at(2, d.fine) + side
		hWord, hTag, hFine = at(3, h.lemma), at(4, h.coarse), at(5, h.fine)
		dLefts, hLefts     = at(6, d.leftRels), at(7, h.leftRels)
		marker, tags       = at(8, nodes[d.marker].word), dTag + hTag
		after              = at(9, nodes[headIndex+1].fine)
	)
	return a.keep([]Feature{
		dWord, dWord + hTag, hWord + dTag, dFine + hFine, tags + at(10, gap),
		at(11, d.guess) + side, at(12, h.guess) + dTag, at(13, d.class) + tags, at(14, h.class) + tags,
		tags + dLefts, tags + hLefts, tags + at(15, d.rightRels), tags + at(16, h.rightRels),
		marker + tags, marker + hFine + hLefts, marker + hWord + dTag, dWord + hWord,
		dFine + after + hTag, dFine + hFine + hLefts, tags + at(17, nodes[sibling].fine),
		tags + at(18, nodes[d.left].fine), tags + at(19, nodes[d.first].fine), tags + at(20, nodes[beyond].fine),
		tags + at(21, d.shape) + at(22, h.shape), tags + at(23, nodes[d.first-1].fine),
	})
}
