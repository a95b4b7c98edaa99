package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	// minShare is the least share of a word's uses that makes a sense common.
	minShare = 0.2
	// maxUntaggedSenses admits a word that SemCor never saw, if it is barely ambiguous.
	maxUntaggedSenses = 1
	// maxDepth reaches from "vehicle" to "truck".
	maxDepth = 4
	// maxDescendants rules out words such as "thing", of which everything is a kind.
	maxDescendants = 600
	maxHyponyms    = 16

	synonymWeight = 0.55
	derivedWeight = 0.6
	hyponymWeight = 0.45
)

// synsetID is a part of speech (n, v, a or r) followed by an offset.
type synsetID string

type synset struct {
	words    []string
	hyponyms []synsetID
	derived  []derivation
}

// derivation ties one of a synset's words to a word of another: create, creation.
type derivation struct {
	from, to int
	synset   synsetID
}

// sense is one meaning of a word, with how often SemCor's annotators saw it.
type sense struct {
	synset synsetID
	count  int
}

type wordNet struct {
	synsets map[synsetID]*synset
	senses  map[string][]sense
}

var partsOfSpeech = []struct{ file, letter, digits string }{
	{"noun", "n", "1"}, {"verb", "v", "2"}, {"adj", "a", "35"}, {"adv", "r", "4"},
}

// eachRecord calls visit with the fields of each line that is not the licence.
func eachRecord(folder, name string, visit func(fields []string)) error {
	text, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		return fmt.Errorf("%w (is wordnet-base installed?)", err)
	}
	for line := range strings.Lines(string(text)) {
		if record, _, _ := strings.Cut(line, "|"); !strings.HasPrefix(line, " ") {
			visit(strings.Fields(record))
		}
	}
	return nil
}

func number(text string, base int) int {
	n, _ := strconv.ParseInt(text, base, 32)
	return int(n)
}

func readWordNet(folder string) (*wordNet, error) {
	net := &wordNet{synsets: map[synsetID]*synset{}, senses: map[string][]sense{}}
	counts := map[string]int{} // by lemma, the digit of its part of speech, and sense number
	err := eachRecord(folder, "cntlist.rev", func(fields []string) {
		lemma, rest, _ := strings.Cut(fields[0], "%")
		counts[lemma+" "+rest[:1]+fields[1]] += number(fields[2], 10)
	})
	if err != nil {
		return nil, err
	}
	for _, part := range partsOfSpeech {
		err := eachRecord(folder, "data."+part.file, func(fields []string) {
			net.synsets[synsetID(part.letter+fields[0])] = readSynset(fields)
		})
		if err != nil {
			return nil, err
		}
		err = eachRecord(folder, "index."+part.file, func(fields []string) {
			lemma := fields[0]
			for i, offset := range fields[len(fields)-number(fields[2], 10):] {
				s := sense{synset: synsetID(part.letter + offset)}
				for _, digit := range part.digits {
					s.count += counts[lemma+" "+string(digit)+strconv.Itoa(i+1)]
				}
				net.senses[lemma] = append(net.senses[lemma], s)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return net, nil
}

func readSynset(fields []string) *synset {
	s, wordCount := new(synset), number(fields[3], 16)
	for i := range wordCount {
		word, _, _ := strings.Cut(fields[4+2*i], "(")
		s.words = append(s.words, word)
	}
	pointers := fields[5+2*wordCount:]
	for i := range number(fields[4+2*wordCount], 10) {
		p := pointers[4*i:]
		target := synsetID(strings.Replace(p[2], "s", "a", 1) + p[1])
		switch p[0] {
		case "~":
			s.hyponyms = append(s.hyponyms, target)
		case "+":
			s.derived = append(s.derived, derivation{number(p[3][:2], 16) - 1, number(p[3][2:], 16) - 1, target})
		}
	}
	return s
}

// isPlain rejects names, phrases and abbreviations.
func isPlain(word string) bool {
	return len(word) > 2 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (net *wordNet) uses(word string) (count int) {
	for _, s := range net.senses[word] {
		count += s.count
	}
	return count
}

// share returns how much of a word's use has the given sense, or 0 if that sense is not common.
func (net *wordNet) share(word string, id synsetID) float32 {
	senses, uses := net.senses[word], net.uses(word)
	at := slices.IndexFunc(senses, func(s sense) bool { return s.synset == id })
	switch {
	case !isPlain(word) || at < 0:
		return 0
	case uses == 0 && len(senses) <= maxUntaggedSenses:
		return 1
	case uses == 0 || float64(senses[at].count) < minShare*float64(uses):
		return 0
	}
	return float32(senses[at].count) / float32(uses)
}

func (net *wordNet) addTo(t table) {
	// The commonest word of a key comes first, and names it.
	words := slices.SortedFunc(maps.Keys(net.senses), func(a, b string) int {
		return cmp.Or(cmp.Compare(net.uses(b), net.uses(a)), strings.Compare(a, b))
	})
	for _, word := range words {
		for _, s := range net.senses[word] {
			if share := net.share(word, s.synset); share > 0 && s.count > 0 {
				net.addSense(t, word, s.synset, share)
			}
		}
	}
}

func (net *wordNet) addSense(t table, word string, id synsetID, share float32) {
	s := net.synsets[id]
	for _, other := range s.words {
		if otherShare := net.share(other, id); otherShare > 0 && net.uses(other) > 0 {
			t.add(word, other, false, synonymWeight*(0.5+(share+otherShare)/4))
		}
	}
	for _, d := range s.derived {
		other := net.synsets[d.synset].words[d.to]
		if s.words[d.from] == word && net.share(other, d.synset) > 0 && net.uses(other) > 0 && other[:3] == word[:3] {
			t.add(word, other, false, derivedWeight)
		}
	}
	for _, kind := range net.kindsOf(id) {
		t.add(word, kind.word, true, hyponymWeight*(0.75+share/4)-0.03*float32(kind.depth-1))
	}
}

type kind struct {
	word  string
	depth int
}

// kindsOf returns the commonest words below a synset.
func (net *wordNet) kindsOf(id synsetID) []kind {
	var kinds []kind
	level, descendants, depth := []synsetID{id}, 0, maxDepth
	if id[0] == 'v' {
		depth = 1 // a verb's manners drift quickly from its meaning
	}
	for d := 1; d <= depth; d++ {
		var below []synsetID
		for _, above := range level {
			below = append(below, net.synsets[above].hyponyms...)
		}
		if descendants += len(below); descendants > maxDescendants {
			return nil
		}
		for _, child := range below {
			for _, word := range net.synsets[child].words {
				if net.share(word, child) >= 0.5 && net.uses(word) > 1 {
					kinds = append(kinds, kind{word, d})
				}
			}
		}
		level = below
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return cmp.Compare(net.uses(b.word), net.uses(a.word)) })
	return kinds[:min(len(kinds), maxHyponyms)]
}
