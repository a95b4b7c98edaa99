package search

import (
	"quoth/core/query"
	"quoth/internal/rank"
)

// closeRivals is how many of the shortlist's first units a word's spread is taken over.
const closeRivals = 30

// compareCandidates adds the evidence that depends on the whole shortlist. A word
// that all the likely units match, such as the product's name, finds the topic;
// one that few of them match picks the answer.
func (s *Searcher) compareCandidates() {
	rivals := s.evidence[:min(len(s.evidence), closeRivals)]
	var anywhere, own [query.MaxSlots]float32
	for i := range rivals {
		for slot := range rivals[i].Matches {
			match := &rivals[i].Matches[slot]
			anywhere[slot] += match[rank.MatchAnywhere] / float32(len(rivals))
			own[slot] += match[rank.MatchExact] / float32(len(rivals))
		}
	}
	for slot := range s.words {
		s.words[slot][rank.WordInRivals], s.words[slot][rank.WordInRivalsOwn] = anywhere[slot], own[slot]
	}
	var bestCoverage float32
	for i := range s.evidence {
		whole := &s.evidence[i].Whole
		bestCoverage = larger(bestCoverage, whole[rank.CoverageAll])
		for slot := range s.words {
			match := &s.evidence[i].Matches[slot]
			whole[rank.CoverageDistinct] += float32(3 * s.weights[slot] * match[rank.MatchAnywhere] * (1 - anywhere[slot]))
			whole[rank.WordsDistinct] += float32(match[rank.MatchExact] * (1 - own[slot]) / 2)
		}
	}
	for i := range s.evidence {
		whole := &s.evidence[i].Whole
		whole[rank.CoverageGap] = bestCoverage - whole[rank.CoverageAll]
	}
}
