package eval

import (
	"fmt"
	"strings"
	"unicode"

	"quoth/core"
)

// Text returns the report for a terminal: the questions that were missed, the
// sentences close to each ideal answer, and then the scores.
func (r *Report) Text() string {
	var out strings.Builder
	for _, o := range r.Outcomes {
		o.write(&out)
	}
	if out.Len() > 0 {
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "%-19s %d (%d answerable)\n", "questions", r.Questions, r.Answerable)
	for _, row := range []struct {
		name  string
		value *float64
	}{
		{"passage top-1", r.PassageTop1}, {"passage top-3", r.PassageTop3}, {"card precision", r.CardPrecision},
		{"false none", r.FalseNone}, {"true none", r.TrueNone},
		{"top-1", r.Top1}, {"top-3", r.Top3}, {"MRR", r.MRR}, {"page top-1", r.PageTop1},
		{"answered precision", r.AnsweredPrecision}, {"answered share", r.AnsweredShare}, {"declined", r.Declined},
		{"short answer", r.ShortAnswer},
		{"correctness", r.Correctness}, {"succinctness", r.Succinctness}, {"combined", r.Combined},
	} {
		if row.value != nil {
			fmt.Fprintf(&out, "%-19s %.3f\n", row.name, *row.value)
		}
	}
	if r.MedianPassage != nil {
		fmt.Fprintf(&out, "%-19s %.0f characters\n", "median passage", *r.MedianPassage)
	}
	return out.String() + r.Pins.Text()
}

func (o *Outcome) write(out *strings.Builder) {
	fault := o.fault()
	if fault == "" && len(o.Close) == 0 {
		return
	}
	fmt.Fprintf(out, "%s  %s\n", printable(string(o.ID)), printable(o.Question))
	if fault != "" {
		fmt.Fprintf(out, "  %s\n", fault)
		if o.First != nil {
			fmt.Fprintf(out, "  first       %s: %s\n", printable(o.First.Page), printable(o.First.Text))
		}
	}
	for _, s := range o.Close {
		fmt.Fprintf(out, "  close %.2f  %s: %s\n", s.Combined, printable(s.Page), printable(s.Text))
	}
}

// fault says what went wrong, if anything did.
func (o *Outcome) fault() string {
	switch answers := o.asked.Answers; {
	case len(answers) > 0 && o.Verdict == core.VerdictNone:
		return "told that the documents hold no answer"
	case answers == nil || o.Rank == 1:
		return ""
	case len(answers) == 0 && o.Answered:
		return "answered, though the documents hold no answer"
	case len(answers) == 0:
		return ""
	case o.PassageRank == 1:
		return "the first passage helps, but its key sentence is not the answer"
	case o.Rank == 0:
		return fmt.Sprintf("no correct result in the first %d", Depth)
	}
	return fmt.Sprintf("first correct result at rank %d", o.Rank)
}

// printable keeps a text on one line, and keeps it from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}
