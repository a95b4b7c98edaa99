package prove

import "quoth/internal/lang/mlf"

// overlapBound is generous, because measuring is offline and should be exact.
const overlapBound = 200_000

// Overlap returns the size of the largest set of predicates that the two forms
// share under one binding of a's variables.
func Overlap(a, b mlf.Form) int {
	var goals []Goal
	for _, asked := range a.Predicates {
		goal := Goal{Terms: TermsOf(asked)}
		for id, stated := range b.Predicates {
			if stated.Kind == asked.Kind && stated.Word == asked.Word {
				goal.Facts = append(goal.Facts, Fact{Terms: TermsOf(stated), Gain: 1, ID: int32(id)})
			}
		}
		if len(goal.Facts) > 0 {
			goals = append(goals, goal)
		}
	}
	var prover Prover
	return int(prover.Best(goals, overlapBound).Gain)
}
