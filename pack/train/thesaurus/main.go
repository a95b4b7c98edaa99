// Command thesaurus makes pack/internal/thesaurus/table.txt from WordNet 3.0 and the
// computing thesaurus. Run it from the repository's root.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/terms"
	"quoth/pack/internal/thesaurus"
)

// The weights of the computing thesaurus. WordNet's are all lower.
const (
	sameWeight    = 0.9
	oneWayWeight  = 0.7
	kindWeight    = 0.7
	relatedWeight = 0.65
)

func main() {
	data := flag.String("data", "/usr/share/wordnet", "WordNet's folder, as Debian's wordnet-base installs it")
	folder := flag.String("o", "pack/internal/thesaurus", "the folder that holds computing.txt and receives table.txt")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*data, *folder); err != nil {
		log.Fatal(err)
	}
}

func run(data, folder string) error {
	computing, err := os.ReadFile(filepath.Join(folder, "computing.txt"))
	if err != nil {
		return err
	}
	net, err := readWordNet(data)
	if err != nil {
		return err
	}
	t := table{}
	t.addComputing(string(computing))
	fmt.Printf("computing thesaurus: %d keys, %d relations\n", len(t), t.size())
	net.addTo(t)
	fmt.Printf("with WordNet: %d keys, %d relations\n", len(t), t.size())
	return os.WriteFile(filepath.Join(folder, "table.txt"), t.encode(), 0o644)
}

// table maps an asked key to what may stand for it.
type table map[string]*row

type row struct {
	word    string
	related map[string]thesaurus.Relation
}

func keyOf(phrase string) string { return strings.Join(terms.KeysOf(phrase), " ") }

// add keeps the strongest relation between two keys.
func (t table) add(asked, found string, hyponym bool, weight float32) {
	askedKey, key := keyOf(asked), keyOf(found)
	if askedKey == key || askedKey == "" || key == "" || token.IsStop(askedKey) || token.IsStop(key) {
		return
	}
	if t[askedKey] == nil {
		t[askedKey] = &row{word: asked, related: map[string]thesaurus.Relation{}}
	}
	if related := t[askedKey].related; weight > related[key].Weight {
		related[key] = thesaurus.Relation{Key: key, Hyponym: hyponym, Weight: weight}
	}
}

func (t table) size() (relations int) {
	for _, r := range t {
		relations += len(r.related)
	}
	return relations
}

// addComputing reads the notation that computing.txt describes.
func (t table) addComputing(text string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if asked, rest, ok := strings.Cut(line, " -> "); ok {
			t.addAll([]string{asked}, rest, false, oneWayWeight)
		} else if asked, rest, ok := strings.Cut(line, " > "); ok {
			t.addAll([]string{asked}, rest, true, kindWeight)
		} else if rest, ok := strings.CutPrefix(line, "~ "); ok {
			t.addAll(strings.Split(rest, ", "), rest, false, relatedWeight)
		} else {
			t.addAll(strings.Split(line, ", "), line, false, sameWeight)
		}
	}
}

func (t table) addAll(asked []string, list string, hyponym bool, weight float32) {
	for _, word := range asked {
		for found := range strings.SplitSeq(list, ", ") {
			t.add(word, found, hyponym, weight)
		}
	}
}

func (t table) encode() []byte {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(t)) {
		related := slices.SortedFunc(maps.Values(t[key].related), func(a, b thesaurus.Relation) int {
			return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(a.Key, b.Key))
		})
		text = thesaurus.AppendLine(text, key, t[key].word, related)
	}
	return text
}
