package answer

import (
	"slices"
	"strings"

	"quoth/core/internal/question"
	"quoth/internal/lang/token"
)

// HasQuotedWords reports whether a text has the common words of a question
// that is all quoted, in their places. The index holds no such words, so a search
// can only check that the phrase's other words leave room for them.
func HasQuotedWords(q *question.Query, text string) bool {
	if !q.IsAllQuoted() {
		return true
	}
	for _, quote := range q.Quotes {
		var phrase []token.Token
		for _, word := range q.Tree.Words[quote.Start:quote.End] {
			phrase = append(phrase, word.Token)
		}
		isCommon := func(t token.Token) bool { return token.IsStop(token.Fold(t.Text)) }
		if slices.ContainsFunc(phrase, isCommon) && !strings.Contains(spacedKeys(token.Tokenize(text, nil)), spacedKeys(phrase)) {
			return false
		}
	}
	return true
}

func spacedKeys(tokens []token.Token) string {
	var keys strings.Builder
	for _, t := range tokens {
		if t.Kind != token.Punct {
			keys.WriteString(" " + token.Key(t.Text))
		}
	}
	return keys.String() + " "
}
