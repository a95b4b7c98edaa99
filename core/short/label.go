package short

import (
	"strings"

	"quoth/core/fivew/phrase"
	"quoth/core/token"
)

// entryName finds the name in a label: "-r" in "-r, --recursive", "port" in
// "port (integer)" and "os.uptime" in "function os.uptime()".
func entryName(label string) token.Span {
	start := 0
	for {
		rest := strings.TrimLeft(label[start:], " \t\n")
		start = len(label) - len(rest)
		length := strings.IndexAny(rest, " \t\n,([=<")
		if length < 0 {
			length = len(rest)
		}
		word, after := strings.TrimSuffix(rest[:length], ":"), rest[length:]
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
		"void", "int", "char", "bool", "struct", "type", "event", "pragma", "property", "abstractmethod":
		return true
	}
	return false
}

// fromLabel answers "which option" with the name of the entry that the sentence
// describes, unless the question has named that entry itself.
func (g *gap) fromLabel(label string) (span token.Span, ok bool) {
	if g.wants != wantsEntry {
		return span, false
	}
	span = entryName(label)
	name := label[span.Start:span.End]
	for i := range g.Words {
		if strings.EqualFold(g.Words[i].Text, name) && (g.Words[i].Kind == token.Name || g.IsNoun(i) && g.Is(i+1, phrase.Entry)) {
			return span, false
		}
	}
	return span, name != ""
}
