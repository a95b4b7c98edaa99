package read_test

import (
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

func TestText(t *testing.T) {
	checkExamples(t, "a.html", []example{
		{"inline tags join", "<p>A <b>de</b>rail<wbr>leur&nbsp;is sh&shy;ort.", []string{"P A derailleur is short."}},
		{"implied ends", "<ul><li>One<li><p>Two<p>Three</ul>Four<div>Five", []string{"I One", "I Two", "I Three", "P Four", "P Five"}},
		{"line breaks", "<p>It goes<br>on here.<br>New line", []string{"P It goes on here.", "P New line"}},
		{"a break in mid-sentence", "<p>It runs on the<br>MIPS board.", []string{"P It runs on the MIPS board."}},
		{"code without pre", `<div class=fragment><div class=line>a</div><div class=line>  b</div><div class=ttc>tip</div></div>`, []string{"X a\n  b"}},
		{"a signature in cells", `<h2><span class=permalink><a href=#f>◆ </a></span>f()</h2><div class=memproto><table><tr><td>int f<td>(<tr><td>char c<td>)</table></div>`,
			[]string{"H f()", "L `int f ( char c )`"}},
		{"code after a break", "<p>Run:<br><code>Make</code> now", []string{"P Run:", "P `Make` now"}},
		{"entities once", "<p>Write <code> &amp;amp; </code>here", []string{"P Write `&amp;` here"}},
		{"nested code", "<p><code>f(<var>x</var>)</code>", []string{"P `f(x)`"}},
		{"control characters", "<p>a&#27;[31mb", []string{"P a[31mb"}},
		{"code lines", `<pre>` + "\n" + `<div class=line>a</div><div class=line>  b</div><span class=linenos>3</span></pre>`, []string{"X a\n  b"}},
		{"line numbers by style", `<pre><span style="user-select: none">1</span>a</pre><p>[]`, []string{"X a"}},
		{"self-closed script", `<script src="a"/><p>Text`, []string{"P Text"}},
		{"misnested tags", "<b><p>One</b> two</p></i></div><p>Three", []string{"P One two", "P Three"}},
	})
}

func TestEntries(t *testing.T) {
	checkExamples(t, "a.html", []example{
		{"nested", `<h2 id=s>S</h2><dl><dt id=c>class C<dd>A class.<dl><dt id=m>m()<dd>A method.</dl>More.</dl>After.`, []string{
			"H #s S", "L #c class C", "P [class C] #c A class.", "L #m m()", "P [class C > m()] #m A method.",
			"P [class C] #c More.", "P #s After.",
		}},
		{"several terms", `<dl><div><dt id=a>-a<dt><code>-b</code><br><code>-c</code><dd>All.</div></dl>`, []string{
			"L #a -a", "L #a `-b`", "L #a `-c`", "P [-a, -b, -c] #a All.",
		}},
		{"numbers are no terms", `<dl><dt>1.<dd>First.</dl>`, []string{"I First."}},
		{"details", `<details><summary>Is it safe?</summary>Yes.</details>`, []string{"L Is it safe?", "P [Is it safe?] Yes."}},
		{"tabs", `<ul role=tablist><li role=tab>Mac<li role=tab>Linux</ul><div role=tabpanel>A.</div><div role=tabpanel id=t hidden>B.</div>`,
			[]string{"P [Mac] A.", "P [Linux] B."}},
	})
}

func TestTables(t *testing.T) {
	checkExamples(t, "a.html", []example{
		{"spans", `<table><thead><tr><th rowspan=2>Plan<th colspan=2>Limit<tr><th>soft<th>hard<tbody>
			<tr><td rowspan=2>Free<td>1<td>2<tr><td>3<td>4</table>`, []string{
			"L <Plan> Free", "C [Free] <Limit soft> 1", "C [Free] <Limit hard> 2", "C [Free] <Limit soft> 3", "C [Free] <Limit hard> 4",
		}},
		{"whole entries in one cell", `<table><thead><tr><th><p>Function<p>Description<p>Example<tbody><tr><td>
			<p class=sig>f()<p class=sig>g()<p>Adds.<p><code>f()</code> → <code>one</code></table>`, []string{
			"L <Function> f()", "L <Function> g()", "C [f(), g()] <Description> Adds.", "C [f(), g()] <Example> `f()` → `one`",
		}},
		{"whole entries beside another column", `<table><thead><tr><th><p>Function<p>Description<th>Partial<tbody><tr><td>
			<p class=sig>f()<p>Adds.<td>No</table>`, []string{"L <Function> f()", "C [f()] <Description> Adds.", "C [f()] <Partial> No"}},
		{"layout", `<table><tr><td>Side<td><h2>Head</h2><p>Text.</table>`, []string{"P Side", "H Head", "P Text."}},
		{"a note beside its icon", `<div class=note><table><tr><td><img><th>Note<tr><td>Mind it.</table></div>`, []string{"P Mind it."}},
	})
}

func TestAnchors(t *testing.T) {
	checkExamples(t, "a.html", []example{
		{"section before label", `<section id=s><span id=old></span><h2>S</h2>A.</section>`, []string{"H #s S", "P #s A."}},
		{"link in heading", `<h2>S<a name=N></a></h2>A.`, []string{"H #N S", "P #N A."}},
		{"permalink holds the id", `<h2>S<a id=p href=#p>#</a></h2>A.`, []string{"H #p S", "P #p A."}},
		{"marker before", `A.<a name=n></a><h2>S</h2>`, []string{"P A.", "H #n S"}},
		{"an id names its element", `<h2 id=s>S</h2><p id=p>A.<p>B.`, []string{"H #s S", "P #p A.", "P #s B."}},
		{"a widget's id is no place", `<div id=box><input></div><p>A.`, []string{"P A."}},
		{"repeated id", `<h2 id=a>A</h2><h2 id=b>B</h2><p id=a>C.`, []string{"H #a A", "H #b B", "P #b C."}},
		{"index ids", `<h2 id=s>S</h2><p id=index-3>A.<a id=x class=indexterm></a><p>B.`, []string{"H #s S", "P #s A.", "P #s B."}},
	})
}

func TestFurnitureIsDropped(t *testing.T) {
	for _, furniture := range []string{
		`<nav>Menu</nav>`, `<footer>Ours</footer>`, `<header>Site</header>`, `<aside>Links</aside>`,
		`<div id=sidebar>Links</div>`, `<div class="x-siteFooter_a1">Ours</div>`, `<div class=cookie-notice>Agree</div>`,
		`<ul><li><a href=#a>One</a><li>2. <a href=b.html>Two</a></ul>`, `<p><b>Table of Contents</b>`,
		`<details id=toc><summary>Here</summary></details>`, `<p hidden>Later`, `<p style="display: none">Later`,
		`<div class=section><p>Next: <a href=b.html rel=next>B</a>, Up: <a href=c.html rel=up>C</a></div>`,
		`<table><tr><td>[<a href=a.html>Top</a>]<td>[<a href=b.html>Up</a>]<td>[<a href=c.html>Index</a>]</table>`,
		`<table class=index-fn><tr><th>Entry<th>Section` + strings.Repeat(`<tr><td><a href=#f>f</a>:<td><a href=#s>S</a>`, 2) + `</table>`,
		`<aside role=note><span>[<a href=#n>1</a>]</span></aside>`, `<time>4 March 2026</time><p>`, `<ul><li><a href=/tags/a/>A</a></ul>`,
		`<button>Copy</button>`, `<a href=#top>Back to top</a>`, `<p>Last updated on 4 March 2026`,
		`<div class=admonition><p class=admonition-title>Caveat</p></div>`, `<div data-quoth-ignore>Buy</div>`,
	} {
		page := mustRead(t, "a.html", "<h1>T</h1><p>Text<sup><a href=#n>1</a></sup>.</p>"+furniture)
		assert.Equal(t, []string{"H T", "P Text."}, outline(page), furniture)
	}
}

func TestContentWithAMisleadingNameIsKept(t *testing.T) {
	long := "Kept. " + strings.Repeat("It explains something. ", 12)
	for _, content := range []string{
		`<div class=has-toc>Kept.</div>`, `<section id=navigation><h2>Navigation</h2>Kept.</section>`,
		`<div id=search><h2>Search</h2>Kept.</div>`, `<div class=sect1><div class=sidebar>Kept.</div></div>`,
		`<aside>` + long + `</aside>`, `<aside class=tip>Kept.</aside>`, `<div class=tab-pane hidden>Kept.</div>`,
		`<p>It works with these calls:<ul><li><a href=a.html>Kept</a><li><a href=b.html>Too</a></ul>`,
		`<h2><a class=toc-backref role=doc-backlink href=#c>Kept</a></h2>`, `<h2><button>Kept</button></h2>`,
		`<table>` + strings.Repeat(`<tr><td><a href=#old>Old</a><td><a href=#new>Kept</a>`, 2) + `</table>`,
		`<p>Kept in <a href=b.html rel=next>the next part</a>.`, `<p><time>Kept</time> is the last day.`,
		`<div class=tip><h3>Kept as written</h3></div>`, `<p>Press <button>Kept</button>.`,
	} {
		page := mustRead(t, "a.html", "<h1>T</h1><p>"+strings.Repeat("Other text. ", 40)+"</p>"+content)
		assert.Contains(t, strings.Join(outline(page), "\n"), "Kept", content)
	}
	wrapped := mustRead(t, "a.html", `<div class=nav-content><h1>T</h1><p>Kept.</div>`)
	assert.Equal(t, []string{"H T", "P Kept."}, outline(wrapped))
}

func TestTitleAndHeadings(t *testing.T) {
	for source, want := range map[string]string{
		`<title>Setup | Site</title><h1>Site</h1><h2>Setup</h2>A.`:  "Setup",
		`<title>9.4. Strings</title><h2>9.4. Strings</h2>A.`:        "Strings",
		`<title>Logging</title><h1>Overview</h1>A.<h1>Usage</h1>B.`: "Logging",
		`<title>Other</title><h1>2.1 release</h1>A.`:                "2.1 release",
		`<title>INSERT</title><h1>1. Overview</h1>A.`:               "INSERT",
		`<h1>git-log(1) Manual Page</h1>A.`:                         "git-log(1)",
		`<p>A.`:                                                     "page",
	} {
		assert.Equal(t, want, mustRead(t, "page.html", source).Title, source)
	}
	page := mustRead(t, "a.html", `<h1>T</h1><h2>A</h2><h3>1.2. B</h3>x<h2>C</h2><dl><dt>t<dd>d</dl>y`)
	assert.Equal(t, []string{"A", "B"}, page.Sections[2].Headings)
	assert.Equal(t, read.Section{
		Headings: []string{"C"}, Resumed: true, Blocks: []read.Block{{Text: "y", Weight: 1}},
	}, page.Sections[5])
}

func TestTermsAndLinks(t *testing.T) {
	page := mustRead(t, "a.html", `<p>A <dfn>lane</dfn> is <em>not</em> a <i>work queue</i>: see
		<a href="b%20c.html?x#d">this</a>, <a href="https://example.com/">that</a> or <a href="javascript:x()">it</a>.`)
	assert.Equal(t, []token.Span{{Start: 2, End: 6}, {Start: 16, End: 26}}, page.Sections[0].Blocks[0].Marked)
	assert.Equal(t, []read.Link{{Path: "b c.html", Anchor: "d", Text: "this"}}, page.Links)
}

func TestDirectives(t *testing.T) {
	for _, prefix := range []string{"data-quoth", "data-pagefind"} {
		page := mustRead(t, "a.html", strings.ReplaceAll(`<meta @-filter="os[content], tier:a, b" content=Linux>
			<main>Outside.<div @-body><p @-weight=2.5 @-meta=title>Heavy</p><p @-ignore @-filter=tag>beta</p>
			<p @-ignore=all><b @-filter=tag>never</b></p></div><div @-body>Also.</div></main>`, "@", prefix))
		assert.Equal(t, []string{"P Heavy", "P Also."}, outline(page))
		assert.InDelta(t, 2.5, page.Sections[0].Blocks[0].Weight, 0)
		assert.Equal(t, map[string][]string{"os": {"Linux"}, "tier": {"a, b"}, "tag": {"beta"}}, page.Filters)
		assert.Equal(t, "Heavy", page.Title)
	}
}

func TestSelectors(t *testing.T) {
	o := read.Options{Root: cascadia.MustCompile("body > .text"), Ignore: cascadia.MustCompile(".text .ad")}
	page, err := tryRead(t, "a.html", `<main>No.</main><div class=text>Yes.<p class=ad>Buy.</div>`, o)
	require.NoError(t, err)
	assert.Equal(t, []string{"P Yes."}, outline(page))
	page, err = tryRead(t, "a.html", `<main>No.</main>`, o)
	require.NoError(t, err)
	assert.Equal(t, "nothing matches the root selector", page.Skip)
}

func TestPagesToSkip(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.html", `<meta http-equiv=Refresh content="0; url=b.html">Moved.`, "redirect"},
		{"a.html", `<meta http-equiv=refresh content=30>Status.`, ""},
		{"a.html", `<meta name=ROBOTS content="NOINDEX,follow">Text.`, "marked noindex"},
		{"a.html", `<meta name=generator content=Quoth>Text.`, "written by Quoth"},
		{"404.html", `Gone.`, "404 page"},
		{"de/404/index.html", `Weg.`, "404 page"},
		{"errors/404.html", `<h1>404</h1>The project was archived.`, ""},
		{"search.html", `<h1>Search</h1>Type below.`, "search page"},
		{"search.html", `<h1>Search</h1>It finds things.<h2>Options</h2>There are none.`, ""},
		{"a_8h_source.html", `<meta name=generator content="Doxygen 1.9.4">int a;`, "source copy"},
		{"functions.html", `<meta name=generator content="Doxygen 1.9.4">All fields:`, "index page"},
		{"functions.html", `All functions are pure.`, ""},
		{"a.html", `<h1>Only a title</h1>`, "no text"},
	} {
		assert.Equal(t, c.want, mustRead(t, c.name, c.source).Skip, c.source)
	}
}

func TestProseInOnePre(t *testing.T) {
	page := mustRead(t, "a.html", "<pre>smtpd(8)\n\n<b>DESCRIPTION</b>\n"+strings.Repeat("    It reads\n    the queue.\n\n", 50))
	assert.Equal(t, []string{"H DESCRIPTION", "P It reads the queue."}, outline(page)[1:3])
}
