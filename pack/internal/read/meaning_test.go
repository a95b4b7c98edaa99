package read_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

// checkTexts compares each source's outline, joined by " | ", with the one expected.
func checkTexts(t *testing.T, name string, texts map[string]string) {
	t.Helper()
	for source, want := range texts {
		assert.Equal(t, want, strings.Join(outline(mustRead(t, name, source)), " | "), source)
	}
}

func TestRaisedAndLoweredText(t *testing.T) {
	checkTexts(t, "a.html", map[string]string{
		`Up to 2<sup>n+1</sup> or 10<sup>&minus;3</sup>.`:                      "P Up to 2^(n+1) or 10^-3.",
		`CO<sub>2</sub>, x<sub>i</sub> and 101<sub>2</sub>`:                    "P CO2, x_i and 101_2",
		`Add 1<sup>1</sup>&frasl;<sub>2</sub> cups on the 2<sup>nd</sup>`:      "P Add 1 1/2 cups on the 2nd",
		`Sync<sup>beta</sup> works.<sup>3</sup> Try it.`:                       "P Sync (beta) works. Try it.",
		`<table><tr><th>K<th>Size (2<sup>10</sup>)<tr><td>a<td>4</table>`:      "L <K> a | C [a] <Size (2^10)> 4",
		`Is <math><msqrt><mi>n</mi><mo>+</mo><mn>1</mn></msqrt></math>`:        "P Is √(n+1)",
		`Is <span class="math">\(\frac{a+b}{2} \le 2^{10}\)</span>`:            "P Is (a+b)/2 ≤ 2^10",
		`One.<sup class=footnote>[<a href=#f>1</a>]</sup> Two.`:                "P One. Two.",
		`One.[<a href=#f>1</a>] Two<a href=#g>[2]</a>, see <a href=#h>[3]</a>`: "P One. Two, see [3]",
	})
	checkTexts(t, "a.md", map[string]string{
		"Up to 2^10^ of H~2~O, 5~10 or 6~9.":    "P Up to 2^10 of H2O, 5~10 or 6~9.",
		"Of $n$ rows, $n / 8$.":                 "P Of n rows, n / 8.",
		"It is $10^{-6}$, for $5 or $HOME/$x_y": "P It is 10^-6, for $5 or $HOME/$x_y",
	})
}

func TestWithdrawnTextAssertsNothing(t *testing.T) {
	checkTexts(t, "a.md", map[string]string{
		"Use ~~ten~~ two, or <s>six</s>.":   "P Use two, or.",
		"## ~~Old~~\nText.":                 "H #old-withdrawn Old (withdrawn) | P #old-withdrawn Text.",
		"It takes {~~ten~>two~~} days.":     "P It takes two days.",
		"- [x] Done.\n- [ ] Not yet. Soon.": "I Done. | I [☐ Unchecked] Not yet. Soon.",
	})
	task := mustRead(t, "a.md", "- [ ] Not yet. Soon.").Sections[0].Blocks[0]
	assert.Equal(t, []token.Span{{Start: 0, End: 8}, {Start: 9, End: 14}}, task.Holes)
}

func TestQualifiers(t *testing.T) {
	checkTexts(t, "a.md", map[string]string{
		"A.\n\n:::note\nB.\n:::\n\nC.":                                 "P A. | P B. | P C.",
		"::::info[Out]\n:::danger[In `x`]\nA.\n:::\nB.\n::::\nC.":      "L Out | L In `x` | P [Out > In x] A. | P [Out] B. | P C.",
		"> [!WARNING] Linux only\n> A.\n\nB.":                          "L Linux only | P [Linux only] A. | P B.",
		"1. A.\n\n    !!! tip \"Old\"\n        B.\n\n2. C.":            "I A. | L Old | I [Old] B. | I C.",
		"```{admonition} Old\n:class: x\nA.\n```\nB.":                  "L Old | P [Old] A. | P B.",
		"{{% tab header=\"Mac\" %}}\nA.\n{{% /tab %}}\nB.":             "P [Mac] A. | P B.",
		"{% tab title=\"Mac\" %}\nA.\n{% endtab %}":                    "P [Mac] A.",
		"## F <Badge text=\"Beta\" />\nA.\n## G\nB.":                   "H #f F | P [Beta] #f A. | H #g G | P #g B.",
		"## F <Badge text=\"Beta\" />\n### G\nB.":                      "H #f F | H #g G | P [Beta] #g B.",
		"Run:\n\n=== \"A\"\n    ```\n    a\n    ```\n=== \"B\"\n    b": "P Run: | X <A> a | P [B] b",
		"<Field name=\"n\" type=\"int\" required>\nA.\n</Field>":       "L n | P [n] A. | P [n] Type: int. Required.",
	})
	checkTexts(t, "a.html", map[string]string{
		`<div class="admonition warning"><p class=admonition-title>Deprecated<p>A.</div>B.`: "L Deprecated | P [Deprecated] A. | P B.",
		`<h2>F <span class=VPBadge>2.0+</span></h2>A.`:                                      "H F | P [2.0+] A.",
	})
	page := mustRead(t, "a.md", "=== \"Mac\"\n    | K | V |\n    |-|-|\n    | port | 1 |")
	assert.Equal(t, "Mac › port", page.Sections[0].Label())
}

func TestAltText(t *testing.T) {
	checkTexts(t, "a.md", map[string]string{
		"Press ![Save](s.png) now.":                  "P Press Save now.",
		"Done. ![Screen](s.png)\n\n![a.png](a.png)":  "P Done.",
		"Press ![icon](s.png) now.":                  "P Press … now.",
		"![Each edit goes to the vault](s.png)":      "P Each edit goes to the vault",
		"| A | B |\n|-|-|\n| c | :material-close: |": "L <A> c | C [c] <B> ✗",
	})
}

func TestMarkupIsNotText(t *testing.T) {
	checkTexts(t, "a.md", map[string]string{
		"See [[Left bar]], [[a|the list]] and [it]([[B]]), not [[1, 2]].": "P See Left bar, the list and it, not [[1, 2]].",
		":tada: At 10:30:45 ==now==, a::b::c ![x](x.png){ width=50% }":    "P At 10:30:45 now, a::b::c x",
		"title:: T\n\n- One\n  id:: 64\n- type:: [[Tool]]":                "I One | I type: Tool",
		"- Beta 1\n  Get it\n\t- Fixed":                                   "I Beta 1 | I Get it | I Fixed",
		"- #+BEGIN_SRC sh\n  ls\n  #+END_SRC":                             "X ls",
		"Set <NAME> to a Vec<T> or <path>.":                               "P Set <NAME> to a Vec<T> or <path>.",
		"See {ref}`Setup <setup>` and {py:func}`open`.":                   "P See Setup and `open`.",
		"<details>\n<summary>On `x`</summary>\nA **b**.\n</details>":      "L On `x` | P [On x] A b.",
		"<div>\n    It is **so**.\n</div>":                                "P It is so.",
	})
}

func TestCommentsAreWithheld(t *testing.T) {
	for _, comment := range []string{
		"{% comment %}\n\nsecret\n\n```\nsecret\n```\n{% endcomment %}", "{%- comment -%}secret{%- endcomment -%}", "{% # secret %}",
		"{# secret\n\nsecret #}", "{#secret#}", "{{/* secret */}}", "{{- /* secret */ -}}", "{{< comment >}}secret{{< /comment >}}",
		"{::comment}\nsecret\n{:/comment}", "{::comment}secret{:/}", "% secret", "<!-- secret -->", "[//]: # (secret)", "%% secret %%",
		"- Item\n\n    {% comment %}\n    secret\n    {% endcomment %}", "{/* it's secret */}",
	} {
		for _, name := range []string{"a.md", "a.mdx"} {
			page, err := tryRead(t, name, "One.\n\n"+comment+"\n\nTwo.", read.Options{KeepHTML: true})
			require.NoError(t, err)
			assert.NotContains(t, page.HTML, "secret", comment)
			assert.Contains(t, outline(page), "P Two.", comment)
		}
	}
	assert.Equal(t, []string{"P One."}, outline(mustRead(t, "a.md", "One.\n{% comment %}\nIt never ends.")))
	assert.Equal(t, []string{"P Java …."}, outline(mustRead(t, "a.html", "---\n---\n{% comment %}No{% endcomment %}Java {{ v }}.")))
}

func readAmong(t *testing.T, name string, files map[string]string) *read.Page {
	t.Helper()
	page, err := tryRead(t, name, files[name], read.Options{
		File: func(name string) []byte {
			if text, found := files[name]; found {
				return []byte(text)
			}
			return nil
		},
		FilesWith: func(extension string) []string {
			return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return path.Ext(name) != extension })
		},
		Variables: func() read.Fields { return read.Fields{"site.java": {"21"}} },
	})
	require.NoError(t, err)
	return page
}

func TestIncludesAndVariables(t *testing.T) {
	files := map[string]string{
		"d/_p.md": "---\ntitle: P\n---\nPart {{ include.n }}.", "_includes/v.md": "2.1\n", "d/draft.md": "---\ndraft: true\n---\nNo.",
		"d/c.rs": "a\n// ANCHOR: x\nb\n// ANCHOR_END: x\nc", "d/loop.md": "Loop.\n\n{{#include loop.md}}", "../out.md": "No.",
		"d/v.js": "export const v = 7;", "d/empty.md": "",
	}
	for source, want := range map[string]string{
		`{% include_relative _p.md n="1" %}`:                                                             "P Part 1.",
		"import P from './_p.md'\n\n- A\n\n  <P n=\"2\" />\n- B":                                         "I A | I Part 2. | I B",
		"import { v as n } from './v.js'\n\nIs {{ n }}.":                                                 "P Is 7.",
		"{{#include empty.md}}A.":                                                                        "P A.",
		"Version {% include v.md %} is out.":                                                             "P Version 2.1 is out.",
		"```\n{{#include c.rs:x}}\n--8<-- \"d/c.rs:1:1\"\n```":                                           "X b\na",
		"A.\n\n--8<-- \"draft.md\"\n\n{{#include ../../out.md}}":                                         "P A.",
		"{{#include loop.md}}":                                                                           "P Loop.",
		"Java {{ site.java }}, `v{{ site.java }}` or {{ other }}":                                        "P Java 21, `v21` or …",
		"---\nport: 80\n---\n{% assign n = 3 %}{{< param port >}} and {{ n }} of [it]({{ site.url }}/a)": "P 80 and 3 of it",
	} {
		files["d/a.md"] = source
		assert.Equal(t, want, strings.Join(outline(readAmong(t, "d/a.md", files)), " | "), source)
	}
	block := mustRead(t, "a.mdx", "Needs Java <Version /> or later…").Sections[0].Blocks[0]
	assert.Equal(t, read.Block{Text: "Needs Java … or later…", Holes: []token.Span{{Start: 11, End: 14}}, Weight: 1}, block)
}

func TestXMLReferences(t *testing.T) {
	files := map[string]string{
		"m.ditamap": `<map><keydef keys="lib" href="b.xml"/></map>`,
		"b.xml": `<topic id="t"><title>Limits</title><p id="p">At most 2<sup>8</sup>.</p><p id="d" status="draft">No.</p>
			<p id="loop" conref="#t/loop"/></topic>`,
	}
	for source, want := range map[string]string{
		`<p conkeyref="lib/p"/><p conref="b.xml#t/d"/><p conref="b.xml#t/loop"/>`:                                                      "P #p At most 2^8.",
		`<p>See <xref keyref="lib"/>, <xref linkend="t"/> and <xref linkend="gone"/>.</p>`:                                             "P See Limits, Limits and ….",
		`<p>Press <image href="s.png"><alt>Save</alt></image> now.</p>`:                                                                "P Press Save now.",
		`<warning><title>Hot</title><para>Wait.</para></warning>`:                                                                      "L #hot Hot | P [Hot] #hot Wait.",
		`<p>Use:</p><cmdsynopsis><command>ls</command><arg>-l</arg><group choice="req"><arg>a</arg><arg>b</arg></group></cmdsynopsis>`: "P Use: | X ls [-l] {a | b}",
	} {
		files["a.xml"] = "<topic>" + source + "</topic>"
		assert.Equal(t, want, strings.Join(outline(readAmong(t, "a.xml", files)), " | "), source)
	}
}

func TestHelpListingsAndCodeTitles(t *testing.T) {
	checkTexts(t, "a.md", map[string]string{
		"```\nUsage: k\n\nFlags:\n  -a, --all N   take all\n                of them\n      --dry\n          do nothing\n```": "X Usage: k\n\nFlags: | " +
			"L `-a, --all N` | P [-a, --all N] take all of them | L `--dry` | P [--dry] do nothing",
		"```\nk \\\n  -a  one two \\\n  -b  three four\n```": "X k \\\n  -a  one two \\\n  -b  three four",
		"Write:\n\n```toml title=\"a.toml\"\nx\n```":         "P Write: | X <a.toml> x",
	})
}

func TestAPIEntriesBeginWithTheirDescription(t *testing.T) {
	checkTexts(t, "a.html", map[string]string{
		`<h2>func Open</h2><pre>func Open() error</pre><p>Opens.<h2>B</h2>C.`:                                                              "H func Open | L `func Open() error` | P [func Open() error] Opens. | H B | P C.",
		`<ul><li class=tsd-signature>f(a)<li>One.<aside class=tsd-sources>Defined in a.ts</aside><li class=tsd-signature>f()<li>Two.</ul>`: "L `f(a)` | I [f(a)] One. | L `f()` | I [f()] Two.",
		`<details><summary><a class=src href=a.rs>Source</a><h4>fn f()</h4></summary>Runs.</details>`:                                      "L fn f() | P [fn f()] Runs.",
		`<p>Runs.<p class=definition>Definition at line 8 of file a.c.<p class=definition>A lane is a queue.`:                              "P Runs. | P A lane is a queue.",
	})
}

func TestPagefindMarkup(t *testing.T) {
	page := mustRead(t, "a.html", `<title>Site</title><meta name=keywords content="faq, help"><h1>Tea</h1>
		<i data-pagefind-default-meta="by:Nobody"></i><i data-pagefind-default-meta="shelf:Top" data-pagefind-sort=n></i>
		<div data-pagefind-body data-pagefind-meta="url:/drinks/tea/"><p data-pagefind-meta=by>Ann</p>
		<img title="Green leaves" data-pagefind-index-attrs=title></div>`)
	assert.Equal(t, []string{"P Ann", "P Green leaves"}, outline(page))
	assert.Equal(t, []string{"Tea", "/drinks/tea/"}, []string{page.Title, page.Address})
	assert.Equal(t, []string{"faq", "help", "Ann", "Top"}, page.Keywords)
	assert.Len(t, page.Warnings, 1)
	assert.Empty(t, mustRead(t, "a.html", `<p data-pagefind-meta="url:javascript:a()">A.`).Address)
}
