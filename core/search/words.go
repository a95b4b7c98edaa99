package search

import (
	"math"

	"quoth/core/query"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/internal/rank"
)

func flag(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// logScale maps a count to about 1 for a thousand. It interpolates between
// powers of two, which is quick and the same on every platform.
func logScale(count int) float32 {
	return float32(int32(math.Float32bits(float32(count+1)))-127<<23) / (10 << 23)
}

// describeWords gives the features of each slot that no candidate changes.
func (s *Searcher) describeWords() {
	q := s.query
	s.words = resize(s.words, len(q.Slots))
	lastToken := 0
	for _, slot := range q.Slots {
		lastToken = max(lastToken, slot.Last)
	}
	for i := range q.Slots {
		slot, used := &q.Slots[i], s.survey.usage[i]
		word := &q.Tree.Words[slot.Last]
		isVerb, isNoun := word.Tag == parse.Verb, word.Tag == parse.Noun || word.Tag == parse.Propn
		isModifier := word.Tag == parse.Adj || word.Tag == parse.Adv
		s.words[i] = rank.Word{
			rank.WordRarity:          slot.Rarity / 8,
			rank.WordWeight:          slot.Weight,
			rank.WordImportance:      float32(slot.Word.Importance) / 16,
			rank.WordHasNoImportance: flag(slot.Word.Importance == 0),
			rank.WordIsName:          flag(word.Kind == token.Name),
			rank.WordIsNumber:        flag(word.Kind == token.Number),
			rank.WordIsCapitalised:   flag(slot.Last > 0 && word.Text[0] >= 'A' && word.Text[0] <= 'Z'),
			rank.WordIsVerb:          flag(isVerb),
			rank.WordIsNoun:          flag(isNoun),
			rank.WordIsModifier:      flag(isModifier),
			rank.WordIsFunction:      flag(word.Kind == token.Word && !isVerb && !isNoun && !isModifier),
			rank.WordIsRoot:          flag(word.Head == parse.NoHead),
			rank.WordIsObject:        flag(word.Rel == parse.Obj || word.Rel == parse.Nsubj || word.Rel == parse.NsubjPass),
			rank.WordIsCompound:      flag(word.Rel == parse.Compound),
			rank.WordIsOblique:       flag(word.Rel == parse.Obl || word.Rel == parse.Nmod),
			rank.WordIsSubordinate:   flag(isSubordinate(q.Tree, slot.Last)),
			rank.WordIsFraming:       flag(slot.IsFraming),
			rank.WordIsFocus:         flag(word.Lemma == q.Question.Focus),
			rank.WordIsDefault:       flag(word.Lemma == "default"),
			rank.WordIsPhrase:        flag(slot.Kind == query.Phrase),
			rank.WordIsRewording:     flag(slot.Kind == query.Rewording),
			rank.WordIsPart:          flag(slot.Kind == query.NamePart),
			rank.WordIsUnknown:       flag(len(slot.Word.Units) == 0),
			rank.WordIsFirst:         flag(slot.First == q.Slots[0].First),
			rank.WordIsLast:          flag(slot.Last == lastToken),
			rank.WordInTitles:        logScale(used.titles),
			rank.WordInLabels:        logScale(used.labels),
			rank.WordInHeadings:      logScale(used.headings),
			rank.WordSpread:          float32(used.pages) / float32(len(s.outline.Pages)+10),
		}
	}
}

// isSubordinate reports whether a word is in an adverbial or relative clause.
func isSubordinate(tree parse.Tree, index int) bool {
	for range len(tree.Words) {
		word := &tree.Words[index]
		if word.Rel == parse.Advcl || word.Rel == parse.AclRelcl {
			return true
		}
		if index = word.Head; index == parse.NoHead {
			break
		}
	}
	return false
}
