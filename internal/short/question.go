package short

import (
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// wanted is the sort of thing that fills a question's gap.
type wanted uint8

const (
	wantsThing wanted = iota
	wantsPerson
	wantsTime
	wantsPlace
	wantsReason
	wantsCount
	wantsMeasure
	wantsDefault
	wantsKind
	wantsName
	wantsEntry
)

// shape says where the gap lies in the question's clause.
type shape uint8

const (
	gapIsSubject    shape = iota // "Who wrote it?"
	gapIsFronted                 // "What does it print?"
	gapIsComplement              // "What is the port?"
	gapInPlace                   // "It prints what?"
	gapHasMarker                 // "On which port does it listen?"
)

// link says which word of the question a word of the sentence repeats.
type link uint8

const (
	linkNone link = iota
	linkStop
	linkContent
	linkAfterGap
	linkLast
	linkBeforeGap
	linkVerb
	linkFocus
)

// gap is what a question leaves open.
type gap struct {
	*phrase.Tree
	wants wanted
	shape shape
	// Words of the question, or phrase.None.
	asking, focus, verb, marker int
	isNegative                  bool
	stems                       []linear.Key
	links                       []link
}

// hasGap is the quick test for questions that a phrase could answer.
func hasGap(q Asked) bool {
	switch q.Question.Asks {
	case mlf.AsksComparison:
		return false
	case mlf.AsksHow, mlf.AsksYesNo, mlf.AsksKeywords:
		// The gap of "It listens on which port?" does not open the question.
		for i, w := range q.Tree.Words {
			isQuantity := i > 0 && q.Tree.Words[i-1].Lemma == "how" && (w.Lemma == "many" || w.Lemma == "much" || w.Lemma == "long")
			isOpen := q.Question.Asks == mlf.AsksKeywords
			if isOpen && (isQuantity || isAskingWord(w.Lemma) && w.Lemma != "how" || w.Lemma == "default") {
				return true
			}
		}
		return false
	}
	return len(q.Tree.Words) > 0
}

func isAskingWord(lemma string) bool {
	switch lemma {
	case "what", "which", "who", "whom", "whose", "when", "where", "why", "how":
		return true
	}
	return false
}

func readGap(q Asked) *gap {
	g := &gap{Tree: lang.English().Phrases.Read(q.Tree), asking: phrase.None, focus: phrase.None, verb: phrase.None, marker: phrase.None}
	for i := range g.Words {
		// In "When it fails, what is logged?" the later word asks.
		opensClause := g.IsOneOf(g.asking, "when where") && g.Tag(g.asking+1) != parse.Aux || g.asking > 1 && g.Lemma(g.asking) != "what"
		if isAskingWord(g.Lemma(i)) && (g.asking == phrase.None || opensClause && g.IsOneOf(i, "what how")) {
			g.asking = i
		}
		g.isNegative = g.isNegative || g.Is(i, phrase.Negation|phrase.Denial)
	}
	end := g.findFocus()
	g.findShape(end)
	g.wants = g.findWanted(q.Question)
	g.findLinks(end)
	return g
}

// findFocus finds the noun that names the gap's type, and returns the word after the asking phrase.
func (g *gap) findFocus() int {
	i := g.asking + 1
	if g.Lemma(g.asking) == "how" {
		i++
	}
	if !g.IsOneOf(g.asking, "what which whose how") {
		return i
	}
	end := g.readNouns(i)
	if g.Lemma(end) == "of" && (end == i || g.Is(g.focus, phrase.KindNoun)) {
		return g.readNouns(end + 1)
	}
	if end == i && g.Lemma(i) == "be" && g.Lemma(g.asking) != "how" {
		g.readNouns(i + 1)
	}
	return end
}

// readNouns makes the head of the noun phrase at i the focus, and returns its end.
func (g *gap) readNouns(i int) int {
	for ; g.Holds(i); i++ {
		switch tag := g.Tag(i); {
		case g.IsNoun(i):
			g.focus = i
			if g.Is(i, phrase.Entry) && !g.Is(i+1, phrase.Entry) && g.Has(i, parse.Compound) && mlf.EndsLikePlural(g.Lemma(i+1)) {
				return i + 1 // the verb of "which option lists files", taken for a noun
			}
		case tag == parse.Adj, tag == parse.Num, g.Lemma(i) == "-", g.Lemma(i) == "'s":
		case tag == parse.Det && !g.IsNoun(i-1):
		default:
			return i
		}
	}
	return i
}

func (g *gap) findShape(end int) {
	for i := range g.Words {
		if g.Tag(i) == parse.Verb && (g.verb == phrase.None || i == g.Root) {
			g.verb = i
		}
	}
	last := len(g.Words) - 1
	if g.IsPunct(last) {
		last--
	}
	if g.Tag(g.asking-1) == parse.Adp {
		g.marker = g.asking - 1
	} else if g.Tag(last) == parse.Adp {
		g.marker = last
	}
	switch {
	case g.asking > 2 && g.Lemma(g.asking-1) != "," && g.Lemma(g.asking-2) != ",":
		g.shape = gapInPlace
	case g.marker != phrase.None:
		g.shape = gapHasMarker
	case g.Tag(end) != parse.Aux || g.Tag(end+1) == parse.Verb || g.Tag(end+1) == parse.Adv:
		g.shape = gapIsSubject
	case g.Lemma(end) == "be" && g.verb != g.Root:
		g.shape = gapIsComplement
	default:
		g.shape = gapIsFronted
	}
}

func (g *gap) findWanted(question mlf.Question) wanted {
	switch g.Lemma(g.asking) {
	case "who", "whom", "whose":
		return wantsPerson
	case "when":
		return wantsTime
	case "where":
		return wantsPlace
	case "why":
		return wantsReason
	case "how":
		if g.Lemma(g.asking+1) == "many" {
			return wantsCount
		}
		return wantsMeasure
	}
	namesEntry := g.Is(g.focus, phrase.Entry) || g.ClassOf(question.Focus)&phrase.Entry != 0
	switch {
	case namesEntry && question.Asks == mlf.AsksWhich:
		return wantsEntry
	case g.Mentions("default"):
		return wantsDefault
	case g.Is(g.focus, phrase.TimeNoun):
		return wantsTime
	case g.Is(g.focus, phrase.Measure):
		return wantsMeasure
	case g.Is(g.focus, phrase.ReasonNoun):
		return wantsReason
	case g.Is(g.asking+1, phrase.KindNoun):
		return wantsKind
	case g.Is(g.focus, phrase.PlaceNoun):
		return wantsPlace
	case g.Is(g.focus, phrase.Person):
		return wantsPerson
	case g.Is(g.focus, phrase.Naming) || g.Is(g.verb, phrase.Naming):
		return wantsName
	}
	return wantsThing
}

// asksForCount is true of "how many" and "what is the number of".
func (g *gap) asksForCount() bool {
	return g.wants == wantsCount || g.Lemma(g.focus) == "number" && g.Lemma(g.focus+1) == "of"
}

// wantsNumber is true of a count and of "how long", but not of "how" with a verb.
func (g *gap) wantsNumber() bool {
	return g.asksForCount() || g.Lemma(g.asking) == "how" && g.IsOneOf(g.asking+1, "much long big large old far high wide deep")
}

func (g *gap) findLinks(end int) {
	g.stems, g.links = make([]linear.Key, len(g.Words)), make([]link, len(g.Words))
	before, after, last := phrase.None, phrase.None, phrase.None
	for i := range g.Words {
		g.stems[i] = stem(g.Tree, i)
		if g.IsPunct(i) {
			continue
		}
		if g.links[i] = linkStop; token.IsStop(g.Lemma(i)) {
			continue
		}
		g.links[i], last = linkContent, i
		if i < g.asking {
			before = i
		} else if i >= end && after == phrase.None {
			after = i
		}
	}
	for offset, i := range [...]int{after, last, before, g.verb, g.focus} {
		if i != phrase.None {
			g.links[i] = linkAfterGap + link(offset)
		}
	}
}

// stemLength is how much of two plain words must agree for them to count as one.
const stemLength = 6

// stem stands in for token.Key, which is too slow to run on every word of every result.
func stem(t *phrase.Tree, i int) linear.Key {
	lemma := t.Lemma(i)
	if t.Words[i].Kind == token.Word && len(lemma) > 3 {
		if last := lemma[len(lemma)-1]; last == 's' || last == 'e' {
			lemma = lemma[:len(lemma)-1]
		}
		lemma = lemma[:min(len(lemma), stemLength)]
	}
	return linear.Word(lemma)
}
