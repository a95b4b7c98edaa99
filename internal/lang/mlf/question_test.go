package mlf_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/internal/lang/mlf"
)

func TestQuestionKindsAndGoals(t *testing.T) {
	for _, c := range []struct {
		question     string
		asks         mlf.Asks
		focus, goals string
	}{
		{"How do I list files?", mlf.AsksHow, "", "!list(?,file) file ?"},
		{"how to list files", mlf.AsksHow, "", "!list(?,file) file ?"},
		{"is there a way to list files", mlf.AsksHow, "", "!list(?,file) file ?"},
		{"What's the best way to list files?", mlf.AsksHow, "", "!list(?,file) file ?"},
		{"I want to list files", mlf.AsksHow, "", "!list(?,file) file ?"},
		{"List the files", mlf.AsksHow, "", "!list(_,file) file"},
		{"how do I turn off the alarm", mlf.AsksHow, "", "!disable(?,alarm) alarm ?"},
		{"In psql, how do I quit?", mlf.AsksHow, "", "psql in[quit,psql] !quit(?,_) ?"},
		{"Which command removes files?", mlf.AsksWhich, "command", "!remove(?,file) file ?"},
		{"which option do i use to remove files", mlf.AsksWhich, "option", "!remove(?,file) file ?"},
		{"Which port does the server listen on?", mlf.AsksWhich, "port", "port on[listen,port] server !listen(server,_)"},
		{"What is a tablespace?", mlf.AsksDefinition, "", "tablespace be[tablespace,?] ?"},
		{"what does --force do", mlf.AsksDefinition, "", "--force"},
		{"What does the --force option mean?", mlf.AsksDefinition, "", "--force"},
		{"What is the default of work_mem?", mlf.AsksAttribute, "default", "default be[default,?] work_mem of[default,work_mem] ?"},
		{"What does the viewer print?", mlf.AsksWhat, "", "viewer !print(viewer,?) ?"},
		{"What is cleared by the cache?", mlf.AsksWhat, "", "!clear(cache,?) cache ?"},
		{"What clears the cache?", mlf.AsksWhat, "", "!clear(?,cache) cache ?"},
		{"Who can remove guests?", mlf.AsksWho, "", "remove(?,guest) guest ?"},
		{"Can I rename a table?", mlf.AsksYesNo, "", "rename(_,table) table"},
		{"does grep support colors", mlf.AsksYesNo, "", "grep !support(grep,color) color"},
		{"What is the difference between a list and a tuple?", mlf.AsksComparison, "", "list tuple"},
		{"When is the cache cleared?", mlf.AsksWhen, "", "cache !clear(_,cache)"},
		{"where are the logs stored", mlf.AsksWhere, "", "log !store(_,log)"},
		{"Why does the server stop?", mlf.AsksWhy, "", "server !stop(server,_)"},
		{"How many columns can a table have?", mlf.AsksHowMany, "column", "column table have(table,column)"},
		{"removal of files", mlf.AsksKeywords, "", "remove(_,file) file"},
	} {
		question := ask(c.question)
		assert.Equal(t, c.asks, question.Asks, c.question)
		assert.Equal(t, c.focus, question.Focus, c.question)
		assert.ElementsMatch(t, strings.Fields(c.goals), sketch(question.Form), c.question)
	}
}

func TestTheGapIsTheVariableThatIsAskedFor(t *testing.T) {
	for text, word := range map[string]string{
		"What does the viewer print?":           mlf.Anonymous,
		"Which port does the server listen on?": "port",
		"How many columns can a table have?":    "column",
	} {
		question := ask(text)
		var bound []string
		for _, p := range question.Predicates {
			if p.Self == question.Gap && p.Kind == mlf.Object {
				bound = append(bound, p.Word)
			}
		}
		assert.Equal(t, []string{word}, bound, text)
	}
	assert.Equal(t, mlf.None, ask("Can I rename a table?").Gap)
}

func TestACommonWordThatIsAskedAboutGetsAPredicate(t *testing.T) {
	for text, word := range map[string]string{
		"while":                          "while",
		"for":                            "for",
		"for statement":                  "for",
		"What does the if statement do?": "if",
		"what does which do":             "which",
		"how do I leave a for loop":      "for",
		"What is the difference between IN and ANY?": "any",
	} {
		var words []string
		for _, p := range ask(text).Predicates {
			if p.Kind != mlf.Link {
				words = append(words, p.Word)
			}
		}
		assert.Contains(t, words, word, text)
	}
}

func TestAComparisonNamesTwoThings(t *testing.T) {
	question := ask("list vs tuple")
	assert.Equal(t, mlf.AsksComparison, question.Asks)
	assert.Equal(t, "object(list,o1,[v1]), object(tuple,o3,[v3])", question.String())
}

func TestTheSortThatIsWanted(t *testing.T) {
	for text, sort := range map[string]mlf.Sort{
		"Who wrote the scheduler?":          mlf.SortPerson,
		"In what year was it written?":      mlf.SortTime,
		"Which directory holds the logs?":   mlf.SortPlace,
		"How long does it wait?":            mlf.SortMeasure,
		"What is the number of workers?":    mlf.SortCount,
		"What is the default port?":         mlf.SortDefault,
		"Which option removes directories?": mlf.SortEntry,
		"What is a spool?":                  mlf.SortMeaning,
		"What does the --force option do?":  mlf.NoSort,
		"What happens if the disk is full?": mlf.NoSort,
		"How do I change the default port?": mlf.NoSort,
		"Does the server listen on a port?": mlf.NoSort,
	} {
		assert.Equal(t, sort, ask(text).Sort, text)
	}
}

func TestNamesAreCodeAndCapitals(t *testing.T) {
	assert.Equal(t, []int{1, 3, 5}, ask("Does pg_dump support JSON on Windows?").Names)
	assert.Empty(t, ask("HOW DO I LIST FILES").Names)
}

func TestEveryKindAndTraitHasItsOwnName(t *testing.T) {
	for _, names := range [][]string{mlf.AsksNames[:], mlf.TraitNames[:]} {
		assert.NotContains(t, names, "")
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(names))), len(names))
	}
}
