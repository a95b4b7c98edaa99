package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/pipeline"
	"quoth/internal/rank"
	"quoth/pack/internal/index"
)

var quickPlan = schedule{jurors: 1, epochs: 12, rate: 0.02, seed: 1}

// choice has two candidates, of which the right one matches the word that has feature 0.
func choice(random *rand.Rand) *list {
	l := &list{share: 1, words: []rank.Word{{Weight: 0.5}, {Weight: 0.5}}}
	telling := random.IntN(2)
	l.words[telling].Features[0] = 1
	for word := range l.words {
		evidence := rank.Evidence{Whole: rank.Whole{random.Float32()}, Matches: make([]rank.Match, 2)}
		evidence.Matches[word][0] = 1
		l.items = append(l.items, item{isRight: word == telling})
		l.items[word].inputs.Read(pipeline.Schema(), &evidence)
	}
	return l
}

func TestANetworkLearnsWhichWordCounts(t *testing.T) {
	random, network := rand.New(rand.NewPCG(1, 1)), rank.NewNetwork(pipeline.Schema(), 2)
	lists := make([]*list, 200)
	for i := range lists {
		lists[i] = choice(random)
	}
	quickPlan.learn(network, lists, quickPlan.epochs, 0)
	for range 20 {
		l := choice(random)
		score := func(i int) float32 {
			return network.Score(network.Ask(l.words), &l.items[i].inputs, new(rank.Activations))
		}
		assert.Equal(t, l.items[0].isRight, score(0) > score(1))
	}
}

func TestAHeadLearnsAProbability(t *testing.T) {
	random, head := rand.New(rand.NewPCG(1, 1)), rank.NewHead(pipeline.Schema())
	likely, unlikely := &rank.Whole{1, 1}, &rank.Whole{1}
	var samples []sample
	for range 4000 {
		samples = append(samples, sample{likely, random.Float32() < 0.8, 1}, sample{unlikely, random.Float32() < 0.3, 1})
	}
	quickPlan.learnHead(head, samples)
	assert.InDelta(t, 0.8, head.Probability(likely), 0.04)
	assert.InDelta(t, 0.3, head.Probability(unlikely), 0.04)
}

func TestTrainingOnDrillsAnswersOtherDrills(t *testing.T) {
	c := corpus{random: rand.New(rand.NewPCG(1, 1))}
	for fold := range allFolds {
		require.NoError(t, c.addDrills(8, fold, index.Options{Quick: true}))
	}
	trainer := trainer{askings: c.askings, plan: quickPlan}
	models, err := trainer.train(false)
	require.NoError(t, err)
	isRight := make([]bool, len(c.askings))
	require.NoError(t, trainer.each(models, func(int, *asking) bool { return true }, pipeline.LastStage, 1, func(i int, a *asking, run *pipeline.Run) error {
		isRight[i] = a.Rank(run.Reply.Results) == 1
		return nil
	}))
	var right mean
	for i, a := range c.askings {
		if len(a.Answers) > 0 {
			right.add(isRight[i])
		}
	}
	assert.Greater(t, right.sum/right.count, 0.7)
}
