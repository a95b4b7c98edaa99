package main

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
)

func TestAPreviewIsQuickUntilTheEncoderHasFinishedOnce(t *testing.T) {
	var packs []string
	isSlow := true
	later := encodeLater{load: func(ctx context.Context, _ string, o pack.Options) (pack.Summary, error) {
		switch {
		case o.Quick:
			packs = append(packs, "quick")
		case isSlow:
			<-ctx.Done()
			packs, isSlow = append(packs, "stopped"), false
		default:
			packs = append(packs, "full")
			return pack.Summary{}, nil
		}
		return pack.Summary{}, ctx.Err()
	}}
	for range 3 {
		_, err := later.pack(t.Context(), "docs", pack.Options{CacheDir: "cache"})
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"quick", "stopped", "quick", "full", "full"}, packs)
}
