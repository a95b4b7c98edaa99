package main

import (
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"quoth/core"
	"quoth/core/pipeline"
	"quoth/internal/rank"
	"quoth/pack/internal/eval"
)

// pool is a group of dev sets that are scored together.
type pool struct {
	name string
	sets []string
}

var pools = []pool{
	{"man, postgres and python", []string{"man", "postgres", "python"}},
	{"poetry, prettier and material", []string{"poetry", "prettier", "material"}},
}

func poolOf(set string) int {
	return slices.IndexFunc(pools, func(p pool) bool { return slices.Contains(p.sets, set) })
}

// judged is what the report keeps of a reply.
type judged struct {
	*asking
	verdict               string
	rank, helpsAt, length int
	isListed              bool
}

// reportStep thins out our own questions, of which a few thousand give steady figures.
const reportStep = 2

// report prints a Markdown table of how each set fares with the models that have not seen its manual.
func (t *trainer) report(out io.Writer, models []*rank.Model) error {
	t.withLookUps = true
	all := make([]*judged, len(t.askings))
	isWanted := func(i int, a *asking) bool { return a.set.IsDev || a.set.File == "" && i%reportStep == 0 }
	err := t.each(models, isWanted, "describe", eval.Depth, func(i int, a *asking, run *pipeline.Run) error {
		j := &judged{asking: a, isListed: slices.ContainsFunc(run.Candidates, a.helps)}
		if err := a.site.through(run, pipeline.LastStage); err != nil {
			return err
		}
		results := run.Reply.Results
		j.verdict, j.rank, j.helpsAt = run.Reply.Verdict, a.Rank(results), 1+slices.IndexFunc(results, a.Helps)
		if len(results) > 0 {
			j.length = utf8.RuneCountInString(results[0].Passage)
		}
		all[i] = j
		return nil
	})
	fmt.Fprintln(out, "| set | questions | passage top-1 | top-3 | top-1 | MRR | shortlisted | answered | card precision | false none | true none | cards for no answer | median length |")
	fmt.Fprintln(out, "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	row := func(name string, s setting, isGuest bool, isIn func(*asking) bool) {
		if group := slices.DeleteFunc(slices.Clone(all), func(j *judged) bool { return j == nil || j.setting != s || j.isGuest != isGuest || !isIn(j.asking) }); len(group) > 0 {
			if name += [...]string{"", ", quick", ", on excerpts"}[s]; isGuest {
				name += ", asked of other manuals"
			}
			fmt.Fprintf(out, "| %s | %s |\n", name, figures(group))
		}
	}
	var sets []string
	for _, a := range t.askings {
		if name := a.set.Name; (a.set.IsDev || name == drillManual) && !slices.Contains(sets, name) {
			sets = append(sets, name)
			row(name, onManual, false, func(other *asking) bool { return other.set.Name == name })
		}
	}
	for _, isGuest := range []bool{false, true} {
		for s := onManual; s <= onExcerpt; s++ {
			for i, p := range pools {
				row(p.name, s, isGuest, func(a *asking) bool { return poolOf(a.set.Name) == i })
			}
			row("our direct questions", s, isGuest, func(a *asking) bool { return a.isOwn() && !a.isAsked() })
			row("our questions as people ask them", s, isGuest, (*asking).isAsked)
		}
	}
	for fold, model := range models {
		fmt.Fprintf(out, "\nModel %d answers from %.2f, and denies from %.2f.", fold, model.Confidence.Threshold[0], model.Absence.Threshold[0])
	}
	fmt.Fprintln(out)
	return err
}

// mean is of the values that count towards a figure.
type mean struct{ sum, count float64 }

func (m *mean) add(isSo bool) {
	if m.count++; isSo {
		m.sum++
	}
}

func (m mean) String() string {
	if m.count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", m.sum/m.count)
}

func figures(group []*judged) string {
	var passage1, passage3, top1, mrr, listed, answered, precision, falseNone, trueNone, falseCard mean
	var lengths []int
	for _, j := range group {
		isCard, isNone := j.verdict == core.VerdictAnswer, j.verdict == core.VerdictNone
		if lengths = append(lengths, j.length); isCard {
			precision.add(j.helpsAt == 1)
		}
		if len(j.Answers) == 0 {
			trueNone.add(isNone)
			falseCard.add(isCard)
			continue
		}
		passage1.add(j.helpsAt == 1)
		passage3.add(j.helpsAt >= 1 && j.helpsAt <= 3)
		top1.add(j.rank == 1)
		listed.add(j.isListed)
		answered.add(isCard)
		falseNone.add(isNone)
		if mrr.count++; j.rank > 0 {
			mrr.sum += 1 / float64(j.rank)
		}
	}
	slices.Sort(lengths)
	return fmt.Sprintf("%d | %v | %v | %v | %v | %v | %v | %v | %v | %v | %v | %d",
		len(group), passage1, passage3, top1, mrr, listed, answered, precision, falseNone, trueNone, falseCard, lengths[len(lengths)/2])
}
