package trainer

import (
	"slices"

	"quoth/internal/lang/parse"
)

// linker holds the classifiers that work on tagged words.
type linker struct{ moves, rels, retags *learner }

func (r *run) newLinker() linker {
	return linker{
		moves:  newLearner(parse.MoveCount, 0.08, 1<<22, r.random),
		rels:   newLearner(parse.RelCount, 0.25, 1<<19, r.random),
		retags: newLearner(parse.TagClasses, 0.15, 1<<17, r.random),
	}
}

// mode says whose moves the parser follows, and whether it learns.
type mode uint8

const (
	guided    mode = iota // it learns, and is kept on a best path
	exploring             // it learns, and mostly lives with its mistakes
	unaided               // it only parses
)

func (r *run) teachLinker(l linker, all []*example, epochs int) {
	for epoch := range epochs {
		for _, e := range r.shuffled(all) {
			r.link(l, e, mode(min(epoch, int(exploring))))
			for i := range e.gold {
				if features := r.analysis.RetagFeatures(i); features != nil {
					l.retags.classify(features, int(e.gold[i].Tag)-1)
				}
			}
		}
	}
}

// link parses an example, and leaves the tree in r.analysis.
func (r *run) link(l linker, e *example, how mode) {
	a := &r.analysis
	a.Start(r.lexicon, e.tokens)
	for i, tags := range e.tags {
		a.SetTag(i, tags[0], tags[1])
	}
	a.StartLinks()
	for move, last := a.Legal(); move <= last; move, last = a.Legal() {
		if move < last {
			move = r.chooseMove(l.moves, e.gold, how)
		}
		rel, sure := a.SureRel(move)
		if !sure {
			right := -1
			if head, dependent := a.Arc(move); how != unaided && e.gold[dependent].Head == head {
				right = int(e.gold[dependent].Rel)
			}
			best, _, _ := l.rels.classify(a.RelFeatures(move), right)
			rel = parse.Rel(best)
		}
		a.Apply(move, rel)
	}
	a.Finish()
}

func (r *run) chooseMove(moves *learner, gold []parse.Word, how mode) parse.Move {
	a := &r.analysis
	const precision = 1024
	var scores [parse.MoveCount]int
	for move, score := range moves.score(a.MoveFeatures(), how != unaided) {
		scores[move] = int(score * precision)
	}
	chosen := a.Choose(scores, clearLead*precision)
	if how == unaided {
		return chosen
	}
	costs := moveCosts(a, gold)
	_, last := a.Legal()
	if rel := gold[a.Next()].Rel; (rel == parse.CaseRel || rel == parse.Cc || rel == parse.Mark) && costs[parse.Shift] == 0 {
		costs[parse.Right]++ // waiting is free, and lets the parser see the whole phrase before placing it
	}
	least := slices.Min(costs[:last+1])
	right, cheapest := -1, uint64(0)
	for move, cost := range costs[:last+1] {
		if cost == least {
			cheapest |= 1 << move
			if right < 0 || scores[move] > scores[right] {
				right = move
			}
		}
	}
	moves.teach(int(last)+1, cheapest)
	if how == guided || r.random.IntN(10) == 0 {
		return parse.Move(right)
	}
	return chosen
}

// moveCosts is the dynamic oracle of Goldberg and Nivre (2013): for each move,
// the number of right links that it would put out of reach.
func moveCosts(a *parse.Analysis, gold []parse.Word) (costs [parse.MoveCount]int) {
	top, below, next := a.Stack(0), a.Stack(1), a.Next()
	for depth := 0; a.Stack(depth) != parse.NoHead; depth++ {
		word := a.Stack(depth)
		if gold[word].Head == next || depth > 0 && gold[next].Head == word {
			costs[parse.Shift]++
		}
	}
	if gold[next].Head == parse.NoHead {
		costs[parse.Shift]++ // the root must lie at the bottom of the stack
	}
	orphans := 0
	for _, w := range gold[next:] {
		if w.Head == top {
			orphans++
		}
	}
	costs[parse.Left], costs[parse.Right] = orphans, orphans
	head := gold[top].Head
	if head > next || head == below {
		costs[parse.Left]++
	}
	if head >= next {
		costs[parse.Right]++
	}
	return costs
}
