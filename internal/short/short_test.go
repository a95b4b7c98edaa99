package short

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
)

func ask(question string) Asked {
	tree := lang.English().Parser.Parse(token.Tokenize(question, nil), nil)
	return Asked{tree, lang.English().Logic.Ask(tree, mlf.Options{})}
}

func find(question, label, text string) string {
	span, inLabel, _ := Find(ask(question), Sentence{Text: text, Label: label, Tokens: token.Tokenize(text, nil)})
	if inLabel {
		text = label
	}
	return text[span.Start:span.End]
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
		{"Who wrote the scheduler?", "", "The scheduler was written by Ada Byron in 1998.", "Ada Byron"},
		{"When was the scheduler written?", "", "The scheduler was written by Ada Byron in 1998.", "1998"},
		{"When is the cache cleared?", "", "When the server restarts, the cache is cleared.", "When the server restarts"},
		{"Where are the logs kept?", "", "The server keeps its logs under /var/log/app, unless told otherwise.", "under /var/log/app"},
		{"Why is the file locked?", "", "The file is locked because two writers would corrupt it; see below.", "because two writers would corrupt it"},
		{"How many columns can a table have?", "", "A table can have 1600 columns.", "1600 columns"},
		{"What is the default port?", "port (integer)", "The TCP port the server listens on; 5432 by default.", "5432"},
		{"What does the viewer print?", "", "The viewer prints invoices, and the mailer sends reminders.", "invoices"},
	})
}

func TestNamesTheEntry(t *testing.T) {
	check(t, []findCase{
		{"Which option removes directories?", "-r, --recursive", "remove directories and their contents", "-r"},
		{"Which function gives the uptime?", "function os.uptime()", "Returns the uptime in seconds.", "os.uptime"},
		{"Which variable sets the zone?", "clock", "You can change the zone with the APP_ZONE variable.", "APP_ZONE"},
		{"Which command removes files?", "", "rm - remove files or directories", "rm"},
		{"Where are accounts listed?", "/etc/passwd", "User account information.", "/etc/passwd"},
		{"How many retries are made?", "retries (default: 3)", "The number of retries.", "3"},
		{"Which directive loads a module?", "Description:", "Loads a module.", ""},
	})
}

func TestReadsDefaults(t *testing.T) {
	check(t, []findCase{
		{"What is the default format?", "", "Plain Text is the default format in this release.", "Plain Text"},
		{"What is the default timeout?", "", "It defaults to 30 seconds.", "30 seconds"},
		{"What is the default mode?", "", `The default mode is "strict", which rejects them.`, "strict"},
		{"How many retries are made?", "Default:", "MaxRetries 4", "4"},
		{"Which port does it use by default?", "--listen", "Default: 9000.", "9000"},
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
		{"What is the maximum number of fields in a record?", "", "A record can have 250 fields.", "250"},
		{"What is the maximum number of fields in a record?", "", "The maximum number of fields is reduced because a record must fit in a single 4096-byte block.", ""},
		{"Where is the socket created?", "", "The server waits for connections.", ""},
		{"Why is it slow?", "", "It is important to choose the layout early.", ""},
		{"Which module compares texts?", "", "This module provides classes for comparing sequences.", ""},
		{"Which exception is raised on a timeout?", "int wait(int ms)", "This function waits for a timeout.", ""},
		{"Which signal does stop send?", "stop", "Sends a signal to the process.", ""},
	})
	assert.NotContains(t, find("Which index type is created by default?", "", "By default, the BUILD command creates hash indexes."), "BUILD")
}

func TestKeepsNegation(t *testing.T) {
	check(t, []findCase{
		{"Where are the logs stored?", "", "The logs are not stored in /tmp/logs.", "not stored in /tmp/logs"},
		{"Where are the logs stored?", "", "The logs aren't stored in /tmp/logs.", "aren't stored in /tmp/logs"},
		{"Which option follows links?", "-P", "Do not follow links.", ""},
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

func TestLabelOf(t *testing.T) {
	assert.Equal(t, "-r", LabelOf("-r", []string{"os.uptime()"}))
	assert.Equal(t, "os.uptime()", LabelOf("", []string{"OS", "os.uptime()"}))
	assert.Empty(t, LabelOf("", []string{"Options"}))
	assert.Empty(t, LabelOf("", []string{"pg_dump and friends"}))
}

func checkSpan(t require.TestingT, question, label, text string) {
	span, inLabel, ok := Find(ask(question), Sentence{Text: text, Label: label, Tokens: token.Tokenize(text, nil)})
	if inLabel {
		text = label
	}
	if !ok {
		require.Zero(t, span)
		return
	}
	require.True(t, 0 <= span.Start && span.Start < span.End && span.End <= len(text), "%v in %q", span, text)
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

func BenchmarkFind(b *testing.B) {
	const text = "By default the server keeps the last ten log files in the data directory, and removes older ones at midnight."
	sentence := Sentence{Text: text, Tokens: token.Tokenize(text, nil)}
	for name, question := range map[string]string{
		"no gap": "How do I keep more logs?", "count": "How many log files are kept?", "what": "What does the server remove?",
	} {
		q := ask(question)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Find(q, sentence)
			}
		})
	}
}
