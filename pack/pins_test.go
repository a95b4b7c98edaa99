package pack_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/local"
)

func packPinned(t *testing.T, docs string, files map[string]string) (*local.Bundle, error) {
	t.Helper()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(docs, name), []byte(text), 0o600))
	}
	settings, err := config.Load(docs, "")
	if err != nil {
		return nil, err
	}
	packed, err := pack.Build(t.Context(), docs, pack.Options{Config: settings, Quick: true})
	if err != nil {
		return nil, err
	}
	return local.OpenFiles(packed.Bundle)
}

const basics = "# Basics\n\nA lock file lists versions. You should commit *this file* to version control.\n\n## Lock files\n\nA lock file is never edited. A lock file is never read twice.\n"

func pinOf(question, page, text string) string {
	return fmt.Sprintf("[[answers]]\nquestions = [%q]\npage = %q\ntext = %q\n", question, page, text)
}

func TestAPinHasTheLastWord(t *testing.T) {
	const want = "You should commit this file to version control."
	site, err := packPinned(t, t.TempDir(), map[string]string{
		"basics.md": basics, "other.md": "# Other\n\nThe lock file is committed by the robot.\n",
		"quoth.toml": pinOf("Should I commit the lock file?", "./basics.md", "commit this file") + pinOf("lock files", "basics.md", "never edited"),
	})
	require.NoError(t, err)
	for question, want := range map[string]string{
		"Should I commit the lock file?": want, "Must the lock file be committed to version control?": want, "Lock files": "A lock file is never edited.",
	} {
		reply, err := site.Ask(question, core.Options{Limit: 2})
		require.NoError(t, err)
		assert.Equal(t, core.VerdictAnswer, reply.Verdict, question)
		require.Len(t, reply.Results, 2, question)
		assert.Equal(t, want, reply.Results[0].Text, question)
		assert.NotEqual(t, reply.Results[0].Passage, reply.Results[1].Passage, question)
	}
	reply, err := site.Ask("Should I commit the lock file?", core.Options{Filters: map[string][]string{"path": {"other"}}})
	require.NoError(t, err)
	assert.Equal(t, "other.md", reply.Results[0].Page)
}

func TestABrokenPinFailsThePack(t *testing.T) {
	for settings, want := range map[string]string{
		pinOf("Q?", "basics.md", "check this file into version control"): `; the nearest sentence is "You should commit this file to version control." in "basics.md"`,
		pinOf("Q?", "moved.md", "never edited"):                          `no page "moved.md" among those packed; the nearest sentence is "A lock file is never edited." in "basics.md"`,
		pinOf("Q?", "basics.md", "is never"):                             "give more of the sentence",
		pinOf(" ", "basics.md", "never edited"):                          "number 1: the question is empty",
		pinOf("Q?", "basics.md", "?"):                                    `"text" must hold some words`,
		strings.Repeat(pinOf("Q?", "basics.md", "never edited"), 2):      `number 2 repeats the question "Q?" of number 1`,
		"[[answers]]\nquestion = [\"Q?\"]":                               `the nearest valid key is "answers.questions"`,
	} {
		_, err := packPinned(t, t.TempDir(), map[string]string{"basics.md": basics, "quoth.toml": settings})
		assert.ErrorContains(t, err, want)
	}
}

// TestPinsHoldForRewordingsOnly pins every question of a list beside a real manual.
func TestPinsHoldForRewordingsOnly(t *testing.T) {
	const leastHeld = 0.8
	list, err := os.ReadFile(cmp.Or(os.Getenv("QUOTH_REWORDINGS"), "testdata/rewordings.txt"))
	require.NoError(t, err)
	var page, settings strings.Builder
	answerOf := map[string]string{}
	answer := ""
	for line := range strings.SplitSeq(strings.TrimSpace(string(list)), "\n") {
		if !strings.ContainsAny(line[:1], "#+-") {
			answer = fmt.Sprintf("Zq%d.", len(answerOf))
			page.WriteString(answer + "\n\n")
			settings.WriteString(pinOf(line, "pinned.md", answer))
		} else if line[0] != '#' {
			answerOf[line] = answer
		}
	}
	docs := t.TempDir()
	require.NoError(t, os.CopyFS(docs, os.DirFS("testdata/manual")))
	site, err := packPinned(t, docs, map[string]string{"pinned.md": page.String(), "quoth.toml": settings.String()})
	require.NoError(t, err)
	var rewordings, held float64
	for line, answer := range answerOf {
		reply, err := site.Ask(line[2:], core.Options{})
		require.NoError(t, err)
		isPinned := reply.Answered && reply.Results[0].Page == "pinned.md"
		if line[0] == '-' {
			assert.False(t, isPinned, line)
		} else if rewordings++; isPinned && reply.Results[0].Text == answer {
			held++
		} else {
			t.Log("not held:", line)
		}
	}
	t.Logf("held for %.0f of %.0f rewordings; %.0f other questions", held, rewordings, float64(len(answerOf))-rewordings)
	assert.GreaterOrEqual(t, held, leastHeld*rewordings)
}
