package short

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/parse"
)

// answer finds a short answer as if a complete proof had bound the gap to the word that is marked with ^.
func answer(question, label, marked string) (Answer, string) {
	english, text := lang.English(), strings.Replace(marked, "^", "", 1)
	tree, analysed := english.Parse(question), english.Ask(question)
	sentence := Sentence{Tree: english.Phrases.Read(english.Parse(text)), Entry: fact.EntryOf(english.Words, label, nil), IsProved: true}
	sentence.Scopes = sentence.Tree.Scopes()
	sentence.Binding = slices.IndexFunc(sentence.Tree.Words, func(w parse.Word) bool { return w.Start == strings.Index(marked, "^") })
	return Find(english, Asked{english.Phrases.Read(tree), &analysed}, sentence), text
}

func find(question, label, marked string) string {
	found, text := answer(question, label, marked)
	return found.In(text)
}

type findCase struct{ question, label, text, want string }

func check(t *testing.T, cases []findCase) {
	t.Helper()
	for _, c := range cases {
		assert.Equal(t, c.want, find(c.question, c.label, c.text), "%s / %s", c.question, c.text)
	}
}

func TestFillsTheGap(t *testing.T) {
	check(t, []findCase{
		{"Who wrote the scheduler?", "", "The scheduler was written by Ada ^Byron in 1998.", "Ada Byron"},
		{"When was the scheduler written?", "", "The scheduler was written by Ada Byron in ^1998.", "1998"},
		{"When is the cache cleared?", "", "When the server restarts, the cache is cleared.", "When the server restarts"},
		{"Where are the logs kept?", "", "The server keeps its logs under ^/var/log/app, unless told otherwise.", "under /var/log/app"},
		{"Why is the file locked?", "", "The file is locked because two writers would corrupt it; see below.", "because two writers would corrupt it"},
		{"How many columns can a table have?", "", "A table can have 1600 ^columns.", "1600 columns"},
		{"What does the viewer print?", "", "The viewer prints ^invoices, and the mailer sends reminders.", "invoices"},
	})
}

func TestNamesTheEntry(t *testing.T) {
	check(t, []findCase{
		{"Which option removes directories?", "-r, --recursive", "remove directories and their contents", "-r"},
		{"Which function gives the uptime?", "function os.uptime()", "Returns the uptime in seconds.", "os.uptime"},
		{"Which variable sets the zone?", "clock", "You can change the zone with the APP_ZONE variable.", "APP_ZONE"},
		{"Which command removes files?", "", "rm - remove files or directories", "rm"},
		{"Where are accounts listed?", "/etc/passwd", "User account information.", "/etc/passwd"},
		{"Which directive loads a module?", "Description:", "Loads a module.", ""},
	})
}

func TestGivesAWholeDefinitionOrNone(t *testing.T) {
	check(t, []findCase{
		{"What is a spool?", "", "A spool is a queue of jobs for a printer.", "a queue of jobs for a printer"},
		{"What is a CA?", "", "Each key is signed by a certificate authority (CA) first.", "certificate authority"},
		{"What is a spool?", "", "The daemon empties the spool directory at night.", ""},
		{"What is /srv for?", "/srv", "This directory should hold data that the system serves.", ""},
		{"What does set -e do?", "-e", "If set, the shell exits when a command fails.", ""},
	})
}

func TestTurnsDownTheWrongSortOfThing(t *testing.T) {
	check(t, []findCase{
		{"Who started the project?", "", "The design of the engine began in 1986.", ""},
		{"Who can change the name?", "", "Edit /etc/name for a lasting change.", ""},
		{"How many servers can I list?", "", "Give the server's address as in RFC 2373.", ""},
		{"How many workers can run?", "", "Workers are subject to the limits in Table 8.2.", ""},
		{"What is the maximum number of fields in a record?", "", "A record can have ^250 fields.", "250"},
		{"What is the maximum number of fields in a record?", "", "The maximum number of fields is reduced because a record must fit in a single 4096-byte block.", ""},
		{"Where is the socket created?", "", "The server waits for connections.", ""},
		{"Why is it slow?", "", "It is important to choose the layout early.", ""},
		{"Which module compares texts?", "", "This module provides classes for comparing sequences.", ""},
		{"Which exception is raised on a timeout?", "int wait(int ms)", "This function waits for a timeout.", ""},
		{"Which signal does stop send?", "stop", "Sends a signal to the process.", ""},
	})
	assert.NotContains(t, find("Which index type is created by default?", "", "By default, the BUILD command creates hash indexes."), "BUILD")
}

func TestGivesNothingThatIsDenied(t *testing.T) {
	check(t, []findCase{
		{"Where are the logs stored?", "", "The logs are not stored in ^/tmp/logs.", ""},
		{"Where are the logs stored?", "", "The logs aren't stored in ^/tmp/logs.", ""},
		{"Which option stops it following links?", "-P", "Do not follow links.", "-P"},
	})
	for question, text := range map[string]string{
		"What is the default port?":    "The default is not 80.",
		"What is a spool?":             "A spool is not a queue.",
		"What is the default size?":    "The size never defaults to 10.",
		"Who can delete the table?":    "Guests cannot delete the table.",
		"What does the viewer print?":  "The viewer never prints invoices.",
		"What does the viewer write?":  "The viewer writes no files.",
		"When is the cache cleared?":   "The cache is not cleared when the server restarts.",
		"Who may write to the folder?": "No user may write to the folder.",
		"Why does it delete the file?": "It does not delete the file because it is in use.",
	} {
		assert.Regexp(t, `(?i)^$|\b(no|not|cannot|never)\b`, find(question, "", text), text)
	}
}

func TestIsEmptyWithoutAGapOrAnAnswer(t *testing.T) {
	const text = "The server listens on a port."
	check(t, []findCase{
		{"How do I change the port?", "port", text, ""},
		{"Does the server listen on a port?", "port", text, ""},
		{"server port", "port", text, ""},
		{"How many ports are there?", "", text, ""},
		{"When does it listen?", "", text, ""},
		{"Who wrote it?", "", "", ""},
		{"Who wrote it?", "", strings.Repeat("Ada wrote it and ", MaxTokens), ""},
	})
}

func TestAnUnboundPhraseMustBeAllButCertain(t *testing.T) {
	assert.Equal(t, "invoices", find("What does the viewer print?", "", "The viewer prints ^invoices."))
	assert.Empty(t, find("What does the viewer print?", "", "The clerks like what the viewer and the mailer do with invoices and reminders."))
}

func checkSpan(t require.TestingT, question, label, marked string) {
	found, text := answer(question, label, marked)
	require.True(t, 0 <= found.Start && found.Start <= found.End && found.End <= len(text), "%v in %q", found, text)
	require.Contains(t, label, found.Name)
}

func TestSpanLiesInTheText(t *testing.T) {
	words := strings.Fields(`the a option default server is not n't no wrote by in to because when if so that and many long
		1998 5 % /etc/x -r café , . : " ( ) - class`)
	phrases := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 0, 14), func(w []string) string { return strings.Join(w, " ") })
	openings := rapid.SampledFrom([]string{"who ", "what ", "which ", "when ", "where ", "why ", "how many ", "how ", ""})
	rapid.Check(t, func(t *rapid.T) {
		checkSpan(t, openings.Draw(t, "opening")+phrases.Draw(t, "question"), phrases.Draw(t, "label"), phrases.Draw(t, "text"))
	})
}

func FuzzFind(f *testing.F) {
	f.Add("which option", "class  (", "x - y")
	f.Add("how many", "n (default: )", "\xff")
	f.Add("why", "", "so that (")
	f.Add("where", "/a/b", `not "in -- /etc/x`)
	f.Fuzz(func(t *testing.T, question, label, text string) { checkSpan(t, question, label, text) })
}
