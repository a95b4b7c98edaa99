// Command short trains the weights that choose a result's short answer.
//
// Run it from the root of the repository:
//
//	go run ./pack/train/short -data DATA -manuals DOCS [-holdout]
package main

import (
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"quoth/internal/linear"
	"quoth/internal/short"
	"quoth/pack/internal/eval"
	"quoth/pack/train/internal/learn"
)

const (
	weightsPath = "internal/short/short.weights"
	tableSize   = 24 << 10
	heldOutPart = 3
)

// set is the examples of one source, and how much each of them counts.
type set struct {
	name     string
	weight   float64
	examples []example
}

func main() {
	data := flag.String("data", "", "folder with qa/squad/train.jsonl.gz and fivew/train.jsonl.gz")
	manuals := flag.String("manuals", "", "folder with a folder for each manual of pack/train/internal/questions")
	cache := flag.String("cache", "", "folder that keeps the manuals' pages between runs")
	holdOut := flag.Bool("holdout", false, "score on a third of each set and write nothing")
	flag.Parse()
	log.SetFlags(0)
	if *data == "" || *manuals == "" {
		flag.Usage()
		os.Exit(2)
	}
	sets := []set{
		{"squad", 1, must(readSQuAD(filepath.Join(*data, "qa", "squad", "train.jsonl.gz")))},
		{"manuals", 3, must(readManuals(*manuals, *cache))},
		{"fivew", 0.3, must(readFiveW(filepath.Join(*data, "fivew", "train.jsonl.gz")))},
	}
	weights := train(sets, *holdOut)
	if *holdOut {
		for _, s := range sets {
			fmt.Printf("%s: the best phrase is right for %.1f%% of the held-out examples\n", s.name, 100*s.heldOutScore(weights))
		}
	} else if err := os.WriteFile(weightsPath, []byte(weights), 0o600); err != nil {
		log.Fatal(err)
	}
}

func must(examples []example, err error) []example {
	if err != nil {
		log.Fatal(err)
	}
	return examples
}

func (e *example) isHeldOut() bool { return crc32.ChecksumIEEE([]byte(e.group))%heldOutPart == 0 }

func train(sets []set, holdOut bool) linear.Weights {
	var choices []learn.Choice
	for _, s := range sets {
		usable := 0
		for _, e := range s.examples {
			if choice, ok := e.choice(s.weight); ok {
				if usable++; !holdOut || !e.isHeldOut() {
					choices = append(choices, choice)
				}
			}
		}
		log.Printf("%s: %d of %d examples have a right candidate", s.name, usable, len(s.examples))
	}
	return learn.Softmax(choices, tableSize, rand.New(rand.NewPCG(1, 0))).Round(short.Unit / math.Ln2)
}

// choice aims at two targets: any candidate that is accepted, and the shortest of them.
func (e *example) choice(weight float64) (learn.Choice, bool) {
	choice, shortest := learn.Choice{Weight: weight}, math.MaxInt
	var accepted, tightest []int
	for number, candidate := range e.choices() {
		choice.Candidates = append(choice.Candidates, learn.Place(candidate.Features, tableSize))
		if text := e.sentence.text[candidate.Start:candidate.End]; e.question.AcceptsShort(text) {
			if accepted = append(accepted, number); len(eval.Reduce(text)) < shortest {
				tightest, shortest = []int{number}, len(eval.Reduce(text))
			}
		}
	}
	choice.Targets = [][]int{accepted, tightest}
	return choice, len(accepted) > 0
}

// heldOutScore returns the share of held-out examples whose highest-scoring phrase is right.
func (s *set) heldOutScore(weights linear.Weights) float64 {
	var asked, right float64
	for _, e := range s.examples {
		if choices := e.choices(); e.isHeldOut() && len(choices) > 0 {
			best := slices.MaxFunc(choices, func(a, b short.Choice) int { return weights.Score(a.Features) - weights.Score(b.Features) })
			if asked++; e.question.AcceptsShort(e.sentence.text[best.Start:best.End]) {
				right++
			}
		}
	}
	return right / max(asked, 1)
}
