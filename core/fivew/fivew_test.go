package fivew_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/core/fivew"
	"quoth/core/fivew/english"
)

var systems = []fivew.System{fivew.AnswerLevel, fivew.SystemLevel, fivew.Majority, fivew.Random, fivew.A, fivew.B, fivew.C}

func extract(t require.TestingT, text string, system fivew.System) fivew.Answers {
	answers, err := english.Model().Extract(text, system)
	require.NoError(t, err)
	return answers
}

// texts returns who, what, when, where and why, between bars.
func texts(answers fivew.Answers) string {
	var parts [fivew.FieldCount]string
	for field, answer := range answers.Fields {
		if answer != nil {
			parts[field] = answer.Text
		}
	}
	return strings.Join(parts[:], "|")
}

func TestEverySystemReadsPlainSentences(t *testing.T) {
	for text, want := range map[string]string{
		"Yesterday the police arrested him in Paris because he stole a car.": "the police|arrested him|Yesterday|in Paris|because he stole a car",
		"The report was written by a student.":                               "a student|The report was written|||",
		"The files were deleted.":                                            "|The files were deleted|||",
		"There is a problem.":                                                "a problem|is|||",
		"Send me the report tomorrow.":                                       "|Send me the report|tomorrow||",
		"The food is very good.":                                             "The food|is very good|||",
		"We are going to sell the house next year.":                          "We|are going to sell the house|next year||",
		"If it rains, we will cancel the game.":                              "we|will cancel the game|||",
		"She bought a car, and he sold his bike.":                            "She|bought a car|||",
		"we met the team on monday":                                          "we|met the team|on monday||",
	} {
		for _, system := range systems {
			assert.Equal(t, want, texts(extract(t, text, system)), "%v: %s", system, text)
		}
	}
}

func TestTheWordsMendWrongAttachments(t *testing.T) {
	for text, want := range map[string]string{
		"I don't know if the shop is open.":            "I|don't know if the shop is open|||",
		"We cut the budget due to the cost of fuel.":   "We|cut the budget|||due to the cost of fuel",
		"She copied the file in order to keep a copy.": "She|copied the file|||in order to keep a copy",
		"The shop opened a few days ago.":              "The shop|opened|a few days ago||",
		"The report has to be signed.":                 "|The report has to be signed|||",
	} {
		assert.Equal(t, want, texts(extract(t, text, fivew.AnswerLevel)), text)
	}
}

func TestTheFinderGivesAPlaceOrAPurposeThatHangsOnTheObject(t *testing.T) {
	assert.Equal(t, "at the station", extract(t, "I met an old friend at the station.", fivew.AnswerLevel).Fields[fivew.Where].Text)
	assert.Equal(t, "to discuss the plan", extract(t, "We held a meeting to discuss the plan.", fivew.AnswerLevel).Fields[fivew.Why].Text)
}

func TestSystemASetsQuotationsAside(t *testing.T) {
	answers := extract(t, `"We closed the plant in May," the manager said.`, fivew.A)
	assert.Equal(t, "the manager|We closed the plant in May said|||", texts(answers))
}

func TestSystemCRemovesDisfluencies(t *testing.T) {
	answers := extract(t, "um we uh we sold the the house last year", fivew.C)
	assert.Equal(t, "we|sold the house|last year||", texts(answers))
}

func TestNegationIsKept(t *testing.T) {
	for _, system := range systems {
		answers := extract(t, "The server does not accept the request.", system)
		assert.Equal(t, "does not accept the request", answers.Fields[fivew.What].Text, system)
		assert.True(t, answers.Negated, system)
		assert.False(t, extract(t, "The server accepts the request.", system).Negated, system)
	}
}

func TestTextWithoutAVerbHasNoAnswers(t *testing.T) {
	for _, text := range []string{"", " \n", "?!", "The red door.", "Best regards", "A list of installed packages", "42"} {
		for _, system := range systems {
			assert.Equal(t, "||||", texts(extract(t, text, system)), "%v: %q", system, text)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, text := range []string{strings.Repeat("word ", 10000), strings.Repeat("a ", fivew.MaxTokens+1)} {
		_, err := english.Model().Extract(text, fivew.AnswerLevel)
		require.ErrorIs(t, err, fivew.ErrLongText)
	}
	_, err := english.Model().Extract("It works.", fivew.C+1)
	require.ErrorIs(t, err, fivew.ErrUnknownSystem)
	_, err = fivew.SystemNamed("d")
	require.ErrorIs(t, err, fivew.ErrUnknownSystem)

	for _, data := range []string{"", fivew.Magic, english.Data[:len(english.Data)-1], english.Data + "x", english.Data[1:]} {
		_, err := fivew.Load(data)
		require.ErrorIs(t, err, fivew.ErrBadModel)
	}
}

func TestSystemNames(t *testing.T) {
	for _, system := range systems {
		named, err := fivew.SystemNamed(strings.ToUpper(system.String()))
		require.NoError(t, err)
		assert.Equal(t, system, named)
	}
}

func TestJSONCountsCodePoints(t *testing.T) {
	assert.JSONEq(t, `{"who":{"text":"Zoë","spans":[[0,3]]},"what":{"text":"sold the café","spans":[[4,17]]},
		"when":null,"where":null,"why":null,"system":"b","negated":false}`,
		string(extract(t, "Zoë sold the café.", fivew.B).AppendJSON(nil)))
}

func TestModelFitsItsBudget(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(english.Data))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	assert.LessOrEqual(t, packed.Len(), 450_000)
}

// checkInvariants checks that spans lie in the text, in order and apart, and
// that a combiner gives all five answers of one extractor.
func checkInvariants(t require.TestingT, text string) {
	analysis, err := english.Model().Analyse(text)
	if err != nil {
		require.ErrorIs(t, err, fivew.ErrLongText)
		return
	}
	runes := []rune(text)
	for _, system := range systems {
		answers := analysis.Answers(system)
		require.Equal(t, analysis.Answers(answers.System), analysis.Chosen(system))
		require.True(t, json.Valid(answers.AppendJSON(nil)))
		for _, answer := range answers.Fields {
			if answer == nil {
				continue
			}
			var parts []string
			end := 0
			for _, span := range answer.Spans {
				require.True(t, end <= span[0] && span[0] < span[1] && span[1] <= len(runes), "%v in %q", answer.Spans, text)
				parts, end = append(parts, string(runes[span[0]:span[1]])), span[1]
			}
			require.Equal(t, string([]rune(answer.Text)), strings.Join(parts, " "))
		}
	}
}

func TestSpansLieInTheText(t *testing.T) {
	words := strings.Fields(`I we it there the a dog café 日本 is was be not n't said going have to sold written by in on if
		because when and but yesterday Paris 1984 5 $ % uh you know , . " “ ” ( ) - ; /etc/hosts`)
	rapid.Check(t, func(t *rapid.T) {
		checkInvariants(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 30).Draw(t, "words"), " "))
	})
	checkInvariants(t, strings.Repeat("he left and ", fivew.MaxTokens/3))
}

func FuzzAnalyse(f *testing.F) {
	for _, seed := range []string{`"No," said Ann (who left).`, "if uh uh, it's $5%", "\xff was \xc3", `("`, "There isn't one."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkInvariants(t, text) })
}

func BenchmarkExtract(b *testing.B) {
	model := english.Model()
	for b.Loop() {
		_, _ = model.Extract("Yesterday the police arrested him in Paris because he had stolen a car from the airport.", fivew.AnswerLevel)
	}
}
