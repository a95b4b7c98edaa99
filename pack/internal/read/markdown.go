package read

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Raw HTML is let through because the result is only read, never published.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList,
		extension.DefinitionList, extension.Footnote),
	goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
)

func readMarkdown(page *Page, data []byte, o Options) error {
	body, err := readFrontMatter(page, string(data))
	if err != nil || page.Skip != "" {
		return err
	}
	body, err = plainMarkdown(body, extensionOf(page.Path) == ".mdx")
	if err != nil {
		return err
	}
	var rendered bytes.Buffer
	if err := markdown.Convert([]byte(body), &rendered); err != nil {
		return fmt.Errorf("invalid Markdown: %w", err)
	}
	return withTree(rendered.Bytes(), func(tree *html.Node) {
		body := bodyOf(tree)
		rename(body, atom.Div)
		var bold []*html.Node
		for n := range body.Descendants() {
			if isHeading(n) {
				takeHeadingID(n)
			} else if n.DataAtom == atom.Strong {
				bold = append(bold, n)
			}
		}
		for _, n := range bold {
			takeBoldLine(n)
		}
		w := newWalker(&page.Document, o)
		if first := find(body, isHeading); is(first, atom.H1) && (page.Title == "" || letters(page.Title) == letters(textOf(first))) {
			w.title = first
		}
		w.read(body)
	})
}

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
			setAttr(heading, "id", match[1])
		}
	}
}
