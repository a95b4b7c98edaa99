package enginetest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
)

// host supplies an engine's files by hand, as a browser does.
type host struct {
	*core.Engine
	t     *testing.T
	built *index.Bundle
}

func newHost(t *testing.T, built *index.Bundle) host {
	t.Helper()
	h := host{t: t, built: built}
	var err error
	h.Engine, err = core.Open(h.gunzip(built.Manifest))
	require.NoError(t, err)
	return h
}

func (h host) gunzip(data []byte) []byte {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	require.NoError(h.t, err)
	plain, err := io.ReadAll(reader)
	require.NoError(h.t, err)
	return plain
}

func (h host) supply(names []string) {
	for _, name := range names {
		require.NoError(h.t, h.Supply(name, h.gunzip(h.built.Files[name])))
	}
}

// finish tries until no file is missing, and counts the rounds of files.
func (h host) finish(try func(string, core.Options) (*core.Reply, []string, error), question string) (reply *core.Reply, rounds int) {
	for ; ; rounds++ {
		reply, missing, err := try(question, core.Options{})
		require.NoError(h.t, err)
		if len(missing) == 0 {
			return reply, rounds
		}
		h.supply(missing)
	}
}

func valves(t *testing.T) *index.Bundle {
	t.Helper()
	var pages []*read.Document
	for i := range 300 {
		document := page(fmt.Sprint(i, ".html"), read.Section{Blocks: paragraphs(
			fmt.Sprintf("Valve v%dx opens at dawn, unless the tank that it drains is empty or frozen.", i),
			fmt.Sprintf("To remove it, close the pipe p%dx and turn the screw until the spring is loose.", i),
		)})
		document.Title = fmt.Sprintf("Station s%dx", i)
		pages = append(pages, document)
	}
	built, err := index.Build(pages, index.Options{Quick: true})
	require.NoError(t, err)
	return built
}

func TestAQuestionThatWaitsForFilesGetsTheSameReply(t *testing.T) {
	built := valves(t)
	for _, question := range []string{"When does valve v250x open?", "How can I delete the valve at the airport?", "Station s7x"} {
		h := newHost(t, built)
		cold, rounds := h.finish(h.Try, question)
		assert.Contains(t, []int{2, 3}, rounds, question)
		warm, rounds := h.finish(h.Try, question)
		assert.Zero(t, rounds)
		assert.Equal(t, warm, cold, question)

		// Another question may come in between.
		h = newHost(t, built)
		_, missing, _ := h.Try(question, core.Options{Limit: 1})
		h.supply(missing)
		interrupted, _ := h.finish(h.Try, question)
		assert.Equal(t, warm, interrupted, question)
	}
}

func TestADraftClaimsNothingAndLeavesTheVectors(t *testing.T) {
	h := newHost(t, valves(t))
	draft, _ := h.finish(h.TryDraft, "When does valve v250x open?")
	assert.Equal(t, core.VerdictRelated, draft.Verdict)
	assert.Contains(t, draft.Results[0].Text, "v250x")
	assert.Len(t, h.Ahead(), 1)

	named, _ := h.finish(h.TryDraft, "Station s7x")
	whole, _ := h.finish(h.Try, "Station s7x")
	assert.Equal(t, core.VerdictLookup, named.Verdict)
	assert.Equal(t, whole, named)
}
