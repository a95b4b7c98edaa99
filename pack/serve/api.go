// Package serve answers questions over HTTP, and previews a documentation folder
// with the question dialog added to its pages.
package serve

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"quoth/core"
)

// MaxBodySize bounds the body of a POST request.
const MaxBodySize = 16 << 10

const allowedMethods = "GET, HEAD, POST, OPTIONS"

// Bundle answers questions. A *local.Bundle is one.
type Bundle interface {
	Ask(question string, o core.Options) (*core.Reply, error)
	Info() core.Info
}

// API returns a handler for /ask and /info. It behaves as the edge worker does.
func API(bundle Bundle) http.Handler {
	return &api{bundle: bundle, cacheControl: "public, max-age=300"}
}

type api struct {
	bundle       Bundle
	cacheControl string // for a successful GET
}

// request is a question, from a query string or a JSON body.
type request struct {
	Question string              `json:"q"`
	Limit    *int                `json:"n"`
	Explain  bool                `json:"explain"`
	Typing   bool                `json:"typing"`
	Filters  map[string][]string `json:"filters"`
}

// refusal is an error that is the client's to mend.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

var errBadLimit = &refusal{http.StatusBadRequest, fmt.Sprintf("n must be a whole number from 1 to %d", core.MaxLimit)}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method == http.MethodOptions {
		header.Set("Access-Control-Allow-Methods", allowedMethods)
		header.Set("Access-Control-Allow-Headers", "Content-Type")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
		return
	}

	r.Body = http.MaxBytesReader(w, r.Body, MaxBodySize)
	header.Set("Content-Type", "application/json; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	body, err := a.respond(r)
	if err != nil {
		writeError(w, err)
		return
	}
	if r.Method != http.MethodPost {
		header.Set("Cache-Control", a.cacheControl)
	}
	_, _ = w.Write(body) // a client that has gone needs no answer
}

func (a *api) respond(r *http.Request) ([]byte, error) {
	if r.URL.Path != "/ask" && r.URL.Path != "/info" {
		return nil, &refusal{http.StatusNotFound, "there is nothing here; use /ask?q= or /info"}
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead && r.Method != http.MethodPost {
		return nil, &refusal{http.StatusMethodNotAllowed, "use GET or POST"}
	}
	if r.URL.Path == "/info" {
		info := a.bundle.Info()
		info.Files = nil // a client of the API fetches none of them
		return info.AppendJSON(nil), nil
	}

	asked, err := readRequest(r)
	if err != nil {
		return nil, err
	}
	options := core.Options{Filters: asked.Filters, Typing: asked.Typing, Explain: asked.Explain}
	if asked.Limit != nil {
		if options.Limit = *asked.Limit; options.Limit < 1 || options.Limit > core.MaxLimit {
			return nil, errBadLimit
		}
	}
	reply, err := a.bundle.Ask(asked.Question, options)
	if err != nil {
		return nil, err
	}
	return reply.AppendJSON(nil), nil
}

func readRequest(r *http.Request) (asked request, err error) {
	if r.Method != http.MethodPost {
		// A semicolon is part of the question, though net/url would drop the pair that holds it.
		query, err := url.ParseQuery(strings.ReplaceAll(r.URL.RawQuery, ";", "%3B"))
		if err != nil {
			return asked, &refusal{http.StatusBadRequest, "the query is not percent-encoded correctly"}
		}
		return readQuery(query)
	}
	body, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return asked, &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d kB", MaxBodySize>>10)}
	}
	if err != nil || json.Unmarshal(body, &asked) != nil {
		return asked, &refusal{http.StatusBadRequest, `the body must be JSON such as {"q": "a question", "n": 5}`}
	}
	return asked, nil
}

func readQuery(query url.Values) (asked request, err error) {
	isSet := func(name string) bool { return query.Get(name) == "1" || query.Get(name) == "true" }
	asked = request{Question: query.Get("q"), Explain: isSet("explain"), Typing: isSet("typing")}
	if query.Has("n") {
		limit, err := strconv.Atoi(query.Get("n"))
		if err != nil {
			return asked, errBadLimit
		}
		asked.Limit = &limit
	}
	if asked.Filters, err = ParseFilters(query["filter"]); err != nil {
		return asked, &refusal{http.StatusBadRequest, err.Error()}
	}
	return asked, nil
}

// ParseFilters groups filters that are written as name:value.
func ParseFilters(written []string) (map[string][]string, error) {
	filters := map[string][]string{}
	for _, filter := range written {
		name, value, ok := strings.Cut(filter, ":")
		if !ok || name == "" {
			return nil, fmt.Errorf("the filter %q is not of the form name:value", filter)
		}
		filters[name] = append(filters[name], value)
	}
	return filters, nil
}

func writeError(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	refused, isRefusal := errors.AsType[*refusal](err)
	switch {
	case isRefusal:
		status = refused.status
	case errors.Is(err, core.ErrEmptyQuestion):
		status = http.StatusBadRequest
	case errors.Is(err, core.ErrLongQuestion):
		status = http.StatusRequestEntityTooLarge
	}
	if status == http.StatusMethodNotAllowed {
		w.Header().Set("Allow", allowedMethods)
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()})
}
