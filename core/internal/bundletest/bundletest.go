// Package bundletest makes small bundles for tests of the engine's parts.
package bundletest

import (
	"github.com/stretchr/testify/require"

	"quoth/core/bundle"
)

// Store returns a store that holds an outline, its words and their spelling, and no other file.
func Store(t require.TestingT, units []bundle.Unit, entries []bundle.Entry) *bundle.Store {
	var spellable []*bundle.Entry
	for i := range entries {
		if len(entries[i].Rows) > 0 && bundle.IsSpellable(entries[i].Key) {
			spellable = append(spellable, &entries[i])
		}
	}
	pages := 0
	for _, unit := range units {
		if unit.Shape.Kind() == bundle.Title {
			pages++
		}
	}
	outline, words, spelling := bundle.EncodeOutline(units), bundle.EncodeWords(entries), bundle.EncodeSpelling(spellable)
	absent := []uint64{1}
	manifest := bundle.Manifest{
		Pages: pages, Parts: pages, Units: len(units), Outline: bundle.Hash(outline), Spelling: bundle.Hash(spelling),
		WordFiles: []uint64{bundle.Hash(words)}, WordFirstKey: []string{""}, WordFirst: []int32{0},
		DetailUnits: len(units), DetailFiles: absent, TextFiles: absent, TextFirst: []int32{0},
		NameFiles: absent, NameFirstKey: []string{""}, PairFiles: absent,
	}
	store, err := bundle.Open(manifest.Encode())
	require.NoError(t, err)
	for _, file := range [][]byte{outline, words, spelling} {
		require.NoError(t, store.Supply(bundle.FileName(bundle.Hash(file)), file))
	}
	return store
}
