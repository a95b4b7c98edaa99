package short

import (
	"slices"
	"strings"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// entryName finds the name in a label: "-r" in "-r, --recursive", "port" in
// "port (integer)" and "os.uptime" in "function os.uptime()".
func entryName(label string) token.Span {
	start := 0
	for {
		rest := strings.TrimLeft(label[start:], " \t\n")
		start = len(label) - len(rest)
		length := strings.IndexAny(rest, " \t\n,;([=<")
		if length < 0 {
			length = len(rest)
		}
		word, after := strings.TrimRight(rest[:length], ":"), rest[length:]
		isDeclaration := len(after) > 1 && after[0] == ' ' && after[1] != '(' && after[1] != '<' && declares(token.Fold(word))
		if !isDeclaration {
			return token.Span{Start: start, End: start + len(word)}
		}
		start += length
	}
}

// declares reports whether a word stands before the name in a signature.
func declares(word string) bool {
	switch word {
	case "class", "exception", "function", "def", "async", "static", "classmethod", "coroutine", "const", "new",
		"void", "int", "char", "bool", "struct", "type", "event", "pragma", "property", "abstractmethod", "module", "..":
		return true
	}
	return false
}

// LabelOf returns a sentence's label or, without one, its last heading if that is
// a name in code, as the headings of many API references are.
func LabelOf(label string, headings []string) string {
	if label != "" || len(headings) == 0 {
		return label
	}
	heading := headings[len(headings)-1]
	name := entryName(heading)
	if tokens := token.Tokenize(heading[name.Start:name.End], nil); len(tokens) == 1 && tokens[0].Kind == token.Name {
		if rest := heading[name.End:]; rest == "" || strings.ContainsAny(rest[:1], "(,=[") {
			return heading
		}
	}
	return ""
}

// fromLabel finds an answer that the label holds and the sentence leaves out: the
// entry's name, the path of a file, or a value in brackets.
func (r *reading) fromLabel(label string) (span token.Span, ok bool) {
	span = entryName(label)
	name := label[span.Start:span.End]
	// "Description:" names a part of an entry, not the entry.
	if name == "" || strings.HasSuffix(label, ":") && label[0] != ':' || isSerialNumber(name) {
		return span, false
	}
	switch g := r.gap; {
	case g.wants == mlf.SortDefault && !r.Mentions("default"), g.wantsNumber() && !r.hasUnasked(phrase.Number):
		return labelValue(label)
	case g.names(name):
		return span, false
	case g.wants == mlf.SortPlace && isPath(name):
		return span, !slices.ContainsFunc(r.Words, func(w parse.Word) bool { return isPath(w.Text) })
	case g.IsOneOf(g.focus, "exception signal variable") && strings.HasPrefix(label[span.End:], "(") && !strings.Contains(label, "class ") && !strings.Contains(label, "exception "):
		return span, false // a function that only mentions one
	case g.hasOwnSubject():
		return span, false // "Which signal does kill send?" is not answered by "kill"
	default:
		return span, g.wants == mlf.SortEntry || g.Lemma(g.asking) == "which" && r.isAboutEntry()
	}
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

// labelValue finds the value in "timeout (default: 300s)" or "limit (50)".
func labelValue(label string) (span token.Span, ok bool) {
	open := strings.Index(label, " (")
	if open < 0 || !strings.HasSuffix(label, ")") {
		return span, false
	}
	value, isDefault := strings.CutPrefix(label[open+2:len(label)-1], "default: ")
	span = token.Span{Start: len(label) - 1 - len(value), End: len(label) - 1}
	return span, value != "" && (isDefault || value[0] >= '0' && value[0] <= '9')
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
