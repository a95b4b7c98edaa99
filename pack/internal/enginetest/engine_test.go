package enginetest

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/core"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

// The sentences of example (4) in the ExtrAns paper, and its question (3).
func TestAssertionsComeBeforeUsefulSentences(t *testing.T) {
	sentences := []string{
		"The external antenna must not be directly connected to the control panel.",
		"Do not connect the external antenna before it is grounded.",
		"The external antenna is connected, with a coax cable, to the ANT connection on the ELT transmitter.",
		"To connect the external antenna use a coax cable.",
	}
	site := packed(t, index.Options{Terms: []string{"external antenna", "coax cable"}}, pageOf(sentences...))
	found := texts(ask(t, site, "How is the external antenna connected?", core.Options{}))
	require.ElementsMatch(t, sentences, found)
	assert.ElementsMatch(t, sentences[2:], found[:2])
}

func TestANegatedAnswerComesWhole(t *testing.T) {
	answer := "Users do not need write permission to remove a symbolic link, provided they have write permissions in the directory."
	site := siteOf(t, "A symbolic link points to another file.", answer, "Write permission lets users change a file.")
	assert.Equal(t, answer, first(t, site, "Do I need write permissions to remove a symbolic link?").Text)
}

func TestStagesNameTheRelaxation(t *testing.T) {
	site := siteOf(t, "The janitor removes old directories.", "Trucks block the gate.", "Backups, mostly.")
	for question, stage := range map[string]string{
		"What removes directories?":                 "exact",
		"What deletes folders?":                     "synonym",
		"What do vehicles block?":                   "hyponym",
		"What removes directories on the zeppelin?": "approximate",
		"zeppelin backups":                          "keyword",
	} {
		assert.Equal(t, stage, first(t, site, question).Stage, question)
	}
}

func TestProofShowsBindingsAndSubstitutions(t *testing.T) {
	proof := first(t, siteOf(t, "The janitor removes old logs."), "What deletes logs?").Proof
	require.Len(t, proof, 2)
	assert.Equal(t, []string{"deletes", "removes", "synonym"}, []string{proof[0].Asked, proof[0].Found, proof[0].Match})
	assert.Contains(t, strings.Join(proof[0].Bindings, ";"), "= janitor")
}

func TestHighlightsGrowWithProofsAndCountCodePoints(t *testing.T) {
	site := siteOf(t, "In Zürich 🙂, the janitor removes logs while a log grows.")
	weights := highlighted(first(t, site, "What removes logs?"))
	assert.Greater(t, weights["logs"], weights["log"])
	assert.Positive(t, weights["log"])
	assert.Contains(t, weights, "removes")
}

func TestAnEntryInheritsItsLabel(t *testing.T) {
	entry := func(label, text string) read.Section {
		blocks := []read.Block{{Kind: read.Label, Text: label, Anchor: label, Weight: 1}, {Text: text, Anchor: label, Weight: 1}}
		return read.Section{Headings: []string{"Settings"}, Labels: []string{label}, Blocks: blocks}
	}
	site := packed(t, index.Options{}, page("a.html", entry("port", "The default is 5432."), entry("timeout", "The default is 30-60 s, or so.")))
	result := first(t, site, "What is the default timeout?")
	assert.Equal(t, "timeout", result.Label)
	assert.Equal(t, []string{"Settings"}, result.Headings)
	assert.Equal(t, "/a.html#timeout:~:text=The%20default%20is%2030%2D60%20s%2C%20or%20so.", result.URL)
}

func TestALeadInCarriesItsCodeOrSteps(t *testing.T) {
	blocks := paragraphs("To restart the server, run:", "kiln restart", "To renew a key, follow these steps:", "Stop. Then wait.", "Renew.", "Done.")
	blocks[1].Kind, blocks[3].Kind, blocks[4].Kind = read.Code, read.Item, read.Item
	site := packed(t, index.Options{}, page("a.html", read.Section{Blocks: blocks}))
	assert.Equal(t, "kiln restart", first(t, site, "How do I restart the server?").Code)
	assert.Equal(t, []string{"Stop. Then wait.", "Renew."}, first(t, site, "How do I renew a key?").Steps)
}

func TestSlipsAndUnfinishedWords(t *testing.T) {
	site := siteOf(t, "Vacuum reclaims storage.", "The configuration lives in one file.", "Logs rotate daily.")
	assert.Equal(t, "Vacuum reclaims storage.", first(t, site, "vaccum").Text)
	named := siteOf(t, "Set max_buffers to reserve memory.", "Set max_workers to add processes.")
	assert.Equal(t, "Set max_workers to add processes.", first(t, named, "max_wrokers").Text)
	for _, typed := range []string{"conf", "configurat"} {
		assert.Contains(t, texts(ask(t, site, typed, core.Options{Typing: true})), "The configuration lives in one file.", typed)
	}
	assert.Empty(t, ask(t, site, "recl", core.Options{}))
}

func TestAQuotedPhraseMustOccur(t *testing.T) {
	site := siteOf(t, "A full disk stops the server.", "The error says disk full and exits.")
	assert.Equal(t, []string{"The error says disk full and exits."}, texts(ask(t, site, `"disk full"`, core.Options{})))
	reply, err := site.Ask(`"server disk"`, core.Options{})
	require.NoError(t, err)
	assert.False(t, reply.Answered)
	assert.NotEmpty(t, reply.Results)

	site = siteOf(t, "The worker copies files from the archive.", "Logs rotate daily.")
	for phrase, want := range map[string]bool{`"copies files from the archive"`: true, `"copies files to the archive"`: false} {
		reply, err := site.Ask(phrase, core.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, reply.Verdict == core.VerdictLookup, phrase)
		assert.False(t, reply.Answered, phrase)
	}
}

func TestAQuotedPhraseInAQuestionNamesItsTopic(t *testing.T) {
	right := pageOf("The error says disk full.", "Delete old logs to free some space.")
	other := pageOf("A full disk is rare.", "Delete old mail to free some space.")
	other.Path = "other.html"
	found := texts(ask(t, packed(t, index.Options{}, right, other), `How do I free space after "disk full"?`, core.Options{}))
	assert.ElementsMatch(t, []string{"The error says disk full.", "Delete old logs to free some space."}, found)
}

func TestFiltersWeightsAndCopies(t *testing.T) {
	old, current := pageOf("The pump starts at noon."), pageOf("The pump starts at noon.")
	old.Path, old.Filters = "v1/pump.html", map[string][]string{"version": {"1"}}
	current.Path, current.Filters, current.Weight = "v2/pump.html", map[string][]string{"version": {"2"}}, 3
	site := packed(t, index.Options{}, old, current)
	for want, filters := range map[string][]map[string][]string{
		current.Path: {nil, {"version": {"2", "3"}}},
		old.Path:     {{"version": {"1"}}, {"path": {"v1/"}}},
	} {
		for _, filter := range filters {
			results := ask(t, site, "When does the pump start?", core.Options{Filters: filter})
			require.Len(t, results, 1)
			assert.Equal(t, want, results[0].Page)
		}
	}
	assert.Empty(t, ask(t, site, "pump", core.Options{Filters: map[string][]string{"version": {"1"}, "path": {"v2/"}}}))
}

func TestOwnSynonymsAndAcronyms(t *testing.T) {
	options := index.Options{Synonyms: [][]string{{"zorb", "pressure valve"}}}
	site := packed(t, options, pageOf("The pressure valve opens at dawn.", "The gate opens at dusk.", "A zorb weighs a ton."))
	assert.Equal(t, "The pressure valve opens at dawn.", first(t, site, "When does the zorb open?").Text)
	assert.Equal(t, "A zorb weighs a ton.", first(t, site, "What does a pressure valve weigh?").Text)
}

func TestAnsweredOnlyWhenThereIsAnAnswer(t *testing.T) {
	site := siteOf(t, "The scheduler deletes expired tokens every night.", "The monitor has a status page.", "Logs rotate daily.")
	for question, want := range map[string]bool{
		"When does the scheduler delete expired tokens?": true,
		"How do I paint the monitor with a zebra theme?": false,
		"???": false,
	} {
		reply, err := site.Ask(question, core.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, reply.Answered, question)
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	site := siteOf(t, "Logs rotate daily.")
	_, err := site.Ask(" \n", core.Options{})
	require.ErrorIs(t, err, core.ErrEmptyQuestion)
	_, err = site.Ask(strings.Repeat("é", core.MaxQuestionLength+1), core.Options{})
	require.ErrorIs(t, err, core.ErrLongQuestion)
}

func TestConcurrentQuestionsAgree(t *testing.T) {
	site := siteOf(t, mixedTexts...)
	want := first(t, siteOf(t, mixedTexts...), "What removes logs?")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				reply, err := site.Ask("What removes logs?", core.Options{Explain: true})
				if assert.NoError(t, err) {
					assert.Equal(t, want, reply.Results[0])
				}
			}
		})
	}
	group.Wait()
}

var mixedTexts = []string{
	"The janitor removes logs at noon, because the disk is small.", "Set max_log_size to 64 kB in /etc/app.toml.",
	"日志文件保留三十天。", "Café <b>\"quotes\"</b> \x1b[31m & C++ don't break -v or --dry-run.", "It can't rotate 3 files.",
}

// checkReply holds for any question on any site.
func checkReply(t require.TestingT, site *local.Bundle, source, question string, options core.Options) {
	reply, err := site.Ask(question, options)
	if core.CheckQuestion(question) != nil {
		require.Error(t, err)
		return
	}
	require.NoError(t, err)
	for _, result := range reply.Results {
		assert.Contains(t, source, result.Text)
		assert.Contains(t, result.Text+result.Label, result.Short)
		assert.True(t, result.Confidence >= 0 && result.Confidence <= 1)
		end := 0
		for _, h := range result.Highlights {
			assert.True(t, end <= h.Start && h.Start < h.End && h.Weight > 0 && h.Weight <= 1, "%+v", result)
			end = h.End
		}
		assert.LessOrEqual(t, end, utf8.RuneCountInString(result.Text))
	}
	want, err := json.Marshal(reply)
	require.NoError(t, err)
	assert.JSONEq(t, string(want), string(reply.AppendJSON(nil)))
}

func TestRepliesStayInsideTheirSource(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields(strings.Join(mixedTexts, " ") + " what when how many which who is the of and"))
	sentence := rapid.Map(rapid.SliceOfN(word, 1, 14), func(words []string) string { return strings.Join(words, " ") })
	source := rapid.SliceOfN(sentence, 60, 60).Example(1)
	site := siteOf(t, source...)
	rapid.Check(t, func(t *rapid.T) {
		options := core.Options{Explain: true, Typing: rapid.Bool().Draw(t, "typing")}
		checkReply(t, site, strings.Join(source, "\n"), sentence.Draw(t, "question"), options)
	})
}

func FuzzAsk(f *testing.F) {
	site := siteOf(f, mixedTexts...)
	for _, seed := range append([]string{"when are logs removed", `"max log" size`, "`rm -r` janiter", "\xff", "how many files"}, mixedTexts...) {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, question string, typing bool) {
		checkReply(t, site, strings.Join(mixedTexts, "\n"), question, core.Options{Explain: true, Typing: typing})
	})
}
