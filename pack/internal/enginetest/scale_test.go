package enginetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
)

// A manual in one file is cut into parts, and one this long has many detail files.
func TestAVeryLongPageIsStillOnePage(t *testing.T) {
	if testing.Short() {
		t.Skip("it packs 200,000 units")
	}
	const chapters, last = 2000, 1999
	var sections []read.Section
	for chapter := range chapters {
		blocks := paragraphs(fmt.Sprintf("Valve v%dx opens at dawn.", chapter), "Wear gloves.")
		for range 100 {
			blocks = append(blocks, read.Block{Kind: read.Code, Text: "ok", Weight: 1})
		}
		sections = append(sections, read.Section{Headings: []string{"Plant", fmt.Sprint("Chapter ", chapter)}, Blocks: blocks})
	}
	manual := page("manual.html", sections...)
	manual.Filters = map[string][]string{"version": {"2"}}
	site := packed(t, index.Options{}, manual)
	assert.Equal(t, 1, site.Info().Pages)

	results := ask(t, site, fmt.Sprintf("When does valve v%dx open?", last), core.Options{Filters: manual.Filters})
	require.NotEmpty(t, results)
	assert.Equal(t, fmt.Sprintf("Valve v%dx opens at dawn.", last), results[0].Text)
	assert.Equal(t, []string{"Plant", fmt.Sprint("Chapter ", last)}, results[0].Headings)
	assert.Equal(t, []string{"Wear gloves."}, texts(ask(t, site, "gloves", core.Options{})))
}
