package trainer

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"quoth/internal/lang/parse"
)

// Size says how a table is cut down for shipping.
type Size struct {
	Rows     int     // slots in the table
	Features int     // the most that are filled
	Unit     float64 // what a clear lead becomes in stored weights; less is coarser and smaller
}

// learner is a logistic classifier, trained by AdaGrad with feature dropout and
// averaged weights. At first it gives a row to every feature that it updates.
// After prune it has the rows, and the collisions, of the table that will ship.
type learner struct {
	classes int
	rate    float32
	random  *rand.Rand

	slots   []slot // open addressing
	pruned  bool
	weights []float32
	totals  []float32 // each change, times the step at which it was made
	squares []float32 // by row: the sum of its squared gradients
	steps   int

	active   []parse.Feature // the features of the last decision, after dropout
	rows     []int           // and their rows
	scores   []float32
	gradient []float32
}

type slot struct {
	feature parse.Feature
	row     int32 // from 1; 0 is a free slot
}

const (
	dropout = 0.12
	// clearLead is the lead, in log odds, that a model stores as its unit.
	clearLead = 3
	// negligible is the least gradient that is worth applying.
	negligible = 0.03
)

func newLearner(classes int, rate float32, slots int, random *rand.Rand) *learner {
	l := &learner{classes: classes, rate: rate, random: random, slots: make([]slot, slots)}
	l.scores, l.gradient = make([]float32, classes), make([]float32, classes)
	l.addRow()
	return l
}

func (l *learner) addRow() int32 {
	l.weights = append(l.weights, make([]float32, l.classes)...)
	l.totals = append(l.totals, make([]float32, l.classes)...)
	l.squares = append(l.squares, 0)
	return int32(len(l.squares) - 1)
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
	if create && l.slots[i].row == 0 && len(l.squares) < len(l.slots)*3/4 {
		l.slots[i] = slot{f, l.addRow()}
	}
	return int(l.slots[i].row)
}

// score sums the weights of features. In training it leaves some out at random.
func (l *learner) score(features []parse.Feature, training bool) []float32 {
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
	l.rows = l.rows[:0]
	for _, f := range l.active {
		l.rows = append(l.rows, l.row(f, false))
	}
	scores := l.scores
	clear(scores)
	for _, row := range l.rows {
		for class, weight := range l.weights[row*l.classes:][:len(scores)] {
			scores[class] += weight
		}
	}
	return scores
}

// teach learns from the last decision, in which the classes below legal were
// possible and those in the bit set right were correct.
func (l *learner) teach(legal int, right uint64) {
	l.steps++
	gradient := l.gradient[:legal]
	top := slices.Max(l.scores[:legal])
	var all, good float32
	for class := range gradient {
		gradient[class] = 0
		if gap, isRight := l.scores[class]-top, right>>class&1 == 1; isRight || gap > -3*clearLead {
			gradient[class] = float32(math.Exp(float64(max(gap, -50))))
		}
		all += gradient[class]
		good += gradient[class] * float32(right>>class&1)
	}
	miss := 1 - good/all
	if miss < negligible {
		return
	}
	var moved []int
	for class, odds := range gradient {
		gradient[class] = odds*float32(right>>class&1)/good - odds/all
		if max(gradient[class], -gradient[class]) > negligible/2 {
			moved = append(moved, class)
		}
	}
	for i, row := range l.rows {
		if row == 0 && miss > 0.25 { // only a real mistake earns a new row
			row = l.row(l.active[i], true)
		}
		if row == 0 {
			continue
		}
		l.squares[row] += miss * miss
		rate := l.rate / float32(math.Sqrt(float64(1+l.squares[row])))
		for _, class := range moved {
			change := rate * gradient[class]
			l.weights[row*l.classes+class] += change
			l.totals[row*l.classes+class] += change * float32(l.steps)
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
	if right >= 0 {
		l.teach(l.classes, 1<<right)
	}
	return best, second, int((scores[best] - scores[second]) * parse.LeadScale / clearLead)
}

// mean returns the i-th weight averaged over all steps.
func (l *learner) mean(i int) float64 {
	return float64(l.weights[i] - l.totals[i]/float32(max(l.steps, 1)))
}

// settle replaces the weights with their averages, and ends learning.
func (l *learner) settle() {
	for i := range l.weights {
		l.weights[i] = float32(l.mean(i))
	}
}

// prune keeps the features that mattered most, one a slot, and forgets their weights.
func (l *learner) prune(size Size) {
	worth := make([]float64, len(l.squares))
	for row := range worth {
		for class := range l.classes {
			weight := l.mean(row*l.classes + class)
			worth[row] += weight * weight
		}
		worth[row] *= math.Sqrt(float64(l.squares[row]))
	}
	ranked := slices.DeleteFunc(l.slots, func(s slot) bool { return s.row == 0 })
	slices.SortFunc(ranked, func(a, b slot) int {
		return cmp.Or(cmp.Compare(worth[b.row], worth[a.row]), cmp.Compare(a.row, b.row))
	})
	*l = *newLearner(l.classes, l.rate, size.Rows, l.random)
	l.pruned = true
	for _, s := range ranked {
		if i, _ := parse.Slot(s.feature, size.Rows); l.slots[i].row == 0 && len(l.squares) <= size.Features {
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
			means[class] = l.mean(int(s.row)*l.classes+class) * size.Unit / clearLead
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
