package short

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// fromLabel returns the entry's name where that is the answer, which its sentence leaves out.
func (r *reading) fromLabel(entry fact.Entry, isFocusAbove bool) string {
	if len(entry.Names) == 0 || isSerialNumber(entry.Names[0]) {
		return ""
	}
	name, isAnswer := entry.Names[0], false
	switch g := r.gap; {
	case g.names(name), r.focus >= 0 && r.Words[r.focus].Text == name, g.wants == mlf.SortEntry && name[0] >= '0' && name[0] <= '9', g.isPlural():
	case g.wants == mlf.SortPlace && isPath(name):
		isAnswer = !slices.ContainsFunc(r.Words, func(w parse.Word) bool { return isPath(w.Text) })
	case g.In(g.focus, "no-function") && entry.IsCallable() && !strings.Contains(entry.Label, "class ") && !strings.Contains(entry.Label, "exception "):
		// A function that only mentions one.
	case g.hasOwnSubject():
		// "Which signal does kill send?" is not answered by "kill".
	default:
		isAnswer = g.wants == mlf.SortEntry || g.Lemma(g.asking) == "which" && r.isAboutEntry() && !entry.IsCallable() && (isFocusAbove || r.focus == 1 && r.Lemma(0) == "this")
	}
	if !isAnswer {
		return ""
	}
	return name
}

// hasOwnSubject reports whether something other than the reader does the action to what is asked for.
func (g *gap) hasOwnSubject() bool {
	for i := g.asking + 1; i < len(g.Words) && g.Tag(i) != parse.Verb; i++ {
		if g.Lemma(i) == "do" {
			return !g.IsOneOf(i+1, "i we you one") && g.verb > i+1
		}
	}
	return false
}

// isSerialNumber recognises a label such as "R-62084-05956", which names nothing.
func isSerialNumber(name string) bool {
	return len(name) > 8 && len(strings.Trim(name[1:], "-0123456789")) == 0
}

// names reports whether the question has the name of an entry in it already.
func (g *gap) names(name string) bool {
	for i := range g.Words {
		if strings.EqualFold(g.Words[i].Text, name) && (g.Words[i].Kind == token.Name || g.IsNoun(i) && g.Is(i+1, phrase.Entry)) {
			return true
		}
	}
	return false
}

// isAboutEntry recognises "Sets the port." and "This option sets the port."
func (r *reading) isAboutEntry() bool {
	return r.Subject(r.Root) == phrase.None || r.IsOneOf(0, "this it")
}

func isPath(text string) bool {
	return len(text) > 2 && strings.Contains(text, "/") && (strings.ContainsAny(text[:1], "/~$.") || strings.Contains(text, "://"))
}

// findName answers "which command" from the sentence itself: by the name beside
// the word "command", or the one that the sentence begins with.
func (r *reading) findName() (c candidate, ok bool) {
	if r.gap.Lemma(r.gap.asking) != "which" && r.gap.wants != mlf.SortEntry {
		return c, false
	}
	if r.Holds(1) && r.Words[0].Kind == token.Name && r.Words[1].Text[0] == '<' && r.gap.wants == mlf.SortEntry {
		return candidate{}, true // "recursive <boolean> ..."
	}
	if r.IsOneOf(1, "- – — --") && r.Words[0].End < r.Words[1].Start {
		return candidate{}, true // "rm - remove files"
	}
	if r.gap.wants != mlf.SortEntry {
		return c, false
	}
	isName := func(i int) bool { return r.Holds(i) && r.Words[i].Kind == token.Name && r.links[i] == linkNone }
	for i := range r.Words {
		if r.links[i] != linkFocus {
			continue
		}
		before := i - 1
		if r.IsNoun(before) && r.links[before] >= linkContent {
			before-- // "the TZ environment variable"
		}
		if isName(before) && (r.Rel(i) == parse.Nsubj || !r.isAboutEntry()) {
			return candidate{first: before, last: before, head: before}, true
		}
		if after := i + 1; r.Lemma(i-1) == "the" && r.Holds(after) && r.links[after] == linkNone && r.isProper(after) && !r.IsNoun(after+1) {
			return candidate{first: after, last: after, head: after}, true // "the command pwd"
		}
	}
	return candidate{}, isName(0) && r.Subject(r.Root) == 0 && r.links[r.Root] >= linkContent
}
