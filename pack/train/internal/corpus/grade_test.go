package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/fivew"
)

const text = "Today Ann went to Rome, and Bob left."

func spansOf(parts ...string) Spans {
	var spans Spans
	for _, part := range parts {
		start := strings.Index(text, part)
		spans = append(spans, [2]int{start, start + len(part)})
	}
	return spans
}

func TestGrade(t *testing.T) {
	went := Frame{Fields: [5]Spans{spansOf("Ann"), spansOf("went to Rome"), spansOf("Today")}}
	went.Also[fivew.What], went.Also[fivew.Where] = []Spans{spansOf("went")}, []Spans{spansOf("to Rome")}
	sentence := Sentence{Text: text, Frames: []Frame{went, {Fields: [5]Spans{spansOf("Bob"), spansOf("left")}}}}

	for name, test := range map[string]struct {
		given [5]string
		want  [5]bool
	}{
		"the first frame":              {[5]string{"Ann", "went to Rome", "Today"}, [5]bool{true, true, true, true, true}},
		"the second frame":             {[5]string{"Bob", "left"}, [5]bool{true, true, true, true, true}},
		"answers that are also right":  {[5]string{"Ann", "went", "Today", "to Rome"}, [5]bool{true, true, true, true, true}},
		"extra text that is no answer": {[5]string{"Ann", "went to Rome, and", "Today"}, [5]bool{true, true, true, true, true}},
		"text of another question":     {[5]string{"Today Ann", "went to Rome"}, [5]bool{false, true, false, true, true}},
		"text of another predicate":    {[5]string{"Ann", "went to Rome, and Bob", "Today"}, [5]bool{true, false, true, true, true}},
		"part of an answer":            {[5]string{"An", "went", "Today"}, [5]bool{false, true, true, true, true}},
		"frames are not mixed":         {[5]string{"Bob", "went", "Today"}, [5]bool{false, true, true, true, true}},
		"punctuation alone is null":    {[5]string{"Ann", "went", "Today", ",", "Rome"}, [5]bool{true, true, true, true, false}},
	} {
		var answers fivew.Answers
		for field, part := range test.given {
			if part != "" {
				answers.Fields[field] = &fivew.Answer{Spans: spansOf(part)}
			}
		}
		assert.Equal(t, test.want, sentence.Grade(answers).Correct, name)
	}
}

func TestReadGivesWrittenAndSpoken(t *testing.T) {
	path := filepath.Join(t.TempDir(), "set.jsonl")
	line := `{"id":"a-1","text":"Oh, go!","spoken":"oh go","frames":[{"who":null,"what":{"spans":[[4,6]],"spoken_spans":[[3,5]]}}]}`
	require.NoError(t, os.WriteFile(path, []byte(line), 0o600))
	sentences, err := Read(path)
	require.NoError(t, err)
	require.Len(t, sentences, 2)
	assert.Equal(t, [5]Spans{fivew.What: {{4, 6}}}, sentences[0].Frames[0].Fields)
	assert.Equal(t, [5]Spans{fivew.What: {{3, 5}}}, sentences[1].Frames[0].Fields)
	assert.Equal(t, "oh go", sentences[1].Text)

	require.NoError(t, os.WriteFile(path, []byte(`{"id":"a-1"}`), 0o600))
	_, err = Read(path)
	assert.ErrorContains(t, err, `line 1 has no "frames"`)
}

func TestFoldKeepsADocumentTogether(t *testing.T) {
	assert.Equal(t, Fold("email-7-0001", 1000), Fold("email-7-0042", 1000))
	assert.NotEqual(t, Fold("email-7-0001", 1000), Fold("email-8-0001", 1000))
}
