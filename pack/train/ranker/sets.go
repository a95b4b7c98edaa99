//go:build ignore

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/core/search"
	"quoth/internal/rank"
	"quoth/pack/config"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/train/internal/questions"
)

// set is a list of questions over one manual.
type set struct {
	name, manual string
	// file is inside the data folder; our own sets have none.
	file string
	// share is how many of its questions an epoch trains on; 0 for a dev set.
	share    float32
	examples []*example
}

// isOwn reports whether the set's questions are ours, asked of a real manual.
func (s *set) isOwn() bool { return s.file == "" && s.manual != drillManual }

func allSets() []*set {
	var sets []*set
	for _, manual := range questions.Manuals() {
		sets = append(sets, &set{name: manual + "-own", manual: manual, share: 1})
	}
	return append(sets,
		&set{name: "drills", manual: drillManual, share: 1},
		&set{name: "tldr-train", manual: "man", file: "tldr-man/train.jsonl", share: 0.7},
		&set{name: "squad-train", manual: "squad", file: "squad/train.jsonl.gz", share: 0.2},
		&set{name: "selqa-train", manual: "selqa", file: "selqa/train.jsonl.gz", share: 0.35},
		&set{name: "man", manual: "man", file: "man/dev.jsonl"},
		&set{name: "postgres", manual: "postgres", file: "postgres/dev.jsonl"},
		&set{name: "python", manual: "python", file: "python/dev.jsonl"},
		&set{name: "tldr-man", manual: "man", file: "tldr-man/dev.jsonl"},
		&set{name: "aws", manual: "aws", file: "aws/dev.jsonl"},
		&set{name: "squad", manual: "squad", file: "squad/dev.jsonl"},
		&set{name: "selqa", manual: "selqa", file: "selqa/dev.jsonl.gz"},
		&set{name: "emanual-s10", manual: "emanual-s10", file: "emanual-s10/dev.jsonl"},
	)
}

// example is a question with its shortlist.
type example struct {
	set        *set
	question   eval.Question
	outline    *bundle.Outline
	words      []rank.Word
	candidates []search.Candidate
	isRight    []bool // for each candidate
	// rightUnits and rightPages are the correct ones among the shortlist's.
	rightUnits, rightPages []int32
}

// gatherer packs manuals and finds each question's shortlist.
type gatherer struct {
	manuals, data string
	without       index.Without
}

func readManual(folder string) ([]*read.Document, error) {
	cfg, err := config.Load(folder, "")
	if err != nil {
		return nil, err
	}
	site, err := source.Read(context.Background(), folder, cfg, source.Options{})
	if err != nil {
		return nil, err
	}
	return site.Documents, nil
}

func (g *gatherer) gatherManual(manual string, sets []*set) error {
	if manual == drillManual {
		return g.gatherDrills(sets[0])
	}
	documents, err := readManual(filepath.Join(g.manuals, manual))
	if err != nil {
		return err
	}
	store, err := g.pack(documents)
	if err != nil {
		return err
	}
	for _, s := range sets {
		var asked []eval.Question
		if s.file == "" {
			asked, err = questions.Load(manual, documents)
		} else {
			asked, err = eval.ReadSet(filepath.Join(g.data, s.file))
		}
		if err != nil {
			return err
		}
		for _, question := range asked {
			if err := store.gather(s, question); err != nil {
				return fmt.Errorf("%s: %s: %w", s.name, question.ID, err)
			}
		}
	}
	return nil
}

// packed is a bundle in memory.
type packed struct {
	store    *bundle.Store
	files    map[string][]byte
	options  query.Options
	searcher search.Searcher
}

func (g *gatherer) pack(documents []*read.Document) (*packed, error) {
	built, err := index.Build(documents, index.Options{Without: g.without})
	if err != nil {
		return nil, err
	}
	manifest, err := gunzip(built.Manifest)
	if err != nil {
		return nil, err
	}
	store, err := bundle.Open(manifest)
	return &packed{store: store, files: built.Files, options: query.Options{Logic: g.without.Logic}}, err
}

// until repeats a read of the bundle until it lacks no file.
func (p *packed) until(read func(view *bundle.View)) error {
	for {
		view := &bundle.View{Store: p.store}
		if read(view); len(view.Missing) == 0 {
			return nil
		}
		for _, name := range view.Missing {
			data, err := gunzip(p.files[name])
			if err != nil {
				return err
			}
			if err := p.store.Supply(name, data); err != nil {
				return err
			}
		}
	}
}

func (p *packed) gather(s *set, question eval.Question) error {
	e := &example{set: s, question: question}
	if err := p.until(func(view *bundle.View) {
		e.outline = view.Outline()
		if q := query.Analyse(view, question.Question, p.options); q != nil {
			words, candidates := p.searcher.Gather(view, q, search.Options{})
			p.searcher.Prove(candidates)
			e.words, e.candidates = slices.Clone(words), slices.Clone(candidates)
		}
	}); err != nil {
		return err
	}
	for i := range e.candidates {
		candidate := &e.candidates[i]
		candidate.Evidence = &rank.Evidence{Whole: candidate.Evidence.Whole, Matches: slices.Clone(candidate.Evidence.Matches)}
		var passage bundle.TextRun
		if err := p.until(func(view *bundle.View) { passage = view.TextRun(candidate.Unit) }); err != nil {
			return err
		}
		text := passage.Text(candidate.Unit)
		page := text.Place.Page.Path
		isOnPage := slices.ContainsFunc(question.Answers, func(a eval.Answer) bool { return a.Page == page })
		isRight := isOnPage && question.IsCorrect(page, text.Text)
		e.isRight = append(e.isRight, isRight)
		if isOnPage {
			e.rightPages = append(e.rightPages, candidate.Page)
		}
		if isRight {
			e.rightUnits = append(e.rightUnits, candidate.Unit)
		}
	}
	s.examples = append(s.examples, e)
	return nil
}

// gather fills every set with its examples.
func (g *gatherer) gather(sets []*set) error {
	var manuals []string
	for _, s := range sets {
		if !slices.Contains(manuals, s.manual) {
			manuals = append(manuals, s.manual)
		}
	}
	for _, manual := range manuals {
		fmt.Fprintln(os.Stderr, "packing", manual)
		own := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return s.manual != manual })
		if err := g.gatherManual(manual, own); err != nil {
			return err
		}
	}
	return nil
}

func gunzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
