package eval

import (
	"fmt"
	"slices"
	"strings"

	"quoth/core"
)

// LogReport says what readers asked and were not told.
type LogReport struct {
	Questions int `json:"questions"`
	// Unanswered counts those whose verdict is related or none.
	Unanswered int `json:"unanswered"`
	// TooLong counts those that no interface would accept.
	TooLong int   `json:"tooLong"`
	Gaps    []Gap `json:"gaps"`
	Pins    Pins  `json:"pins,omitempty"`
}

// Gap is a group of unanswered questions that mean much the same.
type Gap struct {
	Count int `json:"count"`
	// Wordings are in order, the most asked first.
	Wordings []Wording `json:"wordings"`
}

// Wording is one logged question.
type Wording struct {
	Question string `json:"question"`
	Count    int    `json:"count"`
	Verdict  string `json:"verdict"`
	// First is its first result, which a pin may promote or a new page replace.
	First *Sentence `json:"first,omitempty"`
}

// RunLog asks each distinct question of a log, and groups those without an answer.
func RunLog(log []string, ask Asker) (*LogReport, error) {
	report := &LogReport{Questions: len(log)}
	var distinct, unanswered []Wording
	placeOf := map[string]int{}
	for _, question := range log {
		question = strings.Join(strings.Fields(question), " ")
		if core.CheckQuestion(question) != nil {
			report.TooLong++
			continue
		}
		if _, isKnown := placeOf[question]; !isKnown {
			placeOf[question], distinct = len(distinct), append(distinct, Wording{Question: question})
		}
		distinct[placeOf[question]].Count++
	}
	for _, asked := range distinct {
		reply, err := ask(asked.Question)
		if err != nil {
			return nil, err
		}
		if asked.Verdict = reply.Verdict; asked.Verdict == core.VerdictAnswer || asked.Verdict == core.VerdictLookup {
			continue
		}
		if len(reply.Results) > 0 {
			asked.First = &Sentence{Page: reply.Results[0].Page, Text: reply.Results[0].Text}
		}
		unanswered, report.Unanswered = append(unanswered, asked), report.Unanswered+asked.Count
	}
	slices.SortStableFunc(unanswered, func(a, b Wording) int { return b.Count - a.Count })
	report.Gaps = group(unanswered)
	slices.SortStableFunc(report.Gaps, func(a, b Gap) int { return b.Count - a.Count })
	return report, nil
}

// shownWordings is how many of a group's wordings a terminal gets.
const shownWordings = 4

// Text returns the report for a terminal.
func (r *LogReport) Text() string {
	var out strings.Builder
	for _, gap := range r.Gaps {
		for i, asked := range gap.Wordings[:min(len(gap.Wordings), shownWordings)] {
			if i == 0 {
				fmt.Fprintf(&out, "%5d  %s\n", gap.Count, printable(asked.Question))
			} else {
				fmt.Fprintf(&out, "       %s\n", printable(asked.Question))
			}
		}
		if more := len(gap.Wordings) - shownWordings; more > 0 {
			fmt.Fprintf(&out, "       and %d more\n", more)
		}
		if leader := gap.Wordings[0]; leader.Verdict == core.VerdictRelated && leader.First != nil {
			fmt.Fprintf(&out, "       nearest  %s: %s\n", printable(leader.First.Page), printable(cut(leader.First.Text, maxScoredLength)))
		}
	}
	if out.Len() > 0 {
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "%-19s %d\n%-19s %d\n%-19s %d\n", "questions", r.Questions, "without an answer", r.Unanswered, "groups", len(r.Gaps))
	if r.TooLong > 0 {
		fmt.Fprintf(&out, "%-19s %d\n", "too long to ask", r.TooLong)
	}
	return out.String() + r.Pins.Text()
}
