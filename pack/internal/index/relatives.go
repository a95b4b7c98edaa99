package index

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/pack/internal/similar"
	"quoth/pack/internal/terms"
	"quoth/pack/internal/thesaurus"
)

// relate lets a word of the site stand for an asked one. Two sources that agree
// make a stronger bond than either.
func (d *dictionary) relate(asked string, found keyID, relation bundle.Relation, strength float32) {
	if found == noKey || asked == "" || d.entries[found].Key == asked {
		return
	}
	entry := d.entry(asked)
	at := slices.IndexFunc(entry.Relatives, func(r bundle.Relative) bool { return r.Number == int32(found) })
	if at < 0 {
		entry.Relatives = append(entry.Relatives, bundle.Relative{Number: int32(found), Relation: relation, Strength: strength})
		return
	}
	known := &entry.Relatives[at]
	stronger, weaker := max(known.Strength, strength), min(known.Strength, strength)
	known.Strength, known.Relation = stronger+float32((1-stronger)*weaker*0.5), min(known.Relation, relation)
}

// relateAll makes each key stand for each of the others.
func (d *dictionary) relateAll(keys []string, strength float32) {
	for _, asked := range keys {
		for _, found := range keys {
			d.relate(asked, d.used(found), bundle.Synonym, strength)
		}
	}
}

func phraseKey(phrase string) string { return strings.Join(terms.KeysOf(phrase), " ") }

const variantStrength = 0.95

func (d *dictionary) addTerms(found []terms.Term) {
	for _, term := range found {
		keys := []string{strings.Join(term.Keys, " ")}
		d.entry(keys[0]).IsTerm = true
		for _, other := range slices.Concat(term.Variants, term.Acronyms) {
			if key := phraseKey(other); !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		d.relateAll(keys, variantStrength)
	}
}

func (d *dictionary) addOwnSynonyms(groups [][]string) {
	for _, group := range groups {
		keys := make([]string, len(group))
		for i, phrase := range group {
			keys[i] = phraseKey(phrase)
		}
		d.relateAll(keys, 1)
	}
}

// withSynonymPhrases adds the maintainer's multi-word synonyms to their terms,
// since only a term has rows of its own.
func withSynonymPhrases(own []string, groups [][]string) []string {
	own = slices.Clone(own)
	for _, phrase := range slices.Concat(groups...) {
		if len(terms.KeysOf(phrase)) > 1 {
			own = append(own, phrase)
		}
	}
	return own
}

const thesaurusShare = 0.8

func (d *dictionary) addThesaurus(without Without) {
	thesaurus.Each(func(asked, _ string, related []thesaurus.Relation) {
		for _, other := range related {
			switch {
			case other.Hyponym && !without.Hyponyms:
				d.relate(asked, d.used(other.Key), bundle.Hyponym, other.Weight*thesaurusShare)
			case !other.Hyponym && !without.Synonyms:
				d.relate(asked, d.used(other.Key), bundle.Synonym, other.Weight*thesaurusShare)
			}
		}
	})
}

func (d *dictionary) addSimilar(without Without) {
	words := similar.Words()
	onSite := make([]keyID, len(words))
	for i, word := range words {
		onSite[i] = d.used(word.Key)
	}
	for _, word := range words {
		kept := 0
		for i := 0; i < word.Neighbours() && kept < similarConsidered && !without.Similar; i++ {
			if neighbour := word.Neighbour(i); onSite[neighbour.Number] != noKey {
				d.relate(word.Key, onSite[neighbour.Number], bundle.Similar, float32(neighbour.Similarity)/255)
				kept++
			}
		}
		d.entry(word.Key).Importance = word.Importance
	}
}

// similarConsidered is how many of a word's neighbours on the site compete with its other relatives.
const similarConsidered = 10

// Each relative can cost a question one more file.
const (
	maxRelatives        = 6
	maxOutsideRelatives = 4 // of a word that the site never uses
)

// A common word costs more to fetch and to count, and matches more by chance, so
// it must be this much closer for each doubling of its rows.
const leastStrengthPerBit = 0.04

// worthFetching keeps an entry's best relatives. The site's own counts have a
// say: of two that are as close, the one that it uses more is likelier to answer.
func (d *dictionary) worthFetching(entry *bundle.Entry) []bundle.Relative {
	worth := func(r bundle.Relative) float32 {
		rows := float32(len(d.entries[r.Number].Rows))
		return r.Strength * (rows + 6) / (rows + 10)
	}
	slices.SortFunc(entry.Relatives, func(a, b bundle.Relative) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), strings.Compare(d.entries[a.Number].Key, d.entries[b.Number].Key))
	})
	most := maxRelatives
	if len(entry.Rows) == 0 {
		most = maxOutsideRelatives
	}
	// What the maintainer listed is kept, however many there are.
	kept := entry.Relatives[:0]
	for _, relative := range entry.Relatives {
		least := leastStrengthPerBit * float32(bits.Len(uint(len(d.entries[relative.Number].Rows))))
		if len(kept) < most && relative.Strength >= least || relative.Strength == 1 {
			kept = append(kept, relative)
		}
	}
	return kept
}
