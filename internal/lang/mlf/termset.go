package mlf

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// TermSet finds a site's multi-word terms in sentences and questions, before
// they are parsed. It is safe for concurrent use; a nil set finds nothing.
type TermSet struct {
	grammar *Grammar
	root    termNode
}

type termNode struct {
	next   map[string]*termNode
	isTerm bool
}

// TermSet returns the set of the given terms. Each is the token.Key of its
// words, without hyphens.
func (g *Grammar) TermSet(keys [][]string) *TermSet {
	set := &TermSet{grammar: g}
	for _, term := range keys {
		node := &set.root
		for _, key := range term {
			if node.next == nil {
				node.next = map[string]*termNode{}
			}
			if node.next[key] == nil {
				node.next[key] = new(termNode)
			}
			node = node.next[key]
		}
		node.isTerm = len(term) > 1
	}
	return set
}

// Find returns the longest terms in tokens, from left to right, leaving out any
// whose context shows that one of its words is a verb. keys[i] is the token.Key
// of tokens[i].
func (s *TermSet) Find(tokens []token.Token, keys []string) []parse.Term {
	if s == nil {
		return nil
	}
	var found []parse.Term
	for start := 0; start < len(tokens)-1; start++ {
		if end := s.longest(tokens, keys, start); end > start {
			found = append(found, parse.Term{Start: start, End: end})
			start = end - 1
		}
	}
	return found
}

func (s *TermSet) longest(tokens []token.Token, keys []string, start int) (end int) {
	node := s.root.next[keys[start]]
	for i := start + 1; node != nil && i < len(tokens); i++ {
		if JoinsWords(tokens, i) {
			continue
		}
		if node = node.next[keys[i]]; node != nil && node.isTerm && s.grammar.isNounPhrase(tokens, start, i+1) {
			end = i + 1
		}
	}
	return end
}

// JoinsWords reports whether tokens[i] is a hyphen with no space on either side.
func JoinsWords(tokens []token.Token, i int) bool {
	t := tokens[i]
	return t.Kind == token.Punct && (t.Text == "-" || t.Text == "‐" || t.Text == "‑") &&
		i > 0 && i+1 < len(tokens) && tokens[i-1].End == t.Start && tokens[i+1].Start == t.End
}

// isNounPhrase looks for signs that tokens[start:end] holds a verb. Keys are
// stems, so the term "log file" also matches "logs files" and "log filed".
func (g *Grammar) isNounPhrase(tokens []token.Token, start, end int) bool {
	if start > 0 && JoinsWords(tokens, start-1) || end < len(tokens) && JoinsWords(tokens, end) {
		return false // it would cut a hyphenated word in two
	}
	before, after := foldedAt(tokens, start-1), foldedAt(tokens, end)
	first, last := tokens[start].Text, tokens[end-1].Text
	if g.isIn(after, objectOpener) || isParticiple(last) {
		return false
	}
	if g.isIn(before, determiner) {
		// "A user logs in", and "What does the viewer print?"
		isSingular := before == "a" || before == "an" || before == "each" || before == "this"
		return (!isSingular || !EndsLikePlural(last)) && !g.endsDoQuestion(tokens, start, end)
	}
	if EndsLikePlural(first) || g.endsDoQuestion(tokens, start, end) {
		return false
	}
	if start+1 < end && JoinsWords(tokens, start+1) {
		return true
	}
	if start == 0 {
		// "Open files in a tab" is an imperative. The tagger judges the closer cases.
		return !EndsLikePlural(last) || after == "" || !token.IsStop(after) && after != "." || g.isIn(after, auxiliary)
	}
	return !g.isIn(before, preverbal) && !strings.HasSuffix(first, "ing")
}

// endsDoQuestion reports whether the phrase directly follows "do", "can" or the
// like, and nothing but its last word is left to be the verb.
func (g *Grammar) endsDoQuestion(tokens []token.Token, start, end int) bool {
	if g.isIn(foldedAt(tokens, start-1), determiner) {
		start--
	}
	if start < 1 || start > 3 || !g.isIn(foldedAt(tokens, start-1), supporting) {
		return false
	}
	after := foldedAt(tokens, end)
	return after == "" || after == "?" || (token.IsStop(after) && !g.isIn(after, supporting) && after != "be" && after != "have")
}

func foldedAt(tokens []token.Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return token.Fold(tokens[i].Text)
}

// EndsLikePlural reports whether a word ends in the s of a plural or of a verb.
func EndsLikePlural(word string) bool {
	n := len(word)
	return n > 3 && word[n-1] == 's' && word[n-2] != 's' && word[n-2] != 'u' && word[n-2] != 'i'
}

func isParticiple(word string) bool {
	return len(word) > 4 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}
