//go:build ignore

package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"quoth/core/search"
	"quoth/internal/rank"
)

// schedule holds the settings of training.
type schedule struct {
	networks, epochs int
	rate, decay      float32
	seed             uint64
}

const batchSize = 16

// trainedFinalists gives the jury a few more rivals to learn from than it will meet.
const trainedFinalists = rank.Finalists + 8

// ranker is a model without its calibrator, and with a jury of any size.
type ranker struct {
	screen *rank.Network
	jury   []*rank.Network
}

// learnRanker trains the screen, and then the jurors side by side on what it
// lets through, each from a seed of its own.
func learnRanker(examples []*example, plan schedule) ranker {
	r := ranker{screen: learn(examples, plan, 0), jury: make([]*rank.Network, plan.networks)}
	finals := make([]*example, len(examples))
	for i, e := range examples {
		finals[i] = e.screened(r.screen, trainedFinalists)
	}
	var group sync.WaitGroup
	for juror := range r.jury {
		group.Go(func() { r.jury[juror] = learn(finals, plan, uint64(1+juror)) })
	}
	group.Wait()
	return r
}

// screened returns the example with only the screen's best candidates.
func (e *example) screened(screen *rank.Network, count int) *example {
	best := *e
	best.candidates = search.Screen(screen, e.outline, e.words, slices.Clone(e.candidates))
	best.candidates, best.isRight = best.candidates[:min(len(best.candidates), count)], nil
	for _, candidate := range best.candidates {
		best.isRight = append(best.isRight, slices.Contains(e.rightUnits, candidate.Unit))
	}
	return &best
}

// learn fits a network by Adam on a listwise loss, and returns the running
// average of its weights, which ranks unseen manuals better than the last.
// Stream 0 gives a screen.
func learn(examples []*example, plan schedule, stream uint64) *rank.Network {
	random := rand.New(rand.NewPCG(plan.seed, stream))
	blank := func() *rank.Network { return &rank.Network{IsScreen: stream == 0} }
	network, gradient, average := blank(), blank(), blank()
	initialise(network, random)
	optimiser := &adam{
		weights: network.Parameters(), gradients: gradient.Parameters(), averages: average.Parameters(),
		means: blank().Parameters(), variances: blank().Parameters(), plan: plan,
	}
	examples = slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return !slices.Contains(e.isRight, true) })
	var pass backPass
	epochs := plan.epochs
	if network.IsScreen {
		epochs /= 3 // it only has to find the finalists
	}
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		inBatch := 0
		for _, e := range examples {
			if random.Float32() >= e.set.share {
				continue
			}
			pass.add(network, gradient, e, random)
			if inBatch++; inBatch == batchSize {
				optimiser.step()
				inBatch = 0
			}
		}
	}
	for _, row := range average.Parameters() {
		for i, weight := range row {
			row[i] = rank.Round(weight)
		}
	}
	return average
}

func initialise(network *rank.Network, random *rand.Rand) {
	for _, row := range network.Parameters() {
		for i := range row {
			row[i] = float32(random.NormFloat64()) * 0.15
		}
	}
	network.Direct = rank.Whole{rank.FirstScore: 4}
}

type adam struct {
	weights, gradients, averages [][]float32
	means, variances             [][]float32
	plan                         schedule
	steps                        int
}

func (a *adam) step() {
	const meanMemory, varianceMemory = 0.9, 0.995
	a.steps++
	t := float64(a.steps)
	rate := a.plan.rate * float32(math.Sqrt(1-math.Pow(varianceMemory, t))/(1-math.Pow(meanMemory, t)))
	recency := float32(3 / (t + 2))
	for row, weights := range a.weights {
		for i := range weights {
			gradient := a.gradients[row][i]/batchSize + a.plan.decay*weights[i]
			mean, variance := &a.means[row][i], &a.variances[row][i]
			*mean += (1 - meanMemory) * (gradient - *mean)
			*variance += (1 - varianceMemory) * (gradient*gradient - *variance)
			weights[i] -= rate * *mean / (float32(math.Sqrt(float64(*variance))) + 1e-6)
			// Denormal numbers would slow training to a crawl.
			if weights[i] < 1e-12 && weights[i] > -1e-12 {
				weights[i] = 0
			}
			a.averages[row][i] += recency * (weights[i] - a.averages[row][i])
			a.gradients[row][i] = 0
		}
	}
}

// backPass holds the working memory for one question's gradient.
type backPass struct {
	inputs      rank.Inputs
	activations []rank.Activations
	scores      []float32
	gates       []float32
	starts      [][rank.WordUnits]float32
}

// evenShare is the part of the target that is spread evenly over the right
// candidates. The rest follows the network's own preference among them, since
// it is enough that one comes first.
const evenShare = 0.75

// leastSlope saves time: candidates with a smaller error are not followed back
// one by one, but hand their error on until it adds up to this much.
const leastSlope = 0.02

// Past the shortlist's head, a pass scores only one wrong candidate in tailStep,
// and lets it count for the others.
const headSize, tailStep = 30, 4

func (p *backPass) add(n, gradient *rank.Network, e *example, random *rand.Rand) {
	asked := n.Ask(e.words)
	for len(p.activations) < len(e.candidates) {
		p.activations = append(p.activations, rank.Activations{})
	}
	p.scores = p.scores[:0]
	offset := random.IntN(tailStep)
	for i, candidate := range e.candidates {
		score := float32(math.Inf(-1))
		if isHead := i < headSize || e.isRight[i]; isHead || i%tailStep == offset {
			n.Read(candidate.Evidence, &p.inputs)
			if score = n.Score(asked, &p.inputs, &p.activations[i]); !isHead {
				score += float32(math.Log(tailStep))
			}
		}
		p.scores = append(p.scores, score)
	}
	best := slices.Max(p.scores)
	var total, totalRight, rightCount float32
	for i, score := range p.scores {
		p.scores[i] = float32(math.Exp(float64(score-best))) + 1e-20
		total += p.scores[i]
		if e.isRight[i] {
			totalRight, rightCount = totalRight+p.scores[i], rightCount+1
		}
	}
	p.gates, p.starts = make([]float32, len(e.words)), make([][rank.WordUnits]float32, len(e.words))
	owed := random.Float32() * leastSlope
	for i, odds := range p.scores {
		slope := odds / total
		if e.isRight[i] {
			slope -= evenShare/rightCount + (1-evenShare)*odds/totalRight
		} else if slope < leastSlope {
			if owed += slope; owed < leastSlope {
				continue
			}
			slope, owed = leastSlope, owed-leastSlope
		}
		p.addCandidate(n, gradient, asked, e.candidates[i].Evidence, &p.activations[i], slope)
	}
	p.addWords(n, gradient, asked, e.words)
}

func addScaled(sum, values []float32, scale float32) {
	if scale != 0 {
		for i, value := range values {
			sum[i] += value * scale
		}
	}
}

func (p *backPass) addCandidate(n, gradient *rank.Network, asked *rank.Asked, evidence *rank.Evidence, a *rank.Activations, slope float32) {
	var hidden [rank.HiddenUnits]float32
	for unit, value := range a.Hidden {
		if value > 0 {
			gradient.HiddenOut[unit] += slope * value
			hidden[unit] = slope * n.HiddenOut[unit]
		}
	}
	addScaled(gradient.HiddenBias[:], hidden[:], 1)
	addScaled(gradient.Direct[:], evidence.Whole[:], slope)
	var pooled [rank.WordUnits]float32
	for half := range n.Halves() {
		slopes := hidden[half*rank.HiddenUnits/2:][:rank.HiddenUnits/2]
		for feature, value := range &evidence.Whole {
			addScaled(gradient.WholeIn[half][feature][:], slopes, value)
		}
		for unit, value := range a.Pooled {
			addScaled(gradient.PooledIn[half][unit][:], slopes, value)
			for i, weight := range &n.PooledIn[half][unit] {
				pooled[unit] += weight * slopes[i]
			}
		}
	}
	for word := range evidence.Matches {
		var units [rank.WordUnits]float32
		for unit, value := range a.Words[word] {
			if value > 0 {
				units[unit] = pooled[unit] * asked.Gates[word]
				p.gates[word] += pooled[unit] * value
			}
		}
		addScaled(p.starts[word][:], units[:], 1)
		for feature, value := range &evidence.Matches[word] {
			addScaled(gradient.MatchIn[feature][:], units[:], value)
		}
	}
}

// addWords carries the gradient back through the gates and the words' own features.
func (p *backPass) addWords(n, gradient *rank.Network, asked *rank.Asked, words []rank.Word) {
	var mean float32
	for word, gate := range asked.Gates {
		mean += gate * p.gates[word]
	}
	for word := range words {
		slope := (p.gates[word] - mean) / asked.GateTotal * words[word][rank.WordWeight]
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
		for feature, value := range &words[word] {
			addScaled(gradient.GateIn[feature][:], hidden[:], value)
			addScaled(gradient.WordIn[feature][:], p.starts[word][:], value)
		}
	}
}
