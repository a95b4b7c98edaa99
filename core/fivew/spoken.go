package fivew

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// systemC is for noisy transcripts, and ignores capitals and punctuation. It tries
// dependency patterns, then the same after removing disfluencies, then a chunker.
func (s *sentence) systemC() *frame {
	dropped := make([]bool, len(s.tokens))
	for i := range dropped {
		dropped[i] = s.isPunct(i)
	}
	v := s.bySpeech
	if !s.isPlain {
		v = s.parse(s.model.Speech, dropped, asSpoken)
	}
	disfluent := s.disfluencies(v)
	// A stumble that the parser has taken for a phrase leaves the predicate in doubt.
	isInDoubt := slices.ContainsFunc(disfluent, func(i int) bool { return !v.Has(i, parse.Discourse) })
	if v.isFinite(v.Root) && !isInDoubt {
		return s.matchPatterns(v, v.Root)
	}
	for _, i := range disfluent {
		dropped[v.source[i]] = true
	}
	if len(disfluent) > 0 {
		v = s.parse(s.model.Speech, dropped, asSpoken)
	}
	if top := v.topPredicate(); top != none {
		f := s.matchPatterns(v, top)
		f.method = 1
		return f
	}
	return s.chunk(v)
}

func asSpoken(t *token.Token) { t.Text = strings.ToLower(t.Text) }

// disfluencies returns the words that are fillers, or that the speaker repeats at once.
func (s *sentence) disfluencies(v *view) []int {
	const maxRepeat = 3
	word := func(i int) string {
		if !v.Holds(i) {
			return ""
		}
		return s.folded[v.source[i]]
	}
	var fluent, found []int
	for i := 0; i < len(v.Words); i++ {
		pair := word(i) + " " + word(i+1)
		isHedge := (pair == "you know" || pair == "i mean") && v.Child(i+1, parse.Obj) == none && v.Tag(i-1) != parse.Aux &&
			!v.IsOneOf(i+2, "that what how why who where if") && !v.IsOneOf(i-1, "if as let") && len(v.Words) > 4
		switch {
		case isHedge:
			found = append(found, i, i+1)
			i++
		case v.Is(i, phrase.Filler):
			found = append(found, i)
		default:
			fluent = append(fluent, i)
		}
	}
	for start := range fluent {
		for length := 1; length <= maxRepeat && start+2*length <= len(fluent); length++ {
			first, second := fluent[start:start+length], fluent[start+length:start+2*length]
			// Across punctuation, and in "had had", a repeat is meant.
			isAdjacent := !s.isPunct(v.source[second[0]]-1) && !v.IsOneOf(first[0], "have that very")
			if isAdjacent && slices.EqualFunc(first, second, func(a, b int) bool { return word(a) == word(b) }) {
				found = append(found, first...)
			}
		}
	}
	return found
}

// pattern maps a predicate's dependent to an answer by its relation alone.
type pattern struct {
	rel             parse.Rel
	active, passive Field
}

var patterns = [...]pattern{
	{parse.Nsubj, Who, What}, {parse.NsubjOuter, Who, What}, {parse.Csubj, Who, What}, {parse.NsubjPass, What, What},
	{parse.Obj, What, What}, {parse.Iobj, What, What}, {parse.Xcomp, What, What}, {parse.Ccomp, What, What},
}

func (s *sentence) matchPatterns(v *view, top int) *frame {
	c := v.clauseAt(top)
	f, agent := s.open(v, c), v.agent(c)
	for _, i := range c.dependents {
		field := unowned
		if match := slices.IndexFunc(patterns[:], func(p pattern) bool { return p.rel == v.Rel(i) }); match >= 0 {
			if field = patterns[match].active; f.isPassive {
				field = patterns[match].passive
			}
		} else if i > c.verb && !v.IsClause(i) && !v.Has(i, parse.Discourse, parse.Vocative, parse.Parataxis, parse.Expl) {
			field = What
		}
		if i == c.subject && c.structure == existential {
			f.give(i, Who)
			continue
		}
		if field == Who && c.structure == existential {
			continue // the dummy "it"
		}
		if v.mayTag(i) && !v.isOtherClause(i) {
			if role := f.entity(c, i); role != phrase.NoRole {
				field = fieldOf(role)
			}
		}
		if i == agent {
			f.giveAgent(i)
		} else if field != unowned {
			f.give(i, field)
		}
	}
	return f
}

// entity believes a time, place or reason that the word lists find, unless the
// tags firmly deny it. Otherwise it follows the tags where they are firm.
func (f *frame) entity(c clause, i int) phrase.Role {
	scores := f.tag(c, i)
	if role := f.view.Entity(i); role != phrase.NoRole && scores[role] > -Unit/3 {
		return role
	}
	if role := scores.role(); scores[role] > Unit/8 {
		return role
	}
	return phrase.NoRole
}

// chunk needs only tags. It finds the first group of verbs: the nouns before it
// are who, and after it each chunk that a preposition opens may be a time or place.
func (s *sentence) chunk(v *view) *frame {
	f := s.newFrame(v)
	f.method = 2
	verb := slices.IndexFunc(v.Words, func(w parse.Word) bool {
		return w.Tag == parse.Aux || w.Tag == parse.Verb && w.Rel != parse.Amod && w.Rel != parse.Acl && !strings.HasSuffix(w.Text, "ing")
	})
	if verb < 0 {
		return f
	}
	f.verb = v.source[verb]
	for i := verb - 1; v.isInNounChunk(i); i-- {
		f.giveWord(i, Who)
	}
	for first := verb; first < len(v.Words) && v.Tag(first) != parse.Cconj; {
		last, field := first, What
		for v.Tag(first) == parse.Adp && v.isInNounChunk(last+1) {
			last++
		}
		if last > first && v.Is(last, phrase.TimeNoun|phrase.Calendar) {
			field = When
		} else if v.Is(first, phrase.PlaceMarker) && last > first && (v.Is(last, phrase.PlaceNoun) || v.Tag(last) == parse.Propn) {
			field = Where
		}
		f.giveTokens(run{v.source[first], v.source[last]}, field)
		f.isNegated = f.isNegated || v.Negates(first)
		first = last + 1
	}
	return f
}

func (v *view) isInNounChunk(i int) bool {
	switch v.Tag(i) {
	case parse.Noun, parse.Propn, parse.Pron, parse.Det, parse.Adj, parse.Num:
		return true
	}
	return false
}
