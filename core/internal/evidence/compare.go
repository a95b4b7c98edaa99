package evidence

import (
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/internal/rank"
)

// closeRivals is how many of the shortlist's first passages a word's spread is taken over.
const closeRivals = 24

// gaps pairs a feature with the one that says how far it is behind the shortlist's best.
var gaps = [...][2]rank.Feature{
	{firstScore, firstScoreGap}, {pageScore, pageScoreGap}, {sectionScore, sectionScoreGap},
	{coverageAll, coverageGap}, {coveragePassage, coveragePassageGap},
}

// rivals sums up the shortlist. A word that all the likely passages match, such
// as the product's name, finds the topic; one that few of them match picks the answer.
type rivals struct {
	anywhere, own [question.MaxSlots]float32
	best          [len(gaps)]float32
}

func (c *Collector) surveyRivals(shortlist []Candidate) {
	r, count := &c.rivals, min(len(shortlist), closeRivals)
	*r = rivals{}
	for i := range shortlist {
		evidence := shortlist[i].Evidence
		for g, pair := range gaps {
			r.best[g] = numeric.Larger(r.best[g], evidence.Whole[pair[0]])
		}
		for slot := 0; i < count && slot < len(evidence.Matches); slot++ {
			r.anywhere[slot] += evidence.Matches[slot][matchAnywhere] / float32(count)
			r.own[slot] += evidence.Matches[slot][matchExact] / float32(count)
		}
	}
	for slot := range c.Words {
		c.Words[slot].Features[wordInRivals], c.Words[slot].Features[wordInRivalsOwn] = r.anywhere[slot], r.own[slot]
	}
}

// compare adds the evidence that depends on the whole shortlist.
func (c *Collector) compare(candidates []Candidate) {
	for i := range candidates {
		whole := &candidates[i].Evidence.Whole
		for g, pair := range gaps {
			whole[pair[1]] = c.rivals.best[g] - whole[pair[0]]
		}
		for slot := range c.Words {
			match := &candidates[i].Evidence.Matches[slot]
			whole[coverageDistinct] += float32(3 * c.query.Slots[slot].Weight * match[matchAnywhere] * (1 - c.rivals.anywhere[slot]))
			whole[wordsDistinct] += float32(match[matchExact] * (1 - c.rivals.own[slot]) / 2)
		}
	}
}
