// Package check decides whether a passage says what a question asks. Retrieval
// proposes a passage; here its sentences are parsed, and the question is proved
// from their logical forms and from the facts that the packer compiled.
//
// A passage contradicts a question if it proves the question's twin and not the
// question: the same goals with a negation flipped or two roles swapped.
package check

import (
	"slices"

	"quoth/core/internal/question"
	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// Passage is a possible answer, with what stands above it.
type Passage struct {
	Title    string
	Headings []string
	// Labels are those of its entry and of the entries around that, innermost first.
	Labels    []string
	Entry     fact.Entry
	Sentences []Sentence
	// Key is the sentence that the ranker prefers. Another may take its place unless IsKeyFixed.
	Key        int
	IsKeyFixed bool
}

// Sentence is a sentence, item, cell or block of code.
type Sentence struct {
	Text   string
	Tokens []token.Token
	// LeadIn introduces the list that it is in, and Column is the heading of its column.
	LeadIn, Column  string
	IsCode, HasHole bool
	Facts           []fact.Fact
}

// Failure says why a passage may not be shown as the answer.
type Failure uint8

const (
	Passed       Failure = iota
	Contradicted         // it says the opposite, or speaks of another case
	Unbound              // a name in the question is not what it is about
	Unfilled             // it has nothing of the sort that is asked for
	Holed                // part of its sentence is missing
)

// Report is the result of one check, in plain words.
type Report struct {
	Check  string `json:"check"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

// Outcome is what the checks make of a passage.
type Outcome struct {
	Failure Failure
	Reports []Report
	// Sentence is the one that proves the question best, or else the passage's key.
	Sentence int
	// Share is the part of the question's weight that this sentence and its context prove.
	Share float32
	// IsProved is set if every word of the question unifies, and IsStated if a fact answers it.
	// IsNamed is set if that fact is of the very entry that the question names.
	IsProved, IsStated, IsNamed bool
	// Doubts counts what is amiss, but too often so in right answers to fail a check.
	Doubts int
	// Short is the binding of the gap, and YesNo is "yes" or "no". Either may be empty.
	Short, YesNo string

	*reading
}

// checks run in this order, and the first that fails gives the Failure.
var checks = [...]struct {
	name    string
	failure Failure
	// run returns "" where there is nothing to check.
	run func(*reading) (detail string, passed bool)
}{
	{"negation", Contradicted, (*reading).checkPolarity},
	{"roles", Contradicted, (*reading).checkRoles},
	{"condition", Contradicted, (*reading).checkCondition},
	{"names", Unbound, (*reading).checkNames},
	{"fact", Unbound, (*reading).checkFact},
	{"sort", Unfilled, (*reading).checkSort},
	{"text", Holed, (*reading).checkText},
}

// Checker holds one question's goals.
type Checker struct {
	*asked
	prover prove.Prover
	// Working memory of a proof.
	posed   []prove.Goal
	facts   []prove.Fact
	offered []support
}

// New poses a question.
func New(language *lang.Language, q *question.Query) *Checker {
	return &Checker{asked: pose(language, q)}
}

// TakesSides reports whether the question rules something out or sets a condition, so that any result may contradict it.
func (c *Checker) TakesSides() bool {
	return slices.ContainsFunc(c.goals, func(g goal) bool { return g.polarity == prove.Denied || g.inCondition })
}

// HasShortAnswer reports whether a phrase, a yes or a no could answer the question where no fact does.
func (c *Checker) HasShortAnswer() bool {
	return c.takesPhrase() || c.takesYesOrNo() && !anyIn(c.words, "obliging")
}

// Check proves the question from a passage. stated is the fact in it that answers, or nil.
func (c *Checker) Check(p *Passage, stated *Stated) *Outcome {
	r := c.read(p, stated)
	best := r.best.proof
	outcome := &Outcome{Sentence: r.best.number, Share: best.gain / c.weight, IsProved: best.isComplete, reading: r}
	outcome.IsStated, outcome.IsNamed = stated != nil, stated != nil && stated.IsNamed
	for _, check := range checks {
		if detail, passed := check.run(r); detail != "" {
			outcome.Reports = append(outcome.Reports, Report{check.name, passed, detail})
			if !passed && outcome.Failure == Passed {
				outcome.Failure = check.failure
			}
		}
	}
	if outcome.Doubts = r.doubts; outcome.Failure == Passed {
		outcome.Short, outcome.YesNo = r.shortAnswer(), r.yesOrNo()
	}
	return outcome
}

func (r *reading) checkText() (string, bool) {
	if r.Sentences[r.best.number].HasHole {
		return "Part of this sentence is filled in when the site is built, and is missing here.", false
	}
	return "", true
}

func quoted(text string) string { return "“" + text + "”" }
