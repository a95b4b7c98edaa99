package serve_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/serve"
)

func writeFiles(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func preview(t *testing.T, docs string, settings config.Config) *serve.Preview {
	t.Helper()
	p := new(serve.Preview)
	_, err := p.Load(t.Context(), docs, pack.Options{Config: settings})
	require.NoError(t, err)
	return p
}

const htmlPage = `<html><title>Ports</title><link rel="stylesheet" href="style.css"><link rel="icon" href="logo.svg"><body><h1>Ports</h1><p id="p">The server listens on port 7070.</p></body></html>`

func TestEveryAnswerOpensOnAPageWithTheDialog(t *testing.T) {
	docs := writeFiles(t, t.TempDir(), map[string]string{
		"guide/index.html": htmlPage,
		"guide/style.css":  "p { color: red }",
		"a b/100% #1.md":   "# Backups\n\nThe scheduler creates a backup each night.\n",
	})
	for _, base := range []string{"", "https://example.com/manual/"} {
		p := preview(t, docs, config.Config{BaseURL: base})
		root := strings.TrimSuffix(strings.TrimPrefix(base, "https://example.com"), "/")
		for _, question := range []string{"port", "backup+scheduler"} {
			result := replyOf(t, get(p, "/ask?q="+question)).Results[0]
			address, _, _ := strings.Cut(result.URL, "#")
			require.True(t, strings.HasPrefix(address, root+"/"), address)
			page := get(p, address).Body.String()
			assert.Contains(t, page, result.Text)
			assert.Equal(t, 1, strings.Count(page, "<quoth-ask"))
		}
		for _, name := range []string{"/index.html", "/quoth/quoth.js", "/quoth/manifest.bin", "/guide/style.css"} {
			assert.Equal(t, http.StatusOK, get(p, root+name).Code, name)
		}
		assert.Equal(t, root+"/guide/", get(p, root+"/guide").Header().Get("Location"))
	}
	assert.NoDirExists(t, filepath.Join(docs, "quoth"), "serving writes nothing")
}

func TestOnlyPublicFilesAreServed(t *testing.T) {
	parent := writeFiles(t, t.TempDir(), map[string]string{
		"outside.html":         "<p>secret</p>",
		"docs/index.html":      htmlPage,
		"docs/logo.svg":        "<svg/>",
		"docs/notes.md":        "# Notes\n\n<!-- secret -->\n\nNothing is hidden here.\n",
		"docs/draft.md":        "---\ndraft: true\n---\n# Plan\n\nsecret\n",
		"docs/.env":            "secret",
		"docs/.git/config":     "secret",
		"docs/staff/plan.html": "<p>secret</p>",
		"docs/quoth.toml":      "# secret",
	})
	docs := filepath.Join(parent, "docs")
	if err := os.Symlink("../outside.html", filepath.Join(docs, "link.html")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	p := preview(t, docs, config.Config{Exclude: []string{"staff/**"}})
	require.Equal(t, http.StatusOK, get(p, "/logo.svg").Code)
	require.NoError(t, os.Remove(filepath.Join(docs, "logo.svg")))
	require.NoError(t, os.Symlink("../outside.html", filepath.Join(docs, "logo.svg")))

	for _, target := range []string{
		"/draft.md", "/draft.html", "/notes.md", "/.env", "/.git/config", "/staff/plan.html", "/staff/", "/quoth.toml",
		"/link.html", "/logo.svg", "/../outside.html", "/%2e%2e/outside.html",
	} {
		assert.Equal(t, http.StatusNotFound, get(p, target).Code, target)
	}
	assert.NotContains(t, get(p, "/notes.html").Body.String(), "secret")
}

func TestALoopbackServerAnswersOnlyToItsOwnNames(t *testing.T) {
	status := func(listening net.IP, host string) int {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = host
		serve.OwnHostOnly(http.NotFoundHandler(), &net.TCPAddr{IP: listening, Port: 7868}, "docs.test").ServeHTTP(response, request)
		return response.Code
	}
	for _, host := range []string{"127.0.0.1:7868", "LOCALHOST:9000", "[::1]:7868", "docs.test"} {
		assert.Equal(t, http.StatusNotFound, status(net.IPv6loopback, host), host)
	}
	for _, host := range []string{"other.test:7868", "localhost.other.test", "127.0.0.1.other.test", ""} {
		assert.Equal(t, http.StatusForbidden, status(net.IPv4(127, 0, 0, 1), host), host)
		assert.Equal(t, http.StatusNotFound, status(net.IPv4zero, host), host)
	}
}

func TestAMissingPageLeadsBack(t *testing.T) {
	p := preview(t, "../testdata/docs", config.Config{BaseURL: "/my docs/"})
	response := get(p, "/my%20docs/no/such/page")
	assert.Equal(t, http.StatusNotFound, response.Code)
	assert.Regexp(t, `(?s)<base href="/my%20docs/">.*<quoth-ask.*<a href="./">home page`, response.Body.String())
}

func TestTheVersionFollowsWhatReadersSeeOrFind(t *testing.T) {
	docs := writeFiles(t, t.TempDir(), map[string]string{"a.html": htmlPage, "style.css": "", "b.md": "The lid opens."})
	version := func(settings config.Config) string {
		p := preview(t, docs, settings)
		current := get(p, "/quoth/version.txt").Body.String()
		for _, page := range []string{"/a.html", "/b.html", "/missing"} {
			assert.Contains(t, get(p, page).Body.String(), `data-version="`+current+`"`)
		}
		return current
	}
	seen := []string{version(config.Config{})}
	writeFiles(t, docs, map[string]string{"unlinked.css": "p {}"})
	assert.Equal(t, seen[0], version(config.Config{}))
	for name, content := range map[string]string{"style.css": "p {}", "b.md": "The lid shuts.", "logo.svg": "<svg/>"} {
		writeFiles(t, docs, map[string]string{name: content})
		current := version(config.Config{})
		assert.NotContains(t, seen, current, name)
		seen = append(seen, current)
	}
	assert.NotContains(t, seen, version(config.Config{Ignore: []string{"#p"}}))
}

func TestSuggestionsReachEveryDialog(t *testing.T) {
	docs := writeFiles(t, t.TempDir(), map[string]string{"a.html": htmlPage, "b.md": "The lid opens."})
	p := preview(t, docs, config.Config{Suggestions: []string{`Is "é" <b>?`}, ServiceWorker: true})
	for _, page := range []string{"/a.html", "/b.html", "/quoth/site-terms.html"} {
		assert.Contains(t, get(p, page).Body.String(), ` suggestions="[&#34;Is \&#34;&#233;\&#34; \u003cb\u003e?&#34;]"`, page)
		assert.NotContains(t, get(p, page).Body.String(), "service-worker")
	}
}

func TestAFailedRepackKeepsTheLastOne(t *testing.T) {
	p := preview(t, "../testdata/docs", config.Config{})
	_, err := p.Load(t.Context(), t.TempDir(), pack.Options{})
	require.Error(t, err)
	assert.NotEmpty(t, replyOf(t, get(p, "/ask?q=port")).Results)
}

func TestTheWatcherFollowsNewAndReplacedFolders(t *testing.T) {
	docs := writeFiles(t, filepath.Join(t.TempDir(), "docs"), map[string]string{"a.md": "a"})
	watcher, err := serve.NewWatcher(docs)
	require.NoError(t, err)
	defer watcher.Close()
	ctx, stop := context.WithCancel(t.Context())
	changes, stopped := make(chan struct{}, 100), make(chan error)
	go func() { stopped <- watcher.Run(ctx, func() { changes <- struct{}{} }) }()
	expect := func(what string) {
		select {
		case <-changes:
		case <-time.After(10 * time.Second):
			require.Fail(t, "not noticed: "+what)
		}
	}

	writeFiles(t, docs, map[string]string{"new/b.md": "b"})
	expect("a new folder")
	writeFiles(t, docs, map[string]string{"new/b.md": "changed"})
	expect("a change in the new folder")
	require.NoError(t, os.RemoveAll(docs))
	expect("the folder's removal")
	writeFiles(t, docs, map[string]string{"a.md": "again"})
	expect("the folder's return")
	writeFiles(t, docs, map[string]string{"a.md": "changed"})
	expect("a change in the replaced folder")
	stop()
	assert.NoError(t, <-stopped)
}
