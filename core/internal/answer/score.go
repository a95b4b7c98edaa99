package answer

import (
	"math"

	"quoth/internal/order"
	"quoth/internal/rank"
)

// leastContribution hides the many features that hardly move a score.
const leastContribution = 0.05

// Contributions returns what each feature added to the jury's score, the largest first.
func Contributions(model *rank.Model, asked []*rank.Asked, evidence *rank.Evidence) []Contribution {
	var inputs rank.Inputs
	var matches rank.Match
	var whole rank.Whole
	inputs.Read(model.Schema, evidence)
	for i, juror := range model.Jury {
		juror.Attribute(asked[i], &inputs, &matches, &whole)
	}
	var list []Contribution
	add := func(prefix string, names []string, sums []float32) {
		for i, name := range names {
			if added := math.Round(float64(sums[i])/float64(len(model.Jury))*100) / 100; math.Abs(added) >= leastContribution {
				list = append(list, Contribution{prefix + name, added})
			}
		}
	}
	add("words: ", model.Schema.Match.Names, matches[:])
	add("", model.Schema.Whole.Names, whole[:])
	order.Sort(list, func(a, b *Contribution) int { return int(math.Round(100 * (math.Abs(b.Added) - math.Abs(a.Added)))) })
	return list
}
