package mlf

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Ask turns a parsed question into a goal to prove.
func (g *Grammar) Ask(tree parse.Tree, o Options) Question {
	b := g.newBuilder(tree, o)
	defer b.release()
	b.isQuestion = true
	if b.len() > 1 && b.nodes[0].is(reserved) && b.nodes[1].is(syntax) && !b.nodes[0].is(wh) {
		b.modify(0) // "for loop"
	}
	f, isFramed := b.findFrame()
	if isFramed {
		b.applyFrame(f)
	} else {
		b.repairImperative()
		f.start = b.firstAskingWord()
		f.asks = b.unframedKind(f.start)
	}
	if f.verb == absent {
		b.repairMissingVerb(f.start)
	}
	b.repair()
	b.link()
	if !o.NoPronouns {
		b.resolvePronouns(new(Discourse))
	}
	q := Question{Asks: f.asks}
	b.findGap(&q, f)
	q.Form = b.form()
	b.completeGoal(&q, f)
	b.describeGap(&q, f)
	b.findAttribute(&q)
	q.Names = b.findNames()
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

// firstAskingWord finds the wh-word or auxiliary that opens the question proper.
func (b *builder) firstAskingWord() int32 {
	for i := range b.len() {
		if n := &b.nodes[i]; b.mayOpenQuestion(i) && (n.is(wh) && !b.opensCondition(i) || b.isInverted(i)) {
			return i
		}
	}
	// "During a backup what is locked?", "The term stands for what?"
	for i := range b.len() {
		if n := &b.nodes[i]; n.is(wh) && (b.isInverted(i+1) || b.wordAt(b.len()-1) == "?" && !n.is(condition)) {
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
	return !isImperative && (b.isIn(word, auxiliary) || word == "was" || word == "were")
}

func (b *builder) unframedKind(start int32) Asks {
	if b.len() < 2 {
		return AsksKeywords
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
		if next := b.wordAt(i + 1); next == "many" || next == "much" {
			b.nodes[i+1].flags |= silent
			return AsksHowMany
		}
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
		if n.is(attribute) && !n.has(inTerm) && b.wordAt(start) == "the" && (b.wordAt(i+1) == "of" || n.is(limit)) ||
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
