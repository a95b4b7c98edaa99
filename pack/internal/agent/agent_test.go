package agent_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
	"quoth/pack/internal/agent"
	"quoth/pack/local"
)

type args = map[string]any

// site is a packed folder with a client of its server.
type site struct {
	testing.TB
	docs   string
	client *mcp.ClientSession
}

func (s *site) pack(files map[string]string) {
	for name, content := range files {
		require.NoError(s, os.WriteFile(filepath.Join(s.docs, name), []byte(content), 0o644))
	}
	_, err := pack.Write(s.Context(), s.docs, pack.Options{})
	require.NoError(s, err)
}

func newSite(t testing.TB, files map[string]string) *site {
	s := &site{TB: t, docs: t.TempDir()}
	s.pack(files)
	bundle, err := local.Open(s.docs)
	require.NoError(t, err)
	near, far := mcp.NewInMemoryTransports()
	_, err = agent.NewServer(bundle, "0").Connect(t.Context(), far, nil)
	require.NoError(t, err)
	s.client, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.client.Close() })
	return s
}

type output struct {
	Verdict, Text, failure string
	Part, Parts            int
	Results                []struct{ Text, Short, Passage, URL, Page string }
}

func (s *site) call(tool string, arguments args) (out output) {
	result, err := s.client.CallTool(s.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(s, err)
	if result.IsError {
		return output{failure: result.Content[0].(*mcp.TextContent).Text}
	}
	data, err := json.Marshal(result.StructuredContent)
	require.NoError(s, err)
	require.NoError(s, json.Unmarshal(data, &out))
	return out
}

func (s *site) firstURL(question string) string {
	results := s.call("ask", args{"question": question}).Results
	require.NotEmpty(s, results)
	return results[0].URL
}

const logs = "## Logs\n\nThe server writes each request to the access log. Old logs are kept.\n\n```\nkettle prune\n```\n\n### Rotation\n\n- Stop it.\n- Move the file."

var kettle = map[string]string{
	"server.md": "---\nslug: elsewhere\n---\n# The server\n\nIt is small.\n\n" + logs + "\n\n## Logs\n\nA namesake.\n\n## Ports\n\n| Name | Port |\n|-|-|\n| admin | 7071 |",
	"backup.md": "---\ntags: [ops]\n---\n# Backups\n\nThe scheduler writes a backup of the server each night.",
}

func TestAskThenRead(t *testing.T) {
	s := newSite(t, kettle)
	reply := s.call("ask", args{"question": "Where does the server write each request?", "limit": 1})
	require.Len(t, reply.Results, 1)
	assert.NotEmpty(t, reply.Verdict)
	assert.Contains(t, reply.Results[0].Passage, "access log. Old logs are kept.")
	assert.Equal(t, logs, s.call("read", args{"url": reply.Results[0].URL}).Text)
	assert.Equal(t, "## Ports\n\nName: admin\nPort: 7071", s.call("read", args{"url": "/elsewhere.html#ports"}).Text)
	assert.Contains(t, s.call("read", args{"url": "/elsewhere.html"}).Text, "It is small.\n\n"+logs+"\n\n## Logs")
}

func TestFilters(t *testing.T) {
	s := newSite(t, kettle)
	for _, filters := range []args{{"tag": "ops"}, {"path": []string{"back", "other"}}} {
		results := s.call("ask", args{"question": "What does the server write?", "filters": filters}).Results
		require.Len(t, results, 1)
		assert.Equal(t, "backup.md", results[0].Page)
	}
}

func TestMistakesAreToolErrors(t *testing.T) {
	s := newSite(t, kettle)
	assert.Contains(t, s.call("ask", args{"question": " "}).failure, "empty")
	assert.Contains(t, s.call("ask", args{"question": "logs", "limit": 51}).failure, "limit")
	assert.Contains(t, s.call("ask", args{"question": "logs", "filters": args{"tags": "ops"}}).failure, `no filter "tags"`)
	assert.Contains(t, s.call("read", args{"url": "/gone.html"}).failure, "found no page")
	assert.Contains(t, s.call("read", args{"url": "/backup.html", "part": 2}).failure, "from 1 to 1")
}

func TestANewPackIsSeen(t *testing.T) {
	s := newSite(t, kettle)
	const question = "When does the scheduler write a backup?"
	s.firstURL(question)
	s.pack(map[string]string{"backup.md": "The scheduler writes a backup each week."})
	assert.Contains(t, s.call("ask", args{"question": question}).Results[0].Text, "each week")
}

func longSection(paragraphs int) string {
	var text strings.Builder
	text.WriteString("## Valves")
	for i := range paragraphs {
		fmt.Fprintf(&text, "\n\nValve %d opens once the pressure in its pipe has passed %d bar.", i, 3*i)
	}
	return text.String() + "\n\nThe gasket is made of cork."
}

func TestALongSectionComesInParts(t *testing.T) {
	section := longSection(1500)
	s := newSite(t, map[string]string{"a.md": "# Pipes\n\n" + section + "\n\n## Other\n\nNot this."})
	url := s.firstURL("What is the gasket made of?")
	last, whole := s.call("read", args{"url": url}), ""
	require.Greater(t, last.Parts, 1)
	assert.Equal(t, last.Parts, last.Part)
	for part := range last.Parts {
		whole += s.call("read", args{"url": url, "part": part + 1}).Text
	}
	assert.Equal(t, section, whole)
}

func BenchmarkTools(b *testing.B) {
	const question = "What is the gasket made of?"
	for _, paragraphs := range []int{200, 2000} {
		s := newSite(b, map[string]string{"a.md": longSection(paragraphs)})
		for tool, arguments := range map[string]args{"ask": {"question": question}, "read": {"url": s.firstURL(question)}} {
			b.Run(fmt.Sprintf("%s/%d", tool, paragraphs), func(b *testing.B) {
				for b.Loop() {
					require.Empty(b, s.call(tool, arguments).failure)
				}
			})
		}
	}
}

func TestTheFactsOfASpecAreShortAnswers(t *testing.T) {
	s := newSite(t, map[string]string{"api.yaml": `{"openapi": "3.0.0", "paths": {"/pets": {"get": {"summary": "List pets", "parameters": [
		{"name": "limit", "in": "query", "description": "How many pets to list.", "schema": {"type": "integer", "default": 20}},
		{"name": "order", "in": "query", "description": "How the pets are sorted.", "schema": {"type": "string", "enum": ["asc", "desc"], "default": "asc"}}]}}}}`})
	for question, want := range map[string]string{
		"What is the default of limit?": "20", "What is the type of order?": "string", "What values can order take?": "asc, desc",
	} {
		results := s.call("ask", args{"question": question}).Results
		require.NotEmpty(t, results)
		assert.Equal(t, want, results[0].Short, question)
	}
}
