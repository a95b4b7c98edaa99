package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/config"
)

// ownManual is the site that the demo serves.
const ownManual = "../../../docs"

// demoFloor is a little under the MRR of the newcomer's questions, which are model-labelled.
// The manual was worded with them in view, so they guard it and say nothing of other sites.
const demoFloor = "0.88"

// succeed runs the program and returns what it prints.
func succeed(t *testing.T, args ...string) []byte {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), "quoth", args...).CombinedOutput()
	require.NoError(t, err, "%s", printed)
	return printed
}

func TestTheDemoAnswersANewcomer(t *testing.T) {
	bundle := t.TempDir()
	succeed(t, "pack", ownManual, "-o", bundle, "--no-cache", "--strict")
	succeed(t, "eval", "-b", bundle, "testdata/newcomer.jsonl", "--min-mrr", demoFloor)

	settings, err := config.Load(ownManual, "")
	require.NoError(t, err)
	require.NotEmpty(t, settings.Suggestions)
	for _, question := range settings.Suggestions {
		var reply core.Reply
		require.NoError(t, json.Unmarshal(succeed(t, "ask", "-b", bundle, "--json", question), &reply))
		assert.True(t, reply.Answered, "the demo suggests %q, which gets no card", question)
	}
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	pages, err := filepath.Glob(ownManual + "/*.md")
	require.NoError(t, err)
	var manual []byte
	for _, page := range pages {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		manual = append(manual, text...)
	}
	flag := regexp.MustCompile(`--[a-z][a-z-]+`)
	documented := map[string]bool{}
	for _, name := range flag.FindAll(manual, -1) {
		documented[string(name)] = true
	}

	listed := regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllSubmatch(succeed(t, "--help"), -1)
	require.NotEmpty(t, listed)
	for _, command := range listed {
		for _, name := range flag.FindAll(succeed(t, string(command[1]), "--help"), -1) {
			assert.True(t, documented[string(name)], "no page names %s of quoth %s", name, command[1])
		}
	}
}
