package short

import (
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/linear"
)

// A candidate's score is the sum of four parts: one for each of its edges, one
// for its head and one for the whole. Candidates share the first three.

// edgeFeatures describes a candidate's first word (step -1) or its last (step 1), and what lies beyond.
func (r *reading) edgeFeatures(f *linear.Features, i, step int) {
	inner, outer, further := r.at(i), r.at(i+step), r.at(i+2*step)
	match := r.nearest(i+step, step)
	distance := linear.Key(99)
	if match != phrase.None {
		distance = linear.Bucket((match - i) * step)
	}
	side := linear.Key(10 + step)
	f.Cross(side, r.contexts.wants, inner.form, outer.form, inner.link.And(outer.link))
	f.Cross(side+10, r.contexts.shape,
		outer.link.And(further.link), distance, r.at(match).link.And(min(distance, 4)),
		linear.Bucket(r.matchesIn(min(i+step, i+5*step), max(i+step, i+5*step))),
		linear.Bucket(r.matchesIn(min(i+step, i+MaxTokens*step), max(i+step, i+MaxTokens*step))))
	f.Cross(side+20, nil,
		inner.form.And(outer.form), outer.form.And(further.link), outer.form.And(outer.link),
		linear.Key(r.Rel(i)).And(inner.link), linear.Key(r.Rel(i+step)).And(linear.Key(r.Tag(i+step))),
		linear.Flag(r.Holds(i+step) && r.Lemma(i+step) == r.gap.Lemma(r.gap.marker)),
		linear.Key(r.Class(i+step)), r.gapOffset(match).And(min(distance, 3)), r.gapOffset(i+step))
}

// gapOffset says how far from the asking word the question has word i.
func (r *reading) gapOffset(i int) linear.Key {
	if !r.Holds(i) || r.asked[i] == phrase.None {
		return 99
	}
	return linear.Key(max(min(r.asked[i]-r.gap.asking, 5), -3))
}

// headFeatures describes the place of a candidate's head in the tree.
func (r *reading) headFeatures(f *linear.Features, i int) {
	word, governor, marker := r.at(i), r.Head(i), r.Marker(i)
	rel, governorLink := linear.Key(r.Rel(i)), r.at(governor).link
	entity, isAskedMarker := linear.Key(r.Entity(i)), marker != phrase.None && r.Lemma(marker) == r.gap.Lemma(r.gap.marker)
	verbPath, verbDistance := r.path(i, r.verb)
	focusPath, focusDistance := r.path(i, r.focus)
	nearPath, nearDistance, pull := r.nearestInTree(i)
	f.Cross(1, r.contexts.wants,
		word.form, linear.Key(r.Class(i)), entity, entity.And(governorLink), r.at(marker).lemma, word.link,
		linear.Key(r.Entity(governor)), r.statesDefault(i), word.sense.And(linear.Flag(r.isCapitalised(i))),
		r.at(governor).sense.And(linear.Flag(r.Has(i, parse.Appos, parse.Flat, parse.Compound))), r.at(i-1).sense.And(word.form))
	f.Cross(2, r.contexts.both, rel, verbPath, focusPath, rel.And(governorLink), linear.Bucket(pull))
	f.Cross(3, r.contexts.shape, nearPath, linear.Bucket(verbDistance), linear.Flag(isAskedMarker).And(governorLink))
	f.Cross(4, nil,
		linear.Bucket(nearDistance), linear.Bucket(focusDistance), governorLink.And(r.at(r.Head(governor)).link),
		rel.And(r.askedRel(governor)), rel.And(linear.Key(r.Rel(governor))), r.at(marker).lemma.And(governorLink),
		linear.Bucket(r.matchesIn(r.First(i), r.Last(i))).And(word.link),
		rel.And(r.at(r.Subject(governor)).link), rel.And(r.at(r.Child(governor, parse.Obj)).link),
		r.at(r.Subject(i)).link, rel.And(linear.Key(r.Class(governor))),
		linear.Word(r.gap.Lemma(r.gap.focus)).And(word.form), linear.Word(r.gap.Lemma(r.gap.asking)).And(word.form),
		linear.Key(r.gap.Class(r.gap.focus)).And(linear.Key(r.Class(i))))
}

// askedRel returns the relation that word i has in the question.
func (r *reading) askedRel(i int) linear.Key {
	if !r.Holds(i) {
		return 99
	}
	return linear.Key(r.gap.Rel(r.asked[i]))
}

// nearestInTree finds the path to the closest repeated word, and weighs all of
// them by how close they are.
func (r *reading) nearestInTree(i int) (nearest linear.Key, distance, pull int) {
	distance = MaxTokens
	for j := r.nearest(0, 1); j != phrase.None; j = r.nearest(j+1, 1) {
		if j == i {
			continue
		}
		path, length := r.path(i, j)
		if length < distance {
			nearest, distance = path, length
		}
		pull += 60 / max(length, 1)
	}
	return nearest, distance, pull / (2 * max(r.matches[len(r.Words)], 1))
}

// statesDefault says how word i lies to the word "default".
func (r *reading) statesDefault(i int) linear.Key {
	const reach = 6
	for offset := 1; offset <= reach; offset++ {
		if r.Lemma(i-offset) == "default" {
			return 1 + linear.Key(offset/3)
		}
		if r.Lemma(i+offset) == "default" {
			return 10 + linear.Key(offset/4)
		}
	}
	return 0
}

// spanFeatures describes a candidate as a whole.
func (r *reading) spanFeatures(f *linear.Features, c candidate) {
	var classes phrase.Class
	var links, tags linear.Key
	capitals, commas := 0, 0
	for i := c.first; i <= c.last; i++ {
		classes |= r.Class(i)
		links |= 1 << r.links[i]
		tags |= 1 << r.Tag(i)
		if r.isCapitalised(i) {
			capitals++
		} else if r.Lemma(i) == "," {
			commas++
		}
	}
	count := c.last - c.first + 1
	length, matches := linear.Bucket(count), linear.Key(min(r.matchesIn(c.first, c.last), 4))
	isWhole := linear.Flag(c.first <= r.First(c.head)+1).And(linear.Flag(c.last >= r.Last(c.head)-1))
	joins := tags & (1<<parse.Verb | 1<<parse.Adp | 1<<parse.Cconj | 1<<parse.Aux)
	f.Cross(5, r.contexts.wants,
		length, matches, linear.Key(classes&(phrase.Number|phrase.Calendar|phrase.TimeNoun|phrase.Measure)),
		linear.Key(capitals*3/count), joins, links>>linkVerb, isWhole.And(linear.Flag(c.isPhrase)))
	f.Cross(6, nil,
		length.And(matches), r.at(c.first-1).link.And(r.at(c.last+1).link), r.at(c.first-1).form.And(r.at(c.last+1).form),
		linear.Key(min(commas, 2)).And(joins), linear.Key(r.Tag(c.head)).And(length),
		(tags & (1 << parse.Cconj)).And(linear.Flag(r.gap.isPlural())), r.cutOff(c))
}

// cutOff returns the relation of the first dependent that a candidate leaves
// out after its head, and whether that one repeats the question.
func (r *reading) cutOff(c candidate) linear.Key {
	for _, child := range r.Children(c.head) {
		if child > c.last && !r.IsPunct(child) {
			return linear.Key(r.Rel(child)).And(linear.Flag(r.matchesIn(r.First(child), r.Last(child)) > 0))
		}
	}
	return 0
}

func (g *gap) isPlural() bool {
	return g.IsNoun(g.focus) && len(g.Words[g.focus].Text) > len(g.Lemma(g.focus))
}

// score returns each candidate's score.
func (r *reading) score(weights linear.Weights) []int {
	type part struct {
		score   int
		isKnown bool
	}
	shared, scores := make([][3]part, len(r.Words)), make([]int, len(r.candidates))
	features := make(linear.Features, 0, 64)
	for number, c := range r.candidates {
		for kind, i := range [...]int{c.first, c.last, c.head} {
			if !shared[i][kind].isKnown {
				features = features[:0]
				r.sharedFeatures(&features, kind, i)
				shared[i][kind] = part{weights.Score(features), true}
			}
			scores[number] += shared[i][kind].score
		}
		features = features[:0]
		r.spanFeatures(&features, c)
		scores[number] += weights.Score(features)
	}
	return scores
}

// sharedFeatures describes word i as a first word, a last word or a head, for kind 0, 1 or 2.
func (r *reading) sharedFeatures(f *linear.Features, kind, i int) {
	if kind == 2 {
		r.headFeatures(f, i)
	} else {
		r.edgeFeatures(f, i, 2*kind-1)
	}
}
