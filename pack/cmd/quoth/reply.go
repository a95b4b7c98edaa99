package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"quoth/core"
)

const (
	indent = "   "
	// maxLineWidth keeps lines readable on a wide terminal.
	maxLineWidth = 100
	// maxCodeLines is how much of a block of code a result shows.
	maxCodeLines = 20
)

// highlightStyles grow stronger with a highlight's weight.
var highlightStyles = []style{"33", "1;33", "1;4;33"}

// printReply prints the answer in full, and the other results briefly.
func printReply(out *output, reply *core.Reply, explain bool) {
	if explain && reply.Form != "" {
		out.line("%s %s\n", out.paint(bold, "Question:"), printable(reply.Form))
	}
	switch {
	case len(reply.Results) == 0 && reply.Verdict == core.VerdictNone:
		out.line("The docs do not answer this, and nothing in them comes close.")
	case len(reply.Results) == 0:
		out.line("Nothing was found.")
	case reply.Verdict == core.VerdictNone:
		out.line("The docs do not seem to cover this. These passages are the nearest.\n")
	case reply.Verdict == core.VerdictRelated:
		out.line("These passages may help.\n")
	case reply.Results[0].YesNo != "":
		out.line("%s\n", out.paint(bold, map[string]string{"yes": "Yes", "no": "No"}[reply.Results[0].YesNo]))
	case reply.Results[0].Short != "":
		out.line("%s\n", out.paint(bold, reply.Results[0].Short))
	}
	for i, result := range reply.Results {
		if i > 0 {
			out.line("")
		}
		number := fmt.Sprintf("%-*s", len(indent), fmt.Sprintf("%d. ", i+1))
		if i == 0 {
			printPassage(out, number, result)
		} else {
			printText(out, number, result)
		}
		out.line("%s%s %s", indent, out.paint(cyan, breadcrumb(result)),
			out.paint(faint, fmt.Sprintf("(%s, %.0f%%)", result.Stage, 100*result.Confidence)))
		out.line("%s%s", indent, out.paint(faint, result.URL))
		if explain {
			printProof(out, result)
		}
	}
}

func breadcrumb(result core.Result) string {
	parts := slices.Concat([]string{result.Title}, result.Headings, []string{result.Label, result.Column})
	return strings.Join(slices.Compact(slices.DeleteFunc(parts, func(part string) bool { return part == "" })), " › ")
}

// printText prints a result's text with its highlights. Prose is wrapped to a terminal.
func printText(out *output, prefix string, result core.Result) {
	text := []rune(result.Text)
	styles := make([]style, len(text))
	for _, highlight := range result.Highlights {
		grade := min(int(highlight.Weight*float64(len(highlightStyles))), len(highlightStyles)-1)
		for i := highlight.Start; i < min(highlight.End, len(text)); i++ {
			styles[i] = highlightStyles[grade]
		}
	}
	width := min(out.width, maxLineWidth) - len(indent)
	if result.Kind == "code" {
		width = 0
	}
	for start, shown := 0, 0; start < len(text); shown++ {
		if result.Kind == "code" && shown == maxCodeLines {
			out.line("%s…", indent)
			return
		}
		end := start + lineLength(text[start:], width)
		out.line("%s%s", prefix, paintRuns(out, text[start:end], styles[start:end]))
		start, prefix = end+1, indent
	}
}

// lineLength returns where the first line ends: at a line break, or at the last
// space that fits in a positive width.
func lineLength(text []rune, width int) int {
	lastSpace, used := 0, 0
	for i, r := range text {
		switch r {
		case '\n':
			return i
		case ' ':
			lastSpace = i
		}
		if used += uniseg.StringWidth(string(r)); width > 0 && used > width && lastSpace > 0 {
			return lastSpace
		}
	}
	return len(text)
}

func paintRuns(out *output, text []rune, styles []style) string {
	var painted strings.Builder
	for start, end := 0, 0; start < len(text); start = end {
		for end < len(text) && styles[end] == styles[start] {
			end++
		}
		painted.WriteString(out.paint(styles[start], expandTabs(string(text[start:end]))))
	}
	return painted.String()
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// printPassage prints a whole passage, a block at a time, with the key sentence's highlights.
func printPassage(out *output, prefix string, result core.Result) {
	var block core.Result
	for i, part := range result.Parts {
		switch {
		case !part.Starts:
			block.Text += " "
		case part.Kind == "item":
			block.Text = "• "
		case part.Column != "" && part.Kind == "code":
			block.Text = part.Column + ":\n"
		case part.Column != "":
			block.Text = part.Column + ": "
		}
		for _, h := range result.Highlights {
			if shift := utf8.RuneCountInString(block.Text); part.Key {
				block.Highlights = append(block.Highlights, core.Highlight{Start: h.Start + shift, End: h.End + shift, Weight: h.Weight})
			}
		}
		if block.Text += part.Text; i+1 < len(result.Parts) && !result.Parts[i+1].Starts {
			continue
		}
		if block.Kind = part.Kind; part.Kind == "code" && !part.Key {
			block.Text = "  " + strings.ReplaceAll(block.Text, "\n", "\n  ")
		}
		printText(out, prefix, block)
		block, prefix = core.Result{}, indent
	}
}

// printProof shows how each of the question's predicates was met.
func printProof(out *output, result core.Result) {
	field := func(name, value string) {
		out.line("%s%s %s", indent, out.paint(bold, fmt.Sprintf("%-13s", name)), printable(value))
	}
	if result.Kind != "code" {
		field("Sentence:", formOf(result).String())
	}
	var bindings, substitutions []string
	for i, step := range result.Proof {
		name := ""
		if i == 0 {
			name = "Proof:"
		}
		field(name, describeStep(step))
		for _, binding := range step.Bindings {
			if !slices.Contains(bindings, binding) {
				bindings = append(bindings, binding)
			}
		}
		if step.Match != "exact" && step.Match != "missing" {
			substitutions = append(substitutions, fmt.Sprintf("%q for %q (%s)", step.Found, step.Asked, step.Match))
		}
	}
	if len(bindings) > 0 {
		field("Bindings:", strings.Join(bindings, ", "))
	}
	for _, substitution := range substitutions {
		field("Substitution:", substitution)
	}
	for _, check := range result.Checks {
		field(map[bool]string{true: "Passed:", false: "Failed:"}[check.Passed], check.Detail)
	}
	for i, part := range result.Score {
		name := ""
		if i == 0 {
			name = "Score:"
		}
		field(name, fmt.Sprintf("%+.2f %s", part.Added, part.Feature))
	}
}

func describeStep(step core.Step) string {
	switch {
	case step.Match == "missing":
		return step.Goal + " is not met"
	case step.Fact == "":
		return fmt.Sprintf("%s is met by the word %q in the %s", step.Goal, step.Found, step.Where)
	default:
		return fmt.Sprintf("%s unifies with %s in the %s", step.Goal, step.Fact, step.Where)
	}
}
