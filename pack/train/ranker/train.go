package main

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"quoth/core/pipeline"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// allFolds is the number of the model that is trained on every fold. Each model
// before it has not seen the fold of its own number.
const allFolds = 3

// trainer learns each part of a model from what the stages before it leave.
type trainer struct {
	askings []*asking
	plan    schedule
	logic   mlf.Options
	// withLookUps is set for the report, which is of the whole engine.
	withLookUps bool
}

func (t *trainer) train(withAllFolds bool) ([]*rank.Model, error) {
	models := make([]*rank.Model, allFolds, allFolds+1)
	if withAllFolds {
		models = models[:allFolds+1]
	}
	for i := range models {
		models[i] = rank.NewModel(pipeline.Schema())
		models[i].Jury = models[i].Jury[:t.plan.jurors]
	}
	for _, step := range []func([]*rank.Model) error{t.trainScreens, t.trainJuries, t.trainHeads} {
		if err := step(models); err != nil {
			return nil, err
		}
	}
	return models, nil
}

// screenStep thins out the questions for the screen, which has far more candidates
// to learn from and only has to find the finalists.
const screenStep = 3

func (t *trainer) trainScreens(models []*rank.Model) error {
	log.Println("training the screens")
	lists := make([]*list, len(t.askings))
	isWanted := func(i int, a *asking) bool { return !a.set.IsDev && len(a.helpful) > 0 && i%screenStep == 0 }
	err := t.each(models, isWanted, "describe", 1, func(i int, a *asking, run *pipeline.Run) error {
		lists[i] = listOf(a, run, run.Candidates, a.helps)
		return nil
	})
	var group errgroup.Group
	for fold, model := range models {
		group.Go(func() error {
			t.plan.learn(model.Screen, outside(lists, fold), (t.plan.epochs+1)/2, 0)
			return nil
		})
	}
	_ = group.Wait() // learning cannot fail
	return err
}

// choicelessShare thins out the lists that only teach the jury how sure to be.
const choicelessShare = 0.5

// trainedSections gives the jury a few more rivals to learn from than it will meet.
const trainedSections = rank.Finalists + 2

func (t *trainer) trainJuries(models []*rank.Model) error {
	log.Println("training the juries")
	finals, keys := make([]*list, len(t.askings)), make([]*list, len(t.askings))
	isWanted := func(_ int, a *asking) bool { return !a.set.IsDev && (len(a.helpful) > 0 || len(a.Answers) == 0) }
	err := t.each(models, isWanted, "prove", trainedSections, func(i int, a *asking, run *pipeline.Run) error {
		if finals[i] = listOf(a, run, run.Candidates, a.helps); finals[i] != nil {
			if finals[i].mayLackAnswer = true; !finals[i].hasChoice() {
				finals[i].share *= choicelessShare
			}
		}
		if right := slices.IndexFunc(run.Candidates, a.helps); right >= 0 {
			first, _ := run.Outline.Body(run.Candidates[right].Passage)
			passage := &a.site.Passages[run.Candidates[right].Passage]
			keys[i] = listOf(a, run, run.Sentences(&run.Candidates[right]), func(c pipeline.Candidate) bool {
				return int(c.Unit-first) < len(passage.Sentences) && a.IsCorrect(passage.Page, passage.Sentences[c.Unit-first])
			})
		}
		return nil
	})
	log.Println("gathered")
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold, model := range models {
		for i, network := range append(slices.Clone(model.Jury), model.Key) {
			lists := finals
			if network == model.Key {
				lists = keys
			}
			group.Go(func() error {
				t.plan.learn(network, outside(lists, fold), t.plan.epochs, uint64(1+i))
				return nil
			})
		}
	}
	_ = group.Wait() // learning cannot fail
	return err
}

func (a *asking) helps(c pipeline.Candidate) bool { return slices.Contains(a.helpful, int(c.Passage)) }

// listOf keeps what a network sees of some candidates, or returns nil if there are none.
func listOf(a *asking, run *pipeline.Run, candidates []pipeline.Candidate, isRight func(pipeline.Candidate) bool) *list {
	if len(candidates) == 0 {
		return nil
	}
	l := &list{fold: a.fold, share: a.share(), words: slices.Clone(run.Words())}
	var inputs rank.Inputs
	for _, candidate := range candidates {
		inputs.Read(pipeline.Schema(), candidate.Evidence)
		l.items = append(l.items, item{inputs: inputs.Clone(), prior: candidate.Prior, isRight: isRight(candidate)})
	}
	return l
}

func outside(lists []*list, fold int) []*list {
	return slices.DeleteFunc(slices.Clone(lists), func(l *list) bool { return l == nil || l.fold == fold || !l.mayLackAnswer && !l.hasChoice() })
}

// each runs the wanted questions through a stage, on all cores, by the model that has not seen their fold.
func (t *trainer) each(models []*rank.Model, isWanted func(int, *asking) bool, stage string, limit int, visit func(int, *asking, *pipeline.Run) error) error {
	var next atomic.Int64
	var group errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			var run pipeline.Run
			for i := int(next.Add(1)) - 1; i < len(t.askings); i = int(next.Add(1)) - 1 {
				a := t.askings[i]
				if !isWanted(i, a) {
					continue
				}
				run.Start(a.site.store, models[a.fold], pipeline.Request{Question: a.Question.Question, Limit: limit, Logic: t.logic, LookUps: t.withLookUps})
				err := a.site.through(&run, stage)
				if err == nil {
					err = visit(i, a, &run)
				}
				if err != nil {
					return fmt.Errorf("%s: %s: %w", a.set.Name, a.ID, err)
				}
			}
			return nil
		})
	}
	return group.Wait()
}
