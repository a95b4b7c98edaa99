package trainer

import (
	"encoding/binary"
	"maps"
	"slices"

	"quoth/internal/lang/parse"
)

// minGain is how many more errors a rule must mend than it makes.
const minGain = 4

// attachment is a site whose right reading is one of its two.
type attachment struct {
	parse.Site
	belongsOnVerb bool
}

// learnRules returns the section of a model that holds parse.Rules.
func (r *run) learnRules(all []*example) []byte {
	if r.MaxRules == 0 {
		return nil
	}
	return encodeRules(bestRules(r.crossParse(all), r.MaxRules))
}

// crossParse collects the attachments that parsers make in real sentences that they never saw.
func (r *run) crossParse(all []*example) []attachment {
	var found []attachment
	for fold := range folds {
		rest, held := split(all, fold)
		l := r.newLinker()
		r.teachLinker(l, rest, max(r.Epochs/4, 1))
		l.moves.settle()
		l.rels.settle()
		for _, e := range held {
			if !e.original {
				continue
			}
			r.link(l, e, unaided)
			for i, w := range e.gold {
				if site, ok := r.analysis.Site(i); ok && (w.Head == site.Verb || w.Head == site.Noun) {
					found = append(found, attachment{site, w.Head == site.Verb})
				}
			}
		}
	}
	return found
}

// bestRules is transformation-based learning: take the rule that gains most,
// apply it, and repeat.
func bestRules(sites []attachment, limit int) []uint32 {
	gains := map[uint32]int{}
	count := func(s *attachment, sign int) {
		if s.OnVerb == s.belongsOnVerb {
			sign *= -2 // a rule must mend twice what it breaks, or it is likely chance
		}
		for _, condition := range s.Conditions {
			gains[parse.RuleKey(condition, s.OnVerb)] += sign
		}
	}
	for i := range sites {
		count(&sites[i], 1)
	}
	var rules []uint32
	for len(rules) < limit {
		best, bestGain := uint32(0), minGain-1
		for key, gain := range gains {
			if (gain > bestGain || gain == bestGain && key < best) && !slices.Contains(rules, key) {
				best, bestGain = key, gain
			}
		}
		if bestGain < minGain {
			break
		}
		rules = append(rules, best)
		for i := range sites {
			if s := &sites[i]; slices.Contains(s.Conditions[:], parse.RuleKey(best, s.OnVerb)) {
				count(s, -1)
				s.OnVerb = !s.OnVerb
				count(s, 1)
			}
		}
	}
	return rules
}

func encodeRules(rules []uint32) []byte {
	places := map[uint32]uint32{}
	for place, key := range rules {
		places[key] = uint32(place)
	}
	var data []byte
	for _, key := range slices.Sorted(maps.Keys(places)) {
		data = binary.LittleEndian.AppendUint32(data, key)
		data = binary.LittleEndian.AppendUint32(data, places[key])
	}
	return data
}
