package main

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
)

func TestAnAgentAsksAPublishedSite(t *testing.T) {
	site := t.TempDir()
	_, err := pack.Write(t.Context(), sample, pack.Options{Render: true, Output: site})
	require.NoError(t, err)
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()

	command := exec.CommandContext(t.Context(), "quoth", "mcp", "-b", server.URL+"/quoth")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	require.NoError(t, err)
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask", Arguments: map[string]any{"question": "Which port does the server listen on?"}})
	require.NoError(t, err)
	assert.Contains(t, result.Content[0].(*mcp.TextContent).Text, `"url":"`+server.URL+"/guide/server.html#ports")
	assert.NoError(t, session.Close(), "the server ends with its input")
}
