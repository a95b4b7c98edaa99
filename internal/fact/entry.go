package fact

import (
	"strings"

	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/token"
)

// Entry is the option, setting or function that a text describes.
type Entry struct {
	// Label is the label or heading that names it, or "" if there is none.
	Label string
	// Names are "-r" and "--recursive" of "-r, --recursive", "port" of "port (integer)"
	// and "os.uptime" of "function os.uptime()".
	Names []string
}

// EntryOf returns the entry that a label names or, without one, that the nearest
// heading does, as the headings of many references do.
func EntryOf(words lexicon.Lexicon, label string, headings []string) Entry {
	// "Default:" names a part of an entry, and not the entry.
	isField := strings.HasSuffix(label, ":") && label[0] != ':' || words.Has("field", token.Fold(label)) || isVersion(label)
	if label != "" && !isField {
		names, _ := namesIn(words, label)
		return Entry{label, names}
	}
	for i := len(headings) - 1; i >= 0; i-- {
		if names, isWhole := namesIn(words, headings[i]); isWhole && len(names) > 0 && (names[0][0] < '0' || names[0][0] > '9') && isCode(headings[i], names[0]) {
			return Entry{headings[i], names}
		}
		if !words.Has("field", token.Fold(headings[i])) {
			break
		}
	}
	return Entry{}
}

// isVersion recognises the label of a row in an entry's history: "v16.7.0".
func isVersion(label string) bool {
	return strings.Contains(label, ".") && strings.Trim(label, "v0123456789., ") == ""
}

// isCode tells the headings "os.uptime()", "mode" and "Timeout Directive" from "Options".
func isCode(heading, name string) bool {
	tokens := token.Tokenize(name, nil)
	return name != heading || len(tokens) > 1 || len(tokens) == 1 && tokens[0].Kind == token.Name || name[0] >= 'a' && name[0] <= 'z'
}

// namesIn returns the names in a label, and whether nothing but their declarations is there.
func namesIn(words lexicon.Lexicon, label string) (names []string, isWhole bool) {
	isWhole = true
	for label != "" {
		end := strings.IndexAny(label, ",|;([{<=\n")
		if end < 0 {
			end = len(label)
		}
		fields := strings.Fields(label[:end])
		for len(fields) > 1 && words.Has("declaring", token.Fold(strings.TrimSuffix(fields[0], ":"))) {
			fields = fields[1:]
		}
		if len(fields) > 0 {
			name, isCall := fields[0], end < len(label) && label[end] == '(' && label[end-1] != ' '
			if isCall { // what stands before it is the type of its result
				name = fields[len(fields)-1]
			} else if len(fields) > 1 && name[0] != '-' && !strings.HasSuffix(name, ":") {
				isWhole = isWhole && len(fields) == 2 && words.Has("entry-noun", token.Fold(fields[1]))
			}
			if name = strings.Trim(name, `@*&:?'"`); name != "" {
				names = append(names, name)
			}
		}
		label = afterItem(label[end:])
	}
	return names, isWhole
}

// afterItem returns what follows the next comma or bar that is outside brackets.
func afterItem(label string) string {
	depth := 0
	for i := range len(label) {
		switch label[i] {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth = max(depth-1, 0)
		case ',', '|', '\n':
			if depth == 0 {
				return label[i+1:]
			}
		}
	}
	return ""
}

// IsCalled reports whether a name is one of the entry's, with or without its qualifiers or dashes.
func (e Entry) IsCalled(name string) bool {
	for _, own := range e.Names {
		if SameName(own, name) {
			return true
		}
	}
	return false
}

// SameName reports whether two names can be one thing's: "Path.mkdir" is
// "pathlib.Path.mkdir" and "mkdir", but not "os.mkdir".
func SameName(a, b string) bool {
	if len(a) == 2 && a[0] == '-' || len(b) == 2 && b[0] == '-' {
		return a == b
	}
	// A flag has no qualifiers: --size is not cache.size.
	hasFlag := strings.HasPrefix(a, "-") || strings.HasPrefix(b, "-")
	if a, b = bare(a), bare(b); len(a) < len(b) {
		a, b = b, a
	}
	qualifier, isEnd := strings.CutSuffix(a, b)
	return b != "" && isEnd && (qualifier == "" || !hasFlag && (strings.HasSuffix(qualifier, ".") || strings.HasSuffix(qualifier, "::")))
}

func bare(name string) string {
	name, _, _ = strings.Cut(name, "(")
	return token.Fold(strings.TrimLeft(name, "-."))
}

// IsCallable reports whether the entry is a function, whose defaults are its parameters'.
func (e Entry) IsCallable() bool {
	return len(e.Names) > 0 && (strings.Contains(e.Label, e.Names[0]+"(") || strings.Contains(e.Label, ") →"))
}
