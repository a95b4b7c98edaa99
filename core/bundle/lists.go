package bundle

import (
	"math/bits"
	"strings"
)

// EncodeSpelling returns the spelling file for entries, sorted by key.
func EncodeSpelling(entries []*Entry) []byte {
	var file spellingFile
	previous := ""
	for _, entry := range entries {
		file.Keys = appendKey(file.Keys, previous, entry.Key)
		file.Counts = append(file.Counts, uint8(bits.Len(uint(len(entry.Rows)))))
		previous = entry.Key
	}
	return encode(&file)
}

// Vocabulary is the list of words that a misspelt one may be corrected to.
type Vocabulary struct{ file spellingFile }

func decodeSpelling(data []byte) (*Vocabulary, error) {
	v := new(Vocabulary)
	if _, err := v.file.UnmarshalMsg(data); err != nil || !v.Each(func([]byte, int) {}) {
		return nil, ErrDamaged
	}
	return v, nil
}

// Each calls visit with every key, which it must not keep, and a measure of how
// common that key is. It reports whether the list was whole.
func (v *Vocabulary) Each(visit func(key []byte, commonness int)) bool {
	keys := column{data: v.file.Keys}
	var key []byte
	for _, commonness := range v.file.Counts {
		key = keys.key(key)
		if len(key) < minSpellable {
			return false
		}
		visit(key, int(commonness))
	}
	return !keys.broken
}

// Facet is what a filter can select a page by.
type Facet struct {
	Path   string
	Values []string // as FacetValue writes them
}

// FacetValue joins a filter's name and one of its values.
func FacetValue(name, value string) string { return name + "=" + value }

// EncodeFacets returns the facet file, given one Facet for each page.
func EncodeFacets(facets []Facet) []byte {
	var file facetFile
	for _, facet := range facets {
		file.Pages = appendTexts(appendText(file.Pages, facet.Path), facet.Values)
	}
	return encode(&file)
}

func decodeFacets(data []byte, pageCount int) ([]Facet, error) {
	var file facetFile
	if _, err := file.UnmarshalMsg(data); err != nil {
		return nil, ErrDamaged
	}
	var facets []Facet
	pages := column{data: file.Pages}
	for len(pages.data) > 0 {
		facets = append(facets, Facet{Path: pages.text(), Values: pages.texts()})
	}
	if pages.broken || len(facets) != pageCount {
		return nil, ErrDamaged
	}
	return facets, nil
}

const minSpellable = 4

// IsSpellable reports whether a key is a plain word, long enough that a slip in
// it leaves the word recognisable.
func IsSpellable(key string) bool {
	return len(key) >= minSpellable && len(key) <= 20 && !strings.ContainsFunc(key, func(r rune) bool { return r < 'a' || r > 'z' })
}
