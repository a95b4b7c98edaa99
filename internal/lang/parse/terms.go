package parse

// collapse takes the words of each term but its last out of the analysis, and
// links them in words. It passes over a term that the tagger is sure is not one
// here, as "log files" is not in "how to log files". It returns the terms that
// it kept. The analysis and words begin at token offset.
func (m *Model) collapse(a *Analysis, words []Word, offset int, terms, kept []Term) []Term {
	from, to := 0, 0
	moveUpTo := func(end int) {
		if from != to {
			copy(a.nodes[margin+to:], a.nodes[margin+from:margin+end])
		}
		from, to = end, to+end-from
	}
	for _, term := range terms {
		start, last := term.Start-offset, term.End-offset-1
		if start < from || start >= last || last >= len(words) || !a.readsAsTerm(start, last) {
			continue
		}
		if head := &a.nodes[margin+last]; head.tag != Propn {
			a.SetTag(last, Noun, Noun)
		} else {
			a.SetTag(last, Propn, Propn)
		}
		for i := start; i < last; i++ {
			m.linkModifier(&a.nodes[margin+i], &words[i], last)
		}
		moveUpTo(start)
		from = last
		kept = append(kept, term)
	}
	moveUpTo(len(words))
	a.setLength(to)
	return kept
}

func (a *Analysis) readsAsTerm(start, last int) bool {
	first, second, head := &a.nodes[margin+start], &a.nodes[margin+start+1], &a.nodes[margin+last]
	if head.tag == Verb && head.otherTag == Verb && head.ending != endsIng {
		return false
	}
	if first.tag != Verb || second.folded == "-" {
		return true
	}
	before := a.nodes[margin+start-1].tag
	participle := first.ending != bare && first.ending != endsS && before != Aux && before != Sconj
	return participle || before == Det || first.otherTag != Verb && start > 0 && before != Part
}

func (m *Model) linkModifier(n *node, word *Word, head int) {
	word.Head, word.Rel = head, Compound
	switch {
	case n.tag == Punct || n.tag == Sym:
		word.Rel = PunctRel
	case n.tag == Verb && (n.ending == bare || n.ending == endsS):
		n.tag = Noun
	case n.tag == Adj || n.tag == Verb:
		word.Rel = Amod
	}
	word.Tag, word.Lemma = n.tag, m.lexicon.lemma(n)
}
