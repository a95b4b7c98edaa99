// Command ranker trains the ranker and measures it on manuals that it has not seen.
//
//	go run ./pack/train/ranker -manuals MANUALS -data DATA/qa -encoders ENCODERS -o core/pipeline/ranker.bin
//
// MANUALS is the folder that pack/train/manuals.sh fills. The manuals are dealt
// into three folds, and each fold is scored by a model trained on the other two.
// Those scores are printed, and calibrate the verdicts. The networks that are
// written are trained on all three.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"strings"

	"quoth/internal/rank"
	"quoth/pack/internal/index"
)

func main() {
	var c corpus
	flag.StringVar(&c.manuals, "manuals", "", "the folder that holds the manuals")
	flag.StringVar(&c.data, "data", "", "the folder that holds the public question sets")
	flag.StringVar(&c.encoders, "encoders", "", "the folder that holds fold0.bin, fold1.bin and fold2.bin, the encoders that have not seen each fold")
	flag.StringVar(&c.cache, "cache", "", "a folder in which to keep the passages' vectors between runs")
	output := flag.String("o", "", "where to write the model; without it, only measure")
	without := flag.String("without", "", "parts to switch off, separated by commas")
	plan := schedule{rate: 0.004, decay: 0.0005}
	flag.IntVar(&plan.epochs, "epochs", 9, "how often the jury sees each question")
	flag.Uint64Var(&plan.seed, "seed", 1, "the random seed")
	flag.IntVar(&plan.jurors, "networks", rank.JurySize, "how many jurors to train; fewer measure faster")
	flag.Parse()
	// The examples take gigabytes and are never garbage.
	debug.SetGCPercent(40)
	if plan.jurors < 1 || *output != "" && plan.jurors != rank.JurySize {
		log.Fatalf("-networks must be at least 1, and %d with -o", rank.JurySize)
	}
	if err := run(&c, plan, strings.Split(*without, ","), *output); err != nil {
		log.Fatal(err)
	}
}

func run(c *corpus, plan schedule, without []string, output string) error {
	if err := switchOff(without, &c.without, &plan); err != nil {
		return err
	}
	askings, err := c.load()
	if err != nil {
		return err
	}
	t := trainer{askings: askings, plan: plan, logic: c.without.Logic}
	models, err := t.train(output != "")
	if err != nil {
		return err
	}
	if err := t.report(os.Stdout, models); err != nil || output == "" {
		return err
	}
	return os.WriteFile(output, models[allFolds].Encode(), 0o644)
}

func switchOff(names []string, without *index.Without, plan *schedule) error {
	switches := map[string]*bool{
		"terms": &without.Terms, "attachment": &without.Attachment, "synonyms": &without.Synonyms,
		"hyponyms": &without.Hyponyms, "similar": &without.Similar, "pronouns": &without.Logic.NoPronouns,
		"nominalisations": &without.Logic.NoNominalisations, "coordination": &without.Logic.NoCoordination, "": new(bool),
	}
	for _, name := range names {
		switch {
		case name == "logic" || name == "meaning":
			plan.blind = append(plan.blind, name+": ")
		case switches[name] == nil:
			return fmt.Errorf("there is no part called %q", name)
		default:
			*switches[name] = true
		}
	}
	return nil
}
