// Package wording tells whether two questions ask the same thing. It pairs their
// words, by spelling and by meaning, and checks that their logical forms agree.
package wording

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"quoth/internal/lang"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Word is a word that says what a question is about.
type Word struct {
	Key, Folded string
	// IsName marks a name or a number, for which nothing else stands.
	IsName bool
	IsVerb bool
	// Role is "subject", "object", or the preposition that ties the word to another.
	// Phrase is the role of the whole phrase that it is in.
	Role, Phrase string
	// reworded is the key that the logical form gives it: "create" for "creation".
	reworded string
}

// Question is what is left of a question without the way that it is put.
type Question struct {
	Words     []Word
	asks      mlf.Asks
	isNegated bool
	// wantsMeans marks "How do I", and also "Can I", which the same text answers.
	wantsMeans bool
}

// The lists of the lexicon that this package reads.
const (
	padding uint16 = 1 << iota
	negation
	ability
	means
)

var classOf = sync.OnceValue(func() *lexicon.Table[uint16] {
	return lexicon.Classes[uint16](lang.English().Words, "padding negation ability means")
})

// Keys returns the keys of a question's words, without parsing it.
func Keys(text string) (keys []string) {
	for _, t := range token.Tokenize(text, token.Operators(text)) {
		if t.Kind != token.Punct && !token.IsStop(token.Fold(t.Text)) {
			keys = append(keys, token.Key(t.Text))
		}
	}
	return keys
}

// Read analyses a question.
func Read(text string) Question {
	english := lang.English()
	r := reader{tokens: token.Tokenize(text, token.Operators(text))}
	r.tree = english.Parser.Parse(r.tokens, nil)
	r.form = english.Logic.Ask(r.tree, mlf.Options{})
	q := Question{asks: r.form.Asks, wantsMeans: r.form.Asks == mlf.AsksHow}
	// isOpening holds until the first word that is about something.
	isOpening, isFramed := true, false
	for i, t := range r.tokens {
		folded := token.Fold(t.Text)
		class, isCommon := classOf().Get(token.Base(folded)), token.IsStop(folded) && t.Kind != token.Name
		isFramed = isFramed || isOpening && isCommon
		switch {
		case class&negation != 0:
			q.isNegated = !q.isNegated
		case class&ability != 0 && q.asks == mlf.AsksYesNo, class&means != 0 && folded == r.form.Focus:
			q.wantsMeans = true
		case t.Kind == token.Punct, isCommon, class&padding != 0 && t.Kind == token.Word:
		case r.tree.Words[i].Rel == parse.CompoundPrt && r.rewording(r.tree.Words[i].Head) != "":
		case t.Kind == token.Word && r.predicate(i) == nil && (isOpening || q.asks == mlf.AsksDefinition) && !r.isLinking(folded):
			// The logical form leaves out a word that only frames, as in "What are the steps to".
		default:
			q.Words, isOpening = append(q.Words, r.word(i)), false
		}
	}
	if !isFramed {
		q.asks = mlf.AsksKeywords
	}
	return q
}

// reader holds a question's analysis.
type reader struct {
	tokens []token.Token
	tree   parse.Tree
	form   mlf.Question
}

// predicate returns the one that a token is part of, or nil.
func (r *reader) predicate(i int) *mlf.Predicate {
	for at, p := range r.form.Predicates {
		if p.Kind != mlf.Link && p.Start <= i && i < p.End {
			return &r.form.Predicates[at]
		}
	}
	return nil
}

// rewording returns the key of the word that the logical form has in place of a token.
func (r *reader) rewording(i int) string {
	for _, p := range r.form.Predicates {
		if p.Reworded && p.HeadToken() == i {
			return token.Key(p.Word)
		}
	}
	return ""
}

// isLinking reports whether a word is a preposition such as "before" or "without".
func (r *reader) isLinking(folded string) bool {
	return slices.ContainsFunc(r.form.Predicates, func(p mlf.Predicate) bool { return p.Kind == mlf.Link && p.Word == folded })
}

func (r *reader) word(i int) Word {
	t := r.tokens[i]
	isCapitalised := i > 0 && unicode.IsUpper(rune(t.Text[0]))
	word := Word{Key: token.Key(t.Text), Folded: token.Fold(t.Text), IsName: t.Kind != token.Word || isCapitalised, reworded: r.rewording(i)}
	if whole := lang.English().Words.Other("clipped", strings.TrimSuffix(word.Folded, "s")); whole != "" {
		word.Key = token.Key(whole)
	}
	isParticle := func(other parse.Word) bool { return other.Rel == parse.CompoundPrt && other.Head == i }
	if word.reworded != "" && slices.ContainsFunc(r.tree.Words, isParticle) {
		word.Key = word.reworded // "turn off" is no kind of turning
	}
	if p := r.predicate(i); p != nil {
		var governor mlf.Var
		word.IsVerb = p.Kind == mlf.Event
		word.Role, governor = roleOf(r.form.Predicates, p.Self)
		if word.Phrase = word.Role; word.Role == "of" {
			word.Phrase, _ = roleOf(r.form.Predicates, governor)
		}
	}
	return word
}

func roleOf(predicates []mlf.Predicate, self mlf.Var) (role string, governor mlf.Var) {
	for _, p := range predicates {
		switch {
		case self == mlf.None:
		case p.Kind == mlf.Link && p.Args[1] == self && p.Word == "into":
			return "to", p.Args[0]
		case p.Kind == mlf.Link && p.Args[1] == self:
			return p.Word, p.Args[0]
		case p.Kind == mlf.Event && p.Args[0] == self:
			return "subject", p.Self
		case p.Kind == mlf.Event && p.Args[1] == self:
			return "object", p.Self
		}
	}
	return "", mlf.None
}

// AsksAlike reports whether one sort of text answers both questions. "Why" and
// "how" differ; bare keywords go with any.
func (q *Question) AsksAlike(other *Question) bool {
	isWhat := func(asks mlf.Asks) bool {
		return asks == mlf.AsksDefinition || asks == mlf.AsksAttribute || asks == mlf.AsksWhat || asks == mlf.AsksWhich
	}
	return q.asks == other.asks || q.asks == mlf.AsksKeywords || other.asks == mlf.AsksKeywords ||
		q.wantsMeans && other.wantsMeans || isWhat(q.asks) && isWhat(other.asks)
}

// Spaced returns a text's words, folded, so that markup and punctuation make no difference.
func Spaced(text string) string {
	var words strings.Builder
	for _, run := range token.AppendRuns(nil, text) {
		words.WriteString(" " + token.Fold(text[run.Start:run.End]))
	}
	return words.String() + " "
}
