package mlf

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// The salience weights of Lappin and Leass (1994). Each halves with every
// sentence that passes.
const (
	recencyWeight      = 100
	subjectWeight      = 80
	existentialWeight  = 70
	objectWeight       = 50
	obliqueWeight      = 40
	headNounWeight     = 80
	nonAdverbialWeight = 50
	parallelWeight     = 35
)

// Preferences beyond theirs, on the same scale.
const (
	// localWeight favours the subject that a possessive or a reflexive is bound by.
	localWeight = 150
	// sentenceWeight favours the pronoun's own sentence.
	sentenceWeight = 50
	// clauseWeight is lost for each finite clause between a noun and the pronoun.
	clauseWeight = 20
	// shellWeight is lost by nouns such as "way" and "problem", which mostly introduce something else.
	shellWeight = 120
	// verbWeight favours a noun that had the same role for the same verb.
	verbWeight = 80
)

const (
	// maxEarlier is how many entities outlive their sentence.
	maxEarlier = 8
	// maxCandidates bounds how far back one pronoun looks.
	maxCandidates = 48
	// faded is the salience under which an entity is forgotten.
	faded = 40
)

// Reference says what a pronoun was taken to stand for.
type Reference struct {
	Pronoun int // its token
	// Antecedent is the token that heads the noun phrase, Back sentences earlier.
	// It is -1 when the pronoun is pleonastic or stands for the Topic.
	Antecedent, Back int
}

// mention is an entity that a pronoun may stand for.
type mention struct {
	word     string
	self     Var
	token    int32
	back     int32
	last     int32 // its latest mention in this sentence, or absent
	salience int32
	agrees   class // the pronouns that may stand for it
	role     parse.Rel
	verb     string // the word that it has that role for
}

// RefersBack reports whether a sentence has a pronoun, without which its form is
// the same whatever comes before it.
func (g *Grammar) RefersBack(tokens []token.Token) bool {
	for i := range tokens {
		if t := &tokens[i]; t.Kind == token.Word && g.isIn(token.Fold(t.Text), thirdPerson) {
			return true
		}
	}
	return false
}

// resolvePronouns gives each third-person pronoun the variable of the most
// salient noun phrase that agrees with it.
func (b *builder) resolvePronouns(d *Discourse) {
	b.mentions = append(b.mentions[:0], d.earlier[:d.count]...)
	for i := range b.len() {
		n := &b.nodes[i]
		switch {
		case n.has(inTerm):
		case n.is(thirdPerson):
			reference := b.resolve(i)
			if d.OnReference != nil {
				d.OnReference(reference)
			}
		case i == b.root && n.isVerb() && !n.has(hasSubject) && EndsLikePlural(b.words[i].Text):
			b.mentions = append(b.mentions, mention{
				self: Topic, token: absent, last: absent, agrees: singularPronoun, role: parse.Nsubj,
				salience: recencyWeight + subjectWeight + headNounWeight + nonAdverbialWeight,
			})
		case (n.isNoun() && !n.has(silent) || n.self == Topic || n.is(indefinite)) && b.headsPhrase(i):
			b.mention(i)
		}
	}
	d.remember(b.mentions)
}

func (b *builder) headsPhrase(i int32) bool {
	n := &b.nodes[i]
	return n.rel != parse.Compound && n.rel != parse.Flat && n.rel != parse.Amod && n.rel != parse.Fixed &&
		(n.rel != parse.Appos || !n.has(aliased))
}

func (b *builder) mention(i int32) {
	n := &b.nodes[i]
	m := mention{word: n.word, self: n.self, token: i, last: i, salience: b.salience(i), agrees: b.agreement(i)}
	m.role, m.verb = b.roleOf(i)
	if whole := b.partitiveOver(i); whole != absent {
		m.token = whole
		m.role, m.verb = b.roleOf(whole)
	}
	if n.is(shell) && !EndsLikePlural(b.words[i].Text) || n.is(timeWord) {
		m.salience -= shellWeight
	}
	if n.tag == parse.Noun && n.marker != absent && m.agrees == singularPronoun && b.dependent(i, parse.DetRel) == absent && b.dependent(i, parse.NmodPoss) == absent {
		m.salience -= objectWeight // "on disk" and "in front" name no particular thing
	}
	if n.has(aliased) && n.self > 0 {
		m.word = b.nodes[n.self-1].word
	} else if n.start < i {
		m.word = b.termWord(i)
	}
	// A repeated noun is the same entity, and inherits its salience.
	for k := max(0, len(b.mentions)-maxCandidates); k < len(b.mentions); k++ {
		if earlier := &b.mentions[k]; earlier.back > 0 && earlier.word == m.word && earlier.agrees == m.agrees {
			m.salience += earlier.salience / 2
			break
		}
	}
	b.mentions = append(b.mentions, m)
}

// roleOf returns a word's relation, with all subjects alike, and the word that governs it.
func (b *builder) roleOf(i int32) (parse.Rel, string) {
	n := &b.nodes[b.nodes[i].first]
	if b.isSubject(i) {
		return parse.Nsubj, b.wordAt(n.head)
	}
	return n.rel, b.wordAt(n.head)
}

func (b *builder) isSubject(i int32) bool {
	rel := b.nodes[b.nodes[i].first].rel
	return rel == parse.Nsubj || rel == parse.NsubjPass || rel == parse.NsubjOuter
}

func (b *builder) salience(i int32) int32 {
	if whole := b.partitiveOver(i); whole != absent {
		i = whole
	}
	n := &b.nodes[b.nodes[i].first]
	salience := int32(recencyWeight)
	if b.nodes[i].first != i {
		salience -= objectWeight // the first conjunct speaks for the coordination
	}
	switch {
	case b.isSubject(i) && n.head != absent && b.dependent(n.head, parse.Expl) != absent:
		salience += existentialWeight
	case b.isSubject(i), n.head == absent && !n.has(copular):
		salience += subjectWeight
	case n.rel == parse.Obj:
		salience += objectWeight
	case n.rel == parse.Iobj, n.rel == parse.OblAgent, n.rel == parse.Obl && n.head < i:
		salience += obliqueWeight
	}
	isEmbedded := n.rel == parse.Nmod || n.rel == parse.NmodPoss || n.rel == parse.Appos || n.rel == parse.NmodUnmarked
	if n.head != absent {
		clause := b.nodes[n.head].rel
		isEmbedded = isEmbedded || clause == parse.AclRelcl
	}
	if !isEmbedded && !n.has(copular) {
		salience += headNounWeight
	}
	if !b.isAdverbial(i) {
		salience += nonAdverbialWeight
	}
	return salience
}

// partitiveOver returns the "some" of "some of the files", whose place the files take.
func (b *builder) partitiveOver(i int32) int32 {
	n := &b.nodes[i]
	if n.rel != parse.Nmod || b.wordAt(n.marker) != "of" || n.head == absent {
		return absent
	}
	if head := &b.nodes[n.head]; head.tag == parse.Num || head.tag == parse.Det || head.tag == parse.Adj || head.is(shell) {
		return n.head
	}
	return absent
}

// isAdverbial reports whether a noun is in a phrase that only sets the scene: "In this case, ...".
func (b *builder) isAdverbial(i int32) bool {
	for range maxClimb {
		n := &b.nodes[i]
		if n.rel == parse.OblUnmarked || n.rel == parse.Obl && (i < n.head || n.is(timeWord) || n.word == "default") {
			return true
		}
		if n.head == absent || n.rel != parse.Nmod && n.rel != parse.Conj && n.rel != parse.NmodPoss {
			break
		}
		i = n.head
	}
	return false
}

func (b *builder) agreement(i int32) class {
	n, w := &b.nodes[i], &b.words[i]
	agrees := singularPronoun
	isInflected := w.Kind == token.Word && !strings.EqualFold(w.Text, n.word) && token.Fold(w.Text) != n.word
	switch {
	case n.is(indefinite) && strings.HasSuffix(n.word, "thing"):
	case n.is(person|indefinite) && !isInflected, n.tag == parse.Propn && w.Kind == token.Word && b.isSpeaker(i):
		agrees = humanPronoun | pluralPronoun
	case isInflected || n.word == "people":
		agrees = pluralPronoun
	case n.is(collective):
		agrees |= pluralPronoun
	case n.tag == parse.Propn && EndsLikePlural(w.Text):
		agrees = thirdPerson
	case n.tag == parse.Propn && w.Kind == token.Word, strings.HasSuffix(n.word, "er"), strings.HasSuffix(n.word, "or"):
		agrees |= humanPronoun
	}
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		if d := &b.nodes[c]; d.rel == parse.Conj && d.isNoun() && d.marker == absent && b.wordAt(b.dependent(c, parse.Cc)) == "and" {
			agrees |= pluralPronoun
		}
	}
	return agrees
}

// isSpeaker recognises the "Ada" of "Ada said". In the present tense, programs and standards speak too.
func (b *builder) isSpeaker(i int32) bool {
	n := &b.nodes[i]
	return n.rel == parse.Nsubj && n.head != absent && b.nodes[n.head].is(speaking) && !EndsLikePlural(b.words[n.head].Text)
}

func (b *builder) resolve(i int32) Reference {
	n := &b.nodes[i]
	reference := Reference{Pronoun: int(i), Antecedent: absent}
	if b.isPleonastic(i) {
		n.self = None
		return reference
	}
	best := b.mostSalient(i, n.class)
	if best == nil && !n.is(singularPronoun) {
		best = b.mostSalient(i, thirdPerson) // "the team", "the author": number and sex are often unmarked
	}
	if best == nil {
		if n.self = None; n.is(singularPronoun) && !b.isQuestion {
			n.self = Topic
		}
		return reference
	}
	reference.Antecedent, reference.Back = int(best.token), int(best.back)
	if best.back > 0 && best.self == None && !b.isIn(best.word, indefinite) {
		// Later pronouns of this sentence share the variable that this one introduces.
		best.self = n.self
		n.flags |= borrowed
		b.add(Object, best.word, i).Resolved = true
	}
	n.self = best.self
	// The pronoun joins its antecedent's class, and adds the weight of its own place.
	best.salience = max(best.salience, b.salience(i)) + recencyWeight/2
	best.agrees, best.last = n.class&thirdPerson, i
	if n.rel != parse.NmodPoss {
		best.role, best.verb = b.roleOf(i)
	}
	return reference
}

// mostSalient returns the best of the entities that agree with the given pronouns, or nil.
func (b *builder) mostSalient(pronoun int32, agreeing class) *mention {
	role, verb := b.roleOf(pronoun)
	binder := b.binderOf(pronoun)
	var best *mention
	bestScore := int32(0)
	for k := max(0, len(b.mentions)-maxCandidates); k < len(b.mentions); k++ {
		m := &b.mentions[k]
		if m.agrees&agreeing == 0 || m.last != absent && b.excludes(pronoun, m.last) {
			continue
		}
		score := m.salience
		if m.last != absent {
			score -= clauseWeight * b.clausesBetween(m.last, pronoun)
			if !b.isAdverbial(m.last) {
				score += sentenceWeight
			}
		}
		if binder != absent && m.self == b.nodes[binder].self {
			score += localWeight
		}
		if m.role == role && role != parse.NmodPoss {
			score += parallelWeight
			if m.verb == verb {
				score += verbWeight
			}
		}
		if best == nil || score >= bestScore { // the nearer wins a tie
			best, bestScore = m, score
		}
	}
	return best
}

// remember keeps the most salient entities for the next sentence, at half their weight.
func (d *Discourse) remember(mentions []mention) {
	d.count = 0
	for _, m := range mentions {
		m.salience /= 2
		m.back, m.last = m.back+1, absent
		if m.self != Topic {
			m.self = None
		}
		if m.salience < faded {
			continue
		}
		if d.count == maxEarlier {
			weakest := 0
			for k := range d.earlier {
				if d.earlier[k].salience < d.earlier[weakest].salience {
					weakest = k
				}
			}
			if d.earlier[weakest].salience > m.salience {
				continue
			}
			d.count = len(slices.Delete(d.earlier[:], weakest, weakest+1))
		}
		d.earlier[d.count] = m
		d.count++
	}
}
