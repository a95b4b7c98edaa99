package main

import (
	"cmp"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"quoth/core/pipeline"
	"quoth/internal/rank"
)

// The thresholds are fitted to our own questions on whole manuals. Their lists of
// answers are incomplete, so more cards are right than are counted.
const (
	wantedPrecision  = 0.78
	allowedFalseNone = 0.035
)

// outcome is how a question fared with a ranker that had not seen its manual.
type outcome struct {
	*asking
	signals   []*rank.Whole // of the first results
	isHelpful []bool
	mayAnswer bool
}

// sample is something for a head to learn from.
type sample struct {
	signals *rank.Whole
	isSo    bool
	weight  float32
}

func (t *trainer) trainHeads(models []*rank.Model) error {
	log.Println("training the verdicts")
	outcomes := make([]*outcome, len(t.askings))
	isWanted := func(i int, a *asking) bool { return !a.set.IsDev && (a.set.File == "" || i%4 == 0) }
	err := t.each(models, isWanted, "weigh", 2, func(i int, a *asking, run *pipeline.Run) error {
		if len(run.Results) > 0 {
			o := &outcome{asking: a, mayAnswer: run.MayAnswer()}
			for _, result := range run.Results {
				o.signals, o.isHelpful = append(o.signals, result.Signals), append(o.isHelpful, a.helps(result.Candidate))
			}
			outcomes[i] = o
		}
		return nil
	})
	for fold, model := range models {
		seen := slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool { return o == nil || o.fold == fold })
		var helping, absent []sample
		for _, o := range seen {
			helping = append(helping, sample{o.signals[0], o.isHelpful[0], o.weight()})
			if len(o.signals) > 1 {
				helping = append(helping, sample{o.signals[1], o.isHelpful[1], o.weight() / 8})
			}
			absent = append(absent, sample{o.signals[0], len(o.Answers) == 0, o.absenceWeight()})
		}
		t.plan.learnHead(model.Confidence, helping)
		t.plan.learnHead(model.Absence, absent)
		setThresholds(model, seen)
	}
	return err
}

// weight makes up for the sets' having fewer unanswerable questions than readers ask.
func (o *outcome) weight() float32 {
	switch {
	case o.set.File != "":
		return 0.5
	case len(o.Answers) == 0 && !o.isGuest && o.setting != onExcerpt:
		return 1.5
	}
	return 1
}

// absenceWeight plays down the near misses. They look just like questions whose
// answer was not found, and to deny those is the worse mistake.
func (o *outcome) absenceWeight() float32 {
	switch {
	case len(o.Answers) == 0 && !o.isGuest && o.isOwn():
		return 0.3
	case len(o.Answers) > 0 && o.isAsked():
		return 2
	}
	return 1
}

func (s *schedule) learnHead(head *rank.Head, samples []sample) {
	const epochs, batch, rate, decay = 8, 128, 0.004, 0.0002
	random, gradient := rand.New(rand.NewPCG(s.seed, 0)), rank.NewHead(pipeline.Schema())
	randomise(head.Parameters(), random)
	optimiser := newAdam(head.Parameters(), gradient.Parameters(), rate, decay)
	var blind []int
	for i, name := range pipeline.Schema().Signal.Names {
		if s.isBlindTo(name) {
			blind, head.Direct[i], head.In[i] = append(blind, i), 0, rank.Lanes{}
		}
	}
	for range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for chunk := range slices.Chunk(samples, batch) {
			for _, sample := range chunk {
				addHeadGradient(head, gradient, sample)
			}
			for _, i := range blind {
				gradient.Direct[i], gradient.In[i] = 0, rank.Lanes{}
			}
			optimiser.step(batch)
		}
	}
	optimiser.settle()
}

func addHeadGradient(head, gradient *rank.Head, s sample) {
	logit, hidden := head.Logit(s.signals)
	slope := float32(1 / (1 + math.Exp(-float64(logit))))
	if s.isSo {
		slope--
	}
	slope *= s.weight
	var slopes rank.Lanes
	for unit, value := range hidden {
		if value > 0 {
			gradient.Out[unit] += slope * value
			slopes[unit] = slope * head.Out[unit]
		}
	}
	addScaled(gradient.Bias[:], slopes[:], 1)
	addScaled(gradient.Direct, s.signals[:], slope)
	for i, value := range s.signals[:len(head.Direct)] {
		addScaled(gradient.In[i][:], slopes[:], value)
	}
}

// setThresholds answers and denies as often as it can within the wanted error rates.
func setThresholds(model *rank.Model, outcomes []*outcome) {
	type card struct {
		confidence float64
		isHelpful  bool
	}
	var cards []card
	var absences []float64
	for _, o := range outcomes {
		if !o.isOwn() || o.setting != onManual || o.isGuest {
			continue
		}
		if o.mayAnswer {
			cards = append(cards, card{model.Confidence.Probability(o.signals[0]), o.isHelpful[0]})
		}
		if len(o.Answers) > 0 {
			absences = append(absences, model.Absence.Probability(o.signals[0]))
		}
	}
	slices.SortStableFunc(cards, func(a, b card) int { return cmp.Compare(b.confidence, a.confidence) })
	model.Confidence.Threshold[0], model.Absence.Threshold[0] = 1, 1
	helpful := 0.0
	for i, c := range cards {
		if c.isHelpful {
			helpful++
		}
		if helpful >= wantedPrecision*float64(i+1) {
			model.Confidence.Threshold[0] = rank.Round(float32(c.confidence))
		}
	}
	if slices.Sort(absences); len(absences) > 0 {
		model.Absence.Threshold[0] = rank.Round(float32(absences[int(float64(len(absences)-1)*(1-allowedFalseNone))]))
	}
}
