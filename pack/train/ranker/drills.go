package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/train/internal/manuals"
)

// Drills are tiny generated sites on which shared words give a tie, and only
// roles, voice or assertion tell the answer from its rival. Real questions rarely
// isolate those, and never come from a site of ten sentences. They follow the
// logic cases closely, so passing those is no independent evidence.
const (
	drillManual = "drills"
	drillSites  = 60 // in each fold
)

var (
	drillNouns = strings.Fields(`broker worker router printer client server daemon loader parser editor browser
		kernel driver sensor planner builder console adapter controller listener manager wrapper proxy
		ticket message packet record image bucket column channel profile account volume label snapshot
		template widget module certificate document folder playlist payment schema`)
	drillVerbs = strings.Fields(`call block signal check load lock mount test track update validate create close
		encrypt replace trigger monitor launch restart register inspect reject render sign select`)
)

// A drill is a question, its answer and the rivals. A, B and C are nouns; V is
// a verb, with Vs and Ved its inflections; N is a name, and M one much like it.
var drills = [][]string{
	{"What does the A V?", "The A Vs the B.", "The B Vs the A.", "The A has a C."},
	{"What Vs the A?", "The B Vs the A.", "The A Vs the B."},
	{"What Vs the A?", "The A is Ved by the B.", "The A Vs the C."},
	{"What Vs the A?", "The B, which Vs the A, needs a C.", "The A Vs the C."},
	{"What is Ved by the A?", "The A Vs each new B.", "The A is Ved by the C."},
	{"Who can V As?", "As can be Ved by Bs.", "As can V Cs."},
	{"What can As V?", "As can V Bs.", "As can be Ved by Cs.", "Cs can see As."},
	{"Which program moves As to Bs?", "The C moves As to Bs.", "The C moves Bs to As."},
	{"How do I turn a A into a B?", "The C turns As into Bs.", "The C turns Bs into As."},
	{"how to copy from the A to the B", "Use N to copy from the A to the B.", "Use M to copy from the B to the A."},
	{"What Vs old As?", "The B Vs old As.", "The C tries to V old As."},
	{"When does the A V the B?", "The A Vs the B at noon.", "The A may fail to V the B.", "The B Vs the A at night."},
	{"What does the A V?", "The A starts early. It Vs stale Bs.", "The A has a C menu.", "Ved Cs stay in the A history."},
	{"What does the A V?", "After the A gets a B, it Vs the Cs.", "The A table lists every V step."},
	{"What does the A V?", "The A finds and Vs Bs and Cs.", "The A has a V limit."},
	{"How is the A Ved?", "The A is Ved with a B, in the C.", "The A must not be Ved directly."},
	{"How is the A Ved?", "To V the A, use a B.", "Do not V the A before it is ready."},
	{"Where does the A V Bs?", "The A Vs Bs in the main C.", "The A Vs Bs quickly.", "The B V is in the A."},
	{"What does N do?", "N Vs every A in the B.", "M Vs the C.", "See also M and N."},
	{"N", "N Vs the A before the B is ready.", "M Vs the C.", "The A has a B."},
	{"A B", "The A B is Ved once a day.", "The B of the C has no A.", "The A is small."},
}

func inflect(word, ending string) string {
	switch {
	case ending == "ed":
		return strings.TrimSuffix(word, "e") + ending
	case ending == "s" && (strings.HasSuffix(word, "ch") || strings.HasSuffix(word, "x")):
		return word + "es"
	case ending == "s" && strings.HasSuffix(word, "y"):
		return strings.TrimSuffix(word, "y") + "ies"
	}
	return word + ending
}

// drillSite returns a page of a few drills, and their questions.
func drillSite(random *rand.Rand) (*read.Document, []eval.Question) {
	const page, drillsPerSite = "guide.md", 5
	nouns, verbs := random.Perm(len(drillNouns)), random.Perm(len(drillVerbs))
	var blocks []read.Block
	var asked []eval.Question
	for number := range drillsPerSite {
		a, b, c := drillNouns[nouns[3*number]], drillNouns[nouns[3*number+1]], drillNouns[nouns[3*number+2]]
		verb := drillVerbs[verbs[number]]
		name := []string{"--" + verb, verb + "_" + c, c + "." + verb + "()"}[random.IntN(3)]
		longer := strings.Replace(name, verb, verb+"_all", 1)
		words := map[string]string{"A": a, "B": b, "C": c, "V": verb, "N": name, "M": longer}
		drill := drills[random.IntN(len(drills))]
		for _, template := range drill[1:] {
			blocks = append(blocks, read.Block{Text: fill(template, words), Weight: 1})
		}
		answer := fill(drill[1], words)
		sentences := token.Sentences(answer, nil)
		asked = append(asked, eval.Question{
			ID: eval.ID(strconv.Itoa(number)), Question: fill(drill[0], words),
			Answers: []eval.Answer{{Page: page, Text: answer[sentences[len(sentences)-1].Start:]}},
		})
	}
	// A site cannot answer about a verb and a noun that it lacks, whatever else it has.
	words := map[string]string{"A": drillNouns[nouns[0]], "B": drillNouns[nouns[len(nouns)-1]], "V": drillVerbs[verbs[len(verbs)-1]]}
	asked = append(asked, eval.Question{ID: "none", Question: fill("How do I V the B of a A?", words)})
	random.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	table, lookUps := drillTable(random, page, nouns[3*drillsPerSite:])
	sections := append([]read.Section{{Blocks: blocks}}, table...)
	return &read.Document{Path: page, Title: "Notes", Lang: "en", Weight: 1, Sections: sections}, append(asked, lookUps...)
}

var (
	drillMeasures = strings.Fields("size limit count rate timeout length depth memory price weight")
	// N is a row's name, and A B a column's heading.
	drillLookUps = []string{"What is the A B of N?", "N A B", "What A B does N have?", "What is the A B for the N C?"}
	drillLeadIns = []string{"The table gives the A B of each C.", "The A B depends on the C, such as N.", "Choose a C by its A B."}
)

// drillTable returns a table of numbers after a sentence about it, and two
// questions that one cell answers. Real manuals have few of those.
func drillTable(random *rand.Rand, page string, nouns []int) (sections []read.Section, asked []eval.Question) {
	const rows, columns = 4, 3
	measures, thing := random.Perm(len(drillMeasures)), drillNouns[nouns[columns]]
	wordsAt := func(row, column int) map[string]string {
		name := thing[:2] + "2." + []string{"small", "medium", "large", "xlarge"}[row]
		return map[string]string{"A": drillNouns[nouns[column]], "B": drillMeasures[measures[column/2]], "C": thing, "N": name}
	}
	wanted := random.Perm(rows * columns)[:2]
	leadIn := fill(drillLeadIns[random.IntN(len(drillLeadIns))], wordsAt(wanted[0]/columns, wanted[0]%columns))
	headings := []string{"Kinds of " + thing}
	sections = []read.Section{{Headings: headings, Blocks: []read.Block{{Kind: read.Heading, Text: headings[0], Weight: 1}, {Text: leadIn, Weight: 1}}}}
	for row := range rows {
		name := wordsAt(row, 0)["N"]
		blocks := []read.Block{{Kind: read.Label, Text: name, Weight: 1}}
		for column := range columns {
			words, value := wordsAt(row, column), strconv.Itoa(100+10*row+column)
			blocks = append(blocks, read.Block{Kind: read.Cell, Text: value, Column: fill("A B", words), Weight: 1})
			if slices.Contains(wanted, row*columns+column) {
				question := fill(drillLookUps[random.IntN(len(drillLookUps))], words)
				asked = append(asked, eval.Question{ID: eval.ID(value), Question: question, Answers: []eval.Answer{{Page: page, Text: value}}})
			}
		}
		sections = append(sections, read.Section{Headings: headings, Labels: []string{name}, Blocks: blocks})
	}
	return sections, asked
}

// fill replaces a template's placeholders, capitalising a word that starts it.
func fill(template string, words map[string]string) string {
	var filled strings.Builder
	end := 0
	for _, t := range token.Tokenize(template, nil) {
		filled.WriteString(template[end:t.Start])
		end = t.End
		text := strings.TrimSuffix(t.Text, ".")
		if text == "" || words[text[:1]] == "" || (text[1:] != "" && text[1:] != "s" && text[1:] != "ed") {
			filled.WriteString(t.Text)
			continue
		}
		word := inflect(words[text[:1]], text[1:])
		if t.Start == 0 && text[1:] != "" {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		filled.WriteString(word + t.Text[len(text):])
	}
	return filled.String()
}

func (c *corpus) addDrills(sites, fold int, options index.Options) error {
	for number := range sites {
		document, asked := drillSite(c.random)
		site, err := packSite([]*read.Document{document}, c.cached(options, fmt.Sprint(drillManual, fold, "-", number)))
		if err != nil {
			return err
		}
		for _, question := range asked {
			c.add(question, manuals.Set{Name: drillManual, Manual: drillManual}, onManual, fold, site)
		}
	}
	return nil
}
