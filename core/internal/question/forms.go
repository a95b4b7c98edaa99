package question

import (
	"quoth/core/bundle"
	"quoth/internal/lang/token"
)

// maxSuffix is the most letters that a word may have beyond its stem.
const maxSuffix = 6

// findForms gives a word that the site never uses the forms of its stem that the site
// does use. The packer has stemmed those, so it is enough to try the word's beginnings.
func (b *builder) findForms(slot *Slot) {
	word := &slot.Word
	if !b.view.Store.Manifest.HasStems || slot.Kind != WholeWord || len(word.Units)+len(word.Relatives) > 0 || word.Importance > 0 {
		return
	}
	letters := []rune(token.Fold(b.tokens[slot.First].Text))
	for end := len(letters); end >= max(len(letters)-maxSuffix, (len(letters)+1)/2) && len(word.Relatives) == 0; end-- {
		word.Relatives = b.view.Word(string(letters[:end]) + bundle.StemMark).Relatives
	}
}
