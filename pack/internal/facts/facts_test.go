package facts

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
)

var compiler = New(lang.English())

// sketch writes each fact about an entry as "attribute(subject)=value/condition".
func sketch(text string, facts []fact.Fact) (sketches []string) {
	for _, f := range facts {
		s := f.Attribute.String() + "(" + f.Subject + ")=" + text[f.Value.Start:f.Value.End]
		if f.IsOtherwise {
			s += "/not"
		}
		if f.Condition.End > 0 && f.Attribute < fact.Who {
			s += "/" + text[f.Condition.Start:f.Condition.End]
		}
		sketches = append(sketches, s)
	}
	return sketches
}

func readerOf(label string) *Reader {
	return &Reader{Compiler: compiler, Entry: fact.EntryOf(lang.English().Words, label, nil)}
}

// read returns the facts of the last of some sentences, which are parted by bars.
func read(label, texts string) (sketches []string) {
	reader, discourse := readerOf(label), mlf.Discourse{Grammar: lang.English().Logic}
	for i, text := range strings.Split(texts, "|") {
		tree := full.English().Parse(text)
		sketches = sketch(text, reader.Read(Sentence{Text: text, Tree: tree, Form: discourse.Form(tree), StartsBlock: i == 0, StartsItem: i == 0}))
	}
	return sketches
}

func TestADeniedValueIsNoDefault(t *testing.T) {
	assert.Empty(t, read("page_size", "If the block is not 4kB, the default and the limit grow with it."))
}

func TestAttributesOfASetting(t *testing.T) {
	for text, want := range map[string]string{
		"The default is 8 KiB, which is plenty.":                       "default()=8 KiB",
		"Defaults to 2 on Linux, and 1 elsewhere.":                     "default()=2/on Linux, and 1 elsewhere",
		"The default is 45 seconds.":                                   "default()=45 seconds",
		"Sets the size of a tray.|It defaults to two megabytes (2MB).": "default()=2MB",
		`The default value is "strict", which rejects them.`:           "default()=strict",
		"This setting is on by default.":                               "default()=on",
		"If set to never (the default), Kiln keeps them.":              "default()=never",
		"The number of trays; 12 by default.":                          "default()=12",
		"Default: ./kiln.log":                                          "default()=./kiln.log",
		"The default is to ask first.":                                 "default()=",
		"The default value of MAX_TRAYS is 64.":                        "default(MAX_TRAYS)=64",
		"If it is a pipe, the default is 1.":                           "default()=1/If it is a pipe",
		"Valid values are low, medium and high.":                       "values()=low, medium and high",
		"If it is given without units, it is taken as minutes.":        "unit()=minutes",
		"The maximum is 90 days.":                                      "maximum()=90 days",
		"Added in: v20.19+, 22.12+":                                    "since()=v20.19+, 22.12+",
		"Deprecated since version 2.1.":                                "deprecated()=2.1",
		"Deprecated since version 2.1.|Use kiln_heat instead.":         "replacement()=kiln_heat",
		"Type: string": "type()=string",
	} {
		assert.Contains(t, read("tray_size (integer)", text), want, text)
	}
}

func TestWhatStatesNoDefault(t *testing.T) {
	for _, text := range []string{
		"The default is not 80.", "The default is usually a sensible choice.", "By default Kiln is built without it.",
		"Sets the default colour of a tray.", "Use kiln_heat instead.",
	} {
		assert.Empty(t, slices.DeleteFunc(read("tray_size", text), func(s string) bool { return strings.HasPrefix(s, "wh") }), text)
	}
}

func TestWhatAFunctionReturnsAndRaises(t *testing.T) {
	for text, want := range map[string][]string{
		"Return the number of trays.":                       {"returns()=the number of trays"},
		"Return True if the kiln is cold, False otherwise.": {"returns()=True/if the kiln is cold", "returns()=False/not/if the kiln is cold"},
		"If no tray is free, KilnError is raised.":          {"raises()=KilnError/If no tray is free"},
		"Returns 0 on success, or -1 on failure.":           {"returns()=0/on success", "returns()=-1/on failure"},
		"The heat is given in degrees.|It defaults to 900.": {"default(heat)=900"},
		"retries <integer> How often to try.|Default: 3.":   {"default(retries)=3"},
	} {
		assert.Subset(t, read("kiln.fire(tray, heat=None)", text), want, text)
	}
}

func TestLabels(t *testing.T) {
	for label, want := range map[string][]string{
		"fire(tray, heat=(1, 2), *, mark='a,b')": {"default(heat)=(1, 2)", "default(mark)='a,b'"},
		"fire(tray[, heat=9[, wait=0]])":         {"default(heat)=9", "default(wait)=0"},
		"fire(heat: number = 9)":                 {"default(heat)=9", "type(heat)=number"},
		"ttl (default: 30d)":                     {"default()=30d"},
		"port (floating point)":                  {"type()=floating point"},
		"query: string":                          {"type()=string"},
		"fire(tray)":                             nil,
	} {
		assert.Equal(t, want, sketch(label, readerOf(label).ReadLabel(label, "")), label)
	}
}

func TestColumnsAndFields(t *testing.T) {
	const text = "Timeout 60"
	facts := readerOf("Timeout").Read(Sentence{Text: text, Tree: full.English().Parse(text), Field: "Default Value:", StartsBlock: true})
	assert.Equal(t, []string{"default()=60"}, sketch(text, facts))
}

func TestTheFiveWs(t *testing.T) {
	assert.Subset(t, read("", "Ada Byron rebuilt the kiln in 1998 because the old one cracked."),
		[]string{"who()=Ada Byron", "when()=in 1998", "why()=because the old one cracked"})
}

func TestSpansLieInTheText(t *testing.T) {
	words := strings.Fields(`the a default value is to by of on 5 -1 x_y return returns raised if otherwise not ( ) [ ] < > " ' , . : = f( |
		maximum valid values since version in seconds use instead deprecated empty`)
	texts := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "gap"))
	})
	rapid.Check(t, func(t *rapid.T) {
		label := texts.Draw(t, "label")
		sketch(label, readerOf(label).ReadLabel(label, ""))
		for _, s := range read("f(a)"+label, texts.Draw(t, "text")) {
			assert.Contains(t, s, "=")
		}
	})
}
