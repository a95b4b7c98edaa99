package terms

import (
	"encoding/binary"
	"strings"

	"quoth/internal/cursor"
)

// Evidence is what one page says about terms. It is flat bytes, so that a cache can
// keep it, and a site's is summed without reading the pages again. It has three fields:
//
//	words      for each: the hashes of its spelling and its key, and its usage
//	phrases    the hash of every short run of words
//	sightings  the phrases that stood where a noun phrase does
//
// A field or a text follows its length, and a hash is eight bytes.
type Evidence []byte

// Take returns the evidence of the sentences that were added since the last call.
func (c *Counter) Take() Evidence {
	words := c.text[:0]
	for _, w := range c.used {
		words = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(words, w.folded), w.hash)
		for _, count := range [...]int{w.count, w.asNoun, w.asVerb} {
			words = binary.AppendUvarint(words, uint64(count))
		}
		w.usage = usage{}
	}
	room := make([]byte, 0, len(words)+len(c.phrases)+len(c.sightings)+3*binary.MaxVarintLen32)
	evidence := cursor.AppendField(cursor.AppendField(cursor.AppendField(room, words), c.phrases), c.sightings)
	c.text, c.used, c.phrases, c.sightings = words, c.used[:0], c.phrases[:0], c.sightings[:0]
	return evidence
}

func (e Evidence) fields() (words, phrases, sightings cursor.Cursor) {
	r := cursor.Cursor(e)
	return r.Field(), r.Field(), r.Field()
}

// sighting is one use of a possible term.
type sighting struct {
	hash uint64
	// isEnclosed is set if both its neighbours show it to be a whole noun phrase,
	// and isDeclared if the markup or an acronym presents it as a term.
	isEnclosed, isDeclared bool
	text, keys, acronym    []byte // the keys have spaces between them
}

func (s *sighting) append(data []byte) []byte {
	var marks byte
	if s.isEnclosed {
		marks = 1
	}
	if s.isDeclared {
		marks |= 2
	}
	data = append(binary.LittleEndian.AppendUint64(data, s.hash), marks)
	return cursor.AppendField(cursor.AppendField(cursor.AppendField(data, s.text), s.keys), s.acronym)
}

func eachSighting(pages []Evidence, visit func(*sighting)) {
	var s sighting
	for _, page := range pages {
		for _, _, r := page.fields(); len(r) > 0; visit(&s) {
			s.hash = r.Uint64()
			marks := r.Take(1)[0]
			s.isEnclosed, s.isDeclared, s.text, s.keys, s.acronym = marks&1 != 0, marks&2 != 0, r.Field(), r.Field(), r.Field()
		}
	}
}

// candidate is a phrase with all that the site says about it.
type candidate struct {
	keys      []string
	spellings []spelling
	acronyms  []string
	// count is how often its words occur in a row, and enclosed how often as a whole noun phrase.
	count, enclosed int
	isDeclared      bool
}

type spelling struct {
	text  string
	count int
}

// candidatesOf sums up the phrases that may be terms, and the maintainer's own.
func candidatesOf(pages []Evidence, own []uint64) map[uint64]*candidate {
	candidates, enclosed := map[uint64]*candidate{}, map[uint64]uint8{}
	for _, hash := range own {
		candidates[hash] = new(candidate)
	}
	eachSighting(pages, func(s *sighting) {
		if s.isEnclosed {
			enclosed[s.hash] = min(enclosed[s.hash]+1, minEnclosed)
		}
		if (s.isDeclared || s.isEnclosed && enclosed[s.hash] == minEnclosed) && candidates[s.hash] == nil {
			candidates[s.hash] = new(candidate)
		}
	})
	eachSighting(pages, func(s *sighting) {
		if p := candidates[s.hash]; p != nil {
			p.add(s)
		}
	})
	for _, page := range pages {
		for _, phrases, _ := page.fields(); len(phrases) > 0; {
			if p := candidates[phrases.Uint64()]; p != nil {
				p.count++
			}
		}
	}
	return candidates
}

func (p *candidate) add(s *sighting) {
	if p.keys == nil {
		p.keys = strings.Split(string(s.keys), " ")
	}
	if p.isDeclared = p.isDeclared || s.isDeclared; s.isEnclosed {
		p.enclosed++
	}
	if len(s.acronym) > 0 {
		p.acronyms = append(p.acronyms, string(s.acronym))
	}
	for i := range p.spellings {
		if p.spellings[i].text == string(s.text) {
			p.spellings[i].count++
			return
		}
	}
	p.spellings = append(p.spellings, spelling{string(s.text), 1})
}

// vocabulary sums the use of words by the hashes of their folded spellings, and of their keys.
type vocabulary struct{ bySpelling, byKey map[uint64]*usage }

func vocabularyOf(pages []Evidence) vocabulary {
	v, keyOf := vocabulary{map[uint64]*usage{}, map[uint64]*usage{}}, map[uint64]uint64{}
	for _, page := range pages {
		for r, _, _ := page.fields(); len(r) > 0; {
			folded, key := r.Uint64(), r.Uint64()
			total := v.bySpelling[folded]
			if total == nil {
				total = new(usage)
				v.bySpelling[folded], keyOf[folded] = total, key
			}
			total.add(usage{r.Number(), r.Number(), r.Number()})
		}
	}
	for folded, key := range keyOf {
		if v.byKey[key] == nil {
			v.byKey[key] = new(usage)
		}
		v.byKey[key].add(*v.bySpelling[folded])
	}
	return v
}

func (v vocabulary) spelled(folded string) usage { return usageIn(v.bySpelling, folded) }

func (v vocabulary) keyed(key string) usage { return usageIn(v.byKey, key) }

func usageIn(table map[uint64]*usage, word string) usage {
	if found := table[hashOf(word)]; found != nil {
		return *found
	}
	return usage{}
}
