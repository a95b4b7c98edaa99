package retrieve

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/core/bundle"
	"quoth/core/internal/bundletest"
	"quoth/core/internal/question"
	"quoth/internal/lang/mlf"
)

const siteWords = 12

// randomSite is an outline and a few words of very different frequencies.
type randomSite struct {
	*rand.Rand
	units   []bundle.Unit
	outline *bundle.Outline
	words   []bundle.Word
}

func (s *randomSite) addScope(kind bundle.UnitKind, depth int, weight float32) {
	first := len(s.units)
	shape := bundle.Shape(kind) | bundle.StartsPassage
	if kind == bundle.Title && s.IntN(5) == 0 {
		shape |= bundle.Superseded
	}
	s.units = append(s.units, bundle.Unit{Shape: shape, Length: 2, Weight: weight, LinksIn: int32(s.IntN(4))})
	for i := range s.IntN(7) {
		shape := bundle.Shape(s.IntN(int(bundle.Code) + 1))
		if i == 0 || s.IntN(2) == 0 {
			shape |= bundle.StartsBlock
		}
		if i > 0 && s.IntN(3) == 0 {
			shape |= bundle.StartsPassage
		}
		s.units = append(s.units, bundle.Unit{Shape: shape, Length: uint8(s.IntN(30)), Weight: weight})
	}
	for range s.IntN(2*depth + 1) {
		s.addScope(bundle.Label+bundle.UnitKind(s.IntN(2)), depth-1, weight)
	}
	s.units[first].Covers = int32(len(s.units) - 1 - first)
}

func newRandomSite(t require.TestingT, seed uint64) *randomSite {
	s := &randomSite{Rand: rand.New(rand.NewPCG(seed, 0))}
	pages, hasWeights := 10+s.IntN(Thorough.Pages-10), s.IntN(3) == 0
	for range pages {
		weight := float32(1)
		if hasWeights {
			weight = []float32{0.25, 1, 1, 4}[s.IntN(4)]
		}
		s.addScope(bundle.Title, 2, weight)
	}
	entries := make([]bundle.Entry, siteWords)
	for i := range entries {
		entries[i].Key = fmt.Sprintf("w%02d", i)
		for unit := range s.units {
			if s.IntN(2+i*i) == 0 {
				role := bundle.Role(mlf.Object) | []bundle.Role{0, bundle.Main, bundle.Part}[s.IntN(3)]
				entries[i].Units, entries[i].Rows = append(entries[i].Units, int32(unit)), append(entries[i].Rows, bundle.NewRow(role, 1, [2]mlf.Var{}))
			}
		}
	}
	view := bundle.View{Store: bundletest.Store(t, s.units, entries)}
	s.outline = view.Outline()
	for _, entry := range entries {
		s.words = append(s.words, view.Word(entry.Key))
	}
	return s
}

func (s *randomSite) query() *question.Query {
	q, total := new(question.Query), float32(0)
	for _, word := range s.Perm(siteWords)[:1+s.IntN(6)] {
		slot := question.Slot{Word: s.words[word], Weight: 0.1 + s.Float32()}
		slot.Alternatives = []question.Alternative{{Word: slot.Word, Strength: 1}}
		if s.IntN(2) == 0 {
			slot.Alternatives = append(slot.Alternatives, question.Alternative{Word: s.words[s.IntN(siteWords)], Relation: bundle.Similar, Strength: s.Float32()})
		}
		q.Slots, total = append(q.Slots, slot), total+slot.Weight
	}
	for i := range q.Slots {
		q.Slots[i].Weight /= total
	}
	return q
}

func scoresOf(list []Listed) (scores []float32) {
	for _, listed := range list {
		scores = append(scores, listed.Score())
	}
	return scores
}

// Units that tie for the last place may differ, so the scores are compared.
func TestPruningChangesNoShortlist(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		site := newRandomSite(t, rapid.Uint64().Draw(t, "seed"))
		pruned, exhaustive := Retriever{}, Retriever{isExhaustive: true}
		for range 10 {
			q := site.query()
			require.Equal(t, scoresOf(exhaustive.Shortlist(site.outline, q, nil, Thorough)), scoresOf(pruned.Shortlist(site.outline, q, nil, Thorough)))
		}
	})
}

func TestTheShortlistHasEachAllowedPassageOnce(t *testing.T) {
	site := newRandomSite(t, 1)
	allowed := make([]bool, len(site.outline.Pages))
	for page := range allowed {
		allowed[page] = page%2 == 0
	}
	var r Retriever
	list := r.Shortlist(site.outline, site.query(), allowed, Thorough)
	require.NotEmpty(t, list)
	var passages []int32
	for _, listed := range slices.Clone(list) {
		passage := site.outline.PassageOf(listed.Number())
		assert.True(t, allowed[site.outline.PageOf(listed.Number())])
		assert.NotContains(t, passages, passage)
		assert.Contains(t, r.Within(nil, passage), listed)
		passages = append(passages, passage)
	}
}

func TestExtendAddsOnlyNewPassages(t *testing.T) {
	site := newRandomSite(t, 2)
	var r Retriever
	var listed []int32
	for _, unit := range r.Shortlist(site.outline, site.query(), nil, Thorough) {
		listed = append(listed, site.outline.PassageOf(unit.Number()))
	}
	unlisted := int32(len(site.outline.Passages) - 2)
	for slices.Contains(listed, unlisted) {
		unlisted--
	}
	extended := r.Extend([]int32{listed[0], unlisted})
	assert.Len(t, extended, len(listed)+1)
	assert.True(t, slices.ContainsFunc(extended, func(l Listed) bool { return site.outline.PassageOf(l.Number()) == unlisted }))
}
