package phrase

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Scope says which negations and conditions bear on a word. They are found by
// the words that open them and the marks that close them, since in long
// sentences and loose questions that is surer than the tree.
type Scope struct {
	// IsDenied is set under an odd number of denials, the last of which is Denier.
	IsDenied bool
	Denier   int
	// IsTarget marks the phrase that a denial is aimed at: "colour output" in
	// "turn off colour output for all tools". IsHead marks its verb, or else its last word.
	IsTarget, IsHead bool
	// IsWithheld is set for the object of a verb such as "skip", which may or may not come to a denial.
	IsWithheld bool
	// Condition is the "if" or "when" that opens the word's clause, or None.
	Condition int
}

func (g *Grammar) listDeniers() {
	words := []string{"unless", "off", "n't", "nt"}
	for _, list := range [...]string{"negative", "denying", "denying-phrase", "hindering", "withholding"} {
		words = append(words, g.words.List(list)...)
	}
	for _, word := range words {
		first, _, _ := strings.Cut(word, "+")
		*g.deniers.At(token.Key(first)) = true
	}
}

// MayDeny reports whether a word with this key can deny or withhold others. In a
// sentence with none, no Scope has either mark, and it takes no parse to know.
func (g *Grammar) MayDeny(key string) bool { return g.deniers.Get(key) }

// Scopes returns the scope of each word.
func (t *Tree) Scopes() []Scope {
	scopes := make([]Scope, len(t.Words))
	for i := range scopes {
		scopes[i].Denier, scopes[i].Condition = None, None
	}
	for i := range t.Words {
		if t.Words[i].Kind != token.Word {
			continue // code denies nothing
		}
		if first, last := t.denied(i); first <= last {
			t.deny(scopes, i, first, last)
		} else if t.Tag(i) == parse.Verb && t.In(i, "withholding") {
			for k := i + 1; k <= t.ClauseEnd(i) && t.Tag(k) != parse.Adv && (t.Tag(k) != parse.Adp || t.Lemma(k) == "of"); k++ {
				scopes[k].IsWithheld = true
			}
		}
		if t.OpensCondition(i) {
			for k := i + 1; k <= t.conditionEnd(i); k++ {
				scopes[k].Condition = i
			}
		}
	}
	return scopes
}

// OpensCondition reports whether word i is the "if" or "when" of a condition, and not of a question.
func (t *Tree) OpensCondition(i int) bool {
	return t.IsOneOf(i, "if unless whenever") || t.Lemma(i) == "when" && t.Tag(i+1) != parse.Aux
}

// denied returns the words that word i denies. first is beyond last if it denies none.
func (t *Tree) denied(i int) (first, last int) {
	switch length := t.Opens(i, "denying-phrase"); {
	case t.Lemma(i) == "unless":
		return i + 1, t.conditionEnd(i)
	case length > 0:
		return i + length, t.ClauseEnd(i + length - 1)
	case t.Negates(i) && t.Lemma(i-1) != "or" && t.Lemma(i+1) != "or":
		return i + 1, t.ClauseEnd(i)
	case t.Lemma(i) == "off" && t.Lemma(t.Head(i)) == "turn" && t.Head(i) < i-1:
		return t.Head(i) + 1, i - 1
	case t.In(i, "denying") && t.Lemma(i-1) == "be":
		return t.clauseStart(i), i - 2
	case t.In(i, "denying") && t.Lemma(i-1) != "or" && t.Lemma(i+1) != "or":
		return t.afterFrom(i, i+1), t.ClauseEnd(i)
	case t.In(i, "hindering") && t.afterFrom(i, None) != None:
		return t.afterFrom(i, None), t.ClauseEnd(i)
	}
	return 0, None
}

// afterFrom returns the gerund of "stop it from starting" and "stop printing", or otherwise.
func (t *Tree) afterFrom(verb, otherwise int) int {
	for i := verb + 1; i <= t.ClauseEnd(verb); i++ {
		isGerund := strings.HasSuffix(t.Words[i].Text, "ing") && !strings.HasSuffix(t.Lemma(i), "ing")
		if t.Lemma(i-1) == "from" && (isGerund || t.Tag(i) == parse.Adv) || isGerund && t.Lemma(verb) == "stop" && i <= verb+2 {
			return i
		}
	}
	return otherwise
}

func (t *Tree) deny(scopes []Scope, denier, first, last int) {
	head, isAimed := None, true
	for i := first; i <= last; i++ {
		isAimed = isAimed && (head == None || t.Tag(i) != parse.Adp && t.Tag(i) != parse.Part || t.Lemma(i) == "of")
		s := &scopes[i]
		s.IsDenied, s.Denier, s.IsTarget, s.IsHead = !s.IsDenied, denier, isAimed, false
		if isAimed && t.IsContent(i) && (head == None || t.Tag(head) != parse.Verb && t.Lemma(i-1) != "of" || t.Has(head, parse.Amod)) {
			head = i
		}
	}
	if head != None {
		scopes[head].IsHead = true
	}
}

// IsContent reports whether word i is a noun, verb, adjective, adverb or number.
func (t *Tree) IsContent(i int) bool {
	switch t.Tag(i) {
	case parse.Adp, parse.Aux, parse.Cconj, parse.Det, parse.Part, parse.Pron, parse.Punct, parse.Sconj:
		return false
	}
	return t.Holds(i)
}

// isPause reports whether word i is a mark that ends a clause.
func (t *Tree) isPause(i int) bool { return t.IsPunct(i) && t.IsOneOf(i, ", ; : . ? ! ( ) — – --") }

// endsClause reports whether another clause starts at word i.
func (t *Tree) endsClause(i int) bool {
	return t.isPause(i) || t.In(i, "subordinator") || t.Lemma(i) == "and" && (t.Tag(i+1) == parse.Verb || t.Tag(i+1) == parse.Aux || t.Tag(i+1) == parse.Pron)
}

// ClauseEnd returns the last word before the next clause or pause.
func (t *Tree) ClauseEnd(i int) int {
	for t.Holds(i+1) && !t.endsClause(i+1) {
		i++
	}
	return i
}

func (t *Tree) clauseStart(i int) int {
	for i > 0 && !t.endsClause(i-1) {
		i--
	}
	return i
}

// conditionEnd also stops where the main clause begins with no comma, as in "if it fails what is logged".
func (t *Tree) conditionEnd(opener int) int {
	last := opener
	for t.Holds(last+1) && !t.IsOneOf(last+1, "then what how else otherwise but") && !t.OpensCondition(last+1) &&
		(!t.isPause(last+1) || t.Lemma(last+1) == "(" && t.Lemma(last+2) == ")") {
		last++
	}
	return last
}
