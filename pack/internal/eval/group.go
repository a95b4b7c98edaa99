package eval

import (
	"slices"

	"quoth/internal/meaning"
	"quoth/internal/wording"
	"quoth/pack/internal/encode"
	"quoth/pack/internal/thesaurus"
)

const (
	// leastLikeness is the share of two questions' weight that their paired words must have.
	leastLikeness = 0.7
	// leastCosine pairs two words by their vectors, and synonymLikeness is what a synonym counts for.
	leastCosine, synonymLikeness = 0.55, 0.8
	// A question is compared with the first groups, and with so many more for each
	// of its words, which keeps a long log quick.
	rivalsOfAWord = 100
)

// group puts each question with the likest leader before it, or makes it one.
func group(questions []Wording) []Gap {
	gaps, senses := []Gap{}, newSenses()
	var leaders []wording.Question
	groupsWith := map[string][]int{}
	for _, asked := range questions {
		read := wording.Read(asked.Question)
		var rivals []int
		for i := range min(len(gaps), rivalsOfAWord) {
			rivals = append(rivals, i)
		}
		for _, word := range read.Words {
			rivals = append(rivals, groupsWith[word.Key][:min(len(groupsWith[word.Key]), rivalsOfAWord)]...)
		}
		slices.Sort(rivals)
		best, least := len(gaps), float32(leastLikeness)
		for _, i := range slices.Compact(rivals) {
			if likeness := senses.likeness(&read, &leaders[i]); likeness > least {
				best, least = i, likeness
			}
		}
		if best == len(gaps) {
			gaps, leaders = append(gaps, Gap{}), append(leaders, read)
			for _, word := range read.Words {
				groupsWith[word.Key] = append(groupsWith[word.Key], best)
			}
		}
		gaps[best].Count, gaps[best].Wordings = gaps[best].Count+asked.Count, append(gaps[best].Wordings, asked)
	}
	return gaps
}

// senses knows words as English has them, since a gap is about what the site lacks.
type senses struct {
	table    *encode.Site
	words    map[string]*sense
	synonyms map[[2]string]bool
}

type sense struct {
	meaning.Vector
	weight float32
}

func newSenses() *senses {
	const leastWeight = 0.7
	s := &senses{table: encode.BuiltIn().NewSite(1), words: map[string]*sense{}, synonyms: map[[2]string]bool{}}
	thesaurus.Each(func(asked, _ string, related []thesaurus.Relation) {
		for _, other := range related {
			if !other.Hyponym && other.Weight >= leastWeight {
				s.synonyms[[2]string{asked, other.Key}], s.synonyms[[2]string{other.Key, asked}] = true, true
			}
		}
	})
	return s
}

// of weighs a word by how much it has to say. One that English lacks says most.
func (s *senses) of(key string) *sense {
	const leastWeight, mostWeight = 0.3, 2
	if s.words[key] == nil {
		word := &sense{weight: mostWeight}
		if vector := s.table.Word(key, nil); vector != nil {
			word.Add(vector)
			word.weight = min(max(word.Weight(), leastWeight), mostWeight)
		}
		s.words[key] = word
	}
	return s.words[key]
}

// likeness returns the share of two questions that is the same, or 0 if they contradict each other.
func (s *senses) likeness(a, b *wording.Question) float32 {
	var total, lost float32
	pairing := wording.Pair(a, b)
	pairing.Relate(func(x, y wording.Word) bool {
		first, second := s.of(x.Key), s.of(y.Key)
		likeness := float32(synonymLikeness)
		if !s.synonyms[[2]string{x.Key, y.Key}] {
			likeness = first.Cosine(&second.Vector)
		}
		if x.IsName || y.IsName || likeness < leastCosine {
			return false
		}
		lost += (1 - likeness) * (first.weight + second.weight) / 2
		return true
	})
	// Words that one question adds may be detail, but words in place of others make another question.
	cost := float32(1)
	if len(pairing.Left(0)) > 0 && len(pairing.Left(1)) > 0 {
		cost = 2
	}
	for side, q := range [...]*wording.Question{a, b} {
		for _, word := range q.Words {
			total += s.of(word.Key).weight
		}
		for _, word := range pairing.Left(side) {
			lost += cost * s.of(word.Key).weight
		}
	}
	if lost >= total*(1-leastLikeness) || pairing.Contradicts() {
		return 0
	}
	return 1 - lost/total
}
