package check

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

func (a *asked) isCode(i int) bool { return a.words.Words[i].Kind == token.Name }

// isName reports whether a word of the question names one particular thing: by
// its spelling, or because the language has no such word, as with "rm".
func (a *asked) isName(i int) bool {
	return slices.Contains(a.Question.Names, i) || a.words.IsNoun(i) && a.language.Parser.Entry(a.words.Lemma(i)) == parse.Entry{}
}

// isCommand recognises the "cat" of "How do I make cat ...?" and "... with cat": a
// common word that stands bare where a name would, and that is a page's title.
func (a *asked) isCommand(g *goal) bool {
	t := a.words
	isBare := g.at+1 == len(t.Words) || !t.IsNoun(g.at+1) || t.Lemma(g.at-1) == "make"
	return isBare && t.IsOneOf(g.at-1, "make with use tell do can stop") && t.Words[g.at].Text == t.Lemma(g.at) && a.HasPage(g.slot.Word)
}

// checkNames fails a passage that never mentions a thing that the question is about.
func (r *reading) checkNames() (detail string, passed bool) {
	var bound []string
	for number := range r.goals {
		g := &r.goals[number]
		switch {
		case g.Kind == mlf.Link || !r.isName(g.at) && (g.Kind == mlf.Event && r.words.Lemma(g.at-1) != "make" || !r.isCommand(g)):
		case r.isBound(number):
			bound = append(bound, quoted(r.text(g)))
		case r.mustBind(g):
			return "The passage does not mention " + quoted(r.text(g)) + ".", false
		default:
			r.doubts++
		}
	}
	if len(bound) > 0 {
		detail = "The passage or its headings mention " + strings.Join(bound, ", ") + "."
	}
	return detail, true
}

// isGuessed reports whether a name that the site lacks was searched for by something else:
// "GraphQL" by "graph", or "JSONL" by "JSON".
func (a *asked) isGuessed(g *goal) bool {
	rest := a.text(g)[1:]
	return g.slot.Kind == question.NamePart || g.slot.IsRespelled && rest != strings.ToLower(rest)
}

// isBound reports whether the passage has a name, whole or with other qualifiers.
func (r *reading) isBound(number int) bool {
	g := &r.goals[number]
	for _, m := range r.eachMatch(number) {
		if m.relation != bundle.Similar && !r.isGuessed(g) {
			return true
		}
	}
	name := r.text(g)
	if r.Entry.IsCalled(name) {
		return true
	}
	for i := range r.Sentences {
		if slices.ContainsFunc(r.Sentences[i].Tokens, func(t token.Token) bool { return t.Kind == token.Name && fact.SameName(t.Text, name) }) {
			return true
		}
	}
	return false
}

const (
	// maxDirectWords is the length of a question that is no story.
	maxDirectWords = 14
	// commonUses is how often a site uses a name, such as its product's, that a passage need not repeat.
	commonUses = 200
)

// mustBind tells what a question is about from the reader's own files and from the scenery of a story.
func (r *reading) mustBind(g *goal) bool {
	q, uses := &r.Question, len(g.slot.Word.Units)
	isUnknown := uses == 0 || r.isGuessed(g)
	isOwnFile := r.isCode(g.at) && strings.ContainsAny(r.text(g), "/\\ ") || r.words.IsOneOf(g.at-1, "my our call name")
	switch {
	case q.Asks != mlf.AsksYesNo && q.Asking < 0 || len(r.words.Words) > maxDirectWords || isOwnFile || q.Asks == mlf.AsksWhy:
		return false
	case isUnknown:
		return true
	case q.Attribute != fact.None && r.isCode(g.at):
		return r.Entry.IsCallable() || r.Entry.Label != "" && strings.Contains(r.text(g), ".")
	case q.Asks == mlf.AsksYesNo && slices.Contains(q.Names, g.at) && uses < commonUses:
		return true
	}
	return r.isCommand(g)
}
