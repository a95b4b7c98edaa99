package serve_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/local"
	"quoth/pack/serve"
)

func sampleAPI(t testing.TB) http.Handler { return apiOf(t, "../testdata/docs") }

func apiOf(t testing.TB, docs string) http.Handler {
	t.Helper()
	packed, err := pack.Build(t.Context(), docs, pack.Options{})
	require.NoError(t, err)
	bundle, err := local.OpenFiles(packed.Bundle)
	require.NoError(t, err)
	return serve.API(bundle)
}

func send(handler http.Handler, method, target, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, target, strings.NewReader(body)))
	return response
}

func get(handler http.Handler, target string) *httptest.ResponseRecorder {
	return send(handler, http.MethodGet, target, "")
}

func replyOf(t *testing.T, response *httptest.ResponseRecorder) core.Reply {
	t.Helper()
	require.Equal(t, http.StatusOK, response.Code, response.Body.String())
	var reply core.Reply
	require.NoError(t, json.Unmarshal(response.Body.Bytes(), &reply))
	return reply
}

func TestGetAndPostGiveTheSameReply(t *testing.T) {
	api := sampleAPI(t)
	got := get(api, "/ask?q=Which+port+does+the+server+listen+on;&n=1&explain=1&filter=path:guide/")
	posted := send(api, http.MethodPost, "/ask",
		`{"q": "Which port does the server listen on;", "n": 1, "explain": true, "filters": {"path": ["guide/"]}}`)

	reply := replyOf(t, got)
	require.Len(t, reply.Results, 1)
	assert.Equal(t, "The server listens on port 7070 by default.", reply.Results[0].Text)
	assert.NotEmpty(t, reply.Results[0].Proof)
	assert.Equal(t, reply, replyOf(t, posted))
	assert.Equal(t, "*", got.Header().Get("Access-Control-Allow-Origin"))
	assert.Equal(t, "public, max-age=300", got.Header().Get("Cache-Control"))
	assert.Equal(t, "no-store", posted.Header().Get("Cache-Control"))
	assert.Empty(t, replyOf(t, get(api, "/ask?q=port&filter=path:other/")).Results)
}

func TestInfoAndPreflight(t *testing.T) {
	api := sampleAPI(t)
	var info core.Info
	require.NoError(t, json.Unmarshal(get(api, "/info").Body.Bytes(), &info))
	assert.Equal(t, 3, info.Pages)
	assert.Equal(t, map[string]int{"en": 3}, info.Counts["language"])
	assert.Empty(t, info.Files)

	preflight := send(api, http.MethodOptions, "/ask", "")
	assert.Equal(t, http.StatusNoContent, preflight.Code)
	assert.Equal(t, "Content-Type", preflight.Header().Get("Access-Control-Allow-Headers"))
}

type damagedBundle struct{ serve.Bundle }

func (damagedBundle) Ask(string, core.Options) (*core.Reply, error) {
	return nil, errors.New("data/1.bin is damaged")
}

// The edge worker passes the same table, in site/test/contract.test.ts.
func TestRequests(t *testing.T) {
	var cases []struct {
		Method, Target, Body string
		Repeat               int    // how many letters each * stands for
		Like                 string // a GET that must give the same reply
		Status               int
	}
	table, err := os.ReadFile("testdata/requests.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(table, &cases))
	require.NotEmpty(t, cases)
	api := apiOf(t, "../../site/test/fixture")
	for _, c := range cases {
		fill := strings.NewReplacer("*", strings.Repeat("a", c.Repeat))
		response := send(api, c.Method, fill.Replace(c.Target), fill.Replace(c.Body))
		assert.Equal(t, c.Status, response.Code, "%+v", c)
		if c.Like != "" {
			assert.Equal(t, get(api, c.Like).Body.String(), response.Body.String(), "%+v", c)
		}
	}
}

func TestErrorsAreJSONAndSayWhy(t *testing.T) {
	api := sampleAPI(t)
	for _, c := range []struct {
		response *httptest.ResponseRecorder
		status   int
		message  string
	}{
		{get(api, "/ask"), 400, "empty"},
		{get(api, "/ask?q=port&n=0"), 400, "from 1 to 50"},
		{get(api, "/ask?q=port&filter=guide"), 400, "name:value"},
		{send(api, http.MethodOptions, "/other", ""), 404, "/ask"},
		{send(api, http.MethodPost, "/ask", `{"q": 1}`), 400, "JSON"},
		{send(api, http.MethodPost, "/ask", strings.Repeat(" ", serve.MaxBodySize+1)), 413, "16 kB"},
		{get(serve.API(damagedBundle{}), "/ask?q=port"), 500, "data/1.bin"},
	} {
		var body struct{ Error string }
		require.NoError(t, json.Unmarshal(c.response.Body.Bytes(), &body))
		assert.Contains(t, body.Error, c.message)
		assert.Equal(t, c.status, c.response.Code, body.Error)
		assert.Equal(t, "no-store", c.response.Header().Get("Cache-Control"))
		assert.Equal(t, "*", c.response.Header().Get("Access-Control-Allow-Origin"))
	}
}

func BenchmarkAPI(b *testing.B) {
	api := sampleAPI(b)
	for b.Loop() {
		require.Equal(b, http.StatusOK, get(api, "/ask?q=Which+port+does+the+server+listen+on").Code)
	}
}
