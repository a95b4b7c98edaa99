package pack_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/eval"
	"quoth/pack/internal/jsonl"
)

// expectation is a line of a case's expect.jsonl. testdata/README.md explains its fields.
type expectation struct {
	eval.Question
	URLEnds string   `json:"url_ends"`
	Absent  []string `json:"absent"`
	Exact   string   `json:"exact"`
	Shows   []string `json:"shows"`
	Short   []string `json:"short"`
	Card    bool     `json:"card"`
	Trap    bool     `json:"trap"`
}

func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/*/*/expect.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		folder := filepath.Dir(file)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			lines, err := jsonl.Read(file)
			require.NoError(t, err)
			m := openManual(t, filepath.Join(folder, "docs"))
			m.checkBlocks()
			for _, line := range lines {
				var want expectation
				require.NoError(t, line.Decode(&want))
				m.expect(want)
			}
		})
	}
}

func (m *manual) expect(want expectation) {
	question := want.Question.Question
	reply := m.ask(question, nil)
	results := reply.Results
	if want.Trap && (!reply.Answered || !assert.NotEmpty(m, want.Answers, "%s is answered", question)) {
		return
	}
	assert.True(m, reply.Answered || !want.Card, "%s is not answered", question)
	for _, result := range results {
		for _, text := range want.Absent {
			assert.NotContains(m, result.Text, text, question)
		}
	}
	if len(want.Answers) == 0 || !assert.NotEmpty(m, results, question) {
		return
	}
	first := results[0]
	assert.True(m, want.IsCorrect(first.Page, first.Text), "%s\nfirst result: %s: %s", question, first.Page, first.Text)
	if want.Exact != "" {
		assert.Equal(m, want.Exact, strings.Join(strings.Fields(first.Text), " "), question)
	}
	if len(want.Short) > 0 {
		assert.Contains(m, want.Short, first.Short, question)
	}
	for _, text := range want.Shows {
		assert.Contains(m, strings.Join([]string{first.Label, first.Passage, first.Code, first.Text}, " "), text, question)
	}
	link, _, _ := strings.Cut(first.URL, ":~:")
	assert.True(m, strings.HasSuffix(strings.TrimSuffix(link, "#"), want.URLEnds), "%s\n%s does not end in %s", question, link, want.URLEnds)
}
