package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/internal/encode"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/train/internal/manuals"
	"quoth/pack/train/internal/questions"
)

// setting says on what kind of site a question is asked.
type setting uint8

const (
	onManual setting = iota
	onQuickPack
	onExcerpt // a few pages or sections of its manual
	onOther   // another manual, which is taken not to answer it
)

// asking is a question put to one site.
type asking struct {
	eval.Question
	set     manuals.Set
	setting setting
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

const (
	quickShare = 0.2
	// Each manual is asked this many questions that were written for others.
	otherQuestions = 450
)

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
	c.addOthers()
	return c.askings, nil
}

func (c *corpus) cached(options index.Options, name string) index.Options {
	if c.cache != "" {
		options.CacheDir = filepath.Join(c.cache, name)
	}
	return options
}

func (c *corpus) add(question eval.Question, set manuals.Set, s setting, fold int, on *site) {
	c.askings = append(c.askings, &asking{Question: question, set: set, setting: s, fold: fold, site: on, helpful: on.Helpful(&question)})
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

// addOthers asks each manual some questions of the others: our own of those in
// training, and every dev question of the manuals that are scored together with it.
func (c *corpus) addOthers() {
	var own, dev, hosts []*asking
	for _, a := range c.askings {
		isPooled := a.set.IsDev && slices.ContainsFunc(pools, func(p pool) bool { return slices.Contains(p.sets, a.set.Name) })
		if a.setting != onManual || !a.isOwn() && !isPooled {
			continue
		}
		if a.isOwn() {
			own = append(own, a)
		} else {
			dev = append(dev, a)
		}
		if !slices.ContainsFunc(hosts, func(h *asking) bool { return h.set.Manual == a.set.Manual && h.set.IsDev == a.set.IsDev }) {
			hosts = append(hosts, a)
		}
	}
	for _, host := range hosts {
		guests := dev
		if !host.set.IsDev {
			c.random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
			guests = own[:min(len(own), otherQuestions)]
		}
		for _, guest := range guests {
			if guest.set.Manual != host.set.Manual && poolOf(guest.set.Name) == poolOf(host.set.Name) {
				c.add(eval.Question{ID: guest.ID, Question: guest.Question.Question, Answers: []eval.Answer{}}, guest.set, onOther, host.fold, host.site)
			}
		}
	}
}

// Many sites are only a few pages long, and the manuals are not.
const (
	excerptsPerSet     = 16
	maxExcerptPages    = 6
	maxExcerptSections = 25
)

// addExcerpts packs a few sections around the answers to some questions, and asks
// them every question that they answer, and some that they do not.
func (c *corpus) addExcerpts(documents []*read.Document, asked []eval.Question, set manuals.Set, fold int, options index.Options) error {
	for number := range excerptsPerSet {
		var pages []*read.Document
		sections := 1 + c.random.IntN(1+c.random.IntN(maxExcerptSections))
		for range 1 + c.random.IntN(maxExcerptPages) {
			page := excerptAround(documents, asked[c.random.IntN(len(asked))].Answers, sections)
			if page != nil && !slices.ContainsFunc(pages, func(p *read.Document) bool { return p.Path == page.Path }) {
				pages = append(pages, page)
			}
		}
		if len(pages) == 0 {
			continue
		}
		excerpt, err := packSite(pages, c.cached(options, fmt.Sprint(set.Name, "-", number)))
		if err != nil {
			return err
		}
		var unanswered []eval.Question
		before := len(c.askings)
		for _, question := range asked {
			if len(excerpt.Helpful(&question)) > 0 {
				c.add(question, set, onExcerpt, fold, excerpt)
			} else {
				unanswered = append(unanswered, eval.Question{ID: question.ID, Question: question.Question, Answers: []eval.Answer{}})
			}
		}
		for range min(1+(len(c.askings)-before)/4, len(unanswered)) {
			c.add(unanswered[c.random.IntN(len(unanswered))], set, onExcerpt, fold, excerpt)
		}
	}
	return nil
}

// excerptAround returns the page of the first answer, cut to some sections around it.
func excerptAround(documents []*read.Document, answers []eval.Answer, sections int) *read.Document {
	for _, document := range documents {
		for i := 0; len(answers) > 0 && document.Path == answers[0].Page && i < len(document.Sections); i++ {
			if slices.ContainsFunc(document.Sections[i].Blocks, func(b read.Block) bool { return strings.Contains(eval.Reduce(b.Text), answers[0].Text) }) {
				page, first := *document, max(i-sections/2, 0)
				page.Sections = document.Sections[first:min(first+sections, len(document.Sections))]
				return &page
			}
		}
	}
	return nil
}
