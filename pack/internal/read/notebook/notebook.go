// Package notebook reads Jupyter notebooks. It reads what the author wrote and
// never a cell's outputs, which can hold secrets and megabytes of data.
package notebook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/markdown"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Reader reads notebooks of nbformat 4.
var Reader = model.Reader{Format: model.Notebook, MaxSize: model.MaxFileSize, Read: readNotebook, Reads: model.Extensions(".ipynb")}

type notebook struct {
	Format   int `json:"nbformat"`
	Metadata struct{ Title any }
	Cells    []cell
}

type cell struct {
	Type     string `json:"cell_type"`
	Source   source
	Metadata struct {
		Tags     []string
		Nbsphinx any
		Format   any
		MIMEType any `json:"raw_mimetype"`
	}
}

// source is a cell's text, which a file holds whole or line by line.
type source string

func (s *source) UnmarshalJSON(data []byte) error {
	var lines []string
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(s))
	}
	err := json.Unmarshal(data, &lines)
	*s = source(strings.Join(lines, ""))
	return err
}

func readNotebook(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	book, err := decode(data)
	if err != nil {
		return err
	}
	page.Title, _ = book.Metadata.Title.(string)
	var out bytes.Buffer
	var rst rstCells
	for i, c := range book.Cells {
		text := strings.ReplaceAll(string(c.Source), "\r\n", "\n")
		if i == 0 && c.Type != "code" && strings.HasPrefix(text, "---") {
			if text, err = frontmatter.Read(page, text+"\n"); err != nil || page.Skip != "" {
				return err
			}
		}
		switch {
		case c.isHidden():
			continue
		case c.Type == "code":
			out.WriteString("<pre>" + html.EscapeString(cellOptions.ReplaceAllString(text, "")) + "</pre>")
			continue
		case c.Type == "raw" && c.rawFormat("", "text/restructuredtext", "text/x-rst"):
			text = rst.markdown(text)
		case c.Type == "markdown", c.Type == "raw" && c.rawFormat("text/markdown", "text/html"):
		case c.Type == "raw":
			continue
		default:
			return fmt.Errorf("cell %d has the unknown type %.40q", i+1, c.Type)
		}
		fragment, err := markdown.Fragment(page, text, 0)
		if err != nil {
			return fmt.Errorf("cell %d: %w", i+1, err)
		}
		out.WriteString("<div>" + fragment + "</div>")
	}
	// Jupyter's own rule, which links between cells follow.
	o.HeadingID = func(heading string) string { return strings.ReplaceAll(heading, " ", "-") }
	return markdown.ReadHTML(page, out.Bytes(), o)
}

func decode(data []byte) (*notebook, error) {
	var book notebook
	err := json.Unmarshal(data, &book)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a notebook: %s has an unexpected JSON %s", cmp.Or(mistyped.Field, "the file"), mistyped.Value)
	}
	switch {
	case err != nil:
		return nil, plain.JSONError(data, err)
	case book.Format > 0 && book.Format < 4:
		return nil, fmt.Errorf("the notebook has format %d; bring it to format 4 with `jupyter nbconvert --to notebook`", book.Format)
	case book.Cells == nil:
		return nil, errors.New(`not a notebook: it has no "cells"`)
	}
	size := 0
	for _, c := range book.Cells {
		size += len(c.Source)
	}
	if err := plain.CheckSize(int64(size), markdown.Reader.MaxSize); err != nil {
		return nil, fmt.Errorf("the text of its cells is %w", err)
	}
	return &book, nil
}

var (
	// The tags and options with which nbconvert, Jupyter Book, Quarto and nbdev keep a cell off the page.
	hidingTag    = regexp.MustCompile(`^(?i:remove[-_](cell|input)|hide|hidden|hide_(cell|input))$`)
	hidingOption = regexp.MustCompile(`(?m)^(#|//|--) ?\| *((include|echo) *: *false|hide(_input)?) *$`)
	cellOptions  = regexp.MustCompile(`^((#|//|--) ?\|.*\n?)+`)
)

func (c *cell) isHidden() bool {
	return slices.ContainsFunc(c.Metadata.Tags, hidingTag.MatchString) || c.Metadata.Nbsphinx == "hidden" ||
		c.Type == "code" && hidingOption.MatchString(strings.ReplaceAll(string(c.Source), "\r", ""))
}

func (c *cell) rawFormat(types ...string) bool {
	mimeType, _ := c.Metadata.MIMEType.(string)
	format, _ := c.Metadata.Format.(string)
	return slices.Contains(types, cmp.Or(mimeType, format))
}
