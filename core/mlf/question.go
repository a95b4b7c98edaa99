package mlf

import (
	"slices"

	"quoth/core/parse"
	"quoth/core/token"
)

// Ask turns a parsed question into a goal to prove.
func Ask(tree parse.Tree) Question { return Options{}.Ask(tree) }

// Ask is the function Ask with parts of the analysis switched off.
func (o Options) Ask(tree parse.Tree) Question {
	b := newBuilder(tree, o)
	defer b.release()
	b.isQuestion = true
	if b.len() > 1 && b.nodes[0].is(reserved) && b.nodes[1].is(syntax) && !b.nodes[0].is(wh) {
		b.modify(0) // "for loop"
	}
	f, isFramed := b.findFrame()
	if isFramed {
		b.applyFrame(f)
	} else {
		f.start = b.firstAskingWord()
		f.asks = b.unframedKind(f.start)
	}
	if f.verb == absent {
		b.repairMissingVerb(f.start)
	}
	b.link()
	if !o.NoPronouns {
		b.resolvePronouns(new(Discourse))
	}
	q := Question{Asks: f.asks}
	b.findGap(&q, f)
	q.Form = b.form()
	b.completeGoal(&q, f)
	return q
}

// applyFrame silences a frame's words and trusts it, over the parser, about the verb.
func (b *builder) applyFrame(f framing) {
	for _, i := range f.dropped {
		if n := &b.nodes[i]; f.asks != AsksHowMany || !isMeasure(n) {
			n.flags |= silent
		}
	}
	for _, span := range f.kept {
		if start, end := span[0], span[1]; end-start == 1 || end-start == 2 && b.nodes[start].is(article) {
			b.keepAsName(end - 1)
		}
	}
	if f.verb != absent {
		b.makeMainVerb(f.verb, f.start)
	}
}

// isMeasure picks out the "long" of "how long", which says what is measured.
func isMeasure(n *node) bool {
	return !n.is(wh) && n.word != "many" && n.word != "much"
}

// keepAsName makes sure of a predicate for the one word that a question is about.
func (b *builder) keepAsName(i int32) {
	if n := &b.nodes[i]; !n.isNoun() && !n.is(thirdPerson) {
		b.makeName(i)
		n.rel = parse.Nsubj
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
	for aux < b.len() && aux < start+4 && !supportsVerb(token.Fold(b.words[aux].Text)) {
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

// firstAskingWord finds the wh-word or auxiliary that opens the question proper.
func (b *builder) firstAskingWord() int32 {
	for i := range b.len() {
		if n := &b.nodes[i]; b.mayOpenQuestion(i) && (n.is(wh) && !b.opensCondition(i) || b.isInverted(i)) {
			return i
		}
	}
	return 0
}

// opensCondition tells "When it fails, what is logged?" from "When does it fail?"
func (b *builder) opensCondition(i int32) bool {
	return b.nodes[i].is(condition) && !b.isInverted(i+1) && slices.ContainsFunc(b.nodes[i:], func(n node) bool {
		return n.word == ","
	})
}

func (b *builder) isInverted(i int32) bool {
	if i+1 >= b.len() || b.nodes[i].tag == parse.Propn {
		return false
	}
	word := token.Fold(b.words[i].Text)
	isImperative := word == "do" && b.nodes[i+1].is(negation)
	return !isImperative && (isAuxiliary(word) || word == "was" || word == "were")
}

func (b *builder) unframedKind(start int32) Asks {
	if b.len() < 2 {
		return AsksKeywords
	}
	for i := int32(1); i < b.len()-1; i++ {
		if word := b.wordAt(i); word == "vs" || word == "vs." || word == "versus" {
			b.nodes[i].flags |= silent
			if before := &b.nodes[i-1]; before.head >= i {
				before.head, before.rel = absent, parse.Root
			}
			return AsksComparison
		}
	}
	if b.nodes[start].is(wh) {
		return b.whKind(start)
	}
	if b.isInverted(start) {
		return AsksYesNo
	}
	for i := range b.len() {
		n := &b.nodes[i]
		if n.isVerb() && n.head == absent && !slices.ContainsFunc(b.nodes[:i], func(d node) bool { return d.isNoun() }) {
			return AsksHow // an imperative
		}
	}
	return AsksKeywords
}

func (b *builder) whKind(i int32) Asks {
	switch b.wordAt(i) {
	case "how":
		return AsksHow
	case "who", "whom", "whose":
		return AsksWho
	case "when":
		return AsksWhen
	case "where":
		return AsksWhere
	case "why":
		return AsksWhy
	case "which":
		return AsksWhich
	}
	if b.wordAt(i+1) != "be" && b.wordAt(i+1) != "s" && b.wordAt(i+1) != "'s" {
		if b.nodes[i].rel == parse.DetRel {
			return AsksWhich
		}
		return AsksWhat
	}
	return b.copularKind(i + 2)
}

// maxDefined is the most content words in a phrase whose definition is asked.
const maxDefined = 4

// copularKind tells "What is a tablespace?" from "What is the default port?" and
// "What is cleared by the cache?", by the words from start on.
func (b *builder) copularKind(start int32) Asks {
	content, isPhrase := 0, true
	for i := start; i < b.len(); i++ {
		n := &b.nodes[i]
		if n.is(attribute) && !n.has(inTerm) && b.wordAt(start) == "the" && (b.wordAt(i+1) == "of" || isLimit(n.word)) ||
			n.word == "default" {
			return AsksAttribute
		}
		if n.isVerb() && n.rel != parse.Amod && n.rel != parse.Compound && i+1 < b.len()-1 || n.word == "of" && b.wordAt(start) == "the" {
			isPhrase = false
		}
		if !n.has(silent) {
			content++
		}
	}
	if content == 0 && start < b.len() && b.nodes[start].tag != parse.Punct {
		b.keepAsName(start) // "what is while"
	}
	if isPhrase && content <= maxDefined {
		return AsksDefinition
	}
	return AsksWhat
}

func isLimit(word string) bool {
	return word == "maximum" || word == "minimum" || word == "max" || word == "min" || word == "limit"
}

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
	case len(f.kept) == 0 && b.wordAt(f.start+1) != "happen":
		b.gap = f.start
	}
	if b.gap != absent {
		b.nodes[b.gap].self = Var(b.gap + 1)
		b.placeFronted()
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
	if !b.nodes[b.gap].has(silent) {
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
