package parse

import (
	"strings"

	"quoth/internal/lang/token"
)

// ending is the inflection that a word seems to carry.
type ending uint8

const (
	bare ending = iota
	endsS
	endsEd
	endsIng
	irregularPast
)

func endingOf(word string) (kind ending, length int) {
	n := len(word)
	switch {
	case n > 2 && word[n-1] == 's' && word[n-2] != 's':
		return endsS, 1
	case n > 3 && word[n-2:] == "ed":
		return endsEd, 2
	case n > 4 && word[n-3:] == "ing":
		return endsIng, 3
	}
	return bare, 0
}

// stem is a word without its ending: its first letters, and any that are restored.
type stem struct {
	kept, added string
	Entry
}

// stemOf undoes the spelling changes before an ending: copi(ed), remov(ed), stopp(ed).
// It returns the likeliest stem that has the given reading, or a guess.
func (l Lexicon) stemOf(cut string, kind ending, reading int) stem {
	n := len(cut)
	candidates := append(make([]stem, 0, 4), stem{kept: cut})
	guess := 0
	switch {
	case kind == endsS && n > 3 && cut[n-2:] == "ie":
		candidates = append(candidates[:0], stem{kept: cut[:n-2], added: "y"}, stem{kept: cut})
	case kind == endsS && cut[n-1] == 'e' && strings.IndexByte("sxzho", cut[n-2]) >= 0:
		candidates = append(candidates, stem{kept: cut[:n-1]})
		if cut[n-2] == 'x' || cut[n-2] == 'h' || strings.HasSuffix(cut, "sse") {
			guess = 1
		}
	case kind == endsS: // nothing else is lost before a plain s
	case cut[n-1] == 'i':
		candidates = append(candidates[:0], stem{kept: cut[:n-1], added: "y"}, stem{kept: cut, added: "e"})
	case cut[n-1] == cut[n-2] && strings.IndexByte("slfze", cut[n-1]) < 0 && n > 3:
		candidates = append(candidates[:0], stem{kept: cut[:n-1]}, stem{kept: cut})
	case cut[n-1] == cut[n-2]:
		candidates = append(candidates, stem{kept: cut[:n-1]}, stem{kept: cut, added: "e"})
	case strings.HasSuffix(cut, "ing"): // singing is not singeing
		candidates = append(candidates, stem{kept: cut, added: "e"})
	default:
		candidates = append(candidates[:0], stem{kept: cut, added: "e"}, stem{kept: cut})
		if !wantsFinalE(cut) {
			guess = 1
		}
	}
	best := candidates[guess]
	for _, c := range candidates {
		c.Entry = l.find(scramble(extend(extend(hashStart, c.kept), c.added)))
		if c.grade(reading) > 0 {
			return c
		}
		if kind == endsS && best.Readings == 0 && c.Readings != 0 {
			best = c
		}
	}
	return best
}

// wantsFinalE guesses whether a stem lost an e before its ending.
func wantsFinalE(cut string) bool {
	n := len(cut)
	if strings.IndexByte("cuvzs", cut[n-1]) >= 0 || cut[n-1] == 'l' && strings.IndexByte("bcdgkpt", cut[n-2]) >= 0 {
		return true
	}
	shortVowel := strings.IndexByte("aiou", cut[n-2]) >= 0 && (n == 2 || strings.IndexByte("aeiou", cut[n-3]) < 0)
	return shortVowel && strings.IndexByte("wxy", cut[n-1]) < 0
}

// lemma returns the dictionary form of a tagged word, folded. A Name stays as it is written.
func (l Lexicon) lemma(n *node) string {
	switch n.tag {
	case Verb, Aux:
		return verbLemma(n)
	case Noun:
		if base := token.Base(n.folded); base != n.folded && n.entry.Class != IrregularClass && n.ending != endsIng {
			return base
		}
		if n.ending == endsS && isPlural(n) {
			return n.stem.kept + n.stem.added
		}
	case Adj:
		return l.positiveDegree(n.folded)
	case Part:
		if n.folded == "n't" || n.folded == "nt" {
			return "not"
		}
	case Det:
		if n.folded == "an" {
			return "a"
		}
	default:
	}
	return n.folded
}

func isPlural(n *node) bool {
	switch n.folded {
	case "news", "series", "species", "means":
		return false
	}
	if n.stem.grade(NounReading) > 0 {
		return len(n.folded) > 3 || n.entry.grade(NounReading) == 0 // not gas
	}
	singular := strings.HasSuffix(n.folded, "us") || strings.HasSuffix(n.folded, "is")
	return n.entry.Readings == 0 && !singular && len(n.folded) > 3
}

func verbLemma(n *node) string {
	switch n.folded {
	case "'s", "s", "ai":
		return "be"
	case "ca":
		return "can"
	case "wo":
		return "will"
	case "'d":
		return "would"
	case "left":
		return "leave"
	case "lying", "tying", "dying":
		return n.folded[:1] + "ie"
	case "bound":
		return "bind"
	}
	if base := token.Base(n.folded); base != n.folded {
		return base
	}
	if n.stem.kept == "" || n.entry.grade(VerbReading) > 0 && n.entry.grade(VerbReading) >= n.stem.grade(VerbReading) {
		return n.folded // need, bring, focus
	}
	return n.stem.kept + n.stem.added
}

func (l Lexicon) positiveDegree(word string) string {
	cut, found := strings.CutSuffix(word, "er")
	if !found {
		cut, found = strings.CutSuffix(word, "est")
	}
	if found && len(cut) > 2 {
		if s := l.stemOf(cut, endsEd, AdjReading); s.grade(AdjReading) > 1 {
			return s.kept + s.added
		}
	}
	return word
}
