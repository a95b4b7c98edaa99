package local_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/local"
)

// publish serves a bundle at /site/quoth/. If meddle returns true, it has answered a request for a data file.
func publish(t *testing.T, dir string, meddle func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	files := http.StripPrefix("/site/quoth/", http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.True(t, strings.HasPrefix(r.URL.Path, "/site/"), r.URL)
		if meddle == nil || !strings.Contains(r.URL.Path, "/data/") || !meddle(w, r) {
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func askURL(ctx context.Context, address string) (*core.Reply, error) {
	bundle, err := local.OpenURL(ctx, address)
	if err != nil {
		return nil, err
	}
	return bundle.Ask(question, core.Options{})
}

func TestAPublishedBundleGivesAbsoluteLinks(t *testing.T) {
	for base, root := range map[string]string{"": "HOST/site/", "/docs/": "HOST/docs/", "https://example.org/v2/": "https://example.org/v2/"} {
		host := publish(t, packed(t, sample, pack.Options{Config: config.Config{BaseURL: base}}), nil)
		withPassword := strings.Replace(host, "://", "://me:pw@", 1)
		for _, address := range []string{host + "/site/quoth", host + "/site/quoth/", host + "/site", withPassword + "/site/quoth/manifest.bin"} {
			bundle, err := local.OpenURL(t.Context(), address)
			require.NoError(t, err)
			reply, err := bundle.Ask(question, core.Options{})
			require.NoError(t, err)
			link := reply.Results[0].URL
			assert.True(t, strings.HasPrefix(link, strings.Replace(root, "HOST", host, 1)+"guide/server.html#ports"), link)
			section, err := bundle.Read(core.Where{URL: link})
			require.NoError(t, err)
			assert.Equal(t, "## Ports\n\n"+answer, section.Text)
		}
	}
}

func TestFilesOfARoundAreFetchedTogether(t *testing.T) {
	var waiting atomic.Int32
	both := make(chan struct{})
	meet := sync.OnceFunc(func() { close(both) })
	host := publish(t, packed(t, sample, pack.Options{}), func(http.ResponseWriter, *http.Request) bool {
		if waiting.Add(1) == 2 {
			meet()
		}
		select {
		case <-both:
		case <-time.After(10 * time.Second):
			t.Error("a request came alone")
			meet()
		}
		return false
	})
	_, err := askURL(t.Context(), host+"/site/quoth")
	require.NoError(t, err)
}

func TestRedirectsStayUnderTheAddress(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was asked") }))
	defer other.Close()
	dir := packed(t, sample, pack.Options{})
	for target, want := range map[string]string{
		other.URL + "/site/quoth/": "not under", "/site/quoth-old/": "not under", "/site/quoth/../../": "not under",
		"/site/quoth/%2e%2e/%2e%2e/": "not under", "/site/quoth/..;/": "not under", "/site/quoth/data/": "",
	} {
		host := publish(t, dir, func(w http.ResponseWriter, r *http.Request) bool {
			if r.URL.RawQuery == "" {
				w.Header().Set("Location", target+filepath.Base(r.URL.Path)+"?moved")
				w.WriteHeader(http.StatusFound)
			}
			return r.URL.RawQuery == ""
		})
		if _, err := askURL(t.Context(), host+"/site/quoth/"); want == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, want, target)
		}
	}
}

func TestBadServers(t *testing.T) {
	dir := packed(t, sample, pack.Options{})
	manifest, err := os.ReadFile(filepath.Join(dir, "manifest.bin"))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, c := range []struct {
		want    string
		handler http.HandlerFunc
	}{
		{"damaged", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(manifest) }},
		{"is missing", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<!doctype html>")) }},
		{"answers 503", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }},
		{"limit of 64 MB", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(local.MaxFileSize+1))
		}},
		{"more than 5 times", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) }},
		{"canceled", func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() }},
	} {
		host := publish(t, dir, func(w http.ResponseWriter, r *http.Request) bool { c.handler(w, r); return true })
		_, err := askURL(ctx, host+"/site/quoth")
		require.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, host+"/site/quoth/: data/")
	}
	_, err = askURL(t.Context(), publish(t, t.TempDir(), nil)+"/site/quoth")
	assert.ErrorContains(t, err, "holds no bundle")
}
