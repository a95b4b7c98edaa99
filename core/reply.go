package core

import "quoth/core/internal/answer"

// Options adjust one question.
type Options struct {
	// Limit is the most results to return; 0 means DefaultLimit.
	Limit int
	// Filters keep pages that have, for every name, one of its values. The
	// name "path" matches the start of a page's path, and the value "" a page
	// that has none.
	Filters map[string][]string
	// Typing lets the last word match as a prefix.
	Typing bool
	// Explain adds each result's proof and checks.
	Explain bool
}

// The verdicts of a reply.
const (
	VerdictAnswer  = answer.Answer  // the first result answers the question
	VerdictLookup  = answer.Lookup  // the query names something, which the first result is
	VerdictRelated = answer.Related // the results probably help
	VerdictNone    = answer.None    // there is evidence that the docs do not cover the question
)

// The types of a reply. docs/http.md describes their fields.
type (
	// Reply answers a question. Every offset in it counts Unicode code points.
	Reply = answer.Reply
	// Result is a passage with its key sentence.
	Result = answer.Result
	// Part is a sentence, item, cell or block of code of a passage.
	Part = answer.Part
	// Highlight marks part of a result's text.
	Highlight = answer.Highlight
	// Step says how one predicate of the question was met.
	Step = answer.Step
	// Check is what one check on a passage found, in plain words.
	Check = answer.Check
	// Contribution is what one named feature added to a result's score.
	Contribution = answer.Contribution
)
