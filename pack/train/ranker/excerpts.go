package main

import (
	"fmt"
	"slices"
	"strings"

	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/train/internal/manuals"
)

// Many sites are only a few pages long, and the manuals are not.
const (
	excerptsPerSet     = 16
	maxExcerptPages    = 6
	maxExcerptSections = 25
)

// addExcerpts packs a few sections around the answers to some questions, and asks
// them every question that they answer, and some about the rest of their pages.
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
		var nearMisses []eval.Question
		before := len(c.askings)
		for _, question := range asked {
			if len(excerpt.Helpful(&question)) > 0 {
				c.add(question, set, onExcerpt, fold, excerpt)
			} else if len(question.Answers) == 0 || slices.ContainsFunc(pages, func(p *read.Document) bool { return p.Path == question.Answers[0].Page }) {
				nearMisses = append(nearMisses, unanswerable(question))
			}
		}
		for _, i := range c.random.Perm(len(nearMisses))[:min(2+(len(c.askings)-before)/3, len(nearMisses))] {
			c.add(nearMisses[i], set, onExcerpt, fold, excerpt)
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
