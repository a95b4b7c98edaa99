package check

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// goal is a predicate of the question.
type goal struct {
	mlf.Predicate
	at     int // its token
	slot   *question.Slot
	weight float32
	// polarity is prove.Affirmed or prove.Denied, or None where the question only
	// tells of a symptom, which the passage that cures it need not share.
	polarity mlf.Var
	// inCondition marks a word of the "if" clause of a question about what happens.
	inCondition bool
	// isLocal marks a goal that only a word of the sentence itself may prove.
	isLocal bool
}

// asked is a question made ready for proofs.
type asked struct {
	*question.Query
	// HasEntry is set by the caller if the site has an entry for the very thing that the question asks an attribute of.
	HasEntry bool
	// HasPage reports whether a word is the title of a page.
	HasPage  func(bundle.Word) bool
	language *lang.Language
	words    *phrase.Tree
	scopes   []phrase.Scope
	goals    []goal
	weight   float32
	// standsFor lists, for each key, the goals that a word with it can prove.
	standsFor lexicon.Table[[]sense]
}

// sense is a way in which a word of the site stands for a goal's.
type sense struct {
	goal       int
	relation   bundle.Relation
	strength   float32
	isOpposite bool
}

const (
	// linkShare is what a link weighs beside the word that it attaches.
	linkShare = 0.5
	// leastStrength leaves out the relatives that only share a topic.
	leastStrength = 0.45
	// shortestReversed keeps "input" from being the opposite of "put".
	shortestReversed = 4
)

func pose(language *lang.Language, q *question.Query) *asked {
	a := &asked{Query: q, language: language, words: language.Phrases.Read(q.Tree)}
	a.scopes = a.words.Scopes()
	var links []mlf.Predicate
	for _, p := range q.Question.Predicates {
		switch {
		case p.Kind == mlf.Link:
			links = append(links, p)
		case p.Word != mlf.Anonymous && p.Word != "not":
			// A passage is parsed without the site's terms, so a term is posed as a compound.
			for i := p.Start; i < p.HeadToken(); i++ {
				a.poseWord(mlf.Predicate{Kind: mlf.Object, Word: a.words.Lemma(i), Self: mlf.Var(i + 1), Start: i, End: i + 1})
				links = append(links, mlf.Predicate{Kind: mlf.Link, Word: "of", Args: [2]mlf.Var{p.Self, mlf.Var(i + 1)}})
			}
			a.poseWord(p)
		}
	}
	for _, p := range links {
		if dependent := a.goalOf(p.Args[1]); dependent != nil {
			a.goals = append(a.goals, goal{Predicate: p, at: p.Start, weight: dependent.weight * linkShare})
		} else if governor := a.goalOf(p.Args[0]); governor != nil && p.Args[1] == q.Question.Gap {
			a.goals = append(a.goals, goal{Predicate: p, at: p.Start, weight: governor.weight * linkShare})
		}
	}
	for i := range a.goals {
		a.weight += a.goals[i].weight
	}
	a.weight = max(a.weight, 1e-6)
	return a
}

// maxWordGoals leaves the prover room for a link to each.
const maxWordGoals = prove.MaxGoals / 3

func (a *asked) poseWord(p mlf.Predicate) {
	at := p.HeadToken()
	slot := a.SlotAt(at)
	if slot < 0 { // the word has been seen earlier in the question
		slot = a.SlotOf(token.Key(a.words.Words[at].Text))
	}
	if p.Reworded && a.SlotOf(token.Key(p.Word)) >= 0 {
		slot = a.SlotOf(token.Key(p.Word))
	}
	isPosed := slices.ContainsFunc(a.goals, func(g goal) bool { return g.at == at })
	if slot < 0 || isPosed || len(a.goals) == maxWordGoals {
		return
	}
	g := goal{Predicate: p, at: at, slot: &a.Slots[slot], weight: max(a.Slots[slot].Weight, 0.01)}
	g.polarity, g.inCondition = a.polarityAt(at)
	number, key := len(a.goals), g.slot.Word.Key
	if plain, isUndone := strings.CutPrefix(a.words.Lemma(at), "non-"); isUndone && g.polarity == prove.Affirmed && a.isRequest() {
		// "Non-recursively" rules out "recursively".
		g.polarity, a.scopes[at] = prove.Denied, phrase.Scope{IsDenied: true, Denier: at, IsTarget: true, IsHead: true, Condition: phrase.None}
		a.goals = append(a.goals, g)
		a.addSense(token.Key(plain), sense{goal: number, strength: 1})
		return
	}
	a.goals = append(a.goals, g)
	a.addSense(key, sense{goal: number, strength: 1})
	a.addSense(token.Key(a.words.Lemma(at)), sense{goal: number, strength: 1})
	for prefix, rest := range a.language.Opposites(key) {
		opposite := prefix + rest
		// Another word of the question is evidence for itself alone.
		if min(len(key), len(opposite)) >= shortestReversed-1 && a.SlotOf(opposite) < 0 {
			a.addSense(opposite, sense{goal: number, relation: bundle.Similar, strength: 1, isOpposite: true})
		}
	}
	for _, alternative := range g.slot.Alternatives {
		if alternative.Strength >= leastStrength && !alternative.IsOpposite {
			a.addSense(alternative.Key, sense{goal: number, relation: alternative.Relation, strength: alternative.Strength})
		}
	}
}

func (a *asked) addSense(key string, s sense) {
	if senses := a.standsFor.At(key); !slices.ContainsFunc(*senses, func(other sense) bool { return other.goal == s.goal }) {
		*senses = append(*senses, s)
	}
}

// goalOf returns the goal that introduces a variable, or nil.
func (a *asked) goalOf(variable mlf.Var) *goal {
	for i := range a.goals {
		if g := &a.goals[i]; g.Kind != mlf.Link && g.Self == variable && variable != mlf.None {
			return g
		}
	}
	return nil
}

// text returns a goal as the reader wrote it.
func (a *asked) text(g *goal) string { return a.words.Words[g.at].Text }

// isRequest reports whether the question asks for a means, so that its negations are wishes.
func (a *asked) isRequest() bool {
	return a.Question.Asks == mlf.AsksHow || a.Question.Sort == mlf.SortEntry && a.Question.Attribute == fact.None
}

// asksAboutCase reports whether a condition in the question chooses among the cases of the answer.
func (a *asked) asksAboutCase() bool {
	attribute := a.Question.Attribute
	return attribute == fact.Returns || attribute == fact.Raises || attribute == fact.None && (a.Question.Asks == mlf.AsksWhat || a.Question.Asks == mlf.AsksWhich && !a.isRequest())
}

// polarityAt says whether a word must be affirmed or denied by an answer.
func (a *asked) polarityAt(i int) (polarity mlf.Var, inCondition bool) {
	scope := a.scopes[i]
	if polarity = prove.Affirmed; scope.IsDenied {
		polarity = prove.Denied
	}
	switch {
	case scope.IsDenied && !scope.IsTarget || scope.IsWithheld && !scope.IsDenied:
		return mlf.None, scope.Condition != phrase.None && a.asksAboutCase()
	case scope.Condition != phrase.None && a.asksAboutCase():
		return polarity, true
	case scope.Condition != phrase.None || a.Question.Asks == mlf.AsksYesNo || !a.isInRequest(i):
		return mlf.None, false
	case scope.IsDenied && (!a.isRequest() || !a.isWish(scope.Denier)):
		return mlf.None, false
	}
	return polarity, false
}

// isInRequest reports whether word i is in the clause that asks, as opposed to the story around it.
func (a *asked) isInRequest(i int) bool {
	start := max(a.Question.Asking, 0)
	return a.Question.Asks != mlf.AsksKeywords && a.Question.Asks != mlf.AsksWhy && i >= start &&
		(i <= a.words.ClauseEnd(start) || a.words.Lemma(a.scopes[i].Denier) == "without")
}

// isWish tells "make it not wait" and "do not wait" from "it does not wait", which is a complaint.
func (a *asked) isWish(denier int) bool {
	t := a.words
	if !t.IsOneOf(denier, "not n't nt") || !t.In(denier-1, "auxiliary") && !t.IsOneOf(denier-1, "be ca wo") {
		return true
	}
	return t.Lemma(denier-1) == "do" && denier == 1 || denier-2 == a.Question.FocusAt
}
