//go:build ignore

// Command ranker trains the ranker and measures it on manuals that it has not seen.
//
//	go run ./pack/train/ranker -manuals MANUALS -data DATA/qa -o core/pipeline/ranker.bin
//
// MANUALS is the folder that pack/train/manuals.sh fills. The manuals are dealt
// into three folds, and each fold is scored by networks trained on the other two.
// Those scores are printed, and calibrate the confidence. The networks that are
// written are then trained on all three.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"quoth/internal/rank"
	"quoth/pack/internal/index"
)

var folds = [][]string{
	{"man", "sqlite", "sphinx", "squad"},
	{"postgres", "nodejs", "handbook", "selqa", drillManual},
	{"python", "apache", "postfix", "debref", "aws", "emanual-s10"},
}

func main() {
	var g gatherer
	flag.StringVar(&g.manuals, "manuals", "", "the folder that holds the manuals")
	flag.StringVar(&g.data, "data", "", "the folder that holds the public question sets")
	output := flag.String("o", "", "where to write the model; without it, only measure")
	without := flag.String("without", "", "parts to switch off, separated by commas")
	plan := schedule{epochs: 14, rate: 0.004, decay: 0.001}
	flag.Uint64Var(&plan.seed, "seed", 1, "the random seed")
	flag.IntVar(&plan.networks, "networks", rank.JurySize, "how many networks to train; fewer measure faster")
	flag.Parse()
	// The examples take gigabytes and are never garbage.
	debug.SetGCPercent(25)
	if plan.networks < 1 || *output != "" && plan.networks != rank.JurySize {
		log.Fatalf("-networks must be at least 1, and %d with -o", rank.JurySize)
	}
	if err := run(&g, plan, strings.Split(*without, ","), *output); err != nil {
		log.Fatal(err)
	}
}

func run(g *gatherer, plan schedule, without []string, output string) error {
	var withoutProofs bool
	if err := switchOff(without, &g.without, &withoutProofs); err != nil {
		return err
	}
	sets := allSets()
	if err := g.gather(sets); err != nil {
		return err
	}
	if withoutProofs {
		dropLogicFeatures(sets)
	}
	outcomes := crossValidate(sets, plan)
	calibrator := calibrate(having(outcomes, func(s *set) bool { return s.share > 0 }))
	decide(&calibrator, outcomes)
	report(os.Stdout, sets, outcomes)
	if output == "" {
		return nil
	}
	r := learnRanker(examplesOutside(sets, nil), plan)
	model := rank.Model{Screen: r.screen, Jury: [rank.JurySize]*rank.Network(r.jury), Calibrator: calibrator}
	return os.WriteFile(output, model.Encode(), 0o644)
}

func switchOff(names []string, without *index.Without, proofs *bool) error {
	switches := map[string]*bool{
		"terms": &without.Terms, "attachment": &without.Attachment, "synonyms": &without.Synonyms,
		"hyponyms": &without.Hyponyms, "similar": &without.Similar, "pronouns": &without.Logic.NoPronouns,
		"nominalisations": &without.Logic.NoNominalisations, "coordination": &without.Logic.NoCoordination,
		"proofs": proofs, "": new(bool),
	}
	for _, name := range names {
		if switches[name] == nil {
			return fmt.Errorf("there is no part called %q", name)
		}
		*switches[name] = true
	}
	return nil
}

// dropLogicFeatures zeroes all that the ranker learns from a sentence's logical form.
func dropLogicFeatures(sets []*set) {
	for _, s := range sets {
		for _, e := range s.examples {
			for _, candidate := range e.candidates {
				clear(candidate.Evidence.Whole[rank.FirstLogicFeature:])
				for i := range candidate.Evidence.Matches {
					clear(candidate.Evidence.Matches[i][rank.FirstLogicMatch:])
				}
			}
		}
	}
}

// examplesOutside returns the training examples of all manuals but the given ones.
func examplesOutside(sets []*set, manuals []string) []*example {
	var examples []*example
	for _, s := range sets {
		if s.share > 0 && !slices.Contains(manuals, s.manual) {
			examples = append(examples, s.examples...)
		}
	}
	return examples
}

func crossValidate(sets []*set, plan schedule) []outcome {
	outcomes := make([][]outcome, len(folds))
	var group sync.WaitGroup
	for i, fold := range folds {
		group.Go(func() {
			r := learnRanker(examplesOutside(sets, fold), plan)
			for _, s := range sets {
				for _, e := range s.examples {
					if slices.Contains(fold, s.manual) {
						outcomes[i] = append(outcomes[i], judge(r, e))
					}
				}
			}
		})
	}
	group.Wait()
	return slices.Concat(outcomes...)
}
