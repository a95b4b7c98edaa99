package read_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/model"
)

func TestMarkdown(t *testing.T) {
	checkExamples(t, "a.md", []example{
		{"heading ids", "## What's `new`?\n## Use\n## Use\n## Own {#mine}\n## Old<a name=\"old-id\"></a>\nText.", []string{
			"H #whats-new What's `new`?", "H #use Use", "H #use-1 Use", "H #mine Own", "H #old-id Old", "P #old-id Text.",
		}},
		{"table", "| Key | Use |\n|-|-|\n| `a` | Adds\\. |", []string{"L <Key> `a`", "C [a] <Use> Adds."}},
		{"rules are not front matter", "---\nJust prose.\n\n---\nMore.", []string{"P Just prose.", "P More."}},
		{"boxes", ":::tip[T]\nOne.\n:::\n\n!!! note \"T\"\n\n    Two.\n\n    ```\n    x\n    ```\n\n> [!NOTE]\n> Three.", []string{
			"L T", "P [T] One.", "L T", "P [T] Two.", "X [T] x", "P Three.",
		}},
		{"templates", "{{< note >}}\nOne {% raw %}two{% endraw %}, `{% kept %}`.\n{{< /note >}}", []string{"P One two, `{% kept %}`."}},
		{"code is left alone", "````\n:::\n```\n{{< x >}}\n````\n\n    b {% a %}", []string{"X :::\n```\n{{< x >}}", "X b {% a %}"}},
		{"footnotes", "Slow.[^1]\n\n[^1]: At first.", []string{"P Slow.", "I #fn:1 At first."}},
		{"a bold line heads a note", "1. Go\\.\n**Note**  \nIt is slow.", []string{"I Go.", "I It is slow."}},
		{"a note without a break", "Go.\n**Note**\nIt is slow.", []string{"P Go.", "P It is slow."}},
		{"a bold line heads steps", "**To stop**\n\n1. Quit.\n\nDone.", []string{"L To stop", "I [To stop] Quit.", "P Done."}},
		{"a bold line is a term", " ** Size **   <a name=\"size\"></a>\nThe limit.  \nType: Integer", []string{
			"L #size Size", "P [Size] #size The limit.", "P [Size] #size Type: Integer",
		}},
		{"bold within a sentence", "**Kiln**\nruns fast.\n\n**Never do this.**  \nIt breaks.", []string{"P Kiln runs fast.", "P Never do this.", "P It breaks."}},
		{"an anchor on a closing fence", "```\nx\n```<a name=\"next\"></a>\n\nText.", []string{"X x", "P #next Text."}},
		{"raw HTML", "<script>a()</script>\n\n<!-- b -->\n\nText.", []string{"P Text."}},
	})
}

func TestMDX(t *testing.T) {
	checkExamples(t, "a.mdx", []example{
		{"statements", "import {\n A,\n} from 'a';\nexport function f() {\n  a();\n\n  b();\n}\n\nYou can\nimport routes.", []string{"P You can import routes."}},
		{"components", "<A b={x => x > 1} c=\"d>\">\n    One <B>two</B>{' '}three{n}.\n\n    - Item\n</A>\n\n{/* no */}\nUse `<A>`.", []string{
			"P One two three….", "I Item", "P Use `<A>`.",
		}},
		{"one-line components", "<T>\n  <I>One</I>\n  <I>Two</I>\n</T>", []string{"P One", "P Two"}},
		{"heading id", "## Own {/* #mine */}\nText.", []string{"H #mine Own", "P #mine Text."}},
		{"unclosed", "If a { b, stop.", []string{"P If a { b, stop."}},
	})
}

func TestFrontMatter(t *testing.T) {
	page := mustRead(t, "a.md", "---\nTitle: Tea\nlang: fr-CA\nversion: 1.10\ntags: [a, b]\npermalink: t/\n---\nText.")
	assert.Equal(t, []string{"Tea", "fr", "/t/"}, []string{page.Title, page.Lang, page.Slug})
	assert.Equal(t, map[string][]string{"tag": {"a", "b"}, "version": {"1.10"}}, page.Filters)
	for _, matter := range []string{
		"---\ndraft: true\n---", "---\nDRAFT: Yes\n---", "\n--- \npublished: false\n...", "+++\ndraft = true\n+++",
		"{\n\"draft\": true\n}", "---\n{draft: true}\n---",
	} {
		assert.Equal(t, read.ReasonDraft, mustRead(t, "a.md", matter+"\nSecret.").Skip, matter)
	}
	assert.True(t, mustRead(t, "a.md", "---\nsearch:\n  exclude: true\n---\nText.").NotSearchable)
	assert.Empty(t, mustRead(t, "a.md", "---\ndraft: false\n---\nText.").Skip)
}

func TestMan(t *testing.T) {
	const head = ".TH A 1\n.SH O\n"
	checkExamples(t, "a.1", []example{
		{"names, not all emphasis, are code", head + `\fBa\fR is \fBnot\fR \fIfile\fR with \fB\-x\fR`, []string{"H #O O", "P #O `a` is not file with `-x`"}},
		{"paragraph and indented block", head + ".PP\n\\fB\\-n\\fR, \\fB\\-\\-dry\\fR\n.RS 4\nReport.\n.RE\n.PP\nIt prints these lines:\n.RS\nOne.\n.RE", []string{
			"H #O O", "L #dry `-n`, `--dry`", "P [-n, --dry] #dry Report.", "P #O It prints these lines:", "P #O One.",
		}},
		{"hanging paragraph", head + ".HP\n\\fB\\-q\\fR\n.IP\nQuiet.", []string{"H #O O", "L #q `-q`", "P [-q] #q Quiet."}},
		{"nested and continued", head + ".TP\n.B set\nSets.\n.RS\n.TP\n.B \\-e\nExit.\n.RE\n.IP\nMore.", []string{
			"H #O O", "L #set set", "P [set] #set Sets.", "L #e `-e`", "P [set > -e] #e Exit.", "P [set] #set More.",
		}},
		{"shared description", head + ".TP\n.B \\-a\n.TP\n.B \\-b\nBoth.", []string{"H #O O", "L #a `-a`", "L #b `-b`", "P [-a, -b] #a Both."}},
		{"code", head + ".nf\na\n  b\n.fi", []string{"H #O O", "X #O a\n  b"}},
	})
	page := mustRead(t, "man8/tolld.8.gz", ".Dd May 1, 2026\n.Dt TOLLD 8\n.Os\n.Sh SEE ALSO\n.Xr ls 1")
	assert.Equal(t, []string{"tolld(8)", "tolld"}, []string{page.Title, page.Subject})
	assert.Equal(t, []read.Link{{Path: "ls.1", Text: "ls(1)"}}, page.Links)
	assert.Equal(t, []read.Link{{Path: "cp.1", Text: "cp(1)"}}, mustRead(t, "a.1", head+".BR cp (1).").Links)
	assert.Equal(t, "man1/b.1", mustRead(t, "a.1", ".\\\" old name\n.so man1/b.1\n").AliasOf)
	assert.Equal(t, "not a man page", mustRead(t, "libz.so.1", "\x7fELF\x00").Skip)
}

func TestMissingMandocSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := read.Read(t.Context(), "a.1", []byte(".TH A 1\n.SH B\nText."), read.Options{EmptyDir: t.TempDir()})
	assert.ErrorIs(t, err, read.ErrNoMandoc)
}

func TestXML(t *testing.T) {
	checkExamples(t, "a.xml", []example{
		{"metadata, notes and footnotes", `<book><info><title>T</title><author>Me</author></info><chapter id="c"><title>C</title>
			<para>One<footnote><para>Aside.</para></footnote> two.</para><note><title>Note</title><para>Mind.</para></note>
			<section status="draft"><para>No.</para></section></chapter></book>`, []string{
			"H #t T", "H #c C", "P #c One two.", "P #c Aside.", "P #c Mind.",
		}},
		{"table", `<article><table><tgroup><thead><row><entry>K</entry><entry>V</entry></row></thead>
			<tbody><row><entry>a</entry><entry>b</entry></row></tbody></tgroup></table><para>End.</para></article>`, []string{
			"L <K> a", "C [a] <V> b", "P End.",
		}},
		{"entities", `<!DOCTYPE book [<!ENTITY n "Kettle"><!ENTITY v "&n; 2">]><book><para>&v;&mdash;&other; &lt;</para></book>`,
			[]string{"P Kettle 2—… <"}},
		{"DITA entry", `<reference><refbody><dl><dlentry><dt>eco</dt><dd>Saves <term>fuel</term>.</dd></dlentry></dl></refbody></reference>`,
			[]string{"L #eco eco", "P [eco] #eco Saves fuel."}},
		{"menus and keys", `<book><para>Choose <menuchoice><shortcut><keycombo><keycap>Ctrl</keycap> <keycap>N</keycap></keycombo></shortcut>
			<guimenu>File</guimenu><guimenuitem>New</guimenuitem> </menuchoice>.</para></book>`, []string{"P Choose File → New (`Ctrl`+`N`)."}},
		{"references", `<book><para>See <citerefentry><refentrytitle>ls</refentrytitle><manvolnum>1</manvolnum></citerefentry>.</para></book>`,
			[]string{"P See ls(1)."}},
	})
	assert.NotEmpty(t, mustRead(t, "a.xml", `<rss><item><p>News.</p></item></rss>`).Skip)
}

func TestXMLOpensNoExternalEntity(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret.txt")
	require.NoError(t, os.WriteFile(secret, []byte("hunter2"), 0o600))
	page := mustRead(t, "a.xml", `<!DOCTYPE book [<!ENTITY x SYSTEM "`+secret+`">]><book><para>Is &x;.</para></book>`)
	assert.Equal(t, []string{"P Is …."}, outline(page))
}

func TestXMLMapping(t *testing.T) {
	const manual = `<amm><job id="j"><name>Tyres</name><do>Use <tool>J-4</tool> <unit>now</unit>.<rev>B</rev></do></job></amm>`
	assert.Contains(t, mustRead(t, "a.xml", manual).Skip, "[xml]")
	page, err := tryRead(t, "a.xml", manual, read.Options{Elements: map[string]read.Role{
		"job": model.RoleSection, "name": model.RoleTitle, "do": model.RoleItem, "tool": model.RoleInlineCode, "rev": model.RoleIgnore,
	}})
	require.NoError(t, err)
	assert.Equal(t, []string{"H #j Tyres", "I #j Use `J-4` now."}, outline(page))
}

func TestPlainText(t *testing.T) {
	checkExamples(t, "a.txt", []example{
		{"headings", "Guide\n=====\n\nOne\ntwo.\n\nUSAGE\n\nThree.", []string{"H #guide Guide", "P #guide One two.", "H #usage USAGE", "P #usage Three."}},
		{"lists", "Do this:\n1. Open\n   it.\n2. Shut it.", []string{"P Do this:", "I Open it.", "I Shut it."}},
		{"a wrapped dash is no bullet", "It is late\n- very late.", []string{"P It is late - very late."}},
		{"code", "Run:\n\n    make\n    make test", []string{"P Run:", "X     make\n    make test"}},
		{"entries", "--all\n    Take every\n    file.", []string{"L #all --all", "P [--all] #all Take every file."}},
	})
}

func TestKeptHTMLHoldsTheAnchors(t *testing.T) {
	page, err := tryRead(t, "a.md", "## Use\n\n[Link](b.md)", read.Options{KeepHTML: true})
	require.NoError(t, err)
	assert.Equal(t, `<div><h2 id="use">Use</h2><p><a href="b.md">Link</a></p></div>`, strings.ReplaceAll(page.HTML, "\n", ""))
	assert.Empty(t, mustRead(t, "a.md", "Text.").HTML)
}
