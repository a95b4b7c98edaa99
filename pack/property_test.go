package pack_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/pack"
)

// anyText draws from words that stress tokens, offsets and escaping.
var anyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(`The server removes logs. It is the default, of 64 kB
	what when how -v --dry-run C++ max_size /etc/a.toml e.g. Zürich 日志。 🙂 a&b <b> "quoted" (aside) 5% done: can't`)), 1, 12),
	func(words []string) string { return strings.Join(words, " ") })

// blockForms are the ways in which each format holds two texts.
var blockForms = map[string][]string{
	".html": {"<h2 id='%[3]d é'>%[1]s</h2><p>%[2]s</p>", "<dl><dt>%[1]s<dd>%[2]s</dl>", "<table><tr><td>%[1]s<td>%[2]s</table>", "<p>%[1]s:</p><pre>%[2]s</pre>"},
	".md":   {"## %[1]s\n\n%[2]s\n\n", "- %[1]s\n- %[2]s\n\n", "|%[1]s|b|\n|-|-|\n|a|%[2]s|\n\n", "**%[1]s**  \n%[2]s\n\n"},
	".xml":  {"<section><title>%[1]s</title><para>%[2]s</para></section>", "<para>%[1]s <code>%[2]s</code></para>"},
}

var anySite = rapid.Custom(func(t *rapid.T) map[string]string {
	site := map[string]string{}
	for page := range 6 {
		extension := []string{".html", ".md", ".xml"}[page%3]
		content := ""
		for block := range 8 {
			form := rapid.SampledFrom(blockForms[extension]).Draw(t, "form")
			content += fmt.Sprintf(form, html.EscapeString(anyText.Draw(t, "first")), html.EscapeString(anyText.Draw(t, "second")), block)
		}
		if extension == ".xml" {
			content = "<book>" + content + "</book>"
		}
		site[fmt.Sprint(page, extension)] = content
	}
	return site
})

// From files to replies: a pack is the same on any number of threads, and every
// result is on its page, with its highlights and short answer inside it.
func TestAnySiteGivesFaithfulResults(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range 8 {
		docs := t.TempDir()
		for name, content := range anySite.Example(seed) {
			require.NoError(t, os.WriteFile(filepath.Join(docs, name), []byte(content), 0o666))
		}
		manifestOn := func(threads int) []byte {
			runtime.GOMAXPROCS(threads)
			packed, err := pack.Build(t.Context(), docs, pack.Options{})
			require.NoError(t, err)
			return packed.Bundle["manifest.bin"] // it holds the hash of every other file
		}
		assert.Equal(t, manifestOn(1), manifestOn(2+seed), "seed %d", seed)

		m := openManual(t, docs)
		m.checkBlocks()
		for _, question := range rapid.SliceOfN(anyText, 25, 25).Example(seed) {
			for _, result := range m.ask(question, nil).Results {
				assert.Contains(t, result.Text+result.Label+strings.Join(result.Headings, " "), result.Short)
				for _, h := range result.Highlights {
					assert.True(t, 0 <= h.Start && h.Start < h.End && h.End <= utf8.RuneCountInString(result.Text), "%+v", result)
				}
			}
		}
		assert.Positive(t, m.results)
	}
}
