package fivew

import (
	"quoth/internal/lang"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Parsed holds the five Ws of a sentence as ranges of its bytes. An answer that
// is null, or that is in several pieces, has an empty range.
type Parsed struct {
	Verb   token.Span
	Fields [FieldCount]token.Span
}

// FromTree is system A on a parse that the packer has already made. It parses
// nothing, and so costs a small part of what Extract does.
func (m *Model) FromTree(text string, tree parse.Tree) (parsed Parsed) {
	s := &sentence{model: m, text: text, tokens: tree.Tokens(), folded: make([]string, len(tree.Words))}
	v := &view{Tree: lang.English().Phrases.Read(tree), model: m, source: make([]int, len(tree.Words))}
	for i, t := range s.tokens {
		s.folded[i], v.source[i] = token.Fold(t.Text), i
	}
	s.byClient, s.bySpeech = v, v
	top := v.topPredicate()
	if top == none {
		return parsed
	}
	c := v.clauseAt(top)
	f := s.open(v, c)
	f.readStructure(c)
	f.mend()
	f.finish()
	parsed.Verb = s.tokens[c.head].Span
	for field, runs := range f.runs {
		if len(runs) == 1 {
			parsed.Fields[field] = token.Span{Start: s.tokens[runs[0].first].Start, End: s.tokens[runs[0].last].End}
		}
	}
	return parsed
}
