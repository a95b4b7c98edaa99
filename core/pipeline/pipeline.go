// Package pipeline lists the stages that a question goes through. The engine runs
// them all, and the ranker's trainer stops after the one that it learns from.
// It is not part of the documented API.
package pipeline

import (
	"maps"
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/answer"
	"quoth/core/internal/check"
	"quoth/core/internal/evidence"
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// Stage is one step on the way from a question to its reply.
type Stage struct {
	Name string
	// Needs are the kinds of file that the stage may read. It cannot read others.
	Needs bundle.Kinds
	run   func(*Run)
}

// questionFiles are those that understanding a question may take.
const questionFiles = bundle.WordFiles | bundle.SpellingFile | bundle.OutlineFile | bundle.DetailFiles | bundle.FacetFile

const vectorFiles = bundle.VectorFile | bundle.MeaningFiles

// Stages run in this order, until one leaves the reply.
var Stages = []Stage{
	{"look up", questionFiles | bundle.NameFiles | bundle.PairFiles | bundle.VectorFile, (*Run).lookUp},
	{"pin", bundle.WordFiles | vectorFiles | bundle.TextFiles, (*Run).pin},
	{"list", questionFiles | bundle.PairFiles | bundle.TextFiles, (*Run).list},
	{"draft", questionFiles | bundle.TextFiles, (*Run).draft},
	{"analyse", questionFiles | vectorFiles, (*Run).analyse},
	{"retrieve", 0, (*Run).retrieve},
	{"widen", vectorFiles | bundle.WordFiles, (*Run).widen},
	{"add named", 0, (*Run).addNamed},
	{"describe", bundle.OutlineFile | bundle.DetailFiles, (*Run).describe},
	{"favour named", 0, (*Run).favourNamed},
	{"screen", 0, (*Run).screen},
	{"prove", 0, (*Run).prove},
	{"judge", 0, (*Run).judge},
	{"choose keys", bundle.DetailFiles, (*Run).chooseKeys},
	{"find entries", bundle.WordFiles, (*Run).findEntries},
	{"read", bundle.TextFiles, (*Run).read},
	{"lead with descriptions", 0, (*Run).leadWithDescriptions},
	{"check", bundle.TextFiles | bundle.DetailFiles, (*Run).check},
	{"weigh", 0, (*Run).weigh},
	{"decide", 0, (*Run).decide},
	{"recognise", 0, (*Run).recognise},
	{LastStage, 0, (*Run).present},
}

// LastStage is the one that leaves the reply.
const LastStage = "present"

// Request is a question with its options.
type Request struct {
	Question        string
	Limit           int
	Filters         map[string][]string
	Typing, Explain bool
	// LookUps lets pins, names, titles and phrases go before the ranking, which the trainer wants bare.
	LookUps bool
	// Draft answers from the words alone, unless the query is a look-up.
	Draft bool
	// Logic switches parts of the logical form off, to measure what they add.
	Logic mlf.Options
	// IgnoresCheck keeps facts and failed checks from changing the reply, for the same purpose.
	IgnoresCheck bool
}

// Candidate is a possible result with the evidence for it.
type Candidate = evidence.Candidate

// Result is a passage on the list that is returned.
type Result struct {
	Candidate
	// Sentences are the same passage as seen from each of its likelier units, the key sentence first.
	Sentences []Candidate
	Texts     bundle.TextRun
	// Outcome is nil for a result that the check did not need to read.
	Outcome    *check.Outcome
	Signals    *rank.Whole
	Confidence float64
}

// Key returns the passage as seen from its key sentence.
func (r *Result) Key() *Candidate { return &r.Sentences[0] }

// Run is one question on its way through the stages, each of which adds to it.
// It holds large tables, so reuse it. The zero value is ready to Start.
type Run struct {
	progress
	retriever   retrieve.Retriever
	collector   evidence.Collector
	near        evidence.Nearness
	inputs      rank.Inputs
	activations rank.Activations
}

// progress is what the stages have found so far.
type progress struct {
	Request
	lookedUp
	view  bundle.View
	model *rank.Model
	next  int

	Outline        *bundle.Outline
	allowed        []bool
	ofNamedVersion []bool
	query          *question.Query
	shortlist      []retrieve.Listed
	Candidates     []Candidate
	asked          []*rank.Asked // by each juror
	finalists      []Candidate
	checker        *check.Checker
	entries        []namedEntry
	subject        *bundle.Scope // the first of those that the attribute is asked of
	Results        []Result
	Verdict        string
	Reply          *answer.Reply
}

// Start begins a new question.
func (r *Run) Start(store *bundle.Store, model *rank.Model, request Request) {
	r.progress = progress{Request: request, view: bundle.View{Store: store}, model: model}
}

// Resume makes a run that has lacked files go on, if it is for the same request.
func (r *Run) Resume(model *rank.Model, request Request) bool {
	a, b := &r.Request, &request
	isSame := a.Question == b.Question && a.Limit == b.Limit && a.Typing == b.Typing && a.Explain == b.Explain && a.Draft == b.Draft &&
		maps.EqualFunc(a.Filters, b.Filters, slices.Equal)
	if !isSame || len(r.view.Missing) == 0 {
		return false
	}
	r.model = model
	return true
}

// Through runs the stages that are still to come, up to and with the named one.
// If one lacks files, it returns their names, and may be called again once they are supplied.
func (r *Run) Through(name string) (missing []string) {
	last := slices.IndexFunc(Stages, func(stage Stage) bool { return stage.Name == name })
	if last < 0 {
		panic("there is no stage called " + name)
	}
	for ; r.next <= last && r.Reply == nil; r.next++ {
		r.view.Missing, r.view.Refused = nil, ^Stages[r.next].Needs
		if Stages[r.next].run(r); len(r.view.Missing) > 0 {
			r.Reply = nil
			return r.view.Missing
		}
	}
	r.view.Refused = 0
	return nil
}

// Words describes the question's words, once the candidates are described.
func (r *Run) Words() []rank.Word { return r.collector.Words }

// Schema names the features that the stages gather.
func Schema() *rank.Schema { return &evidence.Schema }
