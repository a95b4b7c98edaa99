package mlf

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// findGap settles what the answer must bind, and what sort of thing that is.
func (b *builder) findGap(q *Question, f framing) {
	if b.len() == 0 {
		return
	}
	asking := &b.nodes[f.start]
	switch {
	case f.focus != absent:
		q.Focus, b.gap = b.nodes[f.focus].word, f.focus
		if f.verb != absent {
			b.giveSubject(f.verb)
		}
	case q.Asks == AsksHow:
		if len(f.dropped) > 0 || asking.is(wh) {
			b.gap = f.start
			b.giveSubject(b.root)
		}
	case q.Asks == AsksAttribute:
		q.Focus = b.attributeAsked(f.start)
		b.gap = f.start
	case q.Asks == AsksHowMany:
		b.findCounted(q, f.start)
	case !asking.is(wh) || q.Asks == AsksWhen || q.Asks == AsksWhere || q.Asks == AsksWhy || q.Asks == AsksComparison:
	case asking.rel == parse.DetRel && asking.head != absent:
		q.Focus, b.gap = b.nodes[asking.head].word, asking.head
		if noun := &b.nodes[b.gap]; noun.is(generic) && noun.start == b.gap {
			noun.flags |= silent
		}
		b.lookPastKind(q)
	case len(f.kept) == 0 && b.wordAt(f.start+1) != "happen":
		b.gap = f.start
	}
	if b.gap != absent {
		b.nodes[b.gap].self = Var(b.gap + 1)
		b.placeFronted()
	}
}

// lookPastKind makes "index" the focus of "what kind of index".
func (b *builder) lookPastKind(q *Question) {
	of := b.dependent(b.gap, parse.Nmod)
	if (q.Focus == "kind" || q.Focus == "sort") && b.wordAt(b.gap+1) == "of" && of != absent {
		b.nodes[b.gap].flags |= silent
		q.Focus, b.nodes[of].self = b.nodes[of].word, Var(b.gap+1)
	}
}

// giveSubject makes the gap the doer of a verb that has none, or only "I".
func (b *builder) giveSubject(verb int32) {
	if n := &b.nodes[verb]; n.isVerb() && (n.subject == absent || b.nodes[n.subject].self == None) {
		n.subject = b.gap
	} else {
		b.gap = absent
	}
}

// placeFronted gives the gap its role in "Which port does it listen on?" and
// "What can guests remove?", where the parser often leaves it without one.
func (b *builder) placeFronted() {
	gap, root := &b.nodes[b.gap], &b.nodes[b.root]
	if !root.isVerb() || root.subject == b.gap || root.has(passive) && root.object == b.gap || gap.marker != absent {
		return
	}
	if b.strandedPreposition(b.root) != absent && root.object == b.gap {
		root.object = absent
	}
	if root.object == absent && b.gap < b.root {
		b.solve(b.root, 0)
		b.fillGap(b.root, b.argumentAt(b.gap))
	}
}

func (b *builder) attributeAsked(start int32) string {
	focus := ""
	for _, n := range b.nodes[start:] {
		if n.word == "default" {
			return n.word
		}
		if focus == "" && n.is(attribute) {
			focus = n.word
		}
	}
	return focus
}

// findCounted takes the noun of "how many columns", or the measure of "how long".
func (b *builder) findCounted(q *Question, how int32) {
	if isMeasure(&b.nodes[how+1]) {
		q.Focus = b.nodes[how+1].word
		return
	}
	for i := how + 2; i < b.len() && (!b.nodes[i].has(silent) || b.nodes[i].has(inTerm)); i++ {
		if n := &b.nodes[i]; n.isNoun() && n.rel != parse.Compound {
			q.Focus, b.gap = n.word, i
			return
		}
	}
}

// completeGoal gives the gap an object if it has none, and never leaves a
// question about a common word without a goal.
func (b *builder) completeGoal(q *Question, f framing) {
	if !slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Kind != Link && p.Word != "not" }) {
		q.Predicates = b.keywords(f)
		return
	}
	q.Predicates = b.withoutFrame(q.Predicates)
	if b.gap == absent {
		return
	}
	gap := b.nodes[b.gap].self
	if slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Self == gap }) {
		q.Gap = gap
	} else if slices.ContainsFunc(q.Predicates, func(p Predicate) bool { return p.Args[0] == gap || p.Args[1] == gap }) {
		q.Gap = gap
		q.Predicates = append(q.Predicates, Predicate{Kind: Object, Word: Anonymous, Self: gap, Start: int(b.gap), End: int(b.gap + 1)})
	}
}

// withoutFrame empties the arguments that point at a word with no predicate, and
// drops the links that this breaks.
func (b *builder) withoutFrame(goals []Predicate) []Predicate {
	isBound := make([]bool, b.len()+1)
	isBound[b.gap+1] = true
	for _, p := range goals {
		isBound[max(p.Self, None)] = true
	}
	for i := range goals {
		for k, arg := range goals[i].Args {
			if arg == Topic || !isBound[arg] {
				goals[i].Args[k] = None
			}
		}
	}
	return slices.DeleteFunc(goals, func(p Predicate) bool { return p.Kind == Link && (p.Args[0] == None || p.Args[1] == None) })
}

// keywords returns a keyword for each word outside the frame or, failing that, for every word.
func (b *builder) keywords(f framing) []Predicate {
	var all, unframed []Predicate
	for i, w := range b.words {
		if w.Kind == token.Punct {
			continue
		}
		p := Predicate{Kind: Keyword, Word: token.Fold(w.Text), Self: Var(i + 1), Start: i, End: i + 1}
		all = append(all, p)
		if !slices.Contains(f.dropped, int32(i)) && !b.nodes[i].is(article) {
			unframed = append(unframed, p)
		}
	}
	if len(unframed) > 0 {
		return unframed
	}
	return all
}
