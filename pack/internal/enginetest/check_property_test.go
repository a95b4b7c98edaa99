package enginetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/core"
)

func TestTheCheckSurvivesAnyWordsAndQuotesOnlyItsPassage(t *testing.T) {
	words := strings.Fields(`the a of to from if unless not n't no without stop disable non-empty make is does return default value
		maximum True 5 -1 --no-fan x_y f() kiln fan tray heat and or , . : ( ) " it this otherwise by when because have`)
	phrases := func(most int) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 1, most), func(w []string) string { return strings.Join(w, " ") })
	}
	openings := rapid.SampledFrom([]string{"How do I ", "What does ", "What is the default of ", "Does ", "Is ", "Which option ", "Who ", "When ", "How many ", ""})
	rapid.Check(t, func(r *rapid.T) {
		entry := rapid.Custom(func(r *rapid.T) string { return phrases(2).Draw(r, "label") + ": " + phrases(16).Draw(r, "text") })
		site := entries(t, rapid.SliceOfN(entry, 1, 3).Draw(r, "entries")...)
		for range 8 {
			reply, err := site.Ask(openings.Draw(r, "opening")+phrases(8).Draw(r, "question"), core.Options{Explain: true})
			require.NoError(r, err)
			for _, result := range reply.Results {
				require.Contains(r, result.Label+"\n"+result.Text+"\n"+result.Passage, result.Short)
			}
		}
	})
}
