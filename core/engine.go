// Package core is Quoth's engine: given a bundle's manifest and the files that
// it asks for, it answers questions. It does no I/O, and compiles to WebAssembly.
package core

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"quoth/core/bundle"
	"quoth/core/pipeline"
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
	store *bundle.Store

	// Runs hold large tables, so they are kept, even across collections.
	mutex sync.Mutex
	idle  []*pipeline.Run
}

// Open returns an engine for the bundle with the given manifest, gunzipped.
func Open(manifest []byte) (*Engine, error) {
	store, err := bundle.Open(manifest)
	if err != nil {
		return nil, err
	}
	return &Engine{store: store}, nil
}

// Supply hands over a file that Try found missing, gunzipped. The engine checks
// it against its name, and keeps the slice.
func (e *Engine) Supply(name string, data []byte) error { return e.store.Supply(name, data) }

// MaxRounds is far above the five rounds of files that a question can need; more
// happen only when other questions evict files in between.
const MaxRounds = 32

// ErrTooManyFiles is the error after MaxRounds.
var ErrTooManyFiles = errors.New("the question needs more files at once than the engine keeps")

// Ask answers a question, calling load for each file that it needs. load returns
// the file's gunzipped bytes.
func (e *Engine) Ask(question string, options Options, load func(name string) ([]byte, error)) (*Reply, error) {
	for range MaxRounds {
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
	return nil, ErrTooManyFiles
}

// Try answers a question from the files at hand. If it lacks some, it returns
// their names instead: fetch them all, Supply them and try again.
func (e *Engine) Try(question string, options Options) (reply *Reply, missing []string, err error) {
	return e.try(question, options, false)
}

// TryDraft is Try for results to show while the rest downloads. A look-up gets its
// whole reply. A question gets the passages that share most of its words, as related.
func (e *Engine) TryDraft(question string, options Options) (reply *Reply, missing []string, err error) {
	return e.try(question, options, true)
}

// Ahead names the missing files that every query needs, or else every question.
func (e *Engine) Ahead() (missing []string) {
	view := bundle.View{Store: e.store}
	if view.Outline(); len(view.Missing) == 0 {
		view.Vectors()
	}
	return view.Missing
}

func (e *Engine) try(question string, options Options, isDraft bool) (reply *Reply, missing []string, err error) {
	if err := CheckQuestion(question); err != nil {
		return nil, nil, err
	}
	ranker, err := pipeline.Shipped()
	if err != nil {
		return nil, nil, err
	}
	limit := DefaultLimit
	if options.Limit > 0 {
		limit = min(options.Limit, MaxLimit)
	}
	run := e.takeRun(ranker, pipeline.Request{
		Question: strings.ToValidUTF8(question, " "), Limit: limit,
		Filters: options.Filters, Typing: options.Typing, Explain: options.Explain, LookUps: true, Draft: isDraft,
	})
	defer e.returnRun(run)
	e.store.StartRound()
	if missing := run.Through(pipeline.LastStage); len(missing) > 0 {
		return nil, missing, nil
	}
	return run.Reply, nil, nil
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

// takeRun goes on with the run that lacked files for this request, or else starts one.
func (e *Engine) takeRun(ranker *rank.Model, request pipeline.Request) *pipeline.Run {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(e.idle) == 0 {
		e.idle = append(e.idle, new(pipeline.Run))
	}
	at := slices.IndexFunc(e.idle, func(run *pipeline.Run) bool { return run.Resume(ranker, request) })
	if at < 0 {
		at = len(e.idle) - 1
		e.idle[at].Start(e.store, ranker, request)
	}
	run := e.idle[at]
	e.idle = slices.Delete(e.idle, at, at+1)
	return run
}

func (e *Engine) returnRun(run *pipeline.Run) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.idle = append(e.idle, run)
}
