package question

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/bundle"
	"quoth/core/internal/bundletest"
	"quoth/internal/lang/mlf"
)

// analyse asks a site that uses a few words so often, and says "directory" for "folder".
func analyse(t *testing.T, text string, options Options) *Query {
	t.Helper()
	uses := []struct {
		key  string
		rows int
	}{{"directori", 20}, {"folder", 0}, {"scheduler", 5}, {"server", 90}, {"vacuum", 2}}
	var entries []bundle.Entry
	for _, use := range uses {
		entry := bundle.Entry{Key: use.key, Units: make([]int32, use.rows), Rows: make([]bundle.Row, use.rows)}
		if use.rows == 0 {
			entry.Relatives = []bundle.Relative{{Number: 0, Relation: bundle.Synonym, Strength: 1}}
		}
		entries = append(entries, entry)
	}
	store := bundletest.Store(t, []bundle.Unit{{Shape: bundle.Shape(bundle.Title)}}, entries)
	return Analyse(&bundle.View{Store: store}, text, options)
}

func slotOf(t *testing.T, q *Query, key string) Slot {
	t.Helper()
	require.GreaterOrEqual(t, q.SlotOf(key), 0, key)
	return q.Slots[q.SlotOf(key)]
}

func TestARareWordWeighsMore(t *testing.T) {
	q := analyse(t, "How do I vacuum the server?", Options{})
	require.Len(t, q.Slots, 2)
	assert.Equal(t, mlf.AsksHow, q.Question.Asks)
	assert.Greater(t, slotOf(t, q, "vacuum").Weight, slotOf(t, q, "server").Weight)
	assert.InDelta(t, 1, q.Slots[0].Weight+q.Slots[1].Weight, 1e-6)
}

func TestTheSitesWordStandsForTheReaders(t *testing.T) {
	alternatives := slotOf(t, analyse(t, "folders", Options{}), "folder").Alternatives
	require.Len(t, alternatives, 1)
	assert.Equal(t, "directori", alternatives[0].Key)
}

func TestASlipOrAPrefixBecomesTheSitesWord(t *testing.T) {
	for text, options := range map[string]Options{"vaccum": {}, "vacu": {Typing: true}} {
		q := analyse(t, text, options)
		assert.True(t, slotOf(t, q, "vacuum").IsRespelled, text)
		assert.Contains(t, q.MeaningKeys, "vacuum", text)
	}
}

func TestALongQuestionKeepsTheWordsThatTheSiteUses(t *testing.T) {
	q := analyse(t, strings.Join(slices.Concat(strings.Fields("ant bee cat dog eel fox gnu hen jay kid owl pig ram rat sow yak elk emu"), []string{"vacuum"}), " "), Options{})
	assert.Len(t, q.Slots, MaxSlots)
	slotOf(t, q, "vacuum")
}

func TestCues(t *testing.T) {
	q := analyse(t, "What changed in v2.1 of the server?", Options{})
	assert.True(t, q.AsksHistory && q.IsEnglish)
	assert.Equal(t, []string{"2.1"}, q.Numbers)
	assert.False(t, analyse(t, "How do I create a new server?", Options{}).AsksHistory)
	assert.True(t, analyse(t, "What is new in the server?", Options{}).AsksHistory)
	assert.False(t, analyse(t, "comment puis-je arrêter le server", Options{}).IsEnglish)
	assert.True(t, analyse(t, "How do I", Options{}).IsFragment)
}
