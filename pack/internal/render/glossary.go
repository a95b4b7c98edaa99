package render

import (
	"strconv"
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
	"quoth/pack/internal/terms"
)

// glossary finds the site's terms in text, and collects the pages that use each.
type glossary struct {
	terms  []terms.Term
	set    *mlf.TermSet
	byKeys map[string]int
	usedOn [][]*read.Document
}

// use is a term, by its number, at a place in a text.
type use struct {
	token.Span
	term int
}

func newGlossary(siteTerms []terms.Term) *glossary {
	g := &glossary{terms: siteTerms, byKeys: map[string]int{}, usedOn: make([][]*read.Document, len(siteTerms))}
	keys := make([][]string, len(siteTerms))
	for i, term := range siteTerms {
		keys[i] = term.Keys
		g.byKeys[strings.Join(term.Keys, " ")] = i
	}
	g.set = lang.English().Logic.TermSet(keys)
	return g
}

func (g *glossary) find(text string) []use {
	tokens := token.Tokenize(text, nil)
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = token.Key(t.Text)
	}
	var uses []use
	for _, found := range g.set.Find(tokens, keys) {
		var words []string
		for i := found.Start; i < found.End; i++ {
			if tokens[i].Kind != token.Punct {
				words = append(words, keys[i])
			}
		}
		if term, ok := g.byKeys[strings.Join(words, " ")]; ok {
			uses = append(uses, use{token.Span{Start: tokens[found.Start].Start, End: tokens[found.End-1].End}, term})
		}
	}
	return uses
}

func (g *glossary) record(p *read.Document, used map[int]bool) {
	for term := range used {
		g.usedOn[term] = append(g.usedOn[term], p)
	}
}

func termID(term int) string { return "term-" + strconv.Itoa(term) }
