package trainer

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/train/internal/grammar"
)

// The parts of speech in WordNet, in the order of parse.Entry.Readings.
var (
	wordNetParts = [...]string{"noun", "verb", "adj", "adv"}
	wordNetTags  = [...]parse.Tag{parse.Noun, parse.Verb, parse.Adj, parse.Adv}
)

type usage struct {
	weight    [len(wordNetParts)]float64 // how much each part of speech is used
	class     [len(wordNetParts)]uint8   // the lexicographer's file of its first sense
	count     int                        // occurrences in WordNet's tagged texts
	irregular bool
}

// WordNet is what the lexicon takes from WordNet 3.0.
type WordNet map[string]usage

// ReadWordNet reads the database in dir.
func ReadWordNet(dir string) (WordNet, error) {
	words := WordNet{}
	var failure error
	eachLine := func(name string, visit func(fields []string)) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			failure = err
		}
		for line := range strings.Lines(string(data)) {
			line, _, _ = strings.Cut(line, "|")
			if fields := strings.Fields(line); len(fields) > 1 && line[0] != ' ' {
				visit(fields)
			}
		}
	}
	for part, name := range wordNetParts {
		files := map[string]int{}
		eachLine("data."+name, func(f []string) { files[f[0]], _ = strconv.Atoi(f[1]) })
		eachLine("index."+name, func(f []string) {
			senses, _ := strconv.Atoi(f[2])
			if u := words[f[0]]; len(f[0]) > 1 && strings.Trim(f[0], "abcdefghijklmnopqrstuvwxyz") == "" {
				u.weight[part], u.class[part] = float64(senses)/2, uint8(files[f[len(f)-senses]])
				words[f[0]] = u
			}
		})
	}
	eachLine("cntlist.rev", func(f []string) {
		word, sense, _ := strings.Cut(f[0], "%")
		count, _ := strconv.Atoi(f[2])
		if u, ok := words[word]; ok {
			u.weight[[...]int{0, 1, 2, 3, 2}[sense[0]-'1']] += float64(count)
			u.count += count
			words[word] = u
		}
	})
	eachLine("verb.exc", func(f []string) {
		if u := words[f[0]]; token.Base(f[0]) != f[0] && !strings.HasSuffix(f[0], "s") {
			u.irregular = true
			words[f[0]] = u
		}
	})
	return words, failure
}

func (u usage) entry() parse.Entry {
	var entry parse.Entry
	total, main := 0.0, 0
	for part, weight := range u.weight {
		if total += weight; weight > u.weight[main] {
			main = part
		}
	}
	for part, weight := range u.weight {
		switch {
		case weight > 0.85*total:
			entry.Readings |= 3 << (2 * part)
		case weight > 0.2*total:
			entry.Readings |= 2 << (2 * part)
		case weight > 0:
			entry.Readings |= 1 << (2 * part)
		}
	}
	entry.Class = parse.IrregularClass
	if !u.irregular {
		entry.Class += 1 + u.class[main]
	}
	return entry
}

// lexicon holds the words that WordNet met at least minCount times, the
// grammar's technical words, and the words that the treebank always tags alike.
func (w WordNet) lexicon(treebank []parse.Tree, minCount int) parse.Lexicon {
	entries := map[string]parse.Entry{}
	for word, u := range w {
		if u.count >= minCount || u.irregular {
			entries[word] = u.entry()
		}
	}
	for word, u := range w.technical() {
		entries[word] = u.entry()
	}
	for word, tag := range sureTags(treebank) {
		entries[word] = parse.Entry{Class: uint8(tag)}
	}
	words := slices.Sorted(maps.Keys(entries))
	values := make([]parse.Entry, len(words))
	for i, word := range words {
		values[i] = entries[word]
	}
	return parse.NewLexicon(words, values)
}

// technical returns the grammar's words, with their technical uses made common.
func (w WordNet) technical() WordNet {
	words := WordNet{}
	for _, list := range grammar.Lists() {
		part := slices.Index(wordNetTags[:], list.Tag)
		for _, word := range list.Words {
			if part < 0 {
				break
			}
			u, ok := words[word]
			if !ok {
				u = w[word]
			}
			general := w[word].weight
			u.weight[part] = max(slices.Max(general[:]), 1)
			words[word] = u
		}
	}
	return words
}

// sureTags finds the frequent function words that have one tag, for which the tagger need not run.
func sureTags(treebank []parse.Tree) map[string]parse.Tag {
	counts := map[string]*[parse.TagCount]int{}
	for _, tree := range treebank {
		for _, w := range tree.Words {
			word := token.Fold(w.Text)
			if counts[word] == nil {
				counts[word] = new([parse.TagCount]int)
			}
			counts[word][w.Tag]++
		}
	}
	sure := map[string]parse.Tag{}
	for word, byTag := range counts {
		total := 0
		for _, count := range byTag {
			total += count
		}
		for _, tag := range []parse.Tag{parse.Adp, parse.Aux, parse.Cconj, parse.Det, parse.Part, parse.Pron, parse.Punct} {
			if total >= 60 && byTag[tag]*1000 >= total*985 && word != "-" {
				sure[word] = tag
			}
		}
	}
	return sure
}
