package main

import (
	"math/rand/v2"

	"quoth/core/fivew"
	"quoth/internal/linear"
	"quoth/pack/train/internal/learn"
)

const finderWeights = 30000

// trainFinder learns to choose a sentence's where and why, or neither, once the
// combiners of the cases' models have chosen an extractor.
func trainFinder(cases []graded) linear.Weights {
	var choices []learn.Choice
	for _, c := range cases {
		answers := c.analysis.Chosen(fivew.AnswerLevel)
		for _, field := range fivew.Found {
			choice := learn.Choice{Weight: 1, Targets: make([][]int, 1)}
			frame := c.sentence.Grade(answers).Frame
			for number, proposal := range c.analysis.Proposals(field) {
				choice.Candidates = append(choice.Candidates, learn.Place(proposal.Features, finderWeights))
				if c.sentence.Accepts(frame, field, proposal.Answer) {
					choice.Targets[0] = append(choice.Targets[0], number)
				}
			}
			if len(choice.Targets[0]) > 0 && len(choice.Candidates) > 1 {
				choices = append(choices, choice)
			}
		}
	}
	return learn.Softmax(choices, finderWeights, rand.New(rand.NewPCG(1, 0))).Round(fivew.FinderUnit)
}
