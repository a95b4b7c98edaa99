package main

import (
	"fmt"
	"slices"

	"quoth/core/fivew"
	"quoth/internal/linear"
	"quoth/pack/train/internal/corpus"
	"quoth/pack/train/internal/learn"
)

const (
	systemWeights, systemCost = 16000, 0.001
	answerWeights, answerCost = 30000, 0.002
	sumCost                   = 0.1
)

// graded is a sentence with the grades of the three extractors.
type graded struct {
	sentence *corpus.Sentence
	analysis *fivew.Analysis
	grades   [fivew.ExtractorCount]corpus.Grade
}

func gradeAll(model *fivew.Model, sentences []corpus.Sentence) ([]graded, error) {
	cases := make([]graded, len(sentences))
	for i := range sentences {
		analysis, err := model.Analyse(sentences[i].Text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sentences[i].ID, err)
		}
		cases[i].sentence, cases[i].analysis = &sentences[i], analysis
		for extractor := range fivew.ExtractorCount {
			cases[i].grades[extractor] = sentences[i].Grade(analysis.Answers(fivew.A + fivew.System(extractor)))
		}
	}
	return cases, nil
}

// best returns the first extractor with the most correct answers.
func (g *graded) best() corpus.Grade {
	return slices.MaxFunc(g.grades[:], func(a, b corpus.Grade) int { return a.Count() - b.Count() })
}

func (g *graded) isBest(extractor int) bool { return g.grades[extractor].Count() == g.best().Count() }

// isTie reports that the choice makes no difference, and so teaches nothing about choosing.
func (g *graded) isTie() bool { return g.isBest(0) && g.isBest(1) && g.isBest(2) }

// trainCombiners fills in a model's SVMs.
func trainCombiners(model *fivew.Model, parts [][]graded) {
	model.SystemSVMs = fit(systemExamples(slices.Concat(parts...)), systemWeights, systemCost).Round(4 * fivew.Unit)

	answers := make([][]learn.Example, len(parts))
	for number, part := range parts {
		answers[number] = answerExamples(part)
	}
	model.AnswerSVMs = fit(slices.Concat(answers...), answerWeights, answerCost).Round(fivew.AnswerUnit)

	// The second stage learns from scores that the first gives to sentences it has not seen.
	var sums []learn.Example
	for number, part := range parts {
		sums = append(sums, sumExamples(part, fit(allBut(answers, number), answerWeights, answerCost).Round(fivew.AnswerUnit))...)
	}
	weights := fit(sums, fivew.SumWeights, sumCost)
	model.SumSVMs = weights.Round(127 / max(slices.Max(weights), -slices.Min(weights)))
}

// systemExamples teach three SVMs whether their extractor scores highest.
func systemExamples(cases []graded) []learn.Example {
	var examples []learn.Example
	for _, c := range cases {
		if c.isTie() {
			continue
		}
		features := c.analysis.AllFeatures()
		for extractor := range fivew.ExtractorCount {
			slots := learn.Place(features.As(linear.Key(extractor)), systemWeights)
			examples = append(examples, learn.Example{Slots: slots, IsPositive: c.isBest(extractor)})
		}
	}
	return examples
}

// answerExamples teach five SVMs whether an answer to their question is correct.
func answerExamples(cases []graded) []learn.Example {
	var examples []learn.Example
	for _, c := range cases {
		if c.isTie() {
			continue
		}
		for extractor, grade := range c.grades {
			features := c.analysis.Features(extractor)
			for field, isCorrect := range grade.Correct {
				examples = append(examples, learn.Example{Slots: learn.Place(features.As(linear.Key(field)), answerWeights), IsPositive: isCorrect})
			}
		}
	}
	return examples
}

// sumExamples teach three SVMs whether their extractor scores highest, from the first stage's sums.
func sumExamples(cases []graded, answerSVMs linear.Weights) []learn.Example {
	var examples []learn.Example
	for _, c := range cases {
		if c.isTie() {
			continue
		}
		inputs := fivew.SumInputs(c.analysis.Sums(answerSVMs))
		for extractor := range fivew.ExtractorCount {
			example := learn.Example{IsPositive: c.isBest(extractor)}
			for i, input := range inputs {
				example.Slots = append(example.Slots, uint16(extractor*len(inputs)+i))
				example.Values = append(example.Values, float64(input)/fivew.AnswerUnit)
			}
			examples = append(examples, example)
		}
	}
	return examples
}
