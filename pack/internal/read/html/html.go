// Package html finds the main text of an HTML page, and what the page says about itself.
package html

import (
	"bytes"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// Reader reads HTML pages.
var Reader = model.Reader{
	Format: model.HTML, MaxSize: model.MaxFileSize, Read: readHTML,
	Reads: model.Extensions(".html", ".htm", ".xhtml"),
}

func readHTML(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	if start := bytes.TrimLeft(data, " \t\n"); bytes.HasPrefix(start, []byte("---")) || bytes.HasPrefix(start, []byte("+++")) {
		body, err := frontmatter.Read(page, string(data))
		if err != nil || page.Skip != "" {
			return err
		}
		data = []byte(withoutTemplates(body))
	}
	return dom.WithTree(WithoutComments(data), func(tree *html.Node) { readPage(page, tree, o) })
}

func readPage(page *model.Page, tree *html.Node, o model.Options) {
	s := survey{page: page, options: o}
	s.visit(tree)
	page.MarkedBody = len(s.bodies) > 0
	if page.Skip != "" {
		return
	}
	roots, framed := s.roots(tree)
	if len(roots) == 0 {
		page.Skip = "nothing matches the root selector"
		return
	}
	if roots = slices.DeleteFunc(roots, s.isIgnored); len(roots) == 0 {
		page.Skip = "its main text is marked to be ignored"
		return
	}
	w := walk.New(&page.Document, o)
	w.Framed, page.Delimited = framed, page.MarkedBody || o.Root != nil
	w.Title = s.titleHeading(roots)
	for _, root := range roots {
		w.Read(root)
	}
	if page.Title == "" && page.MarkedBody && s.firstH1 != nil {
		page.Title = walk.Unnumbered(strings.TrimRight(dom.TextOf(s.firstH1), " ¶#"))
	}
	if page.Title == "" {
		page.Title = walk.Unnumbered(s.titleWithoutSite())
	}
	if w.Title != nil && dom.HasClass(w.Title.Parent, "refnamediv") {
		page.Subject = plain.Clip(page.Title) // a DocBook reference page
	}
	if name := manPageTitle.FindStringSubmatch(page.Title); name != nil {
		page.Title, page.Subject = name[1], name[2]
	}
	s.settleMeta()
	if title := page.Meta["title"]; title != "" {
		page.Title = title
	}
	page.WindowTitle = plain.Clip(s.title)
	dropDateline(&page.Document)
	page.Skip = utilityPage(page)
}

// manPageTitle matches the title of a man page that was converted to HTML.
var manPageTitle = regexp.MustCompile(`^(([\w.:+-]+)\([1-9][a-z]*\))(?i: man(ual)? page)?$`)

// survey is a first pass over a page, for what it says about itself and where
// its main text may be.
type survey struct {
	page     *model.Page
	options  model.Options
	title    string
	h1s      int
	firstH1  *html.Node
	defaults model.Document // holds the metadata that counts where the page gives no other
	// Candidates for the main text, from the most to the least certain.
	bodies, chosen, mains, articles, named []*html.Node
}

func (s *survey) visit(n *html.Node) {
	if n.Type == html.ElementNode && !s.inspect(n) {
		return
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			s.visit(child)
		}
	}
}

// inspect looks at one element and reports whether to look inside it.
func (s *survey) inspect(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Svg, atom.Template, atom.Noscript:
		return false
	case atom.Html:
		s.page.Lang += " " + dom.Attr(n, "lang") + " " + dom.Attr(n, "xml:lang")
	case atom.Title:
		if s.title == "" {
			s.title = dom.TextOf(n)
		}
	case atom.H1:
		s.h1s++
		if s.firstH1 == nil && !s.isIgnored(n) {
			s.firstH1 = n
		}
	case atom.Meta:
		s.meta(n)
	case atom.Link:
		if strings.EqualFold(dom.Attr(n, "rel"), "canonical") {
			s.page.Canonical = plain.Collapse(dom.Attr(n, "href"))
		}
	case atom.Main:
		if _, hidden := dom.Lookup(n, "hidden"); !hidden {
			s.mains = append(s.mains, n)
		}
	case atom.Article:
		s.articles = append(s.articles, n)
	}
	if s.options.Root != nil && s.options.Root.Match(n) {
		s.chosen = append(s.chosen, n)
	}
	for i := range n.Attr {
		switch key, value := n.Attr[i].Key, n.Attr[i].Val; {
		case key == "role" && value == "main" && n.DataAtom != atom.Main:
			s.mains = append(s.mains, n)
		case key == "id" && n.DataAtom == atom.Div && walk.ContentIDs[value]:
			s.named = append(s.named, n)
		case !s.directive(n, dom.DirectiveName(key), value):
			return false
		}
	}
	return true
}

// quickRedirect matches a refresh that leaves for another address within ten seconds.
var quickRedirect = regexp.MustCompile(`^\s*([0-9]|10)(\.[0-9]*)?\s*[;,]\s*\S`)

func (s *survey) meta(n *html.Node) {
	content := dom.Attr(n, "content")
	if strings.EqualFold(dom.Attr(n, "http-equiv"), "refresh") && quickRedirect.MatchString(content) {
		s.page.Skip = "redirect"
	}
	switch strings.ToLower(dom.Attr(n, "name")) {
	case "robots":
		rules := strings.FieldsFunc(strings.ToLower(content), func(r rune) bool { return r == ',' || r == ' ' })
		if s.page.Skip == "" && (slices.Contains(rules, "noindex") || slices.Contains(rules, "none")) {
			s.page.Skip = model.ReasonNoIndex
		}
	case "keywords":
		for keyword := range strings.SplitSeq(content, ",") {
			s.page.AddKeyword(keyword)
		}
	case "docsearch:version":
		for version := range strings.SplitSeq(content, ",") {
			s.page.AddFilter("version", version)
		}
	case "generator":
		if content == Generator {
			s.page.Skip = model.ReasonOwnOutput
		} else if s.page.Skip == "" && strings.HasPrefix(content, "Doxygen") {
			s.page.Skip = doxygenUtility(strings.TrimSuffix(path.Base(s.page.Path), path.Ext(s.page.Path)))
		} else if s.page.Skip == "" && javadocIndex.MatchString(content) {
			s.page.Skip = "index page"
		} else if content == "rustdoc" && strings.HasSuffix(s.page.Path, ".rs.html") {
			s.page.Skip = "source copy"
		}
	}
}

// Generator is the content of <meta name="generator"> in the pages that Quoth
// renders, which are not read again as sources.
const Generator = "Quoth"

// roots returns the elements that hold the main text, and whether they may
// hold the site's header, menus and footer too.
func (s *survey) roots(tree *html.Node) (roots []*html.Node, framed bool) {
	switch {
	case s.options.Root != nil && len(s.chosen) == 0:
		return nil, false
	case len(s.bodies) > 0:
		return outermost(s.bodies), false
	case s.options.Root != nil:
		return outermost(s.chosen), false
	case len(s.mains) > 0:
		return outermost(s.mains), false
	}
	body := dom.BodyOf(tree)
	// A lone article or #content is the text only if little prose lies outside it.
	for _, candidates := range [][]*html.Node{outermost(s.articles), outermost(s.named)} {
		if len(candidates) == 1 && 10*walk.ProseSize(candidates[0]) >= 9*walk.ProseSize(body) && s.titleHeading(candidates) != nil {
			return candidates, candidates[0].DataAtom != atom.Article
		}
	}
	return []*html.Node{body}, true
}

// outermost drops the nodes that lie inside others; nodes are in document order.
func outermost(nodes []*html.Node) []*html.Node {
	var kept []*html.Node
	for _, n := range nodes {
		if len(kept) == 0 || !isInside(n, kept[len(kept)-1]) {
			kept = append(kept, n)
		}
	}
	return kept
}

func isInside(n, ancestor *html.Node) bool {
	for ; n != nil; n = n.Parent {
		if n == ancestor {
			return true
		}
	}
	return false
}

// titleHeading picks the heading that names the page: of the first few, the
// one that <title> begins with, or else the only h1.
func (s *survey) titleHeading(roots []*html.Node) *html.Node {
	const candidates = 4
	var headings []*html.Node
	for _, root := range roots {
		if dom.IsHeading(root) {
			headings = append(headings, root)
		}
		dom.Find(root, func(n *html.Node) bool {
			if dom.IsHeading(n) {
				headings = append(headings, n)
			}
			return len(headings) >= candidates
		})
	}
	title := walk.Letters(s.titleWithoutSite())
	for _, heading := range headings {
		if text := walk.Letters(dom.TextOf(heading)); text != "" && text == title {
			return heading
		}
	}
	for i, heading := range headings {
		text := walk.Letters(dom.TextOf(heading))
		switch {
		case text == "":
		case i == 0 && strings.HasPrefix(walk.Letters(s.title), text):
			return heading
		// Where an h1 heads each section, none of them is the title.
		case heading.DataAtom == atom.H1 && (s.h1s == 1 && !strings.HasPrefix(dom.TextOf(heading), "1. ") || s.title == "" || strings.Contains(walk.Letters(s.title), text)):
			return heading
		}
	}
	return nil
}

// titleWithoutSite turns "Install | Pebble" into "Install".
func (s *survey) titleWithoutSite() string {
	end := 0
	for _, separator := range []string{" | ", " — ", " – ", " - ", " · ", " :: "} {
		end = max(end, strings.LastIndex(s.title, separator))
	}
	if end == 0 {
		return s.title
	}
	return s.title[:end]
}

var dateline = regexp.MustCompile(`(?i)^(this (page|document) (was )?)?(last (modified|updated|edited|changed|reviewed)|(generated|updated) on)\b.{0,40}\b\d{4}\b.{0,60}$`)

// dropDateline removes "Last updated on 4 March 2026" from the end of a page.
// It differs from page to page, so it is not found as repeated text.
func dropDateline(doc *model.Document) {
	if len(doc.Sections) == 0 {
		return
	}
	last := &doc.Sections[len(doc.Sections)-1]
	last.Blocks = slices.DeleteFunc(last.Blocks, func(block model.Block) bool { return dateline.MatchString(block.Text) })
	if len(last.Blocks) == 0 {
		doc.Sections = doc.Sections[:len(doc.Sections)-1]
	}
}

// isIgnored reports whether a mark or the maintainer's selector covers the whole of n.
func (s *survey) isIgnored(n *html.Node) bool {
	for ; n != nil && n.Type == html.ElementNode; n = n.Parent {
		if s.options.Ignore != nil && s.options.Ignore.Match(n) ||
			slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return dom.DirectiveName(a.Key) == "ignore" }) {
			return true
		}
	}
	return false
}
