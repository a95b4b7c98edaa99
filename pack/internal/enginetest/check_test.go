package enginetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

// entries returns a site about "kiln" with an entry for each "label: text".
func entries(t *testing.T, lines ...string) *local.Bundle {
	t.Helper()
	document := page("kiln.html")
	document.Title = "kiln"
	for _, line := range lines {
		label, text, _ := strings.Cut(line, ": ")
		blocks := append([]read.Block{{Kind: read.Label, Text: label, Weight: 1}}, paragraphs(text)...)
		document.Sections = append(document.Sections, read.Section{Labels: []string{label}, Blocks: blocks})
	}
	return packed(t, index.Options{Quick: true}, document)
}

// failures returns the checks that the first result fails, and makes sure that it is then no card.
func failures(t *testing.T, site *local.Bundle, question string) (failed []string) {
	t.Helper()
	reply, err := site.Ask(question, core.Options{Explain: true})
	require.NoError(t, err)
	require.NotEmpty(t, reply.Results, question)
	for _, check := range reply.Results[0].Checks {
		if !check.Passed {
			failed = append(failed, check.Check)
			assert.False(t, reply.Answered, question)
		}
	}
	return failed
}

func TestAPassageThatProvesTheTwinIsNoCard(t *testing.T) {
	for _, c := range []struct{ entry, question, twin, check string }{
		{"--glaze: Glaze the pots before firing.", "How do I glaze pots?", "How do I fire pots without glazing them?", "negation"},
		{"--vent: Open the vents at night.", "How do I open the vents?", "How do I stop kiln from opening the vents?", "negation"},
		{"--quiet: Do not ring the bell.", "How do I make kiln not ring the bell?", "How do I ring the bell?", "negation"},
		{"--lock: Lock the door while firing.", "How do I lock the door?", "How do I unlock the door?", "negation"},
		{"scale(x): Convert a temperature to a cone.", "How do I convert a temperature to a cone?", "How do I convert a cone to a temperature?", "roles"},
		{"watch: The monitor restarts the fan.", "Does the monitor restart the fan?", "Does the fan restart the monitor?", "roles"},
		{"slot(tray): Return the shelf if the tray is loaded.", "What does slot return if the tray is loaded?", "What does slot return if the tray is not loaded?", "condition"},
		{"export: kiln exports its logs as JSON.", "Does kiln export logs as JSON?", "Does kiln export logs as JSONL?", "names"},
		{"trays: A shelf holds trays of any shape.", "What does a shelf hold?", "How many trays does a shelf hold?", "sort"},
	} {
		site := entries(t, c.entry)
		assert.Empty(t, failures(t, site, c.question), c.question)
		assert.Equal(t, []string{c.check}, failures(t, site, c.twin), c.twin)
	}
}

func TestAPassageThatGoesBothWaysContradictsNeither(t *testing.T) {
	site := entries(t, "scale(x): Convert a temperature to a cone. With -r, convert a cone to a temperature.")
	assert.Empty(t, failures(t, site, "How do I convert a cone to a temperature?"))
	assert.Empty(t, failures(t, site, "How do I convert a temperature to a cone?"))
}

func TestASymptomOrASwitchContradictsNothing(t *testing.T) {
	site := entries(t, "--relight: Start the burner again after an upgrade.")
	for _, question := range []string{"the burner doesn't start after I upgrade", "Why does the burner not start?", "How do I start the burner if it does not light?"} {
		assert.Empty(t, failures(t, site, question), question)
	}
	assert.Empty(t, failures(t, entries(t, "ring_bell (boolean): Controls whether kiln rings the bell."), "How do I stop kiln from ringing the bell?"))
}

func TestAContradictedPassageRanksBelowOneThatAgrees(t *testing.T) {
	site := entries(t, "--glaze: Glaze the pots in the kiln when firing them.", "--raw: Never glaze.")
	assert.Equal(t, "--raw", first(t, site, "How do I fire pots in the kiln without glazing them?").Label)
}

func TestFactsAnswerForTheEntryThatIsNamed(t *testing.T) {
	site := entries(t,
		"heat_limit (integer): The default value of heat_limit applies to heat. The default is 1200.",
		"heat (enum): Chooses the burner. Valid values are low (the default), medium and high.",
		"vent (boolean): Opens the vents. This setting is off by default.",
		"soak_time (integer): How long the heat is held.",
		"kiln.fire(tray, cone=6, wait=None): Return True if the tray is dry, False otherwise. New in version 2.4.",
	)
	for question, want := range map[string]string{
		"What is the default value of heat?":                 "low",
		"What is the default value of heat_limit?":           "1200",
		"What are the allowed values of heat?":               "low (the default), medium and high",
		"What is the type of vent?":                          "boolean",
		"What is the default cone of kiln.fire?":             "6",
		"What does kiln.fire return if the tray is dry?":     "True",
		"What does kiln.fire return if the tray is not dry?": "False",
		"When was kiln.fire added?":                          "2.4",
		"Is vent enabled by default?":                        "no",
	} {
		result := first(t, site, question)
		assert.Equal(t, want, result.Short+result.YesNo, question)
	}
	assert.Equal(t, []string{"fact"}, failures(t, site, "What is the default value of soak_time?"))
	assert.Equal(t, "soak_time (integer)", first(t, site, "What is the default value of soak_time?").Label)
}

func TestYesAndNoNeedAPlainProof(t *testing.T) {
	for text, want := range map[string]string{
		"The monitor restarts the fan.":                    "yes",
		"The fan is restarted by the monitor.":             "yes",
		"The monitor never restarts the fan.":              "no",
		"The monitor restarts the fan if it is hot.":       "",
		"The monitor does not restart the fan at night.":   "",
		"The monitor may restart the fan.":                 "",
		"The monitor stops and the pump restarts the fan.": "",
	} {
		assert.Equal(t, want, first(t, siteOf(t, text), "Does the monitor restart the fan?").YesNo, text)
	}
}

func TestTheProofQuotesOnlyWordsThatAreThere(t *testing.T) {
	result := first(t, entries(t, "--wipe: Removes the logs of each tray. Zebras are kept."), "How do I remove the tray logs of kiln for zebras and penguins?")
	places := map[string]string{"sentence": result.Text, "passage": result.Passage, "title": result.Title, "": ""}
	where := map[string]string{}
	for _, step := range result.Proof {
		assert.NotContains(t, where, step.Asked, "a word has one step")
		assert.Contains(t, places[step.Where], step.Found)
		where[step.Asked] = step.Where
	}
	assert.Equal(t, map[string]string{"remove": "sentence", "tray": "sentence", "logs": "sentence", "kiln": "title", "zebras": "passage", "penguins": ""}, where)
}

func TestExplainingChangesNoAnswer(t *testing.T) {
	site := entries(t, "--glaze: Glaze the pots.", "--raw: Never glaze. Pots stay raw.", "--dry: Dry the pots.", "--sort: Sort the pots. Glazed pots go first.")
	const question = "Which option does not glaze pots?"
	plain, explained := ask(t, site, question, core.Options{}), ask(t, site, question, core.Options{Explain: true})
	for i := range explained {
		explained[i].Proof, explained[i].Checks, explained[i].Score = nil, nil, nil
	}
	assert.Equal(t, plain, explained)
	assert.Equal(t, plain[:1], ask(t, site, question, core.Options{Limit: 1}))
}
