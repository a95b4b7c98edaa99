package lookup

import (
	"slices"
	"strings"
	"unicode"

	"quoth/core/bundle"
)

// isAmong reports whether a word is on a list that has a space around each.
func isAmong(word, list string) bool {
	return word != "" && strings.Contains(list, " "+strings.ToLower(word)+" ")
}

// keysOf returns the keys that a text may be filed under, the most literal first.
func keysOf(text string) (keys []string) {
	add := func(text string) {
		if key := bundle.NameKey(text); key != "" && key[0] >= ' ' && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	add(text)
	add(bundle.WithoutNumber(text))
	if bundle.IsOperator(text) {
		add(strings.TrimSuffix(text, "?"))
		return keys
	}
	name, _ := withoutKind(text)
	if name = withoutArguments(name); !strings.Contains(name, " ") && (name != text || !isProse(name)) {
		add(name)
		name = bundle.WithoutArity(name)
		add(name)
		if parts := strings.Split(bundle.NameKey(name), "."); len(parts) > 2 {
			add(strings.Join(parts[len(parts)-2:], "."))
		}
	}
	return keys
}

// withoutKind returns the "sorted" of "the sorted function" or "function sorted".
func withoutKind(text string) (name string, hadKind bool) {
	words := strings.Fields(text)
	isIndefinite := len(words) > 1 && isAmong(words[0], " a an ")
	if isIndefinite || len(words) > 1 && isAmong(words[0], " the ") {
		words = words[1:]
	}
	switch last := len(words) - 1; {
	case isIndefinite: // "a window function" is no function called window
	case last == 1 && bundle.IsKindWord(words[1]):
		return words[0], true
	case last == 1 && bundle.IsKindWord(words[0]) && !isProse(words[1]):
		return words[1], true
	}
	return strings.Join(words, " "), false
}

// withoutArguments returns the "open" of "open(file)", and the "--color" of "--color=auto".
func withoutArguments(text string) string {
	at := strings.IndexAny(text, "(=")
	if at <= 0 || bundle.IsOperator(text[:at]) || strings.Contains(text[:at], " ") || text[at] == '=' && text[0] != '-' {
		return text
	}
	return text[:at]
}

// isProse reports whether a text is only words that a sentence could have.
func isProse(text string) bool {
	previous := ' '
	for _, r := range strings.TrimRight(text, ".?!") {
		isInside := unicode.IsLetter(previous)
		if isJoint := r == ' ' || isInside && (r == '-' || r == '\'' || r == '’'); !isJoint && (!unicode.IsLetter(r) || isInside && unicode.IsUpper(r)) {
			return false
		}
		previous = r
	}
	return previous != ' '
}

func isQuestion(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return rest != "" && (strings.HasSuffix(text, "?") || isAmong(first, " how what which why who where when can does do is are should "))
}

// frames are the questions that ask what their subject is, by how they start and
// may end. A definite one is only asked of something that has a name.
var frames = [...]struct {
	start, ends string
	isDefinite  bool
}{
	{"what does ", " do| return", true},
	{"what does ", " mean", false},
	{"what do ", " do", true},
	{"what is the purpose of ", "", false},
	{"what is ", " used for| for|", false},
	{"what's ", " used for| for|", false},
	{"what are ", " used for| for|", false},
	{"how does ", " work", false},
	{"how do i use ", "", false},
	{"how to use ", "", false},
	{"explain ", "", false},
}

// subjectOf returns the X of a question such as "What does X do?", or nothing.
func subjectOf(question string) (subject string, isDefinite bool) {
	for _, frame := range frames {
		if len(question) <= len(frame.start) || !strings.EqualFold(question[:len(frame.start)], frame.start) {
			continue
		}
		rest := question[len(frame.start):]
		if !bundle.IsOperator(rest) {
			rest = strings.TrimRight(rest, "?. ")
		}
		for end := range strings.SplitSeq(frame.ends, "|") {
			if subject, ok := strings.CutSuffix(rest, end); ok && subject != "" {
				subject, hadKind := withoutKind(subject)
				return subject, frame.isDefinite || hadKind
			}
		}
	}
	return "", false
}

// memberOfVariable returns the "json" of "c.json" or "client.json()", where the
// owner may be only what an example calls it.
func memberOfVariable(text string) string {
	const shortOwner = 3
	name := withoutArguments(text)
	owner, member, _ := strings.Cut(name, ".")
	if !isProse(owner) || strings.Contains(name, " ") || bundle.CapitalsOf(owner) != 0 || len(owner) > shortOwner && name == text {
		return ""
	}
	return member
}
