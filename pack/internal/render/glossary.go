package render

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
	"quoth/pack/internal/terms"
)

// shownUses is how many of a term's pages show before the reader asks for more.
const shownUses = 4

// glossary finds the site's terms in text, and collects where each is defined and used.
type glossary struct {
	entries []entry
	set     *mlf.TermSet
	byKeys  map[string]int
}

// entry is a term. Without a definition it is neither listed nor linked, as a reader would learn nothing.
type entry struct {
	terms.Term
	slug       string // which stays the same from pack to pack
	definition definition
	usedOn     []pageUses
}

type pageUses struct {
	page  *read.Document
	count int
}

// use is a term, by its number, at a place in a text.
type use struct {
	token.Span
	term int
}

func newGlossary(siteTerms []terms.Term) *glossary {
	g := &glossary{entries: make([]entry, len(siteTerms)), byKeys: map[string]int{}}
	keys := make([][]string, len(siteTerms))
	for i, term := range siteTerms {
		g.entries[i] = entry{Term: term, slug: strings.Join(strings.Fields(strings.ToLower(term.Text)), "-")}
		keys[i] = term.Keys
		g.byKeys[strings.Join(term.Keys, " ")] = i
	}
	g.set = lang.English().Logic.TermSet(keys)
	return g
}

func (g *glossary) find(text string, code []token.Span) []use {
	if len(g.entries) == 0 {
		return nil
	}
	tokens := token.Tokenize(text, code)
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

// record notes what a listed page's article has marked.
func (g *glossary) record(p *read.Document, a *article) {
	for term, count := range a.uses {
		e := &g.entries[term]
		if a.defines[term] {
			e.definition.anchor = e.definitionID()
		}
		if p != e.definition.page {
			e.usedOn = append(e.usedOn, pageUses{p, count})
		}
	}
}

// The ids of a term's entry, of its first use on a page, and of its use in its definition.
func (e *entry) id() string           { return "term-" + e.slug }
func (e *entry) useID() string        { return "use-" + e.slug }
func (e *entry) definitionID() string { return "definition-" + e.slug }

// termView is an entry as the list of terms shows it.
type termView struct {
	ID, Text, Also, Definition string
	Source                     link
	Uses, MoreUses             []link
}

// list returns the defined terms under their first letters.
func (g *glossary) list() []group {
	var links []link
	for _, e := range g.entries {
		if e.definition.page == nil {
			continue
		}
		slices.SortStableFunc(e.usedOn, func(a, b pageUses) int { return cmp.Compare(b.count, a.count) })
		uses := make([]link, len(e.usedOn))
		for i, used := range e.usedOn {
			uses[i] = linkInto(used.page, e.useID())
		}
		shown := min(len(uses), shownUses)
		links = append(links, link{Text: e.Text, Term: &termView{
			ID: e.id(), Text: e.Text, Also: strings.Join(e.Acronyms, ", "), Definition: e.definition.sentence,
			Source: linkInto(e.definition.page, e.definition.anchor), Uses: uses[:shown], MoreUses: uses[shown:],
		}})
	}
	return byLetter(links)
}

func linkInto(p *read.Document, id string) link {
	return link{Text: p.Title, URL: href(termsPath, p.Rendered) + fragmentOf(id)}
}

// fragmentOf returns the end of an address that leads to an id, if there is one.
func fragmentOf(id string) string { return (&url.URL{Fragment: id}).String() }
