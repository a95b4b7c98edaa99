package source

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/pack/internal/read"
)

// Pages are drawn by reflection, so a field that the codec lacks fails the test.
func TestCodecKeepsEveryField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := rapid.Make[read.Page]().Draw(t, "page")
		data := string(appendPage(nil, &page))
		// Printing treats empty and nil alike.
		require.Equal(t, fmt.Sprintf("%+v", page), fmt.Sprintf("%+v", *decodePage(data)))
		require.Nil(t, decodePage(data[:len(data)-1]))
	})
}
