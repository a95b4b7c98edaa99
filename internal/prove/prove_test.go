package prove

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"quoth/internal/lang/mlf"
)

func defeat(winner, loser mlf.Var) mlf.Form {
	return mlf.Form{Predicates: []mlf.Predicate{
		{Kind: mlf.Event, Word: "defeat", Self: 9, Args: [2]mlf.Var{winner, loser}},
		{Kind: mlf.Object, Word: "madrid", Self: 1},
		{Kind: mlf.Object, Word: "barcelona", Self: 2},
	}}
}

func TestOverlapRespectsRoles(t *testing.T) {
	assert.Equal(t, 3, Overlap(defeat(1, 2), defeat(1, 2)))
	assert.Equal(t, 2, Overlap(defeat(1, 2), defeat(2, 1)))
}

func TestBestBacktracksOutOfAGreedyChoice(t *testing.T) {
	goals := []Goal{
		{Terms: Terms{1}, Facts: []Fact{{Terms: Terms{5}, Gain: 1, ID: 0}, {Terms: Terms{6}, Gain: 0.9, ID: 1}}},
		{Terms: Terms{2, 1}, Facts: []Fact{{Terms: Terms{7, 6}, Gain: 1, ID: 2}}},
	}
	var prover Prover
	assert.Equal(t, []int{1, 0}, prover.Best(goals, SearchBound).Choice)
}

func TestBestStopsAtItsBound(t *testing.T) {
	goals := make([]Goal, 40)
	for i := range goals {
		goals[i].Terms = Terms{mlf.Var(i + 1), mlf.Var(i + 2)}
		for id := range 30 {
			goals[i].Facts = append(goals[i].Facts, Fact{Terms: Terms{mlf.Var(id + 1), mlf.Var(id%7 + 1)}, Gain: 1, ID: int32(id)})
		}
	}
	var prover Prover
	assert.Positive(t, prover.Best(goals, SearchBound).Gain)
	assert.Zero(t, prover.steps)
}

// bruteForce tries every way to pair a's predicates with b's.
func bruteForce(a, b []mlf.Predicate, bound map[mlf.Var]mlf.Var) int {
	if len(a) == 0 {
		return 0
	}
	best := bruteForce(a[1:], b, bound)
	for i, fact := range b {
		next, fits := map[mlf.Var]mlf.Var{}, fact.Word == a[0].Word
		for variable, value := range bound {
			next[variable] = value
		}
		for place, variable := range TermsOf(a[0]) {
			if value := TermsOf(fact)[place]; variable != mlf.None && value != mlf.None {
				fits = fits && (next[variable] == mlf.None || next[variable] == value)
				next[variable] = value
			}
		}
		if fits {
			rest := append(append([]mlf.Predicate{}, b[:i]...), b[i+1:]...)
			best = max(best, 1+bruteForce(a[1:], rest, next))
		}
	}
	return best
}

func TestOverlapAgreesWithBruteForce(t *testing.T) {
	variable := rapid.Map(rapid.IntRange(0, 4), func(n int) mlf.Var { return mlf.Var(n) })
	predicate := rapid.Custom(func(t *rapid.T) mlf.Predicate {
		return mlf.Predicate{
			Kind: mlf.Event, Word: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "word"),
			Self: variable.Draw(t, "self"), Args: [2]mlf.Var{variable.Draw(t, "subject"), variable.Draw(t, "object")},
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.SliceOfN(predicate, 0, 5).Draw(t, "a"), rapid.SliceOfN(predicate, 0, 5).Draw(t, "b")
		assert.Equal(t, bruteForce(a, b, nil), Overlap(mlf.Form{Predicates: a}, mlf.Form{Predicates: b}))
	})
}
