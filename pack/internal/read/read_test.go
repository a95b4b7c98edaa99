package read_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/pdf/pdftest"
)

func tryRead(t *testing.T, name, content string, o read.Options) (*read.Page, error) {
	t.Helper()
	if read.FormatOf(name) == read.Man {
		if _, err := exec.LookPath("mandoc"); err != nil {
			t.Skip("mandoc is not installed")
		}
		o.EmptyDir = t.TempDir()
	}
	if read.FormatOf(name) == read.PDF {
		pdftest.Need(t)
	}
	return read.Read(t.Context(), name, []byte(content), o)
}

func mustRead(t *testing.T, name, content string) *read.Page {
	t.Helper()
	page, err := tryRead(t, name, content, read.Options{})
	require.NoError(t, err)
	return page
}

// outline writes each block on a line: its kind's letter (X for code), then
// [labels], <column> and #anchor where it has them, then its text with `code`.
func outline(page *read.Page) []string {
	var lines []string
	for _, section := range page.Sections {
		for _, block := range section.Blocks {
			line := string("PICXHL"[block.Kind])
			if len(section.Labels) > 0 && block.Kind != read.Label {
				line += " [" + strings.Join(section.Labels, " > ") + "]"
			}
			if block.Column != "" {
				line += " <" + block.Column + ">"
			}
			if block.Anchor != "" {
				line += " #" + block.Anchor
			}
			text := block.Text
			for i := len(block.Code) - 1; i >= 0; i-- {
				span := block.Code[i]
				text = text[:span.Start] + "`" + text[span.Start:span.End] + "`" + text[span.End:]
			}
			lines = append(lines, line+" "+text)
		}
	}
	return lines
}

type example struct {
	name, source string
	want         []string
}

func checkExamples(t *testing.T, file string, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			assert.Equal(t, e.want, outline(mustRead(t, file, e.source)))
		})
	}
}

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	data, err := e.NewEncoder().String(text)
	require.NoError(t, err)
	return data
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var data bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return data.String()
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]read.Format{
		"a.HTML": read.HTML, "a.Md.GZ": read.Markdown, "ls.1": read.Man, "a.3pm.gz": read.Man,
		"a.dita": read.XML, "a.txt": read.Text, "a.7z": "", "a.tar.gz": "", "a.png": "", "Makefile": "",
	} {
		assert.Equal(t, want, read.FormatOf(name), name)
	}
}

func TestFilesReadAlikeHoweverTheyAreSaved(t *testing.T) {
	for name, clean := range map[string]string{
		"a.html": "<h1>Café</h1>\n<p>It costs\n5 €.</p>\n<pre>a\nb</pre>",
		"a.md":   "---\ntitle: Café\n---\n\nIt costs\n5 €.\n\n```\na\nb\n```\n",
		"a.xml":  "<article><title>Café</title>\n<para>It costs\n5 €.</para></article>",
		"a.txt":  "Café\n====\n\nIt costs\n5 €.\n",
		"a.1":    ".TH A 1\n.SH CAFÉ\nIt costs\n5 €.\n",
	} {
		t.Run(name, func(t *testing.T) {
			want := mustRead(t, name, clean)
			require.Contains(t, strings.Join(outline(want), "\n"), "It costs 5 €.")
			for how, saved := range map[string]string{
				"BOM":             "\ufeff" + clean,
				"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
				"CR":              strings.ReplaceAll(clean, "\n", "\r"),
				"UTF-16LE":        encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
				"UTF-16BE":        encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
				"Windows-1252":    encoded(t, charmap.Windows1252, clean),
				"trailing spaces": strings.ReplaceAll(clean, "a\nb", "a \nb"),
				"colour codes":    strings.ReplaceAll(clean, "costs", "\x1b[1;32mcosts\x1b[0m"),
				"gzip":            gzipped(t, clean),
			} {
				saved := mustRead(t, name, saved)
				assert.Equal(t, how == "Windows-1252", saved.Guessed, how)
				saved.Guessed = false
				assert.Equal(t, want, saved, how)
			}
		})
	}
}

func TestCharsets(t *testing.T) {
	late := mustRead(t, "a.html", "<!--"+strings.Repeat(" ", 5000)+"--><p>Café</p>")
	assert.Equal(t, []string{"P Café"}, outline(late))
	declared := mustRead(t, "a.html", encoded(t, japanese.ShiftJIS, "<meta charset=shift_jis><p>ひらがな</p>"))
	assert.Equal(t, []string{"P ひらがな"}, outline(declared))
	xml := mustRead(t, "a.xml", encoded(t, charmap.KOI8R, `<?xml version="1.0" encoding="KOI8-R"?><book><para>Да</para></book>`))
	assert.Equal(t, []string{"P Да"}, outline(xml))
}

func TestLanguage(t *testing.T) {
	for source, want := range map[string]string{
		`<html lang="pt-BR"><p>Olá`:                                                     "pt",
		`<html lang="en"><p>默认端口是八千。`:                                                   "zh",
		`<p>ポートの設定を変更します。`:                                                              "ja",
		`<p>Сервер слушает порт 5432.`:                                                  "ru",
		`<p>Der Server wird mit der Datei gestartet und ist dann nicht mehr zu ändern.`: "de",
		`<p>Le serveur est lancé avec la commande et vous ne pouvez pas le changer.`:    "fr",
		`<p>The word for port is 端口 in Chinese, and the default is 5432.`:               "en",
		`<p>de-duplicate files`:                                                         "en",
	} {
		assert.Equal(t, want, mustRead(t, "a.html", source).Lang, source)
	}
}

func TestRefusals(t *testing.T) {
	laughs := `<!DOCTYPE book [<!ENTITY e0 "ha">`
	for i := range 12 {
		laughs += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for _, c := range []struct{ name, content, want string }{
		{"a.html", strings.Repeat("<div>", 600), "nested more than 512 deep"},
		{"a.xml", strings.Repeat("<section>", 600), "nested more than 512 deep"},
		{"a.md", strings.Repeat(">", 500) + " x", "nested more than 100 deep"},
		{"a.txt.gz", gzipped(t, strings.Repeat("a", read.MaxFileSize+1)), "once decompressed, larger than the limit of 64 MiB"},
		{"a.txt.gz", gzipped(t, "Some text.")[:15], "damaged gzip"},
		{"a.md", strings.Repeat("[a](", 2000), "unclosed links"},
		{"a.md", strings.Repeat("[a](<b) ", 2000), "unclosed links"},
		{"a.md", strings.Repeat("a [b\n", 2000), "unclosed links"},
		{"a.md", strings.Repeat("a_ *b\n", 2000), "unmatched *, _ or ~"},
		{"a.md", strings.Repeat("[^a]: b\n", 6000), "footnotes"},
		{"a.md", strings.Repeat("|-", 3000) + strings.Repeat("\n|a", 3000), "table cells"},
		{"a.txt", "H\x00i\x00", "save it as UTF-8"},
		{"a.md", "---\ndraft: true\ntitle: [\n---\nText.", "invalid front matter"},
		{"a.xml", "<book>\n<para>Text</book>", "line 2"},
		{"a.xml", laughs + "]><book><para>&e12;</para></book>", "entities expand past the limit"},
	} {
		_, err := tryRead(t, c.name, c.content, read.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestLongInputIsReadWhole(t *testing.T) {
	rows := mustRead(t, "a.html", "<table><tr><th>Key<th>Value"+strings.Repeat("<tr><td>k<td>v", 20_000))
	assert.Len(t, rows.Sections, 20_000)
	for _, unit := range []string{"- *.txt [a\n", "A **b** (_c_) d_e [f](g). "} {
		assert.True(t, mustRead(t, "a.md", strings.Repeat(unit, 3000)).HasText())
	}
	words := strings.Repeat("word ", 100_000) + "end"
	page := mustRead(t, "a.html", "<h1>T</h1><h2>"+words+"</h2><p>"+words)
	assert.Equal(t, words, page.Sections[1].Blocks[1].Text)
	assert.Less(t, len(page.Sections[1].Headings[0]), 1000, "every sentence carries its heading")
}
