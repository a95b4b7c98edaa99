package evidence

import (
	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/internal/meaning"
	"quoth/internal/rank"
)

// Features of how close the question's vector is to a passage's. Those of a quick
// pack are less sure, so they have weights of their own on top.
var (
	wordMeaning  = Schema.Word.Add("meaning: weight")
	wordCentral  = Schema.Word.Add("meaning: like the question")
	matchMeaning = Schema.Match.Add("meaning: cosine")

	meaningCosine    = Schema.Whole.Add("meaning: cosine")
	meaningStandard  = Schema.Whole.Add("meaning: deviations")
	meaningGap       = Schema.Whole.Add("meaning: gap")
	meaningRank      = Schema.Whole.Add("meaning: rank")
	meaningBeside    = Schema.Whole.Add("meaning: neighbours")
	meaningPage      = Schema.Whole.Add("meaning: page")
	meaningPageBest  = Schema.Whole.Add("meaning: page's best")
	meaningConsensus = Schema.Whole.Add("meaning: like the rivals")
	meaningQuick     = Schema.Whole.Add("meaning: quick")
	meaningQuickGap  = Schema.Whole.Add("meaning: quick gap")
	meaningNarrowGap = Schema.Whole.Add("meaning: narrow gap")

	signalMeaningBest      = Schema.Signal.Add("meaning: best cosine")
	signalMeaningDeviation = Schema.Signal.Add("meaning: deviation")
	signalMeaningLead      = Schema.Signal.Add("meaning: lead")
	signalMeaningWeight    = Schema.Signal.Add("meaning: weight")
	signalMeaningWidth     = Schema.Signal.Add("meaning: width")
)

// Nearness is how the question's vector compares with the site's passages.
type Nearness struct {
	Vectors  *bundle.Vectors
	Question meaning.Vector
	meaning.Scores
	// Nearest are the closest passages that may answer, the best first.
	Nearest []int32
}

// cosineScale brings cosines to the size of other features.
const cosineScale = 3

func (n *Nearness) cosine(passage int32) float32 { return float32(n.Cosine(passage) * cosineScale) }

func (n *Nearness) nearest(place int) float32 {
	if len(n.Nearest) == 0 {
		return 0
	}
	return n.cosine(n.Nearest[min(place, len(n.Nearest)-1)])
}

// describeWordMeanings gives each slot its own vector.
func (c *Collector) describeWordMeanings() {
	c.bestCosine = c.near.nearest(0)
	c.wordVectors = c.wordVectors[:0]
	for i := range c.Words {
		word, vector := meaning.NewWord(c.query.Slots[i].Word.Vector)
		c.wordVectors = append(c.wordVectors, word)
		c.Words[i].Features[wordMeaning], c.Words[i].Features[wordCentral] = vector.Weight()/2, vector.Cosine(&c.near.Question)
	}
}

func (c *Collector) describeMeaning(candidate *Candidate) {
	n, whole, outline := c.near, &candidate.Evidence.Whole, c.outline
	cosine := n.Cosine(candidate.Passage)
	own := float32(cosine * cosineScale)
	gap := c.bestCosine - own
	whole[meaningCosine], whole[meaningStandard], whole[meaningGap] = own, n.Standard(cosine)/4, gap
	whole[meaningNarrowGap] = gap * (1 - float32(n.Vectors.Width)/bundle.MaxWidth)
	if n.Vectors.IsQuick {
		whole[meaningQuick], whole[meaningQuickGap] = 1, gap
	}
	title := &outline.Scopes[outline.Pages[candidate.Page]]
	first, last := outline.PassageOf(title.Unit), outline.PassageOf(title.End-1)
	for _, other := range [...]int32{candidate.Passage - 1, candidate.Passage + 1} {
		whole[meaningBeside] += (n.cosine(min(max(other, first), last)) - own) / 2
	}
	for place, passage := range n.Nearest {
		share := 3 / float32(3+place)
		if passage == candidate.Passage {
			whole[meaningRank] = share
		} else if passage >= first && passage <= last {
			whole[meaningPage] += float32((1 - whole[meaningPage]) * share * 0.4)
			whole[meaningPageBest] = numeric.Larger(whole[meaningPageBest], share)
		}
	}
}

// consensusRivals is how many of the likeliest passages a finalist is compared with.
const consensusRivals = 6

// DescribeFinalist adds what is too slow to work out for the whole shortlist: how
// close a passage is to each word, and to its likeliest rivals.
func (c *Collector) DescribeFinalist(candidate *Candidate, finalists []Candidate) {
	signs := c.near.Vectors.Passage(candidate.Passage)
	for slot := range candidate.Evidence.Matches {
		candidate.Evidence.Matches[slot][matchMeaning] = cosineScale * c.wordVectors[slot].Score(signs)
	}
	var likeness, count float32
	for i := range finalists[:min(len(finalists), consensusRivals)] {
		if other := finalists[i].Passage; other != candidate.Passage {
			likeness, count = likeness+meaning.Likeness(signs, c.near.Vectors.Passage(other)), count+1
		}
	}
	candidate.Evidence.Whole[meaningConsensus] = 2 * likeness / max(count, 1)
}

// shareFinalist gives another view of a finalist's passage what DescribeFinalist found.
func shareFinalist(to, from *rank.Evidence) {
	to.Whole[meaningConsensus] = from.Whole[meaningConsensus]
	for slot := range to.Matches {
		to.Matches[slot][matchMeaning] = from.Matches[slot][matchMeaning]
	}
}

func (c *Collector) signalMeaning(signals *rank.Whole) {
	n := c.near
	signals[signalMeaningBest], signals[signalMeaningLead] = n.nearest(0), n.nearest(0)-n.nearest(9)
	signals[signalMeaningDeviation], signals[signalMeaningWeight] = 10*n.Deviation, min(n.Question.Weight()/4, 2)
	signals[signalMeaningWidth] = float32(n.Vectors.Width) / bundle.MaxWidth
}
