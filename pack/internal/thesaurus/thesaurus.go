// Package thesaurus says which words may stand for a word of a question. Its
// table joins the common senses of WordNet 3.0 with computing.txt, and is made by
// pack/train/thesaurus.
package thesaurus

import (
	_ "embed"
	"strconv"
	"strings"
)

// table has a line for each asked key, in order. Its fields, separated by tabs,
// are the key, a word that has it, and then the relations, best first. A relation
// is = for a synonym or > for a hyponym, its weight in hundredths as two digits,
// and a key.
//
//go:embed table.txt
var table string

// Relation says that Key may stand for the asked word. A phrase's key is those
// of its words, joined by spaces.
type Relation struct {
	Key     string
	Hyponym bool
	// Weight, in (0, 1), is how safely it stands in.
	Weight float32
}

// Each calls yield for every asked key, in order, with a word that has that key
// and its relations, best first.
func Each(yield func(askedKey, askedWord string, related []Relation)) {
	all := make([]Relation, 0, strings.Count(table, "\t"))
	for line := range strings.Lines(table) {
		key, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		word, rest, _ := strings.Cut(rest, "\t")
		start := len(all)
		for field := range strings.SplitSeq(rest, "\t") {
			hundredths := (field[1]-'0')*10 + field[2] - '0'
			all = append(all, Relation{Key: field[3:], Hyponym: field[0] == '>', Weight: float32(hundredths) / 100})
		}
		yield(key, word, all[start:len(all):len(all)])
	}
}

// AppendLine appends one line of the table.
func AppendLine(line []byte, askedKey, askedWord string, related []Relation) []byte {
	line = append(line, askedKey+"\t"+askedWord...)
	for _, r := range related {
		sign := "\t="
		if r.Hyponym {
			sign = "\t>"
		}
		hundredths := min(max(int(r.Weight*100+0.5), 10), 99)
		line = append(line, sign+strconv.Itoa(hundredths)+r.Key...)
	}
	return append(line, '\n')
}
