package enginetest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/core/bundle"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

func opened(kind read.BlockKind, name, anchor string, texts ...string) read.Section {
	section := read.Section{Blocks: append([]read.Block{{Kind: kind, Text: name, Weight: 1}}, paragraphs(texts...)...)}
	for i := range section.Blocks {
		section.Blocks[i].Anchor = anchor
	}
	if kind == read.Heading {
		section.Headings = []string{name}
	} else {
		section.Labels = []string{name}
	}
	return section
}

func titled(path, title, text string, sections ...read.Section) *read.Document {
	document := page(path, append([]read.Section{{Blocks: paragraphs(text)}}, sections...)...)
	document.Title = title
	return document
}

func reference() []*read.Document {
	guide := titled("guide.html", "4.2. Watering schedules", "Beds are watered at dawn.",
		opened(read.Heading, "Frost protection", "frost", "Pipes are drained below zero."),
		opened(read.Heading, "Can I water at night?", "night", "Yes, though it invites slugs."),
		opened(read.Heading, "Notes", "notes", "Call Valve.open_slowly to keep the watering schedules gentle."))
	guide.Keywords = []string{"irrigation"}
	return []*read.Document{
		guide,
		titled("valve.html", "Struct Valve", "A tap that a program turns.",
			opened(read.Label, "pub fn open_slowly<T: Into<u8>>(&self, by: T)", "method.open_slowly", "New in version 2.", "Eases the valve open."),
			opened(read.Label, "flush(litres)", "flush/1", "Rinses the valve."),
			opened(read.Label, "valve <+> valve → valve", "join", "Joins two valves.")),
		titled("pump.html", "pump(1)", "Moves water uphill.",
			opened(read.Label, "-v, --[no-]verbose", "v", "Prints every stroke."),
			opened(read.Label, "-V", "version", "Prints the version."),
			opened(read.Label, "class garden.Hose(length)", "garden.Hose", "A bendy pipe."),
			opened(read.Label, "garden.hose()", "garden.hose", "Returns the nearest hose."),
			opened(read.Label, "func (p *Pump) Prime(n int) error", "", "Fills the chamber.")),
	}
}

func replyTo(t *testing.T, site *local.Bundle, query string, options core.Options) *core.Reply {
	t.Helper()
	reply, err := site.Ask(query, options)
	require.NoError(t, err)
	require.NotEmpty(t, reply.Results, query)
	return reply
}

func TestANameFindsItsThing(t *testing.T) {
	site := packed(t, index.Options{}, reference()...)
	for want, queries := range map[string][]string{
		"page /guide.html Beds are watered at dawn.":              {"watering schedules", "4.2. Watering Schedules", "irrigation", "watering sched", "wtaering schedules"},
		"page /valve.html A tap that a program turns.":            {"Valve", "struct valve"},
		"page /pump.html Moves water uphill.":                     {"pump", "pump(1)"},
		"section /guide.html#frost Pipes are drained below zero.": {"frost protection", "Frost-protection", "frost protecton"},
		"sentence /valve.html#method.open_slowly Eases the valve open.": {
			"open_slowly", "Valve::open_slowly", "Valve.open_slowly()", "Valve#open_slowly", "garden::Valve::open_slowly(3)", "`open_slowly`",
			"open_slo", "Valve::open_s", "open_slowyl", "pen_slowly", "apen_slowly", "open_slowly method",
		},
		"sentence /valve.html#flush/1 Rinses the valve.":            {"flush/1", "Valve.flush/1", "flush"},
		"sentence /valve.html#join Joins two valves.":               {"<+>", "(<+>)"},
		"sentence /pump.html#garden.Hose A bendy pipe.":             {"Hose", "garden.Hose"},
		"sentence /pump.html#garden.hose Returns the nearest hose.": {"hose", "garden.hose"},
		"sentence /pump.html Fills the chamber.":                    {"Pump.Prime", "Prime"},
	} {
		for _, query := range queries {
			reply := replyTo(t, site, query, core.Options{})
			url, _, _ := strings.Cut(reply.Results[0].URL, ":~:")
			assert.Equal(t, want, fmt.Sprint(reply.Results[0].Kind, " ", strings.TrimSuffix(url, "#"), " ", reply.Results[0].Text), query)
			assert.Equal(t, core.VerdictLookup, reply.Verdict, query)
			assert.Contains(t, reply.Results[0].Passage, reply.Results[0].Text, query)
		}
	}
}

func TestAFlagOrAQuestionAboutANameGetsACard(t *testing.T) {
	site := packed(t, index.Options{}, reference()...)
	for query, want := range map[string]string{
		"-v": "Prints every stroke.", "--no-verbose": "Prints every stroke.", "pump -V": "Prints the version.", "--verbose=2": "Prints every stroke.",
		"What does Valve::open_slowly do?": "Eases the valve open.", "what is <+>?": "Joins two valves.", "What is the flush method?": "Rinses the valve.",
	} {
		reply := replyTo(t, site, query, core.Options{})
		assert.Equal(t, want, reply.Results[0].Text, query)
		assert.True(t, reply.Answered, query)
	}
	assert.Equal(t, "Yes, though it invites slugs.", first(t, site, "Can I water at night?").Text)
	assert.NotEqual(t, core.VerdictLookup, replyTo(t, site, "When are the beds watered?", core.Options{}).Verdict)
}

func TestADescriptionLeadsPastHistoryAndParameters(t *testing.T) {
	entry := opened(read.Heading, "pump.prime(strokes)", "prime", "Added a limit on strokes.", "strokes is how many to make.", "Fills the chamber.")
	entry.Blocks[1].Kind, entry.Blocks[2].Kind = read.Cell, read.Item
	directive := opened(read.Heading, "KeepWet Directive", "keepwet", "Waters at any hour.")
	site := packed(t, index.Options{}, titled("a.html", "Pumps", "They move water.", entry, directive))
	for query, want := range map[string]string{"pump.prime": "Fills the chamber.", "p.prime()": "Fills the chamber.", "keepwet": "Waters at any hour."} {
		reply := replyTo(t, site, query, core.Options{})
		assert.Equal(t, want, reply.Results[0].Text, query)
		assert.Equal(t, core.VerdictLookup, reply.Verdict, query)
	}
}

func TestALookUpTakesTwoRoundsAndNoVectors(t *testing.T) {
	built, err := index.Build(reference(), index.Options{Quick: true})
	require.NoError(t, err)
	unzip := func(data []byte) []byte {
		reader, err := gzip.NewReader(bytes.NewReader(data))
		require.NoError(t, err)
		plain, err := io.ReadAll(reader)
		require.NoError(t, err)
		return plain
	}
	store, err := bundle.Open(unzip(built.Manifest))
	require.NoError(t, err)
	for _, query := range []string{"Valve::open_slowly", "watering schedules", `"at dawn"`} {
		engine, err := core.Open(unzip(built.Manifest))
		require.NoError(t, err)
		for round := 0; ; round++ {
			reply, missing, err := engine.Try(query, core.Options{})
			require.NoError(t, err)
			if reply != nil {
				assert.LessOrEqual(t, round, 2, query)
				break
			}
			assert.NotContains(t, missing, bundle.FileName(store.Manifest.Vectors), query)
			for _, name := range missing {
				require.NoError(t, engine.Supply(name, unzip(built.Files[name])))
			}
		}
	}
}

func TestOtherSectionsFollowWhatIsNamed(t *testing.T) {
	found := texts(ask(t, packed(t, index.Options{}, reference()...), "open_slowly", core.Options{Limit: 2}))
	assert.Equal(t, []string{"Eases the valve open.", "Call Valve.open_slowly to keep the watering schedules gentle."}, found)
}

func TestALongNamedPageLeavesRoomForOthers(t *testing.T) {
	var steps []string
	for i := range 40 {
		steps = append(steps, fmt.Sprintf("Mulch bed %d. ", i)+"Spread it"+strings.Repeat(" and rake it", 25)+".")
	}
	site := packed(t, index.Options{},
		titled("mulch.html", "Mulch", "Beds need care.", read.Section{Blocks: paragraphs(steps...)}),
		titled("winter.html", "Winter", "In the coldest weeks of the year, even the hardy roses by the wall want a little mulch."))
	results := replyTo(t, site, "mulch", core.Options{}).Results
	require.Len(t, results, 2)
	assert.Equal(t, "winter.html", results[1].Page)
}

func TestALookUpKeepsToTheCurrentVersionAndTheFilters(t *testing.T) {
	old, current := titled("1/a.html", "Drip lines", "They leak by design."), titled("2/a.html", "Drip lines", "They drip by design.")
	old.Superseded, old.Filters = true, map[string][]string{"version": {"1"}}
	site := packed(t, index.Options{}, old, current)
	for _, query := range []string{"drip lines", `"by design"`} {
		assert.Equal(t, "2/a.html", first(t, site, query).Page, query)
		assert.Equal(t, []string{"They leak by design."}, texts(ask(t, site, query, core.Options{Filters: old.Filters})), query)
	}
}

func TestAQuotedPhraseFindsEverySentenceThatHasIt(t *testing.T) {
	have := []string{"Add IF NOT EXISTS if it is to be rerun.", "So if not exists is safe.", "It is to be, if not, exists."}
	site := siteOf(t, have[0]+" "+have[1], have[2], "It exists if not dropped.", "To be sure, it is so.", "日志文件保留三天。")
	for phrase, want := range map[string][]string{
		`"IF NOT EXISTS"`: have, `“it is to be”`: {have[0], have[2]}, `"to be" "is so"`: {"To be sure, it is so."}, `"文件保留"`: {"日志文件保留三天。"},
	} {
		reply := replyTo(t, site, phrase, core.Options{})
		assert.Equal(t, core.VerdictLookup, reply.Verdict, phrase)
		assert.ElementsMatch(t, want, texts(reply.Results), phrase)
	}
	found := ask(t, site, `"if not exists"`, core.Options{})
	assert.Equal(t, map[string]float64{"IF NOT EXISTS": 1}, highlighted(found[0]))
	assert.Equal(t, have[2], found[2].Text, "other punctuation comes last")
}

func TestATextFragmentLeadsToItsOwnSentence(t *testing.T) {
	const opening, repeated = "Return the number of items in ", "The default is off for all pumps."
	sections := []read.Section{opened(read.Heading, "Queues", "a", "We "+strings.ToLower(opening)+"passing.", repeated)}
	// So many sections make several parts of the page.
	for i := range 200 {
		sections = append(sections, opened(read.Heading, fmt.Sprint("Bed ", i), fmt.Sprint("b", i), fmt.Sprintf("Bed %d is dry.", i)))
	}
	sections = append(sections, opened(read.Heading, "Stacks", "z", opening+"the stack, counting any that are still on their way.", "Strokes are logged. "+repeated))
	site := packed(t, index.Options{}, page("a.html", sections...))
	assert.Equal(t, "/a.html#z:~:text=Return%20the%20number%20of%20items%20in%20the,are%20still%20on%20their%20way.", first(t, site, `"in the stack"`).URL)
	found := ask(t, site, `"default is off"`, core.Options{})
	require.Len(t, found, 2)
	assert.Equal(t, "/a.html#a:~:text=The%20default%20is%20off%20for%20all%20pumps.", found[0].URL)
	assert.Equal(t, "/a.html#z:~:text=logged.-,The%20default%20is%20off%20for%20all%20pumps.", found[1].URL)
}

// FuzzLookUp uses one text as a title, a heading, a label, a sentence and a query.
func FuzzLookUp(f *testing.F) {
	for _, seed := range []string{"a.b::c<T>(x)/1", `"of the" "é`, "-x, --[no-]y=/", "func (", "what is ./1?", "(.+) :: a", "/a.b", "\x05\x05", "\u200b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.Join(strings.Fields(strings.ToValidUTF8(text, " ")), " ")
		if core.CheckQuestion(`"`+text+`"`) != nil || text == "" {
			t.Skip()
		}
		site := packed(t, index.Options{Quick: true}, titled("a.html", text, text, opened(read.Heading, text, text, text), opened(read.Label, text, "b", text)))
		for _, query := range []string{text, `"` + text + `"`, "x" + text, "x" + text[1:]} {
			_, err := site.Ask(query, core.Options{Typing: len(query)%2 == 0})
			require.NoError(t, err)
		}
	})
}
