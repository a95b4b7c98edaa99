package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quoth/core"
)

type askInput struct {
	Question string         `json:"question"`
	Filters  map[string]any `json:"filters"`
	Limit    int            `json:"limit"`
}

// askOutput is a reply without the fields that only a dialog needs, since an agent pays for every word.
type askOutput struct {
	Verdict  string   `json:"verdict" jsonschema:"answer, lookup, related or none"`
	Answered bool     `json:"answered"`
	Results  []result `json:"results"`
}

type result struct {
	Text       string   `json:"text" jsonschema:"the passage's key sentence"`
	Short      string   `json:"short,omitempty" jsonschema:"the few words that answer the question"`
	Passage    string   `json:"passage"`
	URL        string   `json:"url" jsonschema:"the link to cite, and to give to read"`
	Page       string   `json:"page" jsonschema:"the file's path in the documentation's folder"`
	Title      string   `json:"title"`
	Headings   []string `json:"headings,omitempty"`
	Label      string   `json:"label,omitempty" jsonschema:"the option, function or row that the passage describes"`
	Confidence float64  `json:"confidence"`
}

func (t *tools) ask(_ context.Context, _ *mcp.CallToolRequest, in askInput) (*mcp.CallToolResult, askOutput, error) {
	out, filters := askOutput{Results: []result{}}, map[string][]string{}
	for name, given := range in.Filters {
		values, isList := given.([]any)
		if !isList {
			values = []any{given}
		}
		for _, value := range values {
			filters[name] = append(filters[name], fmt.Sprint(value))
		}
	}
	_ = t.bundle.Refresh() // a session outlasts many packs; if the new one is out of reach, the old may still answer
	if err := t.bundle.CheckFilters(filters); err != nil {
		return nil, out, err
	}
	reply, err := t.bundle.Ask(in.Question, core.Options{Limit: in.Limit, Filters: filters})
	if err != nil {
		return nil, out, err
	}
	out.Verdict, out.Answered = reply.Verdict, reply.Answered
	for _, r := range reply.Results {
		t.pages.Store(withoutFragment(r.URL), r.Page)
		out.Results = append(out.Results, result{r.Text, r.Short, r.Passage, r.URL, r.Page, r.Title, r.Headings, r.Label, r.Confidence})
	}
	return nil, out, nil
}

type readInput struct {
	URL  string `json:"url" jsonschema:"A result's url. Without its #fragment, it gives the whole page."`
	Part int    `json:"part,omitempty" jsonschema:"Which part of a long section, from 1. The default is the part that has the result."`
}

type readOutput struct {
	Text     string   `json:"text"`
	Page     string   `json:"page"`
	Title    string   `json:"title"`
	Headings []string `json:"headings"`
	Part     int      `json:"part"`
	Parts    int      `json:"parts"`
}

// partSize is in bytes, and well below what agents take from one call.
const partSize = 32_000

func (t *tools) read(_ context.Context, _ *mcp.CallToolRequest, in readInput) (*mcp.CallToolResult, readOutput, error) {
	known, _ := t.pages.Load(withoutFragment(in.URL))
	page, _ := known.(string)
	section, err := t.bundle.Read(core.Where{URL: in.URL, Page: page})
	if errors.Is(err, core.ErrNoSuchPage) {
		err = fmt.Errorf("found no page at %.300q; call ask, and give the url of one of its results", in.URL)
	}
	if err != nil {
		return nil, readOutput{}, err
	}
	out := readOutput{Page: section.Page, Title: section.Title, Headings: section.Headings, Part: in.Part}
	for start := 0; start < len(section.Text); {
		end := start + firstPart(section.Text[start:])
		if out.Parts++; out.Part == 0 && section.At < end {
			out.Part = out.Parts
		}
		if out.Part == out.Parts {
			out.Text = section.Text[start:end]
		}
		start = end
	}
	if out.Part < 1 || out.Part > out.Parts {
		return nil, readOutput{}, fmt.Errorf("part must be from 1 to %d", out.Parts)
	}
	shown := out.Text
	if out.Parts > 1 {
		shown += fmt.Sprintf("\n\n[Part %d of %d. Give another \"part\" to read on.]", out.Part, out.Parts)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: shown}}}, out, nil
}

// firstPart returns where to cut a text: before a paragraph, a line or a word if it can.
func firstPart(text string) int {
	if len(text) <= partSize {
		return len(text)
	}
	for _, gap := range []string{"\n\n", "\n", " "} {
		if at := strings.LastIndex(text[:partSize], gap); at > partSize/2 {
			return at
		}
	}
	end := partSize
	for end > partSize-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
