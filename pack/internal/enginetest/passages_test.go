package enginetest

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/core/pipeline"
	"quoth/internal/lang/token"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

func sectionSite(t *testing.T, blocks []read.Block) *local.Bundle {
	t.Helper()
	return packed(t, index.Options{}, page("a.html", read.Section{Blocks: blocks}))
}

func verdictOf(t *testing.T, site *local.Bundle, question string, options core.Options) string {
	t.Helper()
	reply, err := site.Ask(question, options)
	require.NoError(t, err)
	assert.Equal(t, reply.Verdict == core.VerdictAnswer, reply.Answered)
	return reply.Verdict
}

func TestEveryFeatureHasWeights(t *testing.T) {
	model, err := pipeline.Shipped()
	require.NoError(t, err)
	assert.Empty(t, model.Untrained, "train the ranker again")
}

func TestASectionIsOneResultWithItsKeySentence(t *testing.T) {
	site := sectionSite(t, paragraphs("The pump is blue. The pump drains the tank at noon.", "The pump is quiet."))
	results := ask(t, site, "When does the pump drain the tank?", core.Options{})
	require.Len(t, results, 1)
	assert.Equal(t, "The pump drains the tank at noon.", results[0].Text)
	assert.Equal(t, "The pump is blue. The pump drains the tank at noon.\nThe pump is quiet.", results[0].Passage)
}

func TestLongCodeIsCutOnTheCardAndKeptWhole(t *testing.T) {
	code := strings.Repeat("valve open --slowly\n", 100) + "done"
	blocks := paragraphs("Flush the boiler from its own folder.", code)
	blocks[1].Kind = read.Code
	result := first(t, sectionSite(t, blocks), "How do I flush the boiler?")
	assert.LessOrEqual(t, utf8.RuneCountInString(result.Passage), 900)
	assert.True(t, strings.HasSuffix(result.Passage, "slowly\n…"))
	assert.Equal(t, code, result.Code)
	assert.Equal(t, code, result.Parts[1].Whole)
}

func TestALateItemCarriesItsLeadIn(t *testing.T) {
	blocks := paragraphs("The kit does not provide:")
	for i := range 60 {
		blocks = append(blocks, read.Block{Kind: read.Item, Text: fmt.Sprintf("A spare bolt of size %d, with its washer.", i), Weight: 1})
	}
	blocks = append(blocks, read.Block{Kind: read.Item, Text: "A barometer.", Weight: 1})
	result := first(t, sectionSite(t, blocks), "Is there a barometer?")
	assert.Equal(t, "A barometer.", result.Text)
	assert.True(t, strings.HasPrefix(result.Passage, "The kit does not provide:\n"), result.Passage)
}

func TestARowIsOneAnswer(t *testing.T) {
	row := func(name, size, use string) read.Section {
		return read.Section{Labels: []string{name}, Blocks: []read.Block{
			{Kind: read.Label, Text: name, Weight: 1},
			{Kind: read.Cell, Text: size, Column: "Size", Weight: 1}, {Kind: read.Cell, Text: use, Column: "Use", Weight: 1},
		}}
	}
	site := packed(t, index.Options{}, page("a.html", row("drum", "40 l", "Holds oil."), row("keg", "20 l", "Holds cider.")))
	result := first(t, site, "What is the size of a keg?")
	assert.Equal(t, "20 l", result.Text)
	assert.Equal(t, "| Size | Use\nkeg | 20 l | Holds cider.", result.Passage)
}

func TestAPastedErrorIsAnsweredByItsExplanation(t *testing.T) {
	const message = "fatal: spindle lock expired during warm start"
	blocks := paragraphs(message, "Another process holds the motor, so stop that one first.")
	blocks[0].Kind = read.Code
	assert.Equal(t, blocks[1].Text, first(t, sectionSite(t, blocks), message).Text)
}

func TestASentenceWithAHoleIsNoCard(t *testing.T) {
	const question = "Which Java version does the server need?"
	blocks := paragraphs("The server needs Java version … or later.")
	at := strings.Index(blocks[0].Text, "…")
	blocks[0].Holes = []token.Span{{Start: at, End: at + len("…")}}
	assert.Equal(t, core.VerdictRelated, verdictOf(t, sectionSite(t, blocks), question, core.Options{}))
	assert.Equal(t, core.VerdictAnswer, verdictOf(t, siteOf(t, "The server needs Java version 17 or later."), question, core.Options{}))
}

func TestOnlyAFinishedEnglishQuestionIsDenied(t *testing.T) {
	site := siteOf(t, "The scheduler deletes expired tokens every night.", "The monitor has a status page.")
	const foreignTopic = "How do I knit a zebra costume?"
	assert.Equal(t, core.VerdictNone, verdictOf(t, site, foreignTopic, core.Options{}))
	assert.Equal(t, core.VerdictRelated, verdictOf(t, site, foreignTopic, core.Options{Typing: true}))
	for _, question := range []string{"Wie kann ich den Planer anhalten?", "как остановить планировщик", "スケジューラを止める"} {
		assert.Equal(t, core.VerdictRelated, verdictOf(t, site, question, core.Options{}), question)
	}
}

func TestAQuestionMayNameAnOldVersion(t *testing.T) {
	old, current := pageOf("The pump starts at dawn."), pageOf("The pump starts at noon.")
	old.Path, old.Filters, old.Superseded = "1.4/pump.html", map[string][]string{"version": {"1.4"}}, true
	current.Filters = map[string][]string{"version": {"2.0"}}
	site := packed(t, index.Options{}, old, current)
	assert.Equal(t, current.Path, first(t, site, "When does the pump start?").Page)
	assert.Equal(t, old.Path, first(t, site, "When does the pump start in 1.4?").Page)
}

func TestMoreResultsLeaveTheFirstAsTheyWere(t *testing.T) {
	var sentences []string
	for i := range 70 {
		sentences = append(sentences, fmt.Sprintf("Pump %d drains %s tank.", i, strings.Repeat("deep ", i%7)))
	}
	site := siteOf(t, sentences...)
	many := ask(t, site, "Which pump drains a deep tank?", core.Options{Limit: 40})
	require.Len(t, many, 40)
	assert.Equal(t, many[:5], ask(t, site, "Which pump drains a deep tank?", core.Options{}))
}
