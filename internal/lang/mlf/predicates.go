package mlf

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// maxReadings bounds the events that one verb's coordinated arguments give.
const maxReadings = 8

// form turns the linked nodes into predicates.
func (b *builder) form() Form {
	if b.wordAt(b.len()-1) == "?" {
		b.traits |= Interrogative
	}
	for i := range b.len() {
		if n := &b.nodes[i]; n.isClause() || n.tag == parse.Adj {
			b.solve(i, 0)
		}
	}
	for i := range b.len() {
		b.describe(i)
	}
	b.noteTraits()
	return Form{Predicates: slices.Clone(b.predicates), Traits: b.traits}
}

// add appends a predicate that comes from word i.
func (b *builder) add(kind Kind, word string, i int32) *Predicate {
	n := &b.nodes[i]
	b.predicates = append(b.predicates, Predicate{Kind: kind, Word: word, Self: n.self, Start: int(n.start), End: int(i + 1)})
	return &b.predicates[len(b.predicates)-1]
}

// addLink relates two variables. The link comes from token i.
func (b *builder) addLink(word string, governor, dependent Var, i int32) {
	if governor != None && dependent != None && governor != dependent {
		b.predicates = append(b.predicates, Predicate{
			Kind: Link, Word: word, Args: [2]Var{governor, dependent}, Start: int(i), End: int(i + 1),
		})
	}
}

// describe adds the predicates of word i, and those that tie it to its head.
func (b *builder) describe(i int32) {
	n := &b.nodes[i]
	switch {
	case n.has(inTerm) || n.tag == parse.Punct:
		return
	case n.has(silent):
		b.describeFunctionWord(i)
	case n.isVerb():
		b.describeVerb(i)
	case n.rel == parse.CaseRel || n.rel == parse.Mark || n.rel == parse.Cc || n.rel == parse.Fixed:
		b.describeConnective(i)
		return
	case n.tag == parse.Aux && n.word == "have":
		return
	case n.rel == parse.Dep && n.head != absent && n.child == absent:
		b.add(Keyword, n.word, i)
		return
	case b.isProperty(i):
		b.describeProperty(i)
	default:
		b.describeObject(i)
	}
	if n.has(copular) && !b.isProperty(i) {
		b.describeCopula(i)
	}
	b.attach(i)
}

func (b *builder) describeFunctionWord(i int32) {
	n := &b.nodes[i]
	switch {
	case n.is(negation) && n.head != absent:
		bearer := n.head
		if h := &b.nodes[bearer]; !h.isClause() && (h.rel == parse.Obj || h.rel == parse.Nsubj || h.rel == parse.NsubjPass) {
			bearer = h.head
		}
		if bearer != absent {
			p := b.add(Property, "not", i)
			p.Args[0], p.Reworded = b.nodes[bearer].self, !strings.EqualFold(b.words[i].Text, "not")
		}
	case n.word == "be" && n.isVerb(): // "The default is to wait."
		b.addLink("be", n.args[subjectRole].value, n.args[objectRole].value, i)
	}
}

// describeConnective keeps a preposition or conjunction that no link will name.
func (b *builder) describeConnective(i int32) {
	n := &b.nodes[i]
	if n.head != absent {
		head := &b.nodes[n.head]
		if head.marker == i && (head.head != absent || head.has(copular)) || n.word == "order" && n.rel != parse.CaseRel {
			return
		}
	}
	if !b.isParticle(i) {
		b.add(Keyword, n.word, i)
	}
}

func (b *builder) isProperty(i int32) bool {
	n := &b.nodes[i]
	switch n.tag {
	case parse.Adj:
		return n.marker == absent || n.has(copular) || n.rel == parse.Advcl
	case parse.Adv, parse.Adp, parse.Part, parse.Det, parse.Sconj:
		return true
	case parse.Num:
		return b.nodes[n.first].rel == parse.Nummod
	}
	return false
}

// describeProperty gives "an empty file" and "the file is empty" the same predicate.
func (b *builder) describeProperty(i int32) {
	n := &b.nodes[i]
	if b.isParticle(i) && b.isQuestion || n.head != absent && b.nodes[n.head].marker == i {
		return
	}
	first := &b.nodes[n.first]
	bearer := n.args[subjectRole]
	isPredicate := first.has(copular) || first.rel == parse.Xcomp || n.has(copular)
	if !isPredicate && first.head != absent {
		bearer = argument{b.nodes[first.head].self, absent}
	}
	var buffer [maxConjuncts]Var
	for _, value := range b.values(bearer, &buffer) {
		p := b.add(Property, n.word, i)
		p.Args[0], p.Holds = value, isPredicate && b.holds(i)
	}
}

func (b *builder) describeObject(i int32) {
	n := &b.nodes[i]
	if n.start < i {
		b.add(Object, b.termWord(i), i)
	} else if !b.isQuestion || !n.has(aliased) || !n.is(generic) || n.self == Var(i+1) {
		b.add(Object, n.word, i)
	}
	if !b.NoNominalisations && (n.is(nominal|agent) || n.tag == parse.Noun && len(n.word) > 6 && strings.HasSuffix(n.word, "ing")) {
		b.describeNominalisation(i)
	}
}

func (b *builder) termWord(head int32) string {
	var word strings.Builder
	start := b.nodes[head].start
	word.Grow(b.words[head].End - b.words[start].Start)
	for i := start; i <= head; i++ {
		if b.words[i].Kind == token.Punct {
			continue
		}
		if word.Len() > 0 {
			word.WriteByte(' ')
		}
		word.WriteString(b.nodes[i].word)
	}
	return word.String()
}

// describeNominalisation adds the event that "removal of files" speaks of.
func (b *builder) describeNominalisation(i int32) {
	n := &b.nodes[i]
	subject, object := None, noArgument
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		switch marker := b.wordAt(d.marker); {
		case d.rel == parse.Nmod && marker == "of", d.rel == parse.Compound && c == i-1 && !d.has(aliased):
			object = b.argumentAt(c)
			if by := b.dependent(c, parse.Nmod); by != absent && b.wordAt(b.nodes[by].marker) == "by" {
				subject = b.nodes[by].self
			}
		case d.rel == parse.Nmod && marker == "by":
			subject = d.self
		}
	}
	if object.value == None || b.isQuestion && !b.namesAction(i) {
		return
	}
	if n.is(agent) {
		subject = b.referent(i)
	}
	verb := n.word
	if n.is(nominal | agent) {
		verb = n.other
	}
	if b.becomesEvent(i) {
		b.predicates = b.predicates[:len(b.predicates)-1]
	}
	var buffer [maxConjuncts]Var
	for _, value := range b.values(object, &buffer) {
		p := b.add(Event, verb, i)
		p.Args, p.Start, p.Reworded = [2]Var{subject, value}, int(i), verb != n.word
	}
}

// namesAction tells "removal" from a noun such as "list", which is more often a thing.
func (b *builder) namesAction(i int32) bool {
	n := &b.nodes[i]
	return n.isNoun() && n.start == i && n.is(nominal) && n.other != n.word
}

// becomesEvent reports whether a question's noun is proved by its event alone,
// which sentences have whether they use the noun or the verb.
func (b *builder) becomesEvent(i int32) bool {
	n := &b.nodes[i]
	return b.isQuestion && !b.NoNominalisations && b.namesAction(i) && token.Key(n.other) == token.Key(n.word)
}

func (b *builder) describeVerb(i int32) {
	n := &b.nodes[i]
	if b.isQuestion && b.onlyNamesMeans(i) {
		return
	}
	single, _ := b.phrasalVerb(i)
	if single != "" {
		b.addEvents(single, i)
	}
	if single == "" || !b.isQuestion && single != n.word {
		b.addEvents(n.word, i)
	}
	if b.isQuestion {
		return
	}
	subject, object := n.args[subjectRole].value, n.args[objectRole].value
	switch {
	case n.word == "have" && n.object != absent:
		b.addLink("of", object, subject, i)
	case n.is(naming) && n.has(passive):
		b.describeNaming(i)
	case n.is(meaning) && n.head == absent:
		if c := b.dependent(i, parse.Obl); object == None && c != absent {
			object = b.nodes[c].self
		}
		b.addLink("be", subject, object, i)
		b.traits |= Definition
	}
}

// onlyNamesMeans recognises the "use" of "using Y" and "use Y to X", which an
// answer need not repeat.
func (b *builder) onlyNamesMeans(i int32) bool {
	n := &b.nodes[i]
	for c := n.child; c != absent && n.is(using); c = b.nodes[c].sibling {
		if b.isPurpose(c) {
			return true
		}
	}
	return b.isInstrumental(i)
}

// describeNaming reads "X is called Y" as "Y is X", and "X is defined as Y" as "X is Y".
func (b *builder) describeNaming(i int32) {
	n := &b.nodes[i]
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		if c < i || d.isVerb() || d.rel != parse.Xcomp && d.rel != parse.Obj && b.wordAt(d.marker) != "as" {
			continue
		}
		name, thing := d.self, n.args[objectRole].value
		if n.word == "define" {
			name, thing = thing, name
		}
		b.addLink("be", name, thing, i)
		b.traits |= Definition
	}
}

func (b *builder) addEvents(word string, i int32) {
	n := &b.nodes[i]
	var subjectBuffer, objectBuffer [maxConjuncts]Var
	objects := b.values(n.args[objectRole], &objectBuffer)
	holds, readings := b.holds(i), 0
	for _, subject := range b.values(n.args[subjectRole], &subjectBuffer) {
		for _, object := range objects {
			if readings++; readings > maxReadings {
				return
			}
			p := b.add(Event, word, i)
			p.Args, p.Holds, p.Reworded = [2]Var{subject, object}, holds, word != n.word
		}
	}
}

// phrasalVerb returns the one word for verb i and its particle, and where the particle is.
func (b *builder) phrasalVerb(i int32) (single string, at int32) {
	for _, p := range b.nodes[i].particles {
		if b.wordAt(i+1) == p.word {
			return p.verb, i + 1
		}
		for c := b.nodes[i].child; c != absent; c = b.nodes[c].sibling {
			if d := &b.nodes[c]; c > i && d.word == p.word && d.child == absent {
				return p.verb, c
			}
		}
	}
	return "", absent
}

func (b *builder) isParticle(i int32) bool {
	for _, verb := range [...]int32{i - 1, b.nodes[i].head} {
		if verb >= 0 && b.nodes[verb].isVerb() {
			if _, at := b.phrasalVerb(verb); at == i {
				return true
			}
		}
	}
	return false
}

// describeCopula links a subject to what it is, or to where it is.
func (b *builder) describeCopula(i int32) {
	n := &b.nodes[i]
	word, from := "be", b.dependent(i, parse.Cop)
	if n.marker != absent && b.nodes[n.marker].rel == parse.CaseRel {
		word, from = b.linkWord(n.marker), n.marker
	}
	if from == absent {
		from = i
	}
	var subjectBuffer, complementBuffer [maxConjuncts]Var
	for _, subject := range b.values(n.args[subjectRole], &subjectBuffer) {
		for _, complement := range b.values(b.argumentAt(i), &complementBuffer) {
			if word == "be" && b.gap != absent && n.subject == b.gap && b.nodes[b.gap].is(wh) { // "Who is X?" asks what X is
				b.addLink(word, complement, subject, from)
			} else {
				b.addLink(word, subject, complement, from)
			}
		}
	}
}
