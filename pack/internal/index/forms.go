package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/hungarian"
	"github.com/kljensen/snowball/norwegian"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
	"github.com/kljensen/snowball/swedish"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
)

// The engine stems only English. In these languages the packer does it instead,
// and relates the site's forms of each word to one another.
var stemmers = map[string]func(word string, stemStopWords bool) string{
	"es": spanish.Stem, "fr": french.Stem, "hu": hungarian.Stem, "ru": russian.Stem, "sv": swedish.Stem,
	"no": norwegian.Stem, "nb": norwegian.Stem, "nn": norwegian.Stem,
}

const (
	// maxForms is the most forms that stand for a word. They sort together, so they rarely cost a file.
	maxForms = 12
	// minStem leaves out the stems that unrelated words share.
	minStem = 3
)

// family is the forms of one word, in one language.
type family struct{ language, stem string }

// addForms lets each form of a word stand for the others, and files them under
// their stem for forms that the site lacks. It reports whether there were any.
func (b *build) addForms(d *dictionary) bool {
	families := b.families(d)
	if len(families) == 0 {
		return false
	}
	var isEnglish []bool
	for i := range b.pages {
		isEnglish = append(isEnglish, slices.Repeat([]bool{b.pages[i].isEnglish()}, len(b.pages[i].units))...)
	}
	for _, f := range slices.SortedFunc(maps.Keys(families), func(x, y family) int {
		return cmp.Or(cmp.Compare(x.stem, y.stem), cmp.Compare(x.language, y.language))
	}) {
		uses := families[f]
		forms := slices.SortedFunc(maps.Keys(uses), func(x, y keyID) int {
			return cmp.Or(uses[y]-uses[x], cmp.Compare(d.entries[x].Key, d.entries[y].Key))
		})
		asked := []string{f.stem + bundle.StemMark}
		for _, form := range forms {
			// A word that English pages use about as much keeps its English relatives.
			english := 0
			for _, unit := range d.entries[form].Units {
				if isEnglish[unit] {
					english++
				}
			}
			if 2*english <= uses[form] {
				asked = append(asked, d.entries[form].Key)
			}
		}
		for _, key := range asked {
			for _, form := range forms[:min(len(forms), maxForms)] {
				d.relate(key, form, bundle.Synonym, 1)
			}
		}
	}
	return true
}

// families counts the uses of each form of each word in the prose of the stemmed languages.
func (b *build) families(d *dictionary) map[family]map[keyID]int {
	type spelt struct{ language, word string }
	counts := map[spelt]int{}
	var tokens []token.Token
	for i := range b.pages {
		p := &b.pages[i]
		for j := 0; j < len(p.units) && stemmers[p.document.Lang] != nil; j++ {
			if u := &p.units[j]; u.isProse() {
				tokens = u.text.AppendTokens(tokens[:0], u.Shape.Kind())
				for _, t := range tokens {
					if t.Kind == token.Word {
						counts[spelt{p.document.Lang, t.Text}]++
					}
				}
			}
		}
	}
	words := slices.Collect(maps.Keys(counts))
	stems, keys := make([]string, len(words)), make([]string, len(words))
	inParallel(len(words), func(_, i int) {
		stems[i] = token.Fold(stemmers[words[i].language](strings.ToLower(words[i].word), false))
		keys[i] = token.Key(words[i].word)
	})
	families := map[family]map[keyID]int{}
	for i, word := range words {
		f, form := family{word.language, stems[i]}, d.used(keys[i])
		if form == noKey || len([]rune(f.stem)) < minStem {
			continue
		}
		if families[f] == nil {
			families[f] = map[keyID]int{}
		}
		families[f][form] += counts[word]
	}
	return families
}
