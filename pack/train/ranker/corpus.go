package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"quoth/pack/internal/encode"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/train/internal/manuals"
	"quoth/pack/train/internal/questions"
)

// setting says on what kind of site a question is asked.
type setting uint8

const (
	onManual setting = iota
	onQuickPack
	onExcerpt // a few pages or sections of its manual
)

// asking is a question put to one site.
type asking struct {
	eval.Question
	set     manuals.Set
	setting setting
	// isGuest marks a question about another manual, which the site is taken not to answer.
	isGuest bool
	fold    int
	site    *site
	helpful []int // the passages that answer it
}

func (a *asking) isOwn() bool { return a.set.File == "" && a.set.Manual != drillManual }

// isAsked reports whether it is one of our questions as people ask them.
func (a *asking) isAsked() bool { return strings.Contains(a.set.Name, questions.Asked) }

// share is the chance that an epoch trains on it. The public sets are large, and less like real use.
func (a *asking) share() float32 {
	if share, ok := map[string]float32{"tldr-train": 0.7, "squad-train": 0.25, "selqa-train": 0.4}[a.set.Name]; ok {
		return share
	}
	return 1
}

// corpus packs the manuals, and pairs them with their questions.
type corpus struct {
	manuals, data, encoders, cache string
	without                        index.Without

	random  *rand.Rand
	askings []*asking
}

const quickShare = 0.2

func (c *corpus) load() ([]*asking, error) {
	c.random = rand.New(rand.NewPCG(1, 1))
	for fold, names := range manuals.Folds {
		options := index.Options{Without: c.without}
		if c.encoders != "" {
			var err error
			if options.Encoder, err = encode.Load(filepath.Join(c.encoders, fmt.Sprintf("fold%d.bin", fold))); err != nil {
				return nil, err
			}
		}
		for _, manual := range names {
			log.Println("packing", manual)
			if err := c.addManual(manual, fold, options); err != nil {
				return nil, fmt.Errorf("%s: %w", manual, err)
			}
		}
		if err := c.addDrills(drillSites, fold, options); err != nil {
			return nil, err
		}
	}
	c.addGuests()
	return c.askings, nil
}

func (c *corpus) cached(options index.Options, name string) index.Options {
	if c.cache != "" {
		options.CacheDir = filepath.Join(c.cache, name)
	}
	return options
}

func (c *corpus) add(question eval.Question, set manuals.Set, s setting, fold int, on *site) *asking {
	a := &asking{Question: question, set: set, setting: s, fold: fold, site: on, helpful: on.Helpful(&question)}
	c.askings = append(c.askings, a)
	return a
}

func (c *corpus) addManual(manual string, fold int, options index.Options) error {
	documents, err := manuals.Read(c.manuals, manual)
	if err != nil {
		return err
	}
	quickOptions := options
	quickOptions.Quick = true
	full, err := packSite(documents, c.cached(options, manual))
	if err != nil {
		return err
	}
	quick, err := packSite(documents, quickOptions)
	if err != nil {
		return err
	}
	quick.Site = full.Site
	for _, set := range manuals.Sets(manual) {
		asked, err := set.Questions(documents, c.data)
		if err != nil {
			return err
		}
		for _, question := range asked {
			if c.add(question, set, onManual, fold, full); set.IsDev || c.random.Float32() < quickShare {
				c.add(question, set, onQuickPack, fold, quick)
			}
		}
		if set.File == "" {
			if err := c.addExcerpts(documents, asked, set, fold, options); err != nil {
				return err
			}
		}
	}
	return nil
}
