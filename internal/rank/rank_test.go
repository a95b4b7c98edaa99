package rank

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func schemaOf(names ...string) *Schema {
	list := List{Names: names}
	return &Schema{Word: list, Match: list, Whole: list, Signal: list}
}

func randomModel(schema *Schema) *Model {
	m, random, all := NewModel(schema), rand.New(rand.NewPCG(1, 2)), upTo(len(schema.Word.Names))
	for _, row := range m.rows(&ordering{all, all, all, all}) {
		for i := range row {
			row[i] = Round(float32(random.NormFloat64()) / 2)
		}
	}
	return m
}

// judge gives every vector the same values, by name, and returns a juror's score and the confidence.
func judge(m *Model, values map[string]float32) (float32, float64) {
	words, evidence := []Word{{Weight: 1}}, Evidence{Matches: make([]Match, 1)}
	for i, name := range m.Schema.Word.Names {
		words[0].Features[i], evidence.Matches[0][i], evidence.Whole[i] = values[name], values[name], values[name]
	}
	var inputs Inputs
	inputs.Read(m.Schema, &evidence)
	return m.Jury[0].Score(m.Jury[0].Ask(words), &inputs, new(Activations)), m.Confidence.Probability(&evidence.Whole)
}

func TestWeightsFollowTheirFeaturesNames(t *testing.T) {
	trained := randomModel(schemaOf("a", "b", "c"))
	values := map[string]float32{"a": 1, "b": 0.25, "c": -0.5, "new": 3}
	wantScore, wantConfidence := judge(trained, values)

	loaded, err := Decode(string(trained.Encode()), schemaOf("c", "new", "a", "b"))
	require.NoError(t, err)
	score, confidence := judge(loaded, values)
	assert.InDelta(t, wantScore, score, 1e-4)
	assert.InDelta(t, wantConfidence, confidence, 1e-3)
	assert.Equal(t, []string{"new"}, slices.Compact(loaded.Untrained))
}

func TestWeightsThatDoNotFitAreRefused(t *testing.T) {
	file := string(randomModel(schemaOf("a", "b")).Encode())
	_, err := Decode(file, schemaOf("a", "renamed"))
	require.ErrorContains(t, err, `"b"`)
	_, err = Decode(file[:len(file)-2], schemaOf("a", "b"))
	require.ErrorIs(t, err, errWrongSize)
	assert.Panics(t, func() { schemaOf("a").Word.Add("a") })
}

func TestTheKernelRoundsEachProduct(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(3, 4)), make([]Lanes, 40)
	var inputs []Input
	var got, want Lanes
	for row := range rows {
		inputs = append(inputs, Input{uint32(row), float32(random.NormFloat64())})
		for i := range rows[row] {
			rows[row][i] = float32(random.NormFloat64())
			want[i] += float32(rows[row][i] * inputs[row].Value)
		}
	}
	addRows(&got, rows, inputs)
	assert.Equal(t, want, got)
}

func TestAFeatureIsCreditedWithWhatItAdds(t *testing.T) {
	m := randomModel(schemaOf("a", "b"))
	juror, evidence := m.Jury[0], Evidence{Whole: Whole{0.7, 0.4}, Matches: []Match{{0.5, 0.9}}}
	asked := juror.Ask([]Word{{Weight: 1}})
	var inputs Inputs
	score := func() float32 {
		inputs.Read(m.Schema, &evidence)
		return juror.Score(asked, &inputs, new(Activations))
	}
	var matches Match
	var whole Whole
	before := score()
	juror.Attribute(asked, &inputs, &matches, &whole)

	const step = 0.01
	evidence.Whole[1] *= 1 + step
	evidence.Matches[0][0] *= 1 + step
	assert.InDelta(t, whole[1]+matches[0], (score()-before)/step, 0.01)
}
