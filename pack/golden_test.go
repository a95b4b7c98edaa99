package pack_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/eval"
)

const leastMRR = 0.75

var update = flag.Bool("update", false, "rewrite testdata/rankings.txt")

// TestGoldenRankings holds the first results on a frozen manual, so that a
// change to the ranking shows as a diff. Accepting the diff cannot lower the floor.
func TestGoldenRankings(t *testing.T) {
	const golden, shown = "testdata/rankings.txt", 3
	questions, err := eval.ReadSet("testdata/rankings.jsonl")
	require.NoError(t, err)
	site := openManual(t, "testdata/manual").bundle
	var got strings.Builder
	var answerable, reciprocalRanks float64
	for _, q := range questions {
		reply, err := site.Ask(q.Question, core.Options{Limit: eval.Depth})
		require.NoError(t, err)
		rank := q.Rank(reply.Results)
		fmt.Fprintf(&got, "%s (answered: %v, rank: %d)\n", q.Question, reply.Answered, rank)
		for _, result := range reply.Results[:min(len(reply.Results), shown)] {
			fmt.Fprintf(&got, "  %s: %.100s\n", result.Page, strings.Join(strings.Fields(result.Text), " "))
		}
		if len(q.Answers) > 0 {
			answerable++
		}
		if rank > 0 {
			reciprocalRanks += 1 / float64(rank)
		}
	}
	fmt.Fprintf(&got, "\nMRR %.2f\n", reciprocalRanks/answerable)
	require.GreaterOrEqual(t, reciprocalRanks/answerable, leastMRR)
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), got.String(), "to accept the change, run: go test ./pack -run Golden -update")
}
