package evidence

import (
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
)

// closeRivals is how many of the shortlist's first units a word's spread is taken over.
const closeRivals = 30

// compareCandidates adds the evidence that depends on the whole shortlist. A word
// that all the likely units match, such as the product's name, finds the topic;
// one that few of them match picks the answer.
func (c *Collector) compareCandidates() {
	rivals := c.evidence[:min(len(c.evidence), closeRivals)]
	var anywhere, own [question.MaxSlots]float32
	for i := range rivals {
		for slot := range rivals[i].Matches {
			match := &rivals[i].Matches[slot]
			anywhere[slot] += match[matchAnywhere] / float32(len(rivals))
			own[slot] += match[matchExact] / float32(len(rivals))
		}
	}
	for slot := range c.Words {
		c.Words[slot].Features[wordInRivals], c.Words[slot].Features[wordInRivalsOwn] = anywhere[slot], own[slot]
	}
	var bestCoverage float32
	for i := range c.evidence {
		whole := &c.evidence[i].Whole
		bestCoverage = numeric.Larger(bestCoverage, whole[coverageAll])
		for slot := range c.Words {
			match := &c.evidence[i].Matches[slot]
			whole[coverageDistinct] += float32(3 * c.query.Slots[slot].Weight * match[matchAnywhere] * (1 - anywhere[slot]))
			whole[wordsDistinct] += float32(match[matchExact] * (1 - own[slot]) / 2)
		}
	}
	for i := range c.evidence {
		whole := &c.evidence[i].Whole
		whole[coverageGap] = bestCoverage - whole[coverageAll]
	}
}
