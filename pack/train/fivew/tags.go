package main

import (
	"math/rand/v2"
	"slices"

	"quoth/core/fivew"
	"quoth/internal/lang/phrase"
	"quoth/internal/linear"
	"quoth/pack/train/internal/corpus"
	"quoth/pack/train/internal/learn"
)

const (
	tagWeights = 60000
	tagCost    = 0.03
)

func fit(examples []learn.Example, size int, cost float64) learn.Weights {
	return learn.SVM(examples, size, cost, rand.New(rand.NewPCG(1, 0)))
}

// trainTags gives each fold a tagger that learned from the others, and returns
// the one that learned from all. Each role has an SVM against the rest.
func trainTags(parts []fold) (linear.Weights, error) {
	examples := make([][]learn.Example, len(parts))
	for number, part := range parts {
		for _, s := range part.sentences {
			phrases, err := part.model.Phrases(s.Text)
			if err != nil {
				return "", err
			}
			examples[number] = append(examples[number], tagExamples(&s, phrases)...)
		}
	}
	for number := range parts {
		parts[number].model.Tags = fit(allBut(examples, number), tagWeights, tagCost).Round(fivew.Unit)
	}
	return fit(slices.Concat(examples...), tagWeights, tagCost).Round(fivew.Unit), nil
}

func tagExamples(s *corpus.Sentence, phrases []fivew.Phrase) []learn.Example {
	var examples []learn.Example
	for number, p := range phrases {
		frame := slices.IndexFunc(s.Frames, func(f corpus.Frame) bool { return holds(f.Predicate, p.Verb) })
		isRepeat := slices.ContainsFunc(phrases[:number], func(other fivew.Phrase) bool { return slices.Equal(p.Features, other.Features) })
		if frame < 0 || isRepeat {
			continue
		}
		right := roleOf(&s.Frames[frame], p)
		for role := phrase.Time; role < phrase.RoleCount; role++ {
			examples = append(examples, learn.Example{Slots: learn.Place(p.Features.As(linear.Key(role)), tagWeights), IsPositive: role == right})
		}
	}
	return examples
}

// roleOf finds the labelled answer that a parsed phrase stands for.
func roleOf(frame *corpus.Frame, p fivew.Phrase) phrase.Role {
	for offset, field := range [...]fivew.Field{fivew.When, fivew.Where, fivew.Why} {
		for _, answer := range frame.Accepted(int(field)) {
			// The end of a longer answer is not that answer.
			if holds(answer, p.Head) && (p.First <= answer[0][0] || !p.IsNested) {
				return phrase.Time + phrase.Role(offset)
			}
		}
	}
	if holds(frame.Fields[fivew.What], p.Head) {
		return phrase.Complement
	}
	return phrase.NoRole
}

func holds(spans corpus.Spans, offset int) bool {
	return slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= offset && offset < span[1] })
}
