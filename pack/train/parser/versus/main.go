//go:build unix

// Command versus runs the packer's parser and Link Grammar's link-parser on the
// same sample of sentences from manuals, and prints their CPU times and the share
// that each analyses fully.
//
//	go run ./pack/train/parser/versus DOCS...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"quoth/internal/lang/english/full"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/config"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
)

type sentence struct {
	text string
	code []token.Span
}

func main() {
	size := flag.Int("n", 500, "sentences in the sample, shared equally between the folders")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 || *size < 1 {
		log.Fatal("usage: versus [-n SENTENCES] DOCS...")
	}
	var sample []sentence
	for i, docs := range flag.Args() {
		all, err := readSentences(docs)
		if err != nil {
			log.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, uint64(i)))
		random.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
		sample = append(sample, all[:min(len(all), (*size+i)/flag.NArg())]...)
	}
	if len(sample) == 0 {
		log.Fatal("the folders hold no English sentences")
	}
	printRow := func(name string, took time.Duration, whole int) {
		fmt.Printf("%-12s %10.1f ms  %d of %d fully analysed (%.1f%%)\n",
			name, took.Seconds()*1000, whole, len(sample), 100*float64(whole)/float64(len(sample)))
	}
	took, whole := runQuoth(sample)
	printRow("quoth", took, whole)
	took, whole, err := runLinkParser(sample)
	if err != nil {
		log.Fatalf("link-parser (from the package link-grammar): %v", err)
	}
	printRow("link-parser", took, whole)
}

// readSentences returns the sentences of English paragraphs that have at least
// four words and end in a period.
func readSentences(docs string) ([]sentence, error) {
	site, err := source.Read(context.Background(), docs, config.Config{}, source.Options{})
	if err != nil {
		return nil, err
	}
	var all []sentence
	for _, document := range site.Documents {
		for _, section := range document.Sections {
			for _, block := range section.Blocks {
				if block.Kind == read.Paragraph && document.Lang == "en" {
					all = appendSentences(all, block)
				}
			}
		}
	}
	return all, nil
}

func appendSentences(all []sentence, block read.Block) []sentence {
	for _, span := range token.Sentences(block.Text, block.Code) {
		s := sentence{text: block.Text[span.Start:span.End]}
		for _, code := range block.Code {
			if span.Start <= code.Start && code.End <= span.End {
				s.code = append(s.code, token.Span{Start: code.Start - span.Start, End: code.End - span.Start})
			}
		}
		if strings.HasSuffix(s.text, ".") && strings.Count(s.text, " ") >= 3 {
			all = append(all, s)
		}
	}
	return all
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// runQuoth returns the CPU time of one cold pass from text to trees.
func runQuoth(sample []sentence) (took time.Duration, whole int) {
	runtime.GC() // so that the garbage of reading is not counted
	start := cpuTime()
	for _, s := range sample {
		if wellFormed(full.English().Parser.Parse(token.Tokenize(s.text, s.code), nil)) {
			whole++
		}
	}
	return cpuTime() - start, whole
}

// wellFormed is what "fully analysed" means for a parser that always returns a
// tree: every link has a kind, no word has two subjects or two objects, and
// only verbs have objects. Like a complete linkage, such a tree may be wrong.
func wellFormed(tree parse.Tree) bool {
	subjects, objects := map[int]int{}, map[int]int{}
	for _, w := range tree.Words {
		switch w.Rel {
		case parse.Nsubj, parse.NsubjPass, parse.Csubj:
			subjects[w.Head]++
		case parse.Obj:
			objects[w.Head]++
		default:
		}
		misplaced := w.Rel == parse.Obj && tree.Words[w.Head].Tag != parse.Verb
		if w.Rel == parse.Dep || misplaced || subjects[w.Head] > 1 || objects[w.Head] > 1 {
			return false
		}
	}
	return true
}

// runLinkParser returns the CPU time beyond that of loading the dictionary, and
// the number of complete linkages. Batch mode spares link-parser its slow search
// for partial ones. Inline code is given as a name that it knows.
func runLinkParser(sample []sentence) (took time.Duration, whole int, err error) {
	var input strings.Builder
	for _, s := range sample {
		input.WriteByte(' ') // some first characters are commands
		end := 0
		for _, code := range s.code {
			input.WriteString(s.text[end:code.Start] + "Unix")
			end = code.End
		}
		input.WriteString(s.text[end:] + "\n")
	}
	loading, _, err := linkParser("")
	if err != nil {
		return 0, 0, err
	}
	took, output, err := linkParser(input.String())
	return took - loading, len(sample) - strings.Count(output, "+++++ error"), err
}

func linkParser(input string) (cpu time.Duration, output string, err error) {
	command := exec.CommandContext(context.Background(), "link-parser", "en", "-batch", "-spell=0", "-timeout=10")
	command.Stdin, command.Env = strings.NewReader(input), append(os.Environ(), "LC_ALL=C.UTF-8")
	printed, err := command.CombinedOutput()
	if err != nil {
		return 0, "", err
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), string(printed), nil
}
