package fivew

import (
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// Unit is the score of an example that lies just on an SVM's margin.
const Unit = 64

// maxNesting is how far below a predicate a phrase may hang and still be taken for its own.
const maxNesting = 4

// mayTag reports whether word i heads a phrase whose role is not plain from its relation.
func (v *view) mayTag(i int) bool {
	switch v.Rel(i) {
	case parse.Obl, parse.OblUnmarked, parse.OblAgent, parse.Nmod, parse.NmodUnmarked, parse.Advcl, parse.AdvclRelcl, parse.Acl, parse.AclRelcl,
		parse.Obj, parse.Iobj, parse.Xcomp, parse.Ccomp, parse.Conj, parse.Parataxis, parse.Appos, parse.Dep:
		return true
	case parse.Advmod:
		return !v.Negates(i)
	}
	return false
}

// trailing returns the phrases that end the phrase of word i, outermost first.
// The parser may have hung a clause's time, place or reason on any word before it.
func (v *view) trailing(i int) []int {
	var found []int
	for range maxNesting {
		last := none
		for _, child := range v.Children(i) {
			if child > i && !v.IsPunct(child) {
				last = child
			}
		}
		if i = last; i == none {
			break
		}
		if v.mayTag(i) && !v.Has(i, parse.Conj, parse.Appos) {
			found = append(found, i)
		}
	}
	return found
}

// tagging holds a phrase's score for each role. NoRole's is unused.
type tagging [phrase.RoleCount]int

// role returns the best time, place or reason if that is likelier than not, and
// otherwise says whether the phrase completes its verb.
func (t tagging) role() phrase.Role {
	// Missing an adjunct spoils two answers, as it then stays in what; so lean towards one.
	const lean = Unit / 8
	best := phrase.Time
	for _, role := range [...]phrase.Role{phrase.Place, phrase.Reason} {
		if t[role] > t[best] {
			best = role
		}
	}
	switch {
	case t[best] > -lean && t[best] > t[phrase.Complement]:
		return best
	case t[phrase.Complement] > -Unit/2:
		return phrase.Complement
	}
	return phrase.NoRole
}

// tag scores the phrase of word i as a part of clause c, and notes the scores for the combiners.
func (f *frame) tag(c clause, i int) tagging {
	var scores tagging
	features := f.view.phraseFeatures(c, i)
	for role := phrase.Time; role < phrase.RoleCount; role++ {
		scores[role] = f.model.Tags.ScoreAs(linear.Key(role), features)
		f.strongest[role] = max(f.strongest[role], scores[role])
	}
	f.tagged[scores.role()]++
	return scores
}

func (v *view) phraseFeatures(c clause, i int) linear.Features {
	word := func(i int) linear.Key {
		if v.Holds(i) && v.Words[i].Kind == token.Number {
			return linear.Key(v.Class(i))
		}
		return linear.Word(v.Lemma(i))
	}
	first, last, governor := v.First(i), v.Last(i), v.Head(i)
	for first < i && v.IsPunct(first) {
		first++
	}
	depth := 0
	for above := governor; above != c.head && above != c.outer && above != none; above = v.Head(above) {
		if depth++; v.IsClause(above) {
			depth += 2
		}
	}
	var inside phrase.Class
	for j := first; j <= min(last, first+8); j++ {
		inside |= v.Class(j)
	}
	head, marker, verb := word(i), word(v.Marker(i)), word(c.head)
	rel, tag, entity := linear.Key(v.Rel(i)), linear.Key(v.Tag(i)), linear.Key(v.Entity(i))
	class, verbClass := v.wordNetClass(i), v.wordNetClass(c.head)
	isNested, side := linear.Flag(depth > 0), linear.Flag(i < c.verb).And(linear.Flag(i < c.subject))
	object := v.Child(c.head, parse.Obj, parse.Ccomp, parse.Xcomp)
	objectSide := linear.Flag(object != none).And(linear.Flag(object < i))
	f := make(linear.Features, 0, 64)
	f.Cross(1, []linear.Key{1 + isNested}, 0, head, marker, entity, rel, marker.And(class), marker.And(tag), linear.Key(v.Class(i)))
	f.Cross(2, nil,
		marker.And(head), marker.And(rel), marker.And(side), rel.And(side), rel.And(tag), head.And(side), class,
		marker.And(verb), rel.And(verb), marker.And(verbClass), marker.And(entity).And(verbClass), head.And(verb),
		entity.And(linear.Bucket(depth)), entity.And(rel), entity.And(side), marker.And(linear.Bucket(depth)),
		marker.And(objectSide), rel.And(objectSide), rel.And(linear.Key(c.structure)).And(tag), marker.And(linear.Key(c.structure)),
		word(first), word(first).And(word(first+1)), word(last), marker.And(word(first-1)), marker.And(linear.Key(v.Tag(first-1))),
		rel.And(linear.Flag(v.IsPunct(first-1) || v.IsPunct(v.First(i)))), rel.And(linear.Bucket(first-c.head)),
		marker.And(v.wordNetClass(governor)).And(isNested), marker.And(linear.Bucket(last-first)),
		marker.And(linear.Key(inside&(phrase.TimeNoun|phrase.Calendar|phrase.TimeAdverb))),
		marker.And(linear.Key(inside&(phrase.PlaceNoun|phrase.Number))), marker.And(linear.Flag(v.Subject(i) != none)).And(rel),
		marker.And(word(v.Child(i, parse.AuxRel))), word(v.Child(i, parse.Amod, parse.DetRel, parse.Advmod, parse.Fixed)).And(entity))
	return f
}

// Phrase is a phrase that the tagger might be asked about, as training sees it.
type Phrase struct {
	// Verb and Head are the first code points of the predicate and of the phrase's head.
	Verb, Head int
	// First is the first code point of the phrase's first word.
	First int
	// IsNested is set if the parser hung the phrase on something other than the predicate.
	IsNested bool
	Features linear.Features
}

// Phrases returns the phrases of each top-level clause, in both parsers' views of a text.
func (m *Model) Phrases(text string) ([]Phrase, error) {
	s, err := m.read(text)
	if err != nil {
		return nil, err
	}
	return append(s.phrases(s.byClient), s.phrases(s.bySpeech)...), nil
}

func (s *sentence) phrases(v *view) []Phrase {
	offset := func(i int) int { return len([]rune(s.text[:v.Words[i].Start])) }
	var phrases []Phrase
	for top := range v.Words {
		if !v.isFinite(top) || !v.Has(top, parse.Root, parse.Conj, parse.Parataxis) {
			continue
		}
		c := v.clauseAt(top)
		for _, dependent := range c.dependents {
			if !v.mayTag(dependent) {
				continue
			}
			heads := []int{dependent}
			if dependent > c.head && !v.isOtherClause(dependent) {
				heads = append(heads, v.trailing(dependent)...)
			}
			for _, i := range heads {
				first := v.First(i)
				for first < i && v.IsPunct(first) {
					first++
				}
				phrases = append(phrases, Phrase{offset(c.verb), offset(i), offset(first), i != dependent, v.phraseFeatures(c, i)})
			}
		}
	}
	return phrases
}

// isOtherClause reports whether word i heads a clause that stands beside its head's.
func (v *view) isOtherClause(i int) bool {
	return v.Has(i, parse.Conj, parse.Parataxis) && v.IsClause(i)
}
