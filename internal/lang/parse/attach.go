package parse

// This file revisits the attachment of prepositional phrases, gerunds and
// infinitives with transformation rules, after Brill and Resnik (1994).

// RuleTemplates is the number of ways in which a rule can describe a Site.
const RuleTemplates = 20

// doubtfulAttachment is the lead below which both readings of a Site are kept.
const doubtfulAttachment = LeadScale / 2

// Site is a phrase that could modify either a verb or a noun before it, as in
// "copy the file in the folder".
type Site struct {
	Phrase, Verb, Noun int  // indices of words
	OnVerb             bool // the present choice
	Conditions         [RuleTemplates]uint32
}

// RuleKey identifies the rule that moves a phrase off its present head when it meets a condition.
func RuleKey(condition uint32, onVerb bool) uint32 {
	if onVerb {
		return ^condition
	}
	return condition
}

// Rules is an ordered list of rules, stored for look-up: eight bytes a rule,
// which are its key and its place in the order, sorted by key.
type Rules string

// place returns the position in the order of the rule with this key, or -1.
func (r Rules) place(key uint32) int {
	low, high := 0, len(r)/8
	for low < high {
		middle := (low + high) / 2
		switch stored := load32(string(r), 8*middle); {
		case stored == key:
			return int(load32(string(r), 8*middle+4))
		case stored < key:
			low = middle + 1
		default:
			high = middle
		}
	}
	return -1
}

// Apply runs the rules over a site, in order, and reports whether it ends on the verb.
func (r Rules) Apply(site *Site) bool {
	onVerb, done := site.OnVerb, -1
	for {
		next := -1
		for _, condition := range site.Conditions {
			if place := r.place(RuleKey(condition, onVerb)); place > done && (next < 0 || place < next) {
				next = place
			}
		}
		if next < 0 {
			return onVerb
		}
		onVerb, done = !onVerb, next
	}
}

// Site reports whether the i-th word heads an ambiguous phrase, and describes it.
func (a *Analysis) Site(i int) (Site, bool) {
	index := uint8(margin + i)
	d := &a.nodes[index]
	phrase := (d.rel == Obl || d.rel == Nmod) && d.marker != none
	clause := (d.rel == Acl || d.rel == Advcl) && (d.ending == endsIng || a.nodes[d.marker].folded == "to")
	if !phrase && !clause || d.head > index {
		return Site{}, false
	}
	// Only the words on the right edge of what comes before can take the phrase.
	var noun, verb uint8
	for edge := d.first - 1; edge >= margin && edge < index && verb == none; edge = a.nodes[edge].head {
		switch tag := a.nodes[edge].tag; {
		case tag == Verb:
			verb = edge
		case (tag == Noun || tag == Propn) && (noun == none || edge == d.head):
			noun = edge
		}
	}
	if noun == none || verb == none || d.head != noun && d.head != verb {
		return Site{}, false
	}
	site := Site{Phrase: i, Verb: int(verb) - margin, Noun: int(noun) - margin, OnVerb: d.head == verb}
	for j, condition := range a.conditions(d, &a.nodes[verb], &a.nodes[noun]) {
		site.Conditions[j] = uint32(condition >> 32)
	}
	return site, true
}

// conditions lists what rules may test: Brill and Resnik's verb, noun,
// preposition and object, their classes, and how sure the parser was.
func (a *Analysis) conditions(d, verb, noun *node) [RuleTemplates]Feature {
	var (
		p               = at(0, a.nodes[d.marker].word) + at(1, scramble(uint64(min(d.tag, Verb)/Verb)))
		v, n, o         = at(2, verb.lemma), at(3, noun.lemma), at(4, d.lemma)
		vClass, nClass  = at(5, verb.class), at(6, noun.class)
		oClass          = at(7, d.class)
		nRel, nLeft     = at(8, noun.relHash), at(9, a.nodes[noun.left].lemma)
		lead            = d.lead
		unsure, halfway = at(10, scramble(uint64(min(lead/(LeadScale/4), 1)))), at(11, scramble(uint64(min(lead/LeadScale, 1))))
	)
	return [...]Feature{
		p + v, p + n, p + o, p + v + o, p + n + o, p + v + n, p + vClass + oClass, p + nClass + oClass,
		p + unsure, p + unsure + nRel, unsure + nRel, unsure + oClass, unsure + nClass, unsure + vClass,
		halfway + p + vClass, halfway + p + nClass, halfway + p + oClass, halfway + p + nLeft, halfway + v, halfway + o,
	}
}

// attach applies the rules to the finished words, and keeps the other reading
// where they overrule the parser or it was unsure.
func (m *Model) attach(a *Analysis, words []Word) {
	for i := range a.Len() {
		site, found := a.Site(i)
		if !found {
			continue
		}
		d := &a.nodes[margin+i]
		word := &words[d.source]
		head, other := a.nodes[margin+site.Noun].source, a.nodes[margin+site.Verb].source
		onVerb := m.rules.Apply(&site)
		if onVerb {
			head, other = other, head
		}
		if onVerb != site.OnVerb {
			word.Head, word.Rel = head, OtherRel(d.rel)
		}
		if onVerb != site.OnVerb || d.lead < doubtfulAttachment {
			word.OtherHead = other
		}
	}
}

// OtherRel returns the relation that a word of relation rel has to its OtherHead.
func OtherRel(rel Rel) Rel {
	switch rel {
	case Obl:
		return Nmod
	case Nmod:
		return Obl
	case Acl:
		return Advcl
	case Advcl:
		return Acl
	default:
		return rel
	}
}

// reuniteStranded links a preposition that a question or relative clause left
// behind its verb to the fronted phrase: "What is it used for?". Such a link
// crosses others, so no sequence of moves can make it.
func reuniteStranded(words []Word) {
	for i := range words {
		preposition := &words[i]
		if preposition.Rel != CaseRel || preposition.Tag != Adp || preposition.Head > i || preposition.Head == NoHead {
			continue
		}
		for j := range preposition.Head {
			if rel := words[j].Rel; words[j].Head == preposition.Head && (rel == Obl || rel == OblAgent || rel == Obj) {
				if preposition.Head = j; rel == Obj {
					words[j].Rel = Obl
				}
				break
			}
		}
	}
}
