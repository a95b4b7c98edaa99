package order

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSortIsStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(rapid.IntRange(0, 99), 0, 300).Draw(t, "items")
		want := slices.Clone(items)
		slices.SortStableFunc(want, func(a, b int) int { return a/10 - b/10 })
		Sort(items, func(a, b *int) int { return *a/10 - *b/10 })
		require.Equal(t, want, items)
	})
}
