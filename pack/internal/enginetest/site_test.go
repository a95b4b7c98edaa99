// Package enginetest tests the engine on small sites that the indexer compiles.
package enginetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/core/bundle"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

func paragraphs(texts ...string) []read.Block {
	blocks := make([]read.Block, len(texts))
	for i, text := range texts {
		blocks[i] = read.Block{Text: text, Weight: 1}
	}
	return blocks
}

func page(path string, sections ...read.Section) *read.Document {
	return &read.Document{Path: path, URL: "/" + path, Title: "Notes", Lang: "en", Weight: 1, Sections: sections}
}

// pageOf gives each text a section of its own, so that each can be a result.
func pageOf(texts ...string) *read.Document {
	sections := make([]read.Section, len(texts))
	for i, text := range texts {
		sections[i] = read.Section{Headings: []string{strings.Repeat("§", i+1)}, Blocks: paragraphs(text)}
	}
	return page("notes.html", sections...)
}

func packed(t testing.TB, options index.Options, documents ...*read.Document) *local.Bundle {
	t.Helper()
	built, err := index.Build(documents, options)
	require.NoError(t, err)
	built.Files[bundle.ManifestName] = built.Manifest
	site, err := local.OpenFiles(built.Files)
	require.NoError(t, err)
	return site
}

func siteOf(t testing.TB, texts ...string) *local.Bundle {
	t.Helper()
	return packed(t, index.Options{}, pageOf(texts...))
}

func ask(t *testing.T, site *local.Bundle, question string, options core.Options) []core.Result {
	t.Helper()
	reply, err := site.Ask(question, options)
	require.NoError(t, err)
	return reply.Results
}

func first(t *testing.T, site *local.Bundle, question string) core.Result {
	t.Helper()
	results := ask(t, site, question, core.Options{Explain: true})
	require.NotEmpty(t, results, question)
	return results[0]
}

func texts(results []core.Result) []string {
	var all []string
	for _, result := range results {
		all = append(all, result.Text)
	}
	return all
}

func highlighted(result core.Result) map[string]float64 {
	weights := map[string]float64{}
	for _, h := range result.Highlights {
		weights[string([]rune(result.Text)[h.Start:h.End])] = h.Weight
	}
	return weights
}
