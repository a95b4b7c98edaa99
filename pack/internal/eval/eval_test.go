package eval_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/internal/lang/mlf"
	"quoth/pack/internal/eval"
)

func assertCloseness(t *testing.T, correctness, succinctness float64, got eval.Closeness) {
	t.Helper()
	assert.InDelta(t, correctness, got.Correctness, 1e-9)
	assert.InDelta(t, succinctness, got.Succinctness, 1e-9)
	assert.InDelta(t, 2*correctness*succinctness/(correctness+succinctness), got.Combined, 1e-9)
}

// The numbers are those of the examples in the ExtrAns paper.
func TestPaperExamples5And9(t *testing.T) {
	assertCloseness(t, 1, 1, eval.Compare(eval.FormOf("rm removes files."), eval.FormOf("rm removes one or more files.")))
	assertCloseness(t, 2.0/3, 2.0/3, eval.Compare(eval.FormOf("Madrid defeated Barcelona."), eval.FormOf("Barcelona defeated Madrid.")))
}

func TestPaperExample6FromItsOwnLogicalForm(t *testing.T) {
	const x, y, z, e = 1, 2, 3, 4
	object := func(word string, v mlf.Var) mlf.Predicate {
		return mlf.Predicate{Kind: mlf.Object, Word: word, Self: v}
	}
	event := func(word string, self, subject, object mlf.Var) mlf.Predicate {
		return mlf.Predicate{Kind: mlf.Event, Word: word, Self: self, Args: [2]mlf.Var{subject, object}}
	}
	csplit := mlf.Form{Predicates: []mlf.Predicate{
		event("print", 5, x, y), object("csplit", x), object("character-count", y), event("remov", 6, x, z),
		object("file", z), event("creat", 7, x, z), event("occur", 8, e, mlf.None), object("error", e),
	}}
	assertCloseness(t, 2.0/3, 1.0/4, eval.Compare(eval.FormOf("rm removes files."), csplit))
}

func TestScoringRule(t *testing.T) {
	q := eval.Question{Answers: []eval.Answer{{Page: `.\guide\rm.md`, Text: "Remove directories, recursively"}}}
	for text, want := range map[string]bool{
		"-r: remove directories recursively.": true,
		"remove directories":                  true,
		"recursively":                         false,
		"":                                    false,
		strings.Repeat("é", 600) + "remove directories recursively": false,
		strings.Repeat("é", 500) + "remove directories recursively": true,
	} {
		assert.Equal(t, want, q.IsCorrect("guide/rm.md", text), text)
	}
	assert.False(t, q.IsCorrect("guide/cp.md", "remove directories recursively"))
}

func writeSet(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "set.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

const set = "\ufeff" + `{"id": "a", "kind": "which", "question": "first", "answers": [{"page": "rm", "text": "removes"}], "spans": ["rm"], "ideal": "rm removes files."}` + "\r\n\r\n" +
	`{"id": 2, "kind": "how", "question": "second", "answers": [{"page": "cp", "text": "copies"}]}
{"question": "missed", "answers": [{"page": "rm", "text": "unlinks"}]}
{"question": "declined", "answers": []}
{"question": "wrongly \u001b[2J answered", "answers": []}`

func reply(question string) (*core.Reply, error) {
	verdict := cmp.Or(map[string]string{"declined": core.VerdictNone, "missed": core.VerdictRelated}[question], core.VerdictAnswer)
	return &core.Reply{Verdict: verdict, Answered: verdict == core.VerdictAnswer, Results: []core.Result{
		{Page: "rm", Text: "rm removes one or more files.", Short: "rm", Passage: "rm removes one or more files. It unlinks them."},
		{Page: "cp", Text: "cp copies directories."},
	}}, nil
}

func TestReport(t *testing.T) {
	questions, err := eval.ReadSet(writeSet(t, set))
	require.NoError(t, err)
	report, err := eval.Run(questions, reply, eval.Options{Threshold: eval.DefaultThreshold})
	require.NoError(t, err)

	assert.Equal(t, `a  first
  close 1.00  rm: rm removes one or more files.
2  second
  first correct result at rank 2
  first       rm: rm removes one or more files.
4  missed
  the first passage helps, but its key sentence is not the answer
  first       rm: rm removes one or more files.
6  wrongly  [2J answered
  answered, though the documents hold no answer
  first       rm: rm removes one or more files.

questions           5 (3 answerable)
passage top-1       0.667
passage top-3       1.000
card precision      0.333
false none          0.000
true none           0.500
top-1               0.333
top-3               0.667
MRR                 0.500
page top-1          0.667
answered precision  0.333
answered share      0.667
declined            0.500
short answer        1.000
correctness         1.000
succinctness        1.000
combined            1.000
median passage      46 characters
`, report.Text())

	encoded, err := json.Marshal(report.ByKind["how"])
	require.NoError(t, err)
	assert.Contains(t, string(encoded), `"mrr":0.5`)
	assert.Contains(t, string(encoded), `"declined":null`)
}

func TestErrorsNameTheFileAndLine(t *testing.T) {
	const good = `{"id": "a", "question": "q", "answers": []}` + "\n"
	for text, want := range map[string]string{
		"":                       "holds no questions",
		good + "{":               "line 2 is not one whole JSON object",
		good + `{"answers": []}`: `line 2 has no "question"`,
		good + good:              `line 2 repeats the id "a" of line 1`,
		`{"question": "q"}`:      `line 1 has no "answers"`,
		`{"question": "q", "answers": [{"page": "p", "text": "?"}]}`: "line 1 has an answer without",
	} {
		_, err := eval.ReadSet(writeSet(t, text))
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "set.jsonl")
	}
}

func TestAFailedQuestionStopsTheRun(t *testing.T) {
	failure := errors.New("damaged")
	_, err := eval.Run([]eval.Question{{Question: "q", Line: 7}}, func(string) (*core.Reply, error) { return nil, failure }, eval.Options{})
	require.ErrorIs(t, err, failure)
	assert.ErrorContains(t, err, "line 7")
}

func TestALogIsGroupedByMeaning(t *testing.T) {
	unanswered := func(string) (*core.Reply, error) { return &core.Reply{Verdict: core.VerdictNone}, nil }
	// No thesaurus ties "hotkey" to "shortcut"; their vectors do.
	report, err := eval.RunLog([]string{"How do I delete a shortcut?", "How do I change a hotkey?", "How do I change a shortcut?", "How do I change a font?"}, unanswered)
	require.NoError(t, err)
	require.Len(t, report.Gaps, 3)
	assert.Equal(t, []eval.Wording{
		{Question: "How do I change a hotkey?", Count: 1, Verdict: core.VerdictNone}, {Question: "How do I change a shortcut?", Count: 1, Verdict: core.VerdictNone},
	}, report.Gaps[0].Wordings)
}
