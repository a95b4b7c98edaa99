package evidence

import (
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// describeUses records how the unit's own words match each slot.
func (c *Collector) describeUses(uses []retrieve.Use, matches []rank.Match) {
	lastExact := -1
	for i := range uses {
		u := &uses[i]
		role, self := u.Row.Role, u.Row.Self()
		if role.Kind() == mlf.Link {
			continue
		}
		match, slot := &matches[u.Slot], &c.query.Slots[u.Slot]
		raise := func(feature rank.Feature, value float32) { match[feature] = numeric.Larger(match[feature], value) }
		switch relation := u.Alternative.Relation; {
		case role.Has(bundle.Borrowed):
			raise(matchBorrowed, u.Strength)
		case relation == bundle.Exact && role.Has(bundle.Part):
			match[matchPart] = 1
		case relation == bundle.Exact:
			match[matchTwice], lastExact = numeric.Flag(lastExact == u.Slot), u.Slot
			raise(matchSameLemma, numeric.Flag(role.Has(bundle.Derived) == bundle.IsDerived(c.query.Tree.Words[slot.Last].Lemma, slot.Word.Key)))
		case relation == bundle.Synonym || relation == bundle.Spelling:
			raise(matchSynonym, u.Strength)
		default:
			raise(matchSimilar, u.Strength)
		}
		if alternative := u.Alternative; alternative.Relation != bundle.Exact {
			raise(matchRareRelative, u.Strength*max(numeric.LogScale(len(c.outline.ScopeOf))-numeric.LogScale(len(alternative.Units)), 0))
			raise(matchOpposite, numeric.Flag(alternative.IsOpposite))
			raise(matchSpelledAlike, u.Strength*numeric.Flag(strings.Contains(alternative.Key, slot.Word.Key)))
			if i == 0 || uses[i-1].Slot != u.Slot || uses[i-1].Alternative != u.Alternative {
				match[matchRelatives] += float32(u.Strength / 2)
			}
		}
		if self > 0 {
			raise(matchEarly, u.Strength*4/float32(3+self))
			c.describeNearness(uses, i, matches)
		}
		if role.Has(bundle.Main) {
			raise(matchMain, u.Strength)
		}
		if role.Kind() == mlf.Object && role.Has(bundle.Asserted) && c.query.Question.Asks != mlf.AsksHow {
			raise(matchDescribed, u.Strength)
		}
		if role.Kind() == c.reasoner.KindOf(u.Slot) {
			raise(matchSameKind, u.Strength)
		}
	}
}

// describeNearness compares a use with those of earlier slots that are close to
// its own in the question.
func (c *Collector) describeNearness(uses []retrieve.Use, index int, matches []rank.Match) {
	u, slots := &uses[index], c.query.Slots
	for i := range uses[:index] {
		other := &uses[i]
		if u.Slot == other.Slot || u.Slot-other.Slot > 2 || slots[u.Slot].Kind == question.Phrase || other.Row.Self() <= 0 {
			continue
		}
		asked, found := slots[u.Slot].First-slots[other.Slot].First, int(u.Row.Self()-other.Row.Self())
		strength := min(u.Strength, other.Strength)
		for _, slot := range [...]int{u.Slot, other.Slot} {
			match := &matches[slot]
			if u.Slot == other.Slot+1 && found >= 0 && found <= max(asked, 1) {
				match[matchAdjacent] = max(match[matchAdjacent], strength)
			}
			match[matchNear] = max(match[matchNear], strength*3/float32(2+max(found, -found, 1)))
		}
	}
}
