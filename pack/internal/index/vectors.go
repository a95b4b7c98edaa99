package index

import (
	"cmp"
	"runtime"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/internal/meaning"
	"quoth/pack/internal/encode"
	"quoth/pack/internal/memo"
)

// vectoriser gives a site's passages and words their vectors.
type vectoriser struct {
	*encode.Site
	model     *encode.Model
	passages  [][]unit
	passageOf []int32 // for each unit
}

// vectors returns the passages' vectors, and gives the words theirs.
func (b *build) vectors(d *dictionary, options Options) *bundle.Vectors {
	v := vectoriser{model: cmp.Or(options.Encoder, encode.BuiltIn()), passageOf: make([]int32, 0, b.unitCount())}
	for i := range b.pages {
		for units := range b.pages[i].passages() {
			for range units {
				v.passageOf = append(v.passageOf, int32(len(v.passages)))
			}
			v.passages = append(v.passages, units)
		}
	}
	v.Site = v.model.NewSite(len(v.passages))
	vectors := &bundle.Vectors{Width: v.Width, Bits: v.Bits, IsQuick: options.Quick || len(v.passages) > encode.MaxEncodedPassages}
	for _, key := range v.model.Keys {
		d.entry(key)
	}
	if vectors.IsQuick {
		v.sum(d)
	} else {
		v.encode(options)
	}
	vectors.Signs = v.Signs()
	v.addWords(d)
	for _, key := range v.model.Keys {
		if entry := d.entry(key); meaning.IsCommon(key) {
			vectors.CommonKeys, vectors.CommonVectors = append(vectors.CommonKeys, key), append(vectors.CommonVectors, entry.Vector...)
			entry.Vector = nil
		}
	}
	return vectors
}

func contextOf(passage []unit) []string {
	place := passage[len(passage)-1].text.Place
	return encode.Context(place.Page.Title, place.Headings, place.Label)
}

func (v *vectoriser) encode(options Options) {
	cache := memo.OpenLasting(options.CacheDir, "vectors", v.model.Name())
	defer cache.Save()
	done := counter(options.EncodingProgress, len(v.passages))
	inputs := make([][]byte, runtime.GOMAXPROCS(0))
	inParallel(len(v.passages), func(worker, i int) {
		input := appendText(encode.AppendContext(inputs[worker][:0], contextOf(v.passages[i])), v.passages[i])
		inputs[worker] = input
		key := cache.Key(input)
		vector := cache.Get(key)
		if vector == nil {
			select {
			case <-options.Stop:
				return
			default:
			}
			vector = v.model.Encode(string(input))
			cache.Put(key, func(data []byte) []byte { return append(data, vector...) })
		}
		v.Set(i, vector)
		done()
	})
}

// sum makes each passage's vector from its own words and those of its context.
func (v *vectoriser) sum(d *dictionary) {
	under := map[string][]int32{}
	for i, units := range v.passages {
		for _, part := range contextOf(units) {
			under[part] = append(under[part], int32(i))
		}
	}
	byContext := map[string][]int32{}
	for part, passages := range under {
		for _, key := range meaning.Keys(token.Tokenize(part, nil)) {
			byContext[key] = append(byContext[key], passages...)
		}
	}
	// The words' lists of passages are turned into the passages' lists of words.
	var words, ends []int32
	uses := make([]int32, 0, 8*len(v.passageOf))
	starts := make([]int32, len(v.passages)+2)
	for number, key := range v.model.Keys {
		if before := len(uses); !meaning.IsCommon(key) {
			if uses = append(v.appendUses(uses, d.entry(key)), byContext[key]...); len(uses) > before {
				words, ends = append(words, int32(number)), append(ends, int32(len(uses)))
			}
		}
	}
	for _, passage := range uses {
		starts[passage+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	rows, row := make([]int32, len(uses)), int32(0)
	for i, passage := range uses {
		if int32(i) == ends[row] {
			row++
		}
		rows[starts[passage+1]] = row
		starts[passage+1]++
	}
	table := v.Table(words)
	inRuns(len(v.passages), func(first, end int) {
		for i := first; i < end; i++ {
			v.Sum(i, table, rows[starts[i]:starts[i+1]])
		}
	})
}

// appendUses adds the passages that have a word, once each.
func (v *vectoriser) appendUses(uses []int32, entry *bundle.Entry) []int32 {
	last := int32(-1)
	for _, unit := range entry.Units {
		if passage := v.passageOf[unit]; passage != last {
			uses, last = append(uses, passage), passage
		}
	}
	return uses
}

func (v *vectoriser) addWords(d *dictionary) {
	inRuns(len(d.entries), func(first, end int) {
		var uses []int32
		for i := first; i < end; i++ {
			if entry := &d.entries[i]; meaning.MayHaveVector(entry.Key) {
				// The index has such a word only where it is a name, which says nothing of its usual sense.
				if uses = uses[:0]; !meaning.IsCommon(entry.Key) {
					uses = v.appendUses(uses, entry)
				}
				entry.Vector = v.Word(entry.Key, uses)
			}
		}
	})
}
