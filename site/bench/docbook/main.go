// Command docbook rewrites a folder of HTML pages as one DocBook file, since no
// public manual is as large in XML as the scale benchmark needs.
//
//	go run ./site/bench/docbook DOCS > book.xml
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// names maps HTML's elements to DocBook's. Any other leaves only its content.
var names = map[string]string{
	"p": "para", "pre": "programlisting", "ul": "itemizedlist", "ol": "orderedlist", "li": "listitem",
	"dl": "variablelist", "dt": "term", "dd": "listitem", "table": "informaltable", "thead": "thead",
	"tbody": "tbody", "tr": "row", "td": "entry", "th": "entry", "code": "literal", "tt": "literal",
	"em": "emphasis", "i": "emphasis", "strong": "emphasis", "b": "emphasis", "a": "link", "span": "phrase",
}

var attributes = map[string]string{"id": "id", "class": "role", "href": "linkend"}

var (
	mainText  = cascadia.MustCompile("main, [role=main]")
	furniture = cascadia.MustCompile("head, script, style, nav, .headerlink, .navheader, .navfooter")
	heading   = cascadia.MustCompile("h1, h2, h3, h4, h5, h6")
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: docbook DOCS > book.xml")
	}
	out := bufio.NewWriter(os.Stdout)
	if err := writeBook(out, os.DirFS(os.Args[1])); err != nil {
		log.Fatal(err)
	}
}

func writeBook(out *bufio.Writer, docs fs.FS) error {
	_, _ = out.WriteString("<book><title>Manuals</title>\n") // Flush reports any failure
	err := fs.WalkDir(docs, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".html" {
			return err
		}
		data, err := fs.ReadFile(docs, name)
		if err != nil {
			return err
		}
		page, err := html.Parse(bytes.NewReader(data))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if text := mainText.MatchFirst(page); text != nil {
			page = text
		}
		c := chapter{out: out}
		c.write("<chapter>")
		c.children(page, false)
		c.closeSections("h1")
		c.write("</chapter>\n")
		return nil
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString("</book>\n")
	return out.Flush()
}

// chapter writes one page.
type chapter struct {
	out      *bufio.Writer
	sections []string // the heading element of each open one
}

func (c *chapter) write(pieces ...string) {
	for _, piece := range pieces {
		_, _ = c.out.WriteString(piece)
	}
}

func (c *chapter) closeSections(level string) {
	for len(c.sections) > 0 && c.sections[len(c.sections)-1] >= level {
		c.write("</section>")
		c.sections = c.sections[:len(c.sections)-1]
	}
}

func (c *chapter) children(parent *html.Node, inBlock bool) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			c.write(html.EscapeString(strings.Map(dropControl, strings.ToValidUTF8(n.Data, ""))))
		case n.Type != html.ElementNode || furniture.Match(n):
		case heading.Match(n) && !inBlock:
			c.closeSections(n.Data)
			c.sections = append(c.sections, n.Data)
			c.write("<section>")
			c.element("title", n)
		case names[n.Data] != "":
			c.element(names[n.Data], n)
		default:
			c.children(n, inBlock)
		}
	}
}

func (c *chapter) element(name string, n *html.Node) {
	c.write("<", name)
	for _, attribute := range n.Attr {
		if renamed := attributes[attribute.Key]; renamed != "" {
			c.write(" ", renamed, `="`, html.EscapeString(attribute.Val), `"`)
		}
	}
	c.write(">")
	c.children(n, true)
	c.write("</", name, ">")
}

// dropControl removes the characters that XML forbids.
func dropControl(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' {
		return -1
	}
	return r
}
