package parse

// Move is a step of an arc-hybrid transition parser.
type Move uint8

// The moves. Each word is shifted once, and leaves the stack when it gets its head.
const (
	Shift Move = iota // push the next word
	Left              // the next word governs the top of the stack
	Right             // the word below it governs the top of the stack

	// MoveCount is the number of moves.
	MoveCount = iota
)

// StartLinks readies the tagged words for moves.
func (a *Analysis) StartLinks() {
	a.depth, a.next = margin-1, margin
	var head, verb uint8
	for i := a.end - 1; i >= margin; i-- {
		n, after := &a.nodes[i], &a.nodes[i+1]
		n.first, n.nextHead, n.nextVerb = i, head, verb
		switch n.tag {
		case Noun, Propn, Num:
			if after.tag != Noun && after.tag != Propn {
				head = i
			}
		case Pron:
			head = i
		case Verb, Aux:
			head, verb = i, i
		case Sconj, Cconj:
			verb = none
		default:
		}
	}
}

// Stack returns the i-th word from the top of the stack, or NoHead.
func (a *Analysis) Stack(i int) int {
	if i > int(a.depth)-margin {
		return NoHead
	}
	return int(a.stack[int(a.depth)-i]) - margin
}

// Next returns the first word that has not been shifted, or Len.
func (a *Analysis) Next() int { return int(a.next) - margin }

// Legal returns the moves that are possible, which are those from first to last.
// When the tree is whole there are none, and first is greater than last.
func (a *Analysis) Legal() (first, last Move) {
	first, last = Shift, Move(min(a.depth-(margin-1), uint8(Right)))
	if a.next == a.end {
		first = Right
	}
	return first, last
}

// Arc returns the words that Left or Right would link.
func (a *Analysis) Arc(move Move) (head, dependent int) {
	if move == Left {
		return a.Next(), a.Stack(0)
	}
	return a.Stack(1), a.Stack(0)
}

// Apply makes a move. A link gets the relation rel.
func (a *Analysis) Apply(move Move, rel Rel) {
	if move == Shift {
		a.depth++
		a.stack[a.depth] = a.next
		a.next++
		return
	}
	index := a.stack[a.depth]
	a.depth--
	d := &a.nodes[index]
	d.rel, d.relHash = rel, scramble(5<<8|uint64(rel))
	if move == Right {
		d.head = a.stack[a.depth]
		h := &a.nodes[d.head]
		if a.nodes[h.right].rel != rel && rel != PunctRel {
			h.rightRels += d.relHash
		}
		h.right, h.right2 = index, h.right
		return
	}
	d.head = a.next
	h := &a.nodes[d.head]
	if a.nodes[h.left].rel != rel && rel != PunctRel && rel != Advmod && rel != Amod && rel != Compound {
		h.leftRels += d.relHash
	}
	if rel == CaseRel || rel == Mark || rel == Cc && h.marker == none {
		h.marker = index
	}
	h.left, h.left2, h.first = index, h.left, d.first
}

// Finish makes the word that is left on the stack the root.
func (a *Analysis) Finish() {
	root := &a.nodes[a.stack[a.depth]]
	root.rel, root.relHash = Root, scramble(5<<8|uint64(Root))
}

// Choose returns the best legal move. Where that settles whether the next word
// joins a noun, it notes the lead, in sixteenths of unit, for the rules of attachment.
func (a *Analysis) Choose(scores [MoveCount]int, unit int) Move {
	_, last := a.Legal()
	best := Shift
	for move := Left; move <= last; move++ {
		if scores[move] > scores[best] {
			best = move
		}
	}
	top, next := &a.nodes[a.stack[a.depth]], &a.nodes[a.next]
	if last == Right && best != Left && (top.tag == Noun || top.tag == Propn) {
		gap := scores[Shift] - scores[Right]
		next.lead = uint8(min(int(next.lead), max(gap, -gap)*LeadScale/unit))
	}
	return best
}

func (m *Model) link(a *Analysis) {
	a.StartLinks()
	for {
		move, last := a.Legal()
		if move > last {
			a.Finish()
			return
		}
		if move < last {
			move = a.Choose(m.moves.scoreMoves(a.MoveFeatures()), m.moves.unit)
		}
		rel, sure := a.SureRel(move)
		if !sure {
			best, _, _ := m.rels.rank(a.RelFeatures(move))
			rel = Rel(best)
		}
		a.Apply(move, rel)
	}
}

// SureRel returns the relation that a move makes if it can make no other.
func (a *Analysis) SureRel(move Move) (Rel, bool) {
	d := &a.nodes[a.stack[a.depth]]
	switch {
	case move == Shift:
		return Dep, true
	case d.tag == Punct && d.otherTag == Punct:
		return PunctRel, true
	case move == Left && d.sure && d.tag == Det:
		return DetRel, true
	}
	return Dep, false
}
