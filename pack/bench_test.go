package pack_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/local"
)

// The benchmarks take a manual from QUOTH_DOCS and its questions from QUOTH_QUESTIONS. They pack without the encoder.
var (
	benchDocs      = cmp.Or(os.Getenv("QUOTH_DOCS"), "../docs")
	benchQuestions = cmp.Or(os.Getenv("QUOTH_QUESTIONS"), "../site/bench/questions/git.jsonl")
)

func buildManual(b *testing.B, cache string, pins ...config.Answer) *pack.Packed {
	b.Helper()
	settings, err := config.Load(benchDocs, "")
	require.NoError(b, err)
	settings.Answers = append(settings.Answers, pins...)
	packed, err := pack.Build(b.Context(), benchDocs, pack.Options{Config: settings, CacheDir: cache, Quick: true})
	require.NoError(b, err)
	return packed
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		buildManual(b, "")
	}
}

func BenchmarkBuildFromCache(b *testing.B) {
	cache := b.TempDir()
	buildManual(b, cache)
	for b.Loop() {
		buildManual(b, cache)
	}
}

// BenchmarkGoAPI times one question: on a bundle opened for it, and on one that has been asked them all.
func BenchmarkGoAPI(b *testing.B) {
	files := buildManual(b, "").Bundle
	questions, err := eval.ReadQuestions(benchQuestions)
	require.NoError(b, err)
	open := func(b *testing.B) *local.Bundle {
		bundle, err := local.OpenFiles(files)
		require.NoError(b, err)
		return bundle
	}
	ask := func(b *testing.B, bundle *local.Bundle, i int) {
		_, err := bundle.Ask(questions[i%len(questions)].Question, core.Options{})
		require.NoError(b, err)
	}
	b.Run("cold", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			ask(b, open(b), i)
		}
	})
	b.Run("warm", func(b *testing.B) {
		bundle := open(b)
		for i := range questions {
			ask(b, bundle, i)
		}
		for i := 0; b.Loop(); i++ {
			ask(b, bundle, i)
		}
	})
}

// BenchmarkLookUp times the manual's own titles, as they are and in quotation marks, on a warm bundle.
func BenchmarkLookUp(b *testing.B) {
	site, err := pack.Read(b.Context(), benchDocs, pack.Options{})
	require.NoError(b, err)
	bundle, err := local.OpenFiles(buildManual(b, "").Bundle)
	require.NoError(b, err)
	for name, quote := range map[string]string{"title": "", "phrase": `"`} {
		ask := func(b *testing.B, i int) {
			_, err := bundle.Ask(quote+site.Documents[i%len(site.Documents)].Title+quote, core.Options{})
			require.NoError(b, err)
		}
		b.Run(name, func(b *testing.B) {
			for i := range site.Documents {
				ask(b, i)
			}
			for i := 0; b.Loop(); i++ {
				ask(b, i)
			}
		})
	}
}

// BenchmarkPins times a rewording of one of so many pinned questions, on a warm bundle.
func BenchmarkPins(b *testing.B) {
	site, err := pack.Read(b.Context(), benchDocs, pack.Options{})
	require.NoError(b, err)
	sentences := index.Sentences(site.Documents)
	longest := slices.MaxFunc(sentences, func(a, b index.Sentence) int { return len(a.Text) - len(b.Text) })
	for _, count := range []int{200, 2000} {
		pin := config.Answer{Page: longest.Page, Text: longest.Text}
		for i := range count {
			pin.Questions = append(pin.Questions, fmt.Sprintf("How do I open the valve of tank %d?", i))
		}
		bundle, err := local.OpenFiles(buildManual(b, "", pin).Bundle)
		require.NoError(b, err)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				reply, err := bundle.Ask(fmt.Sprintf("how can I open the valve of tank %d", i%count), core.Options{})
				require.NoError(b, err)
				require.True(b, reply.Answered)
			}
		})
	}
}
