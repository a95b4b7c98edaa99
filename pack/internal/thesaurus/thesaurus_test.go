package thesaurus_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/terms"
	"quoth/pack/internal/thesaurus"
)

func keyOf(phrase string) string { return strings.Join(terms.KeysOf(phrase), " ") }

func lookup() func(asked, found string) thesaurus.Relation {
	all := map[[2]string]thesaurus.Relation{}
	thesaurus.Each(func(key, _ string, related []thesaurus.Relation) {
		for _, r := range related {
			all[[2]string{key, r.Key}] = r
		}
	})
	return func(asked, found string) thesaurus.Relation { return all[[2]string{keyOf(asked), keyOf(found)}] }
}

func TestRelations(t *testing.T) {
	relation := lookup()
	for _, pair := range [][2]string{{"delete", "remove"}, {"folder", "directory"}, {"duplicate", "copy"}, {"uppercase", "upper case"}} {
		assert.Equal(t, thesaurus.Relation{Key: keyOf(pair[1]), Weight: 0.9}, relation(pair[0], pair[1]))
	}
	assert.True(t, relation("vehicles", "trucks").Hyponym)
	assert.Zero(t, relation("truck", "vehicle"), "a truck is a vehicle, but not every vehicle is a truck")
	assert.Positive(t, relation("buy", "purchase").Weight)
	assert.Less(t, relation("buy", "purchase").Weight, relation("show", "list").Weight, "WordNet ranks below computing.txt")
	assert.Zero(t, relation("table", "mesa"), "rare senses are cut")
}

func TestTableIsSortedAndItsKeysAreCurrent(t *testing.T) {
	var keys []string
	thesaurus.Each(func(key, word string, related []thesaurus.Relation) {
		keys = append(keys, key)
		require.Equal(t, keyOf(word), key, "run go run ./pack/train/thesaurus")
		require.NotEmpty(t, related)
	})
	assert.True(t, slices.IsSorted(keys))
	assert.Greater(t, len(keys), 5000)
}

func TestTableHoldsTheComputingThesaurus(t *testing.T) {
	text, err := os.ReadFile("computing.txt")
	require.NoError(t, err)
	relation := lookup()
	separators := strings.NewReplacer("~ ", "", " -> ", ", ", " > ", ", ")
	for line := range strings.Lines(string(text)) {
		words := strings.Split(separators.Replace(strings.TrimSpace(line)), ", ")
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, word := range words[1:] {
			if keyOf(word) != keyOf(words[0]) {
				assert.GreaterOrEqual(t, relation(words[0], word).Weight, float32(0.65), "%s: %s", words[0], word)
			}
		}
	}
}

func BenchmarkEach(b *testing.B) {
	for b.Loop() {
		thesaurus.Each(func(string, string, []thesaurus.Relation) {})
	}
}
