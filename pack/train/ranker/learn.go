package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"quoth/core/pipeline"
	"quoth/internal/rank"
)

// schedule holds the settings of training.
type schedule struct {
	jurors, epochs int
	rate, decay    float32
	seed           uint64
	// blind holds parts of the names of features that are to have no weight.
	blind []string
}

func (s *schedule) isBlindTo(name string) bool {
	return slices.ContainsFunc(s.blind, func(part string) bool { return strings.Contains(name, part) })
}

// list is a question's candidates, of which some are right.
type list struct {
	fold  int
	share float32
	words []rank.Word
	items []item
	// mayLackAnswer marks a list in which no item need be right.
	mayLackAnswer bool
}

// hasChoice reports whether some items are right and some wrong.
func (l *list) hasChoice() bool {
	return slices.ContainsFunc(l.items, func(other item) bool { return other.isRight != l.items[0].isRight })
}

type item struct {
	inputs  rank.Inputs
	prior   float32
	isRight bool
}

const batchSize = 32

// learn fits a network by Adam on a listwise loss.
func (s *schedule) learn(network *rank.Network, lists []*list, epochs int, stream uint64) {
	random := rand.New(rand.NewPCG(s.seed, stream))
	gradient := rank.NewNetwork(pipeline.Schema(), network.Halves)
	randomise(network.Parameters(), random)
	clear(network.Direct)
	optimiser := newAdam(network.Parameters(), gradient.Parameters(), s.rate, s.decay)
	var pass backPass
	inBatch := 0
	s.blindfold(network)
	for range epochs {
		random.Shuffle(len(lists), func(i, j int) { lists[i], lists[j] = lists[j], lists[i] })
		for _, l := range lists {
			if random.Float32() >= l.share {
				continue
			}
			pass.add(network, gradient, l, random)
			if inBatch++; inBatch%batchSize == 0 {
				s.blindfold(gradient)
				optimiser.step(batchSize)
			}
		}
	}
	optimiser.settle()
}

func randomise(rows [][]float32, random *rand.Rand) {
	for _, row := range rows {
		for i := range row {
			row[i] = float32(random.NormFloat64()) * 0.12
		}
	}
}

// blindfold zeroes the weights of the features that the schedule leaves out.
func (s *schedule) blindfold(n *rank.Network) {
	if len(s.blind) == 0 {
		return
	}
	schema := pipeline.Schema()
	for i, name := range schema.Word.Names {
		if s.isBlindTo(name) {
			clear(n.GateIn[i][:])
			clear(n.WordIn[i][:])
		}
	}
	for i, name := range schema.Match.Names {
		if s.isBlindTo(name) {
			clear(n.MatchIn[i][:])
		}
	}
	for i, name := range schema.Whole.Names {
		if s.isBlindTo(name) {
			n.Direct[i], n.WholeIn[0][i], n.WholeIn[1][i] = 0, rank.Lanes{}, rank.Lanes{}
		}
	}
}

// backPass holds the working memory for one question's gradient.
type backPass struct {
	activations []rank.Activations
	odds, gates []float32
	starts      []rank.Lanes
}

// evenShare is the part of the target that is spread evenly over the right
// candidates. The rest follows the network's own preference among them, since
// it is enough that one comes first.
const evenShare = 0.5

// leastSlope saves time: candidates with a smaller error are not followed back
// one by one, but hand their error on until it adds up to this much.
const leastSlope = 0.02

func (p *backPass) add(n, gradient *rank.Network, l *list, random *rand.Rand) {
	asked := n.Ask(l.words)
	for len(p.activations) < len(l.items) {
		p.activations = append(p.activations, rank.Activations{})
	}
	p.odds = p.odds[:0]
	for i := range l.items {
		p.odds = append(p.odds, n.Score(asked, &l.items[i].inputs, &p.activations[i])+l.items[i].prior)
	}
	best := slices.Max(p.odds)
	var total, totalRight, rightCount float32
	if l.mayLackAnswer {
		// "None of these" competes with a score of 0, so that a score says how likely an answer is.
		best = max(best, 0)
		total = float32(math.Exp(float64(-best)))
	}
	for i, score := range p.odds {
		p.odds[i] = float32(math.Exp(float64(score-best))) + 1e-20
		if total += p.odds[i]; l.items[i].isRight {
			totalRight, rightCount = totalRight+p.odds[i], rightCount+1
		}
	}
	p.gates, p.starts = append(p.gates[:0], make([]float32, len(l.words))...), append(p.starts[:0], make([]rank.Lanes, len(l.words))...)
	owed := random.Float32() * leastSlope
	for i, odds := range p.odds {
		slope := odds / total
		if l.items[i].isRight {
			slope -= evenShare/rightCount + (1-evenShare)*odds/totalRight
		} else if slope < leastSlope {
			if owed += slope; owed < leastSlope {
				continue
			}
			slope, owed = leastSlope, owed-leastSlope
		}
		p.addCandidate(n, gradient, asked, &l.items[i].inputs, &p.activations[i], slope)
	}
	p.addWords(n, gradient, asked, l.words)
}

func addScaled(sum, values []float32, scale float32) {
	if scale != 0 {
		for i, value := range values[:len(sum)] {
			sum[i] += value * scale
		}
	}
}

func (p *backPass) addCandidate(n, gradient *rank.Network, asked *rank.Asked, inputs *rank.Inputs, a *rank.Activations, slope float32) {
	slopes := n.SlopesAt(a, slope)
	for unit, value := range a.Hidden {
		gradient.HiddenOut[unit] += slope * max(value, 0)
	}
	addScaled(gradient.HiddenBias[:], slopes.Hidden[:], 1)
	for _, in := range inputs.Whole() {
		gradient.Direct[in.Row] += slope * in.Value
	}
	for half := range n.Halves {
		rank.Spread(gradient.WholeIn[half], slopes.Half(half), inputs.Whole())
		for unit, value := range a.Pooled {
			addScaled(gradient.PooledIn[half][unit][:], slopes.Half(half)[:], value)
		}
	}
	for word := range a.Words {
		units := slopes.Word(&a.Words[word], asked.Gates[word])
		for unit, value := range a.Words[word] {
			if value > 0 {
				p.gates[word] += slopes.Pooled[unit] * value
			}
		}
		addScaled(p.starts[word][:], units[:], 1)
		rank.Spread(gradient.MatchIn, &units, inputs.Match(word))
	}
}

// addWords carries the gradient back through the gates and the words' own features.
func (p *backPass) addWords(n, gradient *rank.Network, asked *rank.Asked, words []rank.Word) {
	var mean float32
	for word, gate := range asked.Gates {
		mean += gate * p.gates[word]
	}
	for word := range words {
		slope := (p.gates[word] - mean) / asked.GateTotal * words[word].Weight
		if sum := asked.GateSums[word]; sum < 0 {
			slope *= rank.Boost(sum) * rank.Boost(sum)
		}
		var hidden [rank.GateUnits]float32
		for unit, value := range asked.GateHidden[word] {
			if value > 0 {
				gradient.GateOut[unit] += slope * value
				hidden[unit] = slope * n.GateOut[unit]
			}
		}
		addScaled(gradient.GateBias[:], hidden[:], 1)
		addScaled(gradient.WordBias[:], p.starts[word][:], 1)
		for feature, value := range words[word].Features[:len(n.WordIn)] {
			addScaled(gradient.GateIn[feature][:], hidden[:], value)
			addScaled(gradient.WordIn[feature][:], p.starts[word][:], value)
		}
	}
}
