// Package core is Quoth's engine: given a bundle's manifest and the files that
// it asks for, it answers questions. It does no I/O, and compiles to WebAssembly.
package core

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/core/search"
	"quoth/internal/rank"
)

// Limits on a question.
const (
	MaxQuestionLength = 1000 // in code points
	DefaultLimit      = 5
	MaxLimit          = 50
)

// Errors about the question itself, as opposed to the bundle.
var (
	ErrEmptyQuestion = errors.New("the question is empty")
	ErrLongQuestion  = errors.New("the question is longer than " + strconv.Itoa(MaxQuestionLength) + " characters")
)

// Engine answers questions about one bundle. It is safe for concurrent use.
type Engine struct {
	store  *bundle.Store
	ranker *rank.Model

	// Searchers hold large tables, so they are kept, even across collections.
	mutex sync.Mutex
	idle  []*search.Searcher
}

// Open returns an engine for the bundle with the given manifest, gunzipped.
func Open(manifest []byte) (*Engine, error) {
	store, err := bundle.Open(manifest)
	if err != nil {
		return nil, err
	}
	ranker, err := rank.Shipped()
	if err != nil {
		return nil, err
	}
	return &Engine{store: store, ranker: ranker}, nil
}

// Info describes the bundle.
func (e *Engine) Info() Info {
	m := e.store.Manifest
	info := Info{Pages: m.Pages, Sentences: m.Sentences, Base: m.Base, Filters: map[string][]string{}, Files: e.store.FileNames()}
	for _, filter := range m.Filters {
		info.Filters[filter.Name] = filter.Values
	}
	return info
}

// Supply hands over a file that Try found missing, gunzipped. The engine checks
// it against its name, and keeps the slice.
func (e *Engine) Supply(name string, data []byte) error { return e.store.Supply(name, data) }

// maxRounds is far above the five rounds of files that a question can need; more
// happen only when other questions evict files in between.
const maxRounds = 32

// Ask answers a question, calling load for each file that it needs. load returns
// the file's gunzipped bytes.
func (e *Engine) Ask(question string, options Options, load func(name string) ([]byte, error)) (*Reply, error) {
	for range maxRounds {
		reply, missing, err := e.Try(question, options)
		if len(missing) == 0 {
			return reply, err
		}
		for _, name := range missing {
			data, err := load(name)
			if err != nil {
				return nil, err
			}
			if err := e.Supply(name, data); err != nil {
				return nil, err
			}
		}
	}
	return nil, errors.New("the question needs more files at once than the engine keeps")
}

// Try answers a question from the files at hand. If it lacks some, it returns
// their names instead: fetch them all, Supply them and try again.
func (e *Engine) Try(question string, options Options) (reply *Reply, missing []string, err error) {
	if err := CheckQuestion(question); err != nil {
		return nil, nil, err
	}
	view := &bundle.View{Store: e.store}
	outline := view.Outline()
	var restriction search.Options
	if len(options.Filters) > 0 {
		restriction.Pages = search.AllowedPages(view.Facets(), options.Filters)
	}
	q := query.Analyse(view, strings.ToValidUTF8(question, " "), query.Options{Typing: options.Typing})
	if q == nil {
		return nil, view.Missing, nil
	}
	searcher := e.takeSearcher()
	defer e.returnSearcher(searcher)
	words, candidates := searcher.Gather(view, q, restriction)
	if len(view.Missing) > 0 {
		return nil, view.Missing, nil
	}
	limit := DefaultLimit
	if options.Limit > 0 {
		limit = min(options.Limit, MaxLimit)
	}
	candidates = search.Screen(e.ranker.Screen, outline, words, candidates)
	candidates = candidates[:min(len(candidates), max(limit, rank.Finalists))]
	searcher.Prove(candidates)
	gates := search.Judge(e.ranker.Jury[:], outline, words, candidates)

	passages := make([]bundle.TextRun, min(limit, len(candidates)))
	for i := range passages {
		passages[i] = view.TextRun(candidates[i].Unit)
	}
	if len(view.Missing) > 0 {
		return nil, view.Missing, nil
	}
	reply = &Reply{Results: make([]Result, len(passages))}
	p := presenter{outline: outline, query: q, explain: options.Explain}
	for i, confidence := range search.Confidences(&e.ranker.Calibrator, outline, words, gates, candidates, len(passages)) {
		reply.Results[i] = p.result(candidates[i].Unit, passages[i], searcher.Explain(candidates[i]), i == 0 || confidence >= leastLikely)
		reply.Results[i].Confidence = confidence
	}
	reply.Answered = len(reply.Results) > 0 && !searcher.MissesQuote() && hasQuotedWords(q, reply.Results[0].Text) &&
		float32(reply.Results[0].Confidence) >= e.ranker.Calibrator.Threshold[0]
	if options.Explain {
		reply.Form = q.Question.String()
	}
	return reply, nil, nil
}

// CheckQuestion returns ErrEmptyQuestion or ErrLongQuestion where one applies.
func CheckQuestion(question string) error {
	switch {
	case len(question) > MaxQuestionLength*utf8.UTFMax || utf8.RuneCountInString(question) > MaxQuestionLength:
		return ErrLongQuestion
	case strings.TrimSpace(question) == "":
		return ErrEmptyQuestion
	}
	return nil
}

func (e *Engine) takeSearcher() *search.Searcher {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(e.idle) == 0 {
		return new(search.Searcher)
	}
	searcher := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return searcher
}

func (e *Engine) returnSearcher(searcher *search.Searcher) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.idle = append(e.idle, searcher)
}
