//go:build unix

package terms_test

import (
	"flag"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/config"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/internal/terms"
)

var docs = flag.String("docs", "../../testdata/manual", "the folder of documents that the benchmarks read")

type sentence struct {
	tokens []token.Token
	keys   []string
}

func readSentences(b *testing.B) (sentences []sentence, tokenCount int) {
	b.Helper()
	site, err := source.Read(b.Context(), *docs, config.Config{}, source.Options{})
	require.NoError(b, err)
	for _, document := range site.Documents {
		for _, section := range document.Sections {
			for _, block := range section.Blocks {
				if block.Kind == read.Paragraph || block.Kind == read.Item || block.Kind == read.Cell {
					sentences = append(sentences, split(block)...)
				}
			}
		}
	}
	keyOf := map[string]string{}
	for i := range sentences {
		s := &sentences[i]
		for _, t := range s.tokens {
			if _, ok := keyOf[t.Text]; !ok {
				keyOf[t.Text] = token.Key(t.Text)
			}
			s.keys = append(s.keys, keyOf[t.Text])
		}
		tokenCount += len(s.tokens)
	}
	return sentences, tokenCount
}

func split(block read.Block) (sentences []sentence) {
	tokens := token.Tokenize(block.Text, block.Code)
	for _, span := range token.Sentences(block.Text, block.Code) {
		n := 0
		for n < len(tokens) && tokens[n].Start < span.End {
			n++
		}
		sentences, tokens = append(sentences, sentence{tokens: tokens[:n]}), tokens[n:]
	}
	return sentences
}

func extract(sentences []sentence) []terms.Term {
	var counter terms.Counter
	for _, s := range sentences {
		counter.Add(s.tokens, s.keys, nil)
	}
	return terms.Find([]terms.Evidence{counter.Take()}, nil)
}

func cpuNanoseconds(b *testing.B) int64 {
	b.Helper()
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// BenchmarkManual times each stage that terms affect, over a whole manual.
func BenchmarkManual(b *testing.B) {
	sentences, tokenCount := readSentences(b)
	var keys [][]string
	for _, term := range extract(sentences) {
		keys = append(keys, term.Keys)
	}
	set, model := lang.English().Logic.TermSet(keys), full.English().Parser
	trees, merged := make([]parse.Tree, len(sentences)), 0
	for i, s := range sentences {
		trees[i] = model.Parse(s.tokens, set.Find(s.tokens, s.keys))
		for _, term := range trees[i].Terms {
			merged += term.End - term.Start - 1
		}
	}
	b.Logf("%d tokens, %d terms; terms leave %.1f%% fewer tokens to link", tokenCount, len(keys), 100*float64(merged)/float64(tokenCount))

	run := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			runtime.GC()
			start := cpuNanoseconds(b)
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(cpuNanoseconds(b)-start)/float64(b.N*tokenCount), "cpu-ns/token")
		})
	}
	parseAll := func(set *mlf.TermSet) func() {
		return func() {
			for _, s := range sentences {
				model.Parse(s.tokens, set.Find(s.tokens, s.keys))
			}
		}
	}
	run("extract", func() { extract(sentences) })
	run("parse without terms", parseAll(nil))
	run("parse with terms", parseAll(set))
	run("logical forms", func() {
		discourse := mlf.Discourse{Grammar: lang.English().Logic}
		for _, tree := range trees {
			discourse.Form(tree)
		}
	})
}
