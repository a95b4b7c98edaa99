//go:build ignore

package main

import (
	"fmt"
	"io"
	"slices"

	"quoth/core/search"
	"quoth/internal/rank"
)

// outcome is how a network fared on an example.
type outcome struct {
	*example
	rank        int // of the first right candidate, or 0
	isListed    bool
	isRightPage bool
	signals     *[rank.Signals]float32 // of the first candidate, if there is one
	isAnswered  bool
}

func (o *outcome) isAnswerable() bool { return len(o.question.Answers) > 0 }

func judge(r ranker, e *example) outcome {
	o := outcome{example: e}
	o.isListed = len(e.rightUnits) > 0
	ranked := e.screened(r.screen, rank.Finalists).candidates
	gates := search.Judge(r.jury, e.outline, e.words, ranked)
	if len(ranked) > 0 {
		o.rank = 1 + slices.IndexFunc(ranked, func(c search.Candidate) bool { return slices.Contains(e.rightUnits, c.Unit) })
		o.isRightPage = slices.Contains(e.rightPages, ranked[0].Page)
		o.signals = search.Signals(e.outline, e.words, gates, ranked, 0)
	}
	return o
}

// share counts how often something is so.
type share struct{ sum, count float64 }

func (s *share) add(isSo bool) {
	if s.count++; isSo {
		s.sum++
	}
}

func (s share) value() float64 { return s.sum / max(s.count, 1) }

func (s share) String() string {
	if s.count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", s.value())
}

type scores struct {
	top1, top3, mrr, page, listed share
	precision, answered, declined share
}

func scoresOf(outcomes []outcome) (s scores) {
	for _, o := range outcomes {
		if o.isAnswered {
			s.precision.add(o.rank == 1)
		}
		if !o.isAnswerable() {
			s.declined.add(!o.isAnswered)
			continue
		}
		s.top1.add(o.rank == 1)
		s.top3.add(o.rank >= 1 && o.rank <= 3)
		s.listed.add(o.isListed)
		s.page.add(o.isRightPage)
		s.answered.add(o.isAnswered)
		if s.mrr.count++; o.rank >= 1 && o.rank <= 10 {
			s.mrr.sum += 1 / float64(o.rank)
		}
	}
	return s
}

func having(outcomes []outcome, wanted func(*set) bool) []outcome {
	return slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !wanted(o.set) })
}

// report prints a Markdown table of the scores of each set.
func report(out io.Writer, sets []*set, outcomes []outcome) {
	fmt.Fprintln(out, "| set | questions | top-1 | top-3 | MRR | page top-1 | shortlisted | answered | precision | declined |")
	fmt.Fprintln(out, "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	row := func(name string, wanted func(*set) bool) {
		if own := having(outcomes, wanted); len(own) > 0 {
			s := scoresOf(own)
			fmt.Fprintf(out, "| %s | %d | %v | %v | %v | %v | %v | %v | %v | %v |\n",
				name, len(own), s.top1, s.top3, s.mrr, s.page, s.listed, s.answered, s.precision, s.declined)
		}
	}
	for _, s := range sets {
		if s.share == 0 || s.manual == drillManual {
			row(s.name, func(other *set) bool { return other == s })
		}
	}
	row("man, postgres and python", func(s *set) bool { return slices.Contains([]string{"man", "postgres", "python"}, s.name) })
	row("our own questions", (*set).isOwn)
}
