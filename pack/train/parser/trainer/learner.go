package trainer

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"quoth/core/parse"
)

// Size says how a table is cut down for shipping.
type Size struct {
	Rows     int     // slots in the table
	Features int     // the most that are filled
	Unit     float64 // what the training margin becomes in stored weights; less is coarser and smaller
}

// learner is an averaged perceptron with a margin and feature dropout. At first
// it gives a row to every feature that it updates. After prune it has the rows,
// and the collisions, of the table that will ship.
type learner struct {
	classes int
	margin  int32
	random  *rand.Rand

	slots   []slot // open addressing
	pruned  bool
	weights []int32
	totals  []int64 // each change, times the step at which it was made
	uses    []int32 // by row
	steps   int64

	active []parse.Feature // the features of the last decision, after dropout
	scores []int32
}

type slot struct {
	feature parse.Feature
	row     int32 // from 1; 0 is a free slot
}

const dropout = 0.12

func newLearner(classes, margin, slots int, random *rand.Rand) *learner {
	l := &learner{classes: classes, margin: int32(margin), random: random, scores: make([]int32, classes)}
	l.slots = make([]slot, slots)
	l.addRow()
	return l
}

func (l *learner) addRow() int32 {
	l.weights = append(l.weights, make([]int32, l.classes)...)
	l.totals = append(l.totals, make([]int64, l.classes)...)
	l.uses = append(l.uses, 0)
	return int32(len(l.uses) - 1)
}

// row returns the row of f, or 0, which holds no weights.
func (l *learner) row(f parse.Feature, create bool) int {
	i, check := parse.Slot(f, len(l.slots))
	if l.pruned {
		if byte(l.slots[i].feature) == check {
			return int(l.slots[i].row)
		}
		return 0
	}
	for l.slots[i].row != 0 && l.slots[i].feature != f {
		if i++; i == len(l.slots) {
			i = 0
		}
	}
	if create && l.slots[i].row == 0 && len(l.uses) < len(l.slots)*3/4 {
		l.slots[i] = slot{f, l.addRow()}
	}
	return int(l.slots[i].row)
}

// score sums the weights of features. In training it leaves some out at random.
func (l *learner) score(features []parse.Feature, training bool) []int32 {
	l.active = l.active[:0]
	var dice uint64
	for i, f := range features {
		if dice >>= 8; training && i%8 == 0 {
			dice = l.random.Uint64()
		}
		if !training || float64(byte(dice)) >= dropout*256 {
			l.active = append(l.active, f)
		}
	}
	clear(l.scores)
	for _, f := range l.active {
		if row := l.row(f, false); row != 0 {
			for class, weight := range l.weights[row*l.classes:][:l.classes] {
				l.scores[class] += weight
			}
		}
	}
	return l.scores
}

// teach updates the weights unless the last scores put right ahead of wrong by the margin.
func (l *learner) teach(right, wrong int) {
	l.steps++
	if wrong < 0 || l.scores[right]-l.scores[wrong] > l.margin {
		return
	}
	for _, f := range l.active {
		if row := l.row(f, true); row != 0 {
			first := row * l.classes
			l.weights[first+right]++
			l.totals[first+right] += l.steps
			l.weights[first+wrong]--
			l.totals[first+wrong] -= l.steps
			l.uses[row]++
		}
	}
}

// classify returns the two best classes and the lead of the first, as parse
// measures it. Unless right is negative, it also learns that answer.
func (l *learner) classify(features []parse.Feature, right int) (best, second, lead int) {
	scores := l.score(features, right >= 0)
	best, second = 0, -1
	for class := 1; class < l.classes; class++ {
		if scores[class] > scores[best] {
			best, second = class, best
		} else if second < 0 || scores[class] > scores[second] {
			second = class
		}
	}
	if right == best {
		l.teach(right, second)
	} else if right >= 0 {
		l.teach(right, best)
	}
	return best, second, int((scores[best] - scores[second]) * parse.LeadScale / l.margin)
}

// mean returns the i-th weight averaged over all steps, in margins.
func (l *learner) mean(i int) float64 {
	return (float64(l.weights[i]) - float64(l.totals[i])/float64(max(l.steps, 1))) / float64(l.margin)
}

// settle replaces the weights with their averages, and ends learning.
func (l *learner) settle() {
	const precision = 64
	for i := range l.weights {
		l.weights[i] = int32(math.Round(l.mean(i) * float64(l.margin) * precision))
	}
	l.margin *= precision
}

// prune keeps the features that mattered most, one a slot, and forgets their weights.
func (l *learner) prune(size Size) {
	worth := make([]float64, len(l.uses))
	for row := range worth {
		for class := range l.classes {
			weight := l.mean(row*l.classes + class)
			worth[row] += weight * weight
		}
		worth[row] *= math.Sqrt(float64(l.uses[row]))
	}
	ranked := slices.DeleteFunc(l.slots, func(s slot) bool { return s.row == 0 })
	slices.SortFunc(ranked, func(a, b slot) int {
		return cmp.Or(cmp.Compare(worth[b.row], worth[a.row]), cmp.Compare(a.row, b.row))
	})
	*l = *newLearner(l.classes, int(l.margin), size.Rows, l.random)
	l.pruned = true
	for _, s := range ranked {
		if i, _ := parse.Slot(s.feature, size.Rows); l.slots[i].row == 0 && len(l.uses) <= size.Features {
			l.slots[i] = slot{s.feature, l.addRow()}
		}
	}
}

// table returns the averaged weights of a pruned learner as a section of a model.
func (l *learner) table(size Size) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(size.Unit))
	means := make([]float64, l.classes)
	for _, s := range l.slots {
		for class := range means {
			means[class] = l.mean(int(s.row)*l.classes+class) * size.Unit
		}
		// Only differences count, so the middle weight may as well be zero, which compresses.
		middle := slices.Sorted(slices.Values(means))[l.classes/2]
		row, used := []byte{byte(s.feature)}, false
		for _, mean := range means {
			weight := math.Round(mean - middle)
			used = used || weight != 0
			row = append(row, byte(parse.ZeroWeight+max(-127, min(weight, 127))))
		}
		if !used {
			row[0] = parse.ZeroWeight
		}
		data = append(data, row...)
	}
	return append(data, make([]byte, parse.TablePadding)...)
}
