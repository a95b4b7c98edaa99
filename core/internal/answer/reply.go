package answer

import "quoth/core/internal/check"

// The verdicts of a reply.
const (
	// Answer means that the first result answers the question.
	Answer = "answer"
	// Lookup means that the query names something, which the first result is.
	Lookup = "lookup"
	// Related means that the results probably help, and claims no more.
	Related = "related"
	// None means that there is evidence that the docs do not cover the question.
	None = "none"
)

// Reply answers a question. Every offset in it counts Unicode code points.
type Reply struct {
	ID      string `json:"id,omitempty"`
	Verdict string `json:"verdict"`
	// Answered is true only for the verdict Answer.
	Answered bool     `json:"answered"`
	Results  []Result `json:"results"`
	// Form is the question's logical form, with Options.Explain.
	Form string `json:"form,omitempty"`
}

// Result is a passage. Its Text is the key sentence, exactly as the page shows it.
type Result struct {
	Text       string      `json:"text"`
	Short      string      `json:"short"`
	YesNo      string      `json:"yesNo,omitempty"` // "yes" or "no", where the proof shows which
	Page       string      `json:"page"`
	URL        string      `json:"url"`
	Title      string      `json:"title"`
	Headings   []string    `json:"headings"`
	Label      string      `json:"label"`
	Stage      string      `json:"stage"`
	Confidence float64     `json:"confidence"`
	Highlights []Highlight `json:"highlights"`
	// Kind is "sentence", "cell", "code", "heading" or "label", or "page" or "section" for one that the query names.
	Kind string `json:"kind"`
	// Passage is all that a card shows, as plain text, and Parts are its sentences, items, cells and code.
	Passage string `json:"passage"`
	Parts   []Part `json:"parts"`
	// InlineCode holds the [start, end) ranges of Text that are set as code.
	InlineCode [][2]int `json:"inlineCode,omitempty"`
	Column     string   `json:"column,omitempty"`
	// Before and After are the neighbouring sentences of the same section.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Code follows the key sentence's paragraph, and Steps are the list that the sentence introduces.
	Code  string            `json:"code,omitempty"`
	Steps []string          `json:"steps,omitempty"`
	Meta  map[string]string `json:"meta,omitempty"`
	// Filters are the page's filter values.
	Filters map[string][]string `json:"filters,omitempty"`
	Proof   []Step              `json:"proof,omitempty"`
	// Checks are those that applied to the passage, with Options.Explain.
	Checks []Check `json:"checks,omitempty"`
	// Score lists the features that moved the result's rank most, with Options.Explain.
	Score []Contribution `json:"score,omitempty"`
}

// Part is a piece of a passage.
type Part struct {
	// Kind is "sentence", "item", "cell" or "code".
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Whole is the full text, where Text had to be cut.
	Whole string `json:"whole,omitempty"`
	// Starts marks the first part of a paragraph, item, cell or block of code.
	Starts bool `json:"starts,omitempty"`
	// Key marks the part that is the result's Text.
	Key bool `json:"key,omitempty"`
	// Column is a cell's column heading, or the title of a block of code.
	Column     string   `json:"column,omitempty"`
	InlineCode [][2]int `json:"inlineCode,omitempty"`
}

// Contribution is what one named feature added to a result's score.
type Contribution struct {
	Feature string  `json:"feature"`
	Added   float64 `json:"added"`
}

// Highlight marks part of a result's text. Weight, in (0, 1], grows with the
// number of proofs that use it.
type Highlight struct {
	Start  int     `json:"start"`
	End    int     `json:"end"`
	Weight float64 `json:"weight"`
}

// Step says how one word of the question was met, and Check what one check on a passage found.
type (
	Step  = check.Step
	Check = check.Report
)
