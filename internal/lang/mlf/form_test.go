package mlf_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

func TestParaphrasesShareOneEvent(t *testing.T) {
	for _, sentence := range []string{
		"The janitor removes files.",
		"Files are removed by the janitor.",
		"The janitor, which removes files, runs daily.",
		"The files that the janitor removed are lost.",
		"The files removed by the janitor are lost.",
		"The janitor is a tool that removes files.",
		"The janitor is used to remove files.",
		"To remove files, use the janitor.",
		"Use the janitor to remove files.",
		"The janitor lets you remove files.",
		"The janitor finds and removes files.",
		"The janitor removes directories and files.",
		"janitor - remove files",
	} {
		assert.Contains(t, sketch(formOf(sentence)), "!remove(janitor,file)", sentence)
	}
}

func TestWhatIsNotAssertedDoesNotHold(t *testing.T) {
	for _, sentence := range []string{
		"The janitor does not remove files.",
		"The janitor never removes files.",
		"The janitor removes no files.",
		"The janitor may remove files.",
		"The janitor attempts to remove files.",
		"If the janitor removes files, the disk is cleaned.",
		"The janitor removes files if the disk is full.",
		"The removal of files by the janitor is slow.",
	} {
		assert.Contains(t, sketch(formOf(sentence)), "remove(janitor,file)", sentence)
	}
}

func TestConstructions(t *testing.T) {
	for sentence, want := range map[string]string{
		"The file size is limited.":                          "of[size,file]",
		"The size of the file is limited.":                   "of[size,file]",
		"The file's size is limited.":                        "of[size,file]",
		"The file has a size.":                               "of[size,file]",
		"The file is empty.":                                 "!empty(file)",
		"An empty file is skipped.":                          "empty(file)",
		"A tablespace is a location.":                        "be[tablespace,location]",
		"The janitor, a daemon, runs daily.":                 "be[janitor,daemon]",
		"Such a location is called a tablespace.":            "be[tablespace,location]",
		"It converts the text into bytes.":                   "to[convert,byte]",
		"The server waits 30 seconds.":                       "30(second)",
		"The switch turns off the light.":                    "!disable(switch,light)",
		"The creation of tables is logged.":                  "create(_,table)",
		"You can compress files with gzip.":                  "compress(gzip,file)",
		"The --force option overwrites files.":               "!overwrite(--force,file)",
		"This option overwrites files.":                      "!overwrite(topic,file)",
		"The tool prints a list of files.":                   "!print(tool,list) !print(tool,file)",
		"The tool searches for files.":                       "!search(tool,file)",
		"The log file size is limited.":                      "of[file,log] of[size,log] of[size,file]",
		"Show the ratio for each file processed.":            "!process(_,file)",
		"Display attributes of a process":                    "!display(topic,attribute)",
		"Users need write permission.":                       "!need(user,permission) of[permission,write]",
		"Deleted branches stay.":                             "delete(_,branch) !stay(branch,_)",
		"Specifies the port.":                                "!specify(topic,port)",
		"The if statement selects a branch.":                 "!select(if,branch)",
		"The viewer opens and prints invoices and receipts.": "!open(viewer,invoice) !open(viewer,receipt) !print(viewer,invoice) !print(viewer,receipt)",
	} {
		assert.Subset(t, sketch(formOf(sentence)), strings.Fields(want), sentence)
	}
}

func TestTraits(t *testing.T) {
	for sentence, trait := range map[string]mlf.Traits{
		"To stop the server, press the button.":  mlf.Procedure,
		"Specifies the port.":                    mlf.Action,
		"A tablespace is a location.":            mlf.Definition,
		"The server does not start.":             mlf.Negated,
		"The server may stop.":                   mlf.Hedged,
		"The port is closed by default.":         mlf.StatesDefault,
		"It keeps 30 copies.":                    mlf.HasQuantity,
		"It stops after an hour.":                mlf.HasTime,
		"Logs are kept in /var/log.":             mlf.HasPlace,
		"It stops because the disk is full.":     mlf.HasReason,
		"Unlike lists, tuples are immutable.":    mlf.Contrast,
		"The name of the table.":                 mlf.Fragment,
		"Does the server stop when it is empty?": mlf.Interrogative,
	} {
		assert.NotZero(t, formOf(sentence).Traits&trait, "%s should be %s", sentence, trait)
	}
	assert.Zero(t, formOf("The pump starts the fan.").Traits)
}

func lastForm(options mlf.Options, sentences ...string) (form mlf.Form) {
	discourse := mlf.Discourse{Grammar: lang.English().Logic, Options: options}
	for _, sentence := range sentences {
		form = discourse.Form(parseWith(full.English().Parser, sentence))
	}
	return form
}

func TestPronouns(t *testing.T) {
	for text, want := range map[string]string{
		"When the agent finishes a build, it uploads the logs.":    "!upload(agent,log)",
		"The server reads the files and deletes them.":             "!delete(server,file)",
		"The server opens the file and locks it.":                  "!lock(server,file)",
		"The server closes its socket.":                            "of[socket,server]",
		"The collector runs every night.|It deletes tokens.":       "!delete(collector,token)",
		"The collector finds the tokens.|They expire quickly.":     "!expire(token,_)",
		"The collector runs.|It is slow.|It deletes tokens.":       "!delete(collector,token)",
		"Specifies the port of the server.|It affects the client.": "!affect(topic,client)",
		"Mérida is the capital of the state.|It has a port.":       "!have(merida,port)",
		"Ada said that it deletes tokens.":                         "!delete(topic,token)",
		"It deletes tokens.":                                       "!delete(topic,token)",
	} {
		assert.Contains(t, sketch(lastForm(mlf.Options{}, strings.Split(text, "|")...)), want, text)
	}
}

func TestAnEarlierAntecedentIsCopiedToThePronoun(t *testing.T) {
	form := lastForm(mlf.Options{}, "The collector runs.", "It deletes tokens.")
	assert.Contains(t, form.Predicates, mlf.Predicate{Kind: mlf.Object, Word: "collector", Self: 1, Resolved: true, Start: 0, End: 1})
}

func TestTheyMayStandForSomeone(t *testing.T) {
	tree := parseWith(full.English().Parser, "If someone forgets the passwords, they must call.")
	var antecedent string
	discourse := mlf.Discourse{Grammar: lang.English().Logic, OnReference: func(r mlf.Reference) { antecedent = tree.Words[r.Antecedent].Text }}
	discourse.Form(tree)
	assert.Equal(t, "someone", antecedent)
}

func TestPleonasticItBorrowsNothing(t *testing.T) {
	for _, sentence := range []string{
		"It is possible to delete tokens.", "It seems that tokens expire.", "It has been proposed that tokens expire.",
		"It is unclear why tokens expire.", "It is faster to delete tokens.",
	} {
		assert.NotContains(t, sketch(lastForm(mlf.Options{}, "The collector runs.", sentence)), "collector", sentence)
	}
}

func TestOptionsSwitchPartsOff(t *testing.T) {
	for want, options := range map[string]mlf.Options{
		"!log(collector,error)":   {NoPronouns: true},
		"remove(_,token)":         {NoNominalisations: true},
		"!log(collector,removal)": {NoCoordination: true},
	} {
		text := []string{"The collector runs.", "It logs the errors and the removal of tokens."}
		assert.Contains(t, sketch(lastForm(mlf.Options{}, text...)), want)
		assert.NotContains(t, sketch(lastForm(options, text...)), want)
	}
}

func TestASecondAttachmentAddsALink(t *testing.T) {
	tree := parseWith(full.English().Parser, "The server writes files in the directory.")
	require.Equal(t, "directory", tree.Words[6].Text)
	tree.Words[6].Head, tree.Words[6].Rel, tree.Words[6].OtherHead = 2, parse.Obl, 3
	assert.Subset(t, sketch(lang.English().Form(tree)), []string{"in[write,directory]", "in[file,directory]"})
}

func TestTermsAreNotFoundAcrossAVerb(t *testing.T) {
	set := termSet("log file", "write ahead log", "log file name")
	for text, want := range map[string][]parse.Term{
		"Open the log file.":             {{Start: 2, End: 4}},
		"Set the log file name here.":    {{Start: 2, End: 5}},
		"The write-ahead log is synced.": {{Start: 1, End: 5}},
		"log files":                      {{Start: 0, End: 2}},
		"how to log files":               nil,
		"It logs files.":                 nil,
		"The daemon logs files.":         nil,
		"Log files to the console.":      nil,
		"What does the log file?":        nil,
	} {
		tokens := token.Tokenize(text, nil)
		assert.Equal(t, want, set.Find(tokens, keysOf(tokens)), text)
	}
}

// anyTree draws a tree with no regard for grammar, from words that the rules look for.
func anyTree(t *rapid.T) parse.Tree {
	vocabulary := strings.Fields(`how what which who when do does is be can to I it its they this the a an not use using let if
		for of by with and or , - ? . one more many long rid get need list files file removal option statement turn off
		difference between vs kind way there called default that --flag 5 possible deleted`)
	tokens := token.Tokenize(strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 10).Draw(t, "words"), " "), nil)
	words := make([]parse.Word, len(tokens))
	order := make([]int, len(tokens))
	for i := range order {
		order[i] = i
	}
	order = rapid.Permutation(order).Draw(t, "order")
	for place, i := range order {
		words[i] = parse.Word{
			Token: tokens[i], Lemma: token.Base(token.Fold(tokens[i].Text)), Head: parse.NoHead,
			Tag:       parse.Tag(rapid.IntRange(0, parse.TagCount-1).Draw(t, "tag")),
			Rel:       parse.Rel(rapid.IntRange(0, parse.RelCount-1).Draw(t, "rel")),
			OtherHead: rapid.IntRange(parse.NoHead, len(tokens)-1).Draw(t, "other"),
		}
		if place > 0 {
			words[i].Head = order[rapid.IntRange(0, place-1).Draw(t, "head")]
		}
	}
	tree := parse.Tree{Words: words}
	if len(words) > 1 && rapid.Bool().Draw(t, "term") {
		start := rapid.IntRange(0, len(words)-2).Draw(t, "start")
		tree.Terms = []parse.Term{{Start: start, End: start + 2}}
	}
	return tree
}

func TestAnyTreeGivesAWellFormedForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		discourse := mlf.Discourse{Grammar: lang.English().Logic}
		for range 20 {
			tree := anyTree(t)
			for _, form := range []mlf.Form{discourse.Form(tree), lang.English().Logic.Ask(tree, mlf.Options{}).Form} {
				for _, p := range form.Predicates {
					require.True(t, 0 <= p.Start && p.Start < p.End && p.End <= len(tree.Words), "%v", p)
					require.LessOrEqual(t, int(max(p.Self, p.Args[0], p.Args[1])), len(tree.Words))
				}
			}
		}
	})
}

func TestEveryContentWordGetsAPredicate(t *testing.T) {
	vocabulary := strings.Fields("files remove quickly large server --flag 42 the of and , not ( reading")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 12).Draw(t, "words"), " ")
		tree := parseWith(full.English().Parser, text)
		covered := map[int]bool{}
		for _, p := range lang.English().Form(tree).Predicates {
			covered[p.HeadToken()] = true
		}
		for i, w := range tree.Words {
			if len(w.Text) > 3 || w.Text == "42" {
				require.True(t, covered[i], "%q in %q", w.Text, text)
			}
		}
	})
}

const sample = `The server reads its configuration file at startup and whenever it receives a signal.
To change the port, edit the file and restart the server.
Specifies the maximum number of concurrent connections to the database server.
If the directory does not exist, it is created with the permissions of its parent.
This option lets you list hidden files, which are otherwise ignored.`

func BenchmarkForm(b *testing.B) {
	var trees []parse.Tree
	tokens := 0
	for sentence := range strings.Lines(sample) {
		trees = append(trees, parseWith(full.English().Parser, sentence, "configuration file", "database server"))
		tokens += len(trees[len(trees)-1].Words)
	}
	discourse := mlf.Discourse{Grammar: lang.English().Logic}
	b.ReportAllocs()
	for b.Loop() {
		for _, tree := range trees {
			discourse.Form(tree)
		}
	}
	b.ReportMetric(float64(tokens*b.N)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkAsk(b *testing.B) {
	tree := parseWith(lang.English().Parser, "What does the server do when the disk is full?")
	b.ReportAllocs()
	for b.Loop() {
		lang.English().Logic.Ask(tree, mlf.Options{})
	}
}
