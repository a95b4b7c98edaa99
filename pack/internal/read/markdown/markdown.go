// Package markdown reads Markdown and MDX, with the extensions of site generators.
package markdown

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// Raw HTML is let through because the result is only read, never published.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList,
		extension.DefinitionList, extension.Footnote),
	goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
)

var extensions = []string{".md", ".markdown", ".mdx"}

// Reader reads Markdown and MDX.
var Reader = model.Reader{
	Format: model.Markdown, MaxSize: maxSize, Read: readMarkdown,
	Reads: model.Extensions(extensions...),
}

// maxSize is low because the parser needs the most memory.
const maxSize = 16 << 20

func readMarkdown(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	body, err := frontmatter.Read(page, string(data))
	if err != nil {
		return err
	}
	if page.FrontMatter == nil && frontmatter.SaysDraft(body) {
		page.Skip = model.ReasonDraft
	}
	rendered, err := toHTML(page, body, o)
	if page.Skip != "" {
		return nil // only what a draft includes matters, as that is withheld with it
	}
	if err != nil {
		return err
	}
	return ReadHTML(page, rendered, o)
}

func toHTML(page *model.Page, text string, o model.Options) ([]byte, error) {
	commonMark, err := plainMarkdown(page, text, o)
	if err != nil {
		return nil, err
	}
	var rendered bytes.Buffer
	if err := markdown.Convert(commonMark, &rendered); err != nil {
		return nil, fmt.Errorf("invalid Markdown: %w", err)
	}
	return rendered.Bytes(), nil
}

// Fragment returns the HTML for Markdown that is one piece of a page in another format. It includes
// no file and leaves no tag open. Its headings sink by the given number of levels, and past the last are paragraphs.
func Fragment(page *model.Page, text string, sink int) (string, error) {
	rendered, err := toHTML(page, strings.ReplaceAll(text, "\r\n", "\n"), model.Options{})
	if err != nil {
		return "", err
	}
	var closed strings.Builder
	err = dom.WithTree(rendered, func(tree *html.Node) {
		body := dom.BodyOf(tree)
		for n := range body.Descendants() {
			if level := dom.HeadingLevel(n); level > 0 && level+sink > 6 {
				dom.Rename(n, atom.P)
			} else if level > 0 {
				dom.Rename(n, dom.HeadingTag(level+sink))
			} else if n.DataAtom == atom.Plaintext { // which nothing closes
				dom.Rename(n, atom.Span)
			}
		}
		for n := range body.ChildNodes() {
			_ = html.Render(&closed, n) // a Builder never fails
		}
	})
	return closed.String(), err
}

// ReadHTML fills in a page from the HTML that its Markdown gave.
func ReadHTML(page *model.Page, rendered []byte, o model.Options) error {
	return dom.WithTree(rendered, func(tree *html.Node) {
		body := dom.BodyOf(tree)
		dom.Rename(body, atom.Div)
		var bold []*html.Node
		for n := range body.Descendants() {
			if dom.IsHeading(n) {
				takeHeadingID(n)
			} else if n.Type == html.TextNode {
				dropIcons(n)
			} else if n.DataAtom == atom.A && strings.Contains(dom.Attr(n, "href"), encodedHole) {
				// What is missing from a link is most often the site's own address.
				dom.SetAttr(n, "href", strings.ReplaceAll(dom.Attr(n, "href"), encodedHole, ""))
			} else if n.DataAtom == atom.Strong {
				bold = append(bold, n)
			}
		}
		for _, n := range bold {
			takeBoldLine(n)
		}
		w := walk.New(&page.Document, o)
		if first := dom.Find(body, dom.IsHeading); dom.Is(first, atom.H1) && (page.Title == "" || walk.Letters(page.Title) == walk.Letters(walk.ShownHeading(first))) {
			w.Title = first
		}
		w.Read(body)
	})
}

var encodedHole = url.PathEscape(plain.Hole)

// headingAttributes matches "{#id}", "{ #id .class }" and "{: #id}" at a heading's end.
var headingAttributes = regexp.MustCompile(`\s*\{:?\s*(?:\.[\w-]+\s*)*(?:#([^\s{}]+)[^{}]*|\.[\w-]+\s*)\}\s*$`)

func takeHeadingID(heading *html.Node) {
	last := heading.LastChild
	if last == nil || last.Type != html.TextNode {
		return
	}
	if match := headingAttributes.FindStringSubmatch(last.Data); match != nil {
		last.Data = strings.TrimSuffix(last.Data, match[0])
		if match[1] != "" {
			dom.SetAttr(heading, "id", match[1])
		}
	}
}
