// Package serve answers questions over HTTP, and previews a documentation folder
// with the question dialog added to its pages.
package serve

import (
	"encoding/json"
	"errors"
	"net/http"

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

// refusal is an error that is the client's to mend.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method == http.MethodOptions && isAPI(r.URL.Path) {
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

func isAPI(path string) bool { return path == "/ask" || path == "/info" }

func (a *api) respond(r *http.Request) ([]byte, error) {
	if !isAPI(r.URL.Path) {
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
	reply, err := a.bundle.Ask(asked.question, asked.options)
	if err != nil {
		return nil, err
	}
	return reply.AppendJSON(nil), nil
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
