// Command pronouns measures pronoun resolution on labelled sentences, beside a
// baseline that takes the nearest noun. It trains nothing.
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/internal/jsonl"
)

// example is one pronoun. Its offsets count code points.
type example struct {
	Previous, Sentence, Pronoun, Kind string
	Start                             int
	Antecedents                       []struct {
		Text, In   string
		Start, End int
		HeadStart  int `json:"head_start"`
		Pronoun    bool
	}
}

// passage is an example's two sentences, parsed: the pronoun's, then the one before.
type passage struct {
	texts   [2]string
	trees   [2]parse.Tree
	pronoun int
}

// resolver returns a pronoun's antecedent, with Antecedent -1 for none.
type resolver func(passage) mlf.Reference

func main() {
	data := flag.String("data", "", "the folder that holds dev.jsonl and train.jsonl.gz")
	misses := flag.String("misses", "", "also list the it and they forms of this file that are missed")
	flag.Parse()
	log.SetFlags(0)
	if *data == "" {
		log.Fatal("give the folder of labelled pronouns with -data")
	}
	fmt.Printf("%-16s %-14s %6s %9s %13s\n", "file", "pronouns", "count", "salience", "nearest noun")
	for _, name := range []string{"train.jsonl.gz", "dev.jsonl"} {
		if err := measure(filepath.Join(*data, name), name == *misses); err != nil {
			log.Fatal(err)
		}
	}
}

func measure(path string, listMisses bool) error {
	lines, err := jsonl.Read(path)
	if err != nil {
		return err
	}
	tallies := map[string][3]float64{} // examples, then those that each resolver got right
	for _, line := range lines {
		var e example
		if err := line.Decode(&e); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		p := e.parse()
		for _, group := range e.groups() {
			tally := tallies[group]
			tally[0]++
			for i, resolve := range []resolver{bySalience, byNearestNoun} {
				if e.accepts(p, resolve(p)) {
					tally[i+1]++
				}
			}
			tallies[group] = tally
		}
		if listMisses && e.isItOrThey() && !e.accepts(p, bySalience(p)) {
			e.printMiss(p)
		}
	}
	for _, group := range []string{"it and they", "pleonastic it", "all"} {
		t := tallies[group]
		fmt.Printf("%-16s %-14s %6.0f %8.1f%% %12.1f%%\n", filepath.Base(path), group, t[0], 100*t[1]/t[0], 100*t[2]/t[0])
	}
	return nil
}

func (e *example) isItOrThey() bool {
	word := strings.ToLower(e.Pronoun)
	return strings.HasPrefix(word, "it") || strings.HasPrefix(word, "th")
}

func (e *example) groups() []string {
	groups := []string{"all"}
	if e.isItOrThey() {
		groups = append(groups, "it and they")
	}
	if e.Kind == "pleonastic" {
		groups = append(groups, "pleonastic it")
	}
	return groups
}

func (e *example) parse() passage {
	p := passage{texts: [2]string{e.Sentence, e.Previous}}
	for i, text := range p.texts {
		p.trees[i] = full.English().Parser.Parse(token.Tokenize(text, nil), nil)
	}
	p.pronoun = slices.IndexFunc(p.trees[0].Words, func(w parse.Word) bool {
		return utf8.RuneCountInString(e.Sentence[:w.End]) > e.Start
	})
	return p
}

// accepts reports whether the chosen word is the head of an antecedent, or there rightly is none.
func (e *example) accepts(p passage, chosen mlf.Reference) bool {
	if chosen.Antecedent < 0 || e.Kind == "pleonastic" {
		return chosen.Antecedent < 0 && e.Kind == "pleonastic"
	}
	text, word := p.texts[chosen.Back], p.trees[chosen.Back].Words[chosen.Antecedent]
	start, end := utf8.RuneCountInString(text[:word.Start]), utf8.RuneCountInString(text[:word.End])
	for _, a := range e.Antecedents {
		if !a.Pronoun && (a.In == "previous") == (chosen.Back == 1) &&
			a.Start <= start && end <= a.End && start <= a.HeadStart && a.HeadStart < end {
			return true
		}
	}
	return false
}

func (e *example) printMiss(p passage) {
	got, want := "nothing", "nothing"
	if chosen := bySalience(p); chosen.Antecedent >= 0 {
		got = p.trees[chosen.Back].Words[chosen.Antecedent].Text
	}
	if len(e.Antecedents) > 0 {
		want = e.Antecedents[0].Text
	}
	at := p.trees[0].Words[p.pronoun].Start
	fmt.Printf("%s | %s>>%s\n  got %s, want %s\n", e.Previous, e.Sentence[:at], e.Sentence[at:], got, want)
}

func bySalience(p passage) mlf.Reference {
	discourse := mlf.Discourse{Grammar: lang.English().Logic}
	discourse.Form(p.trees[1])
	chosen := mlf.Reference{Antecedent: -1}
	discourse.OnReference = func(r mlf.Reference) {
		if r.Pronoun == p.pronoun {
			chosen = r
		}
	}
	discourse.Form(p.trees[0])
	return chosen
}

func byNearestNoun(p passage) mlf.Reference {
	for back, end := range []int{p.pronoun, len(p.trees[1].Words)} {
		for i := end - 1; i >= 0; i-- {
			if tag := p.trees[back].Words[i].Tag; tag == parse.Noun || tag == parse.Propn {
				return mlf.Reference{Antecedent: i, Back: back}
			}
		}
	}
	return mlf.Reference{Antecedent: -1}
}
