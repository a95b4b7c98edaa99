package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
)

// onTerminal returns what show prints on a colour terminal of the given width.
func onTerminal(t *testing.T, width int, show func(*output)) string {
	var shown strings.Builder
	out := &output{Writer: bufio.NewWriter(&shown), terminal: true, colour: true, width: width}
	show(out)
	require.NoError(t, out.Flush())
	return shown.String()
}

func TestHighlightsAreGradedAndWrapped(t *testing.T) {
	result := core.Result{Text: "Café owners set the port here.", Highlights: []core.Highlight{
		{Start: 0, End: 4, Weight: 0.2}, {Start: 12, End: 15, Weight: 0.5}, {Start: 16, End: 24, Weight: 1},
	}}
	assert.Equal(t,
		"1. \x1b[33mCafé\x1b[0m owners \x1b[1;33mset\x1b[0m \x1b[1;4;33mthe\x1b[0m\n   \x1b[1;4;33mport\x1b[0m here.\n",
		onTerminal(t, 24, func(out *output) { printText(out, "1. ", result) }))
}

func TestNoFieldOfAReplyCommandsTheTerminal(t *testing.T) {
	const text = "a\x1b]0;title\x07 \u009b2J \r\u202eb"
	reply := &core.Reply{Answered: true, Form: text, Results: []core.Result{{
		Text: text, Short: text, URL: text, Title: text, Headings: []string{text}, Label: text, Code: text, Steps: []string{text},
		Proof: []core.Step{{Goal: text, Fact: text, Asked: text, Found: text, Match: "synonym", Bindings: []string{text}}},
	}}}
	shown := onTerminal(t, 80, func(out *output) {
		out.colour = false
		printReply(out, reply, true)
		out.rawJSON(reply.AppendJSON(nil))
		out.lines(text)
	})
	assert.Contains(t, shown, `a\x1b]0;title\a \u009b2J \r\u202eb`)
	assert.False(t, strings.ContainsAny(shown, "\x1b\x07\u009b\r\u202e"), shown)
}
