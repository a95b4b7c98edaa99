package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"quoth/core/fivew"
	"quoth/pack/train/internal/corpus"
)

// The rows of the tables, in the paper's order. The first three are the extractors.
const (
	rowRandom = fivew.ExtractorCount + iota
	rowMajority
	rowOracle
	rowSystemLevel
	rowAnswerLevel
	rowFinder
	rowCount
)

var rowNames = [rowCount]string{"System A", "System B", "System C", "Random", "Majority", "Oracle", "System level", "Answer level", "With the finder"}

// column counts the answers of each row, and the wrong ones among them.
type column struct{ all, wrong [rowCount]float64 }

func (c *column) errorRate(row int) float64 { return 100 * c.wrong[row] / max(c.all[row], 1) }

// tally holds columns by name.
type tally map[string]*column

func (t tally) add(name string, row int, isCorrect bool) {
	if t[name] == nil {
		t[name] = new(column)
	}
	if t[name].all[row]++; !isCorrect {
		t[name].wrong[row]++
	}
}

// printTables prints the paper's Tables 2 and 3, in Markdown, for written and for spoken text.
func printTables(w io.Writer, model *fivew.Model, sentences []corpus.Sentence) error {
	cases, err := gradeAll(model, sentences)
	if err != nil {
		return err
	}
	tallies, genres := map[bool]tally{false: {}, true: {}}, map[string]bool{}
	for i, c := range cases {
		s := &sentences[i]
		genres[s.Genre] = true
		grade := func(system fivew.System) corpus.Grade { return s.Grade(c.analysis.Answers(system)) }
		rows := append(c.grades[:], grade(fivew.Random), grade(fivew.Majority), c.best(), grade(fivew.SystemLevel),
			s.Grade(c.analysis.Chosen(fivew.AnswerLevel)), grade(fivew.AnswerLevel))
		for row, g := range rows {
			tallies[s.IsSpoken].count(s.Genre, row, g)
		}
	}
	byGenre := append(slices.Sorted(maps.Keys(genres)), "pooled")
	byField := []string{"who", "what", "when", "where", "why", "has when", "has where", "has why"}
	_, err = io.WriteString(w, strings.Join([]string{
		tallies[false].table("Table 2, written", byGenre), tallies[true].table("Table 2, spoken", byGenre),
		tallies[false].table("Table 3, written", byField), tallies[true].table("Table 3, spoken", byField),
	}, "\n"))
	return err
}

func (t tally) count(genre string, row int, grade corpus.Grade) {
	for field, isCorrect := range grade.Correct {
		name := fivew.Field(field).String()
		t.add(genre, row, isCorrect)
		t.add("pooled", row, isCorrect)
		t.add(name, row, isCorrect)
		if grade.Frame.Fields[field] != nil {
			t.add("has "+name, row, isCorrect)
		}
	}
}

// table gives error rates in percent, then the answer-level combiner's relative gains.
func (t tally) table(title string, names []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %s | %s |\n| --- |%s\n", title, strings.Join(names, " | "), strings.Repeat(" ---: |", len(names)))
	line := func(label string, value func(*column) float64) {
		text.WriteString("| " + label + " |")
		for _, name := range names {
			if c := t[name]; c == nil {
				text.WriteString(" |")
			} else {
				fmt.Fprintf(&text, " %.1f |", value(c))
			}
		}
		text.WriteString("\n")
	}
	for row, label := range rowNames {
		line(label, func(c *column) float64 { return c.errorRate(row) })
	}
	line("Gain over random", func(c *column) float64 { return c.gain(c.errorRate(rowRandom)) })
	line("Gain over majority", func(c *column) float64 { return c.gain(c.errorRate(rowMajority)) })
	line("Gain over best system", func(c *column) float64 { return c.gain(min(c.errorRate(0), c.errorRate(1), c.errorRate(2))) })
	return text.String()
}

func (c *column) gain(baseline float64) float64 {
	if baseline == 0 {
		return 0
	}
	return 100 * (1 - c.errorRate(rowAnswerLevel)/baseline)
}
