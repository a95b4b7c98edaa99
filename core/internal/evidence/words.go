package evidence

import (
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// describeWords gives the features of each slot that no candidate changes.
func (c *Collector) describeWords() {
	q := c.query
	c.Words = numeric.Zeroed(c.Words, len(q.Slots))
	lastToken := 0
	for _, slot := range q.Slots {
		lastToken = max(lastToken, slot.Last)
	}
	for i := range q.Slots {
		slot, used := &q.Slots[i], c.found.Usage(i)
		word := &q.Tree.Words[slot.Last]
		isVerb, isNoun := word.Tag == parse.Verb, word.Tag == parse.Noun || word.Tag == parse.Propn
		isModifier := word.Tag == parse.Adj || word.Tag == parse.Adv
		c.Words[i].Weight = slot.Weight
		features := &c.Words[i].Features
		features[wordRarity] = slot.Rarity / 8
		features[wordWeight] = slot.Weight
		features[wordImportance] = float32(slot.Word.Importance) / 16
		features[wordHasNoImportance] = numeric.Flag(slot.Word.Importance == 0)
		features[wordIsName] = numeric.Flag(word.Kind == token.Name)
		features[wordIsNumber] = numeric.Flag(word.Kind == token.Number)
		features[wordIsCapitalised] = numeric.Flag(slot.Last > 0 && word.Text[0] >= 'A' && word.Text[0] <= 'Z')
		features[wordIsVerb] = numeric.Flag(isVerb)
		features[wordIsNoun] = numeric.Flag(isNoun)
		features[wordIsModifier] = numeric.Flag(isModifier)
		features[wordIsFunction] = numeric.Flag(word.Kind == token.Word && !isVerb && !isNoun && !isModifier)
		features[wordIsRoot] = numeric.Flag(word.Head == parse.NoHead)
		features[wordIsObject] = numeric.Flag(word.Rel == parse.Obj || word.Rel == parse.Nsubj || word.Rel == parse.NsubjPass)
		features[wordIsCompound] = numeric.Flag(word.Rel == parse.Compound)
		features[wordIsOblique] = numeric.Flag(word.Rel == parse.Obl || word.Rel == parse.Nmod)
		features[wordIsSubordinate] = numeric.Flag(isSubordinate(q.Tree, slot.Last))
		features[wordIsFraming] = numeric.Flag(slot.IsFraming)
		features[wordIsFocus] = numeric.Flag(word.Lemma == q.Question.Focus)
		features[wordIsDefault] = numeric.Flag(word.Lemma == "default")
		features[wordIsPhrase] = numeric.Flag(slot.Kind == question.Phrase)
		features[wordIsRewording] = numeric.Flag(slot.Kind == question.Rewording)
		features[wordIsPart] = numeric.Flag(slot.Kind == question.NamePart)
		features[wordIsUnknown] = numeric.Flag(len(slot.Word.Units) == 0)
		features[wordIsFirst] = numeric.Flag(slot.First == q.Slots[0].First)
		features[wordIsLast] = numeric.Flag(slot.Last == lastToken)
		features[wordInTitles] = numeric.LogScale(used.Titles)
		features[wordInLabels] = numeric.LogScale(used.Labels)
		features[wordInHeadings] = numeric.LogScale(used.Headings)
		features[wordSpread] = float32(used.Pages) / float32(len(c.outline.Pages)+10)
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
