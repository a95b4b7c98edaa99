package index

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/pack/internal/terms"
)

// entries inverts the pages' rows, adds each word's relatives, and returns the
// entries that a question can use, sorted by key, with the passages' vectors.
func (b *build) entries(found []terms.Term, options Options) ([]bundle.Entry, *bundle.Vectors) {
	d := dictionary{lexicon: &b.lexicon, entries: b.invert()}
	d.addTerms(found)
	d.addOwnSynonyms(options.Synonyms)
	d.addThesaurus(options.Without)
	d.addSimilar(options.Without)
	b.hasStems = b.addForms(&d)
	vectors := b.vectors(&d, options)
	return d.sorted(), vectors
}

// outsideWords is room for the words that readers may type and the site never uses.
const outsideWords = 24_000

// invert files every row under its key. The entries are in the lexicon's order.
func (b *build) invert() []bundle.Entry {
	entries := make([]bundle.Entry, len(b.lexicon.keys), len(b.lexicon.keys)+outsideWords)
	counts, total := make([]int, len(entries)), 0
	for i := range b.pages {
		p := &b.pages[i]
		for _, row := range p.rows {
			counts[row.key]++
		}
		total += len(p.rows)
	}
	units, rows := make([]int32, total), make([]bundle.Row, total)
	for id, count := range counts {
		entries[id] = bundle.Entry{Key: b.lexicon.keys[id], Units: units[:0:count], Rows: rows[:0:count]}
		units, rows = units[count:], rows[count:]
	}
	first := int32(0)
	for i := range b.pages {
		p := &b.pages[i]
		for _, row := range p.rows {
			entry := &entries[row.key]
			entry.Units, entry.Rows = append(entry.Units, first+row.unit), append(entry.Rows, row.row)
		}
		first, p.rows = first+int32(len(p.units)), nil
	}
	return entries
}

// dictionary is the site's entries while relatives are added. Until it is
// sorted, a relative's Number is a keyID.
type dictionary struct {
	lexicon *lexicon
	entries []bundle.Entry
}

// entry returns the entry for a key, adding one for a word that the site lacks.
// The pointer is valid until the next call.
func (d *dictionary) entry(key string) *bundle.Entry {
	id := d.lexicon.id(key)
	if int(id) == len(d.entries) {
		d.entries = append(d.entries, bundle.Entry{Key: key})
	}
	return &d.entries[id]
}

// used returns the number of a key that the site uses, or noKey.
func (d *dictionary) used(key string) keyID {
	if id, ok := d.lexicon.ids[key]; ok && len(d.entries[id].Rows) > 0 {
		return id
	}
	return noKey
}

func (d *dictionary) sorted() []bundle.Entry {
	var order []int32
	for id := range d.entries {
		if entry := &d.entries[id]; len(entry.Rows)+len(entry.Relatives)+len(entry.Vector) > 0 || entry.Importance > 0 {
			order = append(order, int32(id))
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return strings.Compare(d.entries[a].Key, d.entries[b].Key) })
	numbers := make([]int32, len(d.entries))
	for number, id := range order {
		numbers[id] = int32(number)
	}
	sorted := make([]bundle.Entry, len(order))
	for number, id := range order {
		entry := d.entries[id]
		entry.Relatives = d.worthFetching(&entry)
		for i := range entry.Relatives {
			entry.Relatives[i].Number = numbers[entry.Relatives[i].Number]
		}
		sorted[number] = entry
	}
	return sorted
}
