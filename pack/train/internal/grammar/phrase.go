package grammar

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/internal/conllu"
)

// phrase is a part of a tree. Heads count from its first word.
type phrase struct {
	words []parse.Word
	head  int
}

func word(text string, tag parse.Tag) phrase {
	w := parse.Word{Token: token.Token{Text: text, Kind: conllu.KindOf(text)}, Lemma: text, Tag: tag}
	return phrase{words: []parse.Word{w}}
}

// add appends other, and returns where its head now is.
func (p *phrase) add(other phrase) int {
	offset := len(p.words)
	for _, w := range other.words {
		w.Head += offset
		p.words = append(p.words, w)
	}
	return offset + other.head
}

// tree makes p a sentence.
func (p phrase) tree() parse.Tree {
	words := slices.Clone(p.words)
	words[p.head].Head, words[p.head].Rel = parse.NoHead, parse.Root
	offset, joined := 0, true
	for i := range words {
		w := &words[i]
		hyphen := w.Text == "~"
		if hyphen {
			w.Text = "-"
		} else if !joined {
			offset++
		}
		w.Span, w.OtherHead = token.Span{Start: offset, End: offset + len(w.Text)}, parse.NoHead
		offset, joined = w.End, hyphen
	}
	return parse.Tree{Words: words}
}

// inflected returns p with its head, a base form, in the given form.
func (p phrase) inflected(form string) phrase {
	if form != "" {
		p.words = slices.Clone(p.words)
		p.words[p.head].Text = inflect(p.words[p.head].Text, form)
	}
	return p
}

// irregularPast gives the past tense and participle of the irregular verbs in use here.
var irregularPast = map[string][2]string{
	"bind": {"bound", "bound"}, "break": {"broke", "broken"}, "build": {"built", "built"},
	"choose": {"chose", "chosen"}, "cut": {"cut", "cut"}, "find": {"found", "found"}, "get": {"got", "got"},
	"give": {"gave", "given"}, "hide": {"hid", "hidden"}, "hold": {"held", "held"}, "keep": {"kept", "kept"},
	"make": {"made", "made"}, "override": {"overrode", "overridden"}, "overwrite": {"overwrote", "overwritten"},
	"put": {"put", "put"}, "read": {"read", "read"}, "rebuild": {"rebuilt", "rebuilt"}, "reset": {"reset", "reset"},
	"run": {"ran", "run"}, "send": {"sent", "sent"}, "set": {"set", "set"}, "show": {"showed", "shown"},
	"shut": {"shut", "shut"}, "split": {"split", "split"}, "take": {"took", "taken"}, "undo": {"undid", "undone"},
	"throw": {"threw", "thrown"}, "write": {"wrote", "written"}, "unset": {"unset", "unset"},
}

func inflect(base, form string) string {
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(base, s) })
	}
	past, irregular := irregularPast[base]
	stem := base[:len(base)-1]
	consonantY := hasSuffix("y") && !hasSuffix("ay", "ey", "oy", "uy")
	switch {
	case form == "s" && base == "have":
		return "has"
	case form == "s" && consonantY:
		return stem + "ies"
	case form == "s" && hasSuffix("s", "x", "ch", "sh", "do", "go", "cho"):
		return base + "es"
	case form == "s":
		return base + "s"
	case form == "ed" && irregular:
		return past[0]
	case form == "en" && irregular:
		return past[1]
	case form != "ing" && consonantY:
		return stem + "ied"
	case hasSuffix("e") && (form != "ing" || !hasSuffix("ee", "be")):
		base = stem
	case doublesLastLetter(base):
		base += base[len(stem):]
	}
	if form == "ing" {
		return base + "ing"
	}
	return base + "ed"
}

func doublesLastLetter(base string) bool {
	switch base {
	case "commit", "omit", "emit", "submit", "permit", "format", "control", "debug", "reset", "unset", "refer", "occur":
		return true
	}
	vowel := strings.IndexAny(base, "aeiou")
	return vowel == len(base)-2 && !strings.ContainsAny(base[len(base)-1:], "aeiouwxy")
}

const maxBorrowed = 12

// harvest collects the treebank's plain nouns (%noun), noun phrases (%np), and
// verbs in their base form with all that follows them (%vp).
func harvest(treebank []parse.Tree) map[string][]phrase {
	phrases := map[string][]phrase{}
	seen := map[string]bool{}
	for _, tree := range treebank {
		for i, w := range tree.Words {
			first, last := extent(tree, i)
			name := ""
			switch base := w.Text == w.Lemma && w.Kind == token.Word; {
			case w.Tag == parse.Verb && base && last > i && w.Text != "be":
				name, first = "%vp", i
			case w.Tag == parse.Noun && (w.Rel == parse.Obj || w.Rel == parse.Nsubj):
				name = "%np"
			case w.Tag == parse.Noun && base && !seen[w.Text] && !strings.HasSuffix(w.Text, "s"):
				name, first, last, seen[w.Text] = "%noun", i, i, true
			}
			if p, ok := cut(tree, first, last, i); ok && name != "" {
				phrases[name] = append(phrases[name], p)
			}
		}
	}
	return phrases
}

// extent returns the first and last words of the phrase that head governs,
// without clauses and punctuation that hang loosely from its end.
func extent(tree parse.Tree, head int) (first, last int) {
	first, last = head, head
	for i, w := range tree.Words {
		if w.Head == head && w.Rel != parse.PunctRel && w.Rel != parse.Conj && w.Rel != parse.Parataxis {
			from, to := extent(tree, i)
			first, last = min(first, from), max(last, to)
		}
	}
	return first, last
}

// cut copies the words from first to last, if they are few and hang together.
func cut(tree parse.Tree, first, last, head int) (phrase, bool) {
	if last-first >= maxBorrowed {
		return phrase{}, false
	}
	p := phrase{slices.Clone(tree.Words[first : last+1]), head - first}
	for i := range p.words {
		w := &p.words[i]
		if w.Head -= first; i != p.head && (w.Head < 0 || w.Head >= len(p.words)) {
			return phrase{}, false
		}
		if w.Text == "-" && i > 0 && p.words[i-1].End == w.Start {
			w.Text = "~"
		}
	}
	return p, true
}
