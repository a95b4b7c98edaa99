package parse_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

var models = map[string]*parse.Model{"client": lang.English().Parser, "full": full.English().Parser}

func parseText(m *parse.Model, text string, terms ...parse.Term) parse.Tree {
	return m.Parse(token.Tokenize(text, nil), terms)
}

// links lists the links of a tree as relation(head,dependent).
func links(tree parse.Tree) []string {
	var all []string
	for _, w := range tree.Words {
		head := ""
		if w.Head != parse.NoHead {
			head = tree.Words[w.Head].Text + ","
		}
		all = append(all, w.Rel.String()+"("+head+w.Text+")")
	}
	return all
}

func TestSentencesOfManualsAndReaders(t *testing.T) {
	data, err := os.ReadFile("testdata/links.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		text, want, found := strings.Cut(line, " => ")
		if !found {
			continue
		}
		for name, m := range models {
			assert.Subset(t, links(parseText(m, text)), strings.Fields(want), "%s model: %s", name, text)
		}
	}
}

func TestLemmas(t *testing.T) {
	for text, want := range map[string]string{
		"The children stopped copying larger indices.":   "the child stop copy large index .",
		"It doesn't need the processes that were used.":  "it do not need the process that be use .",
		"An admin is removing directories with --Force.": "a admin be remove directory with --Force .",
		"They serialized the status of the tablespaces.": "they serialize the status of the tablespace .",
	} {
		for name, m := range models {
			var lemmas []string
			for _, w := range parseText(m, text).Words {
				lemmas = append(lemmas, w.Lemma)
			}
			assert.Equal(t, want, strings.Join(lemmas, " "), name)
		}
	}
}

func TestTermIsOneNoun(t *testing.T) {
	for name, m := range models {
		terms := []parse.Term{{Start: 1, End: 5}, {Start: 7, End: 9}}
		tree := parseText(m, "The write-ahead log protects the physical files.", terms...)
		assert.Equal(t, terms, tree.Terms, name)
		assert.Subset(t, links(tree), []string{
			"compound(log,write)", "punct(log,-)", "nsubj(protects,log)", "amod(files,physical)", "obj(protects,files)",
		}, name)
	}
}

func TestTermYieldsToTheVerb(t *testing.T) {
	for name, m := range models {
		tree := parseText(m, "how do I log errors", parse.Term{Start: 3, End: 5})
		assert.Empty(t, tree.Terms, name)
		assert.Contains(t, links(tree), "obj(log,errors)", name)
	}
}

func TestLoadRefusesDamagedModels(t *testing.T) {
	data, err := os.ReadFile("../english/client.model")
	require.NoError(t, err)
	whole := string(data)
	for _, damaged := range []string{"", parse.Magic, whole[1:], whole[:len(whole)/2], whole[:len(whole)-1], whole + "x"} {
		_, err := parse.Load(damaged)
		require.ErrorIs(t, err, parse.ErrBadModel)
	}
}

// requireTree checks that tree has the tokens, one root and no cycle by either reading.
func requireTree(t require.TestingT, tokens []token.Token, tree parse.Tree) {
	require.True(t, slices.Equal(tokens, tree.Tokens()))
	roots := 0
	for i, w := range tree.Words {
		require.Equal(t, w.Head == parse.NoHead, w.Rel == parse.Root)
		if w.Head == parse.NoHead {
			roots++
		}
		for _, head := range []int{w.Head, w.OtherHead} {
			for steps := 0; head != parse.NoHead; steps++ {
				if head == i || steps > len(tokens) {
					require.Fail(t, "cycle", "at word %d", i)
				}
				head = tree.Words[head].Head
			}
		}
	}
	require.Equal(t, min(len(tokens), 1), roots)
	for _, term := range tree.Terms {
		for _, w := range tree.Words[term.Start : term.End-1] {
			require.Equal(t, term.End-1, w.Head)
		}
	}
}

func TestEveryInputGetsATree(t *testing.T) {
	vocabulary := strings.Fields("the file files copies copy to in of for what is used using and , . ( -v 3 which log 你好")
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.IntRange(0, 3*parse.MaxChunk).Draw(t, "length")
		words := rapid.SliceOfN(rapid.SampledFrom(vocabulary), length, length).Draw(t, "words")
		var terms []parse.Term // some overlap or lie outside the sentence
		for start := -1; start < length; start += rapid.IntRange(1, 30).Draw(t, "gap") {
			terms = append(terms, parse.Term{Start: start, End: start + rapid.IntRange(0, 4).Draw(t, "size")})
		}
		tokens := token.Tokenize(strings.Join(words, " "), nil)
		for _, m := range models {
			tree := m.Parse(tokens, terms)
			requireTree(t, tokens, tree)
			require.Equal(t, tree, m.Parse(tokens, terms))
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("What is the log file used for in it?", 3, 5)
	f.Add(strings.Repeat("ies eed sing, ", 70), 198, 202)
	f.Fuzz(func(t *testing.T, text string, start, end int) {
		tokens := token.Tokenize(text, nil)
		for _, m := range models {
			requireTree(t, tokens, m.Parse(tokens, []parse.Term{{Start: start, End: end}}))
		}
	})
}

// BenchmarkParse parses the project's own manual.
func BenchmarkParse(b *testing.B) {
	data, err := os.ReadFile("../../../pack/testdata/manual/parser.md")
	require.NoError(b, err)
	text, count := string(data), 0
	var sentences [][]token.Token
	for _, span := range token.Sentences(text, nil) {
		tokens := token.Tokenize(text[span.Start:span.End], nil)
		sentences, count = append(sentences, tokens), count+len(tokens)
	}
	for name, m := range models {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, tokens := range sentences {
					m.Parse(tokens, nil)
				}
			}
			b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
