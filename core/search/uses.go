package search

import (
	"strings"

	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// use is a row of the unit in hand that fills a slot.
type use struct {
	slot, alternative int
	row               bundle.Row
	strength          float32
}

// maxUses bounds the rows that one word adds for one unit.
const maxUses = 6

// collectUses finds the unit's rows, slot by slot.
func (s *Searcher) collectUses(unit int32) {
	s.unit, s.uses = unit, s.uses[:0]
	page := s.outline.PageOf(unit)
	s.hits.turnTo(page)
	strengths := s.hits.in(unit)
	for at := s.survey.firstRun[page]; at != 0; at = s.survey.runs[at].next {
		r := &s.survey.runs[at]
		word := &s.survey.words[r.word]
		if strengths[word.slot] == 0 {
			continue
		}
		alternative := &s.query.Slots[word.slot].Alternatives[word.alternative]
		first := int(r.first) + bundle.LowerBound(word.units[r.first:r.end], unit)
		for i := first; i < min(int(r.end), first+maxUses) && word.units[i] == unit; i++ {
			row := alternative.Row(i)
			s.uses = append(s.uses, use{word.slot, word.alternative, row, alternative.Strength * float32(discount(row.Role, false)) / 256})
		}
	}
}

// describeUses records how the unit's own words match each slot.
func (s *Searcher) describeUses(matches []rank.Match) {
	lastExact := -1
	for i := range s.uses {
		u := &s.uses[i]
		role, self := u.row.Role, u.row.Self()
		if role.Kind() == mlf.Link {
			continue
		}
		match, slot := &matches[u.slot], &s.query.Slots[u.slot]
		raise := func(feature rank.MatchFeature, value float32) { match[feature] = larger(match[feature], value) }
		switch relation := s.relationOf(u); {
		case role.Has(bundle.Borrowed):
			raise(rank.MatchBorrowed, u.strength)
		case relation == bundle.Exact && role.Has(bundle.Part):
			match[rank.MatchPart] = 1
		case relation == bundle.Exact:
			match[rank.MatchTwice], lastExact = flag(lastExact == u.slot), u.slot
			raise(rank.MatchSameLemma, flag(role.Has(bundle.Derived) == bundle.IsDerived(s.query.Tree.Words[slot.Last].Lemma, slot.Word.Key)))
		case relation == bundle.Synonym || relation == bundle.Spelling:
			raise(rank.MatchSynonym, u.strength)
		default:
			raise(rank.MatchSimilar, u.strength)
		}
		if alternative := &slot.Alternatives[u.alternative]; alternative.Relation != bundle.Exact {
			raise(rank.MatchRareRelative, u.strength*max(logScale(len(s.outline.ScopeOf))-logScale(len(alternative.Units)), 0))
			raise(rank.MatchOpposite, flag(alternative.IsOpposite))
			raise(rank.MatchSpelledAlike, u.strength*flag(strings.Contains(alternative.Key, slot.Word.Key)))
			if i == 0 || s.uses[i-1].slot != u.slot || s.uses[i-1].alternative != u.alternative {
				match[rank.MatchRelatives] += float32(u.strength / 2)
			}
		}
		if self > 0 {
			raise(rank.MatchEarly, u.strength*4/float32(3+self))
			s.describeNearness(i, matches)
		}
		if role.Has(bundle.Main) {
			raise(rank.MatchMain, u.strength)
		}
		if role.Kind() == mlf.Object && role.Has(bundle.Asserted) && s.query.Question.Asks != mlf.AsksHow {
			raise(rank.MatchDescribed, u.strength)
		}
		if role.Kind() == s.kinds[u.slot] {
			raise(rank.MatchSameKind, u.strength)
		}
	}
}

// describeNearness compares a use with those of earlier slots that are close to
// its own in the question.
func (s *Searcher) describeNearness(index int, matches []rank.Match) {
	u, slots := &s.uses[index], s.query.Slots
	for i := range s.uses[:index] {
		other := &s.uses[i]
		if u.slot == other.slot || u.slot-other.slot > 2 || slots[u.slot].Kind == query.Phrase || other.row.Self() <= 0 {
			continue
		}
		asked, found := slots[u.slot].First-slots[other.slot].First, int(u.row.Self()-other.row.Self())
		strength := min(u.strength, other.strength)
		for _, slot := range [...]int{u.slot, other.slot} {
			match := &matches[slot]
			if u.slot == other.slot+1 && found >= 0 && found <= max(asked, 1) {
				match[rank.MatchAdjacent] = max(match[rank.MatchAdjacent], strength)
			}
			match[rank.MatchNear] = max(match[rank.MatchNear], strength*3/float32(2+max(found, -found, 1)))
		}
	}
}
