package index

import (
	"slices"
	"strings"
	"unicode"

	"quoth/core/bundle"
)

// declared is a name that a label or a heading declares.
type declared struct {
	// name is as written, with any owner: "os.path.join".
	name string
	sort bundle.Sort
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// declarers are the words that programming languages and their manuals put
// beside a name to say what it is.
var declarers = wordSet(`abstract abstractmethod async attribute awaitable callback class classmethod const constant
constructor coroutine data def define enum event exception export extern final fn fun func function impl inline interface
let macro method mod module namespace newtype package private property protected protocol pub public readonly record
static staticmethod struct template trait type typedef union unsafe val var virtual`)

func isDeclarer(word string) bool { return declarers[strings.ToLower(strings.Trim(word, ":#"))] }

// isIdentifier reports whether a word could be a name in a program.
func isIdentifier(word string) bool {
	return !bundle.IsOperator(word) && !unicode.IsDigit(rune(word[0])) && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.:#$@-/!?>", r)
	})
}

// isCodeName reports whether a word is an identifier that prose would not have.
func isCodeName(word string) bool {
	word = strings.TrimRight(word, ".:?!")
	if !isIdentifier(word) {
		return false
	}
	for i := 1; i < len(word); i++ {
		if word[i-1] >= 'a' && word[i-1] <= 'z' && word[i] >= 'A' && word[i] <= 'Z' {
			return true
		}
	}
	return strings.ContainsAny(word, "_.:")
}

// declarations returns the names in a label or a heading.
func declarations(text string, isLabel bool) []declared {
	words := strings.Fields(text)
	switch {
	case len(words) == 0:
		return nil
	case isFlag(words[0]) || len(words) > 1 && len(words) < 5 && isLabel && isIdentifier(words[0]) && isFlag(words[1]):
		return flagsOf(text)
	case len(words) > 2 && words[1] == "::" && bundle.IsOperator(words[0]):
		return []declared{{words[0], bundle.NamesOperator}}
	}
	if operator := operatorOf(words, isLabel); operator != "" {
		return []declared{{operator, bundle.NamesOperator}}
	}
	if name := calledName(text, isLabel); name != "" {
		return []declared{{name, bundle.NamesMember}}
	}
	return plainNames(words, isLabel)
}

func isFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && len(word)-len(name) <= 2 && name != "" && (name[0] == '?' || name[0] == '[' || !bundle.IsOperator(name[:1]))
}

func flagsOf(text string) (flags []declared) {
	// --[no-]verify is two flags.
	if strings.Contains(text, "[no-]") {
		text = strings.ReplaceAll(text, "[no-]", "") + " " + strings.ReplaceAll(text, "[no-]", "no-")
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,|/=[]<>()", r) }) {
		if isFlag(word) {
			flags = append(flags, declared{word, bundle.NamesOption})
		}
	}
	return flags
}

// operatorOf returns an operator that stands alone, or with its operands: "json -> text → json".
func operatorOf(words []string, isLabel bool) string {
	hasResult := slices.Contains(words, "→")
	if hasResult {
		words = words[:slices.Index(words, "→")]
	}
	operator := ""
	for _, word := range words {
		switch {
		case !bundle.IsOperator(word):
		case operator != "" || len(word) > 5 || strings.Trim(word, "()") == "" || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }):
			return ""
		default:
			operator = word
		}
	}
	isPunctuation := strings.Contains(" = - -- : :: / | & , ... ", " "+operator+" ")
	if len(words) == 1 || isLabel && (hasResult || len(words) <= 3 && !isPunctuation) {
		return operator
	}
	return ""
}

// calledName returns the name before a list of parameters.
func calledName(text string, isLabel bool) string {
	receiver := ""
	if rest, ok := strings.CutPrefix(text, "func ("); ok {
		receiver, text, _ = strings.Cut(rest, ")")
		receiver, _, _ = strings.Cut(receiver[strings.LastIndexAny(receiver, " *")+1:], "[")
		receiver, text = receiver+".", text+"("
	}
	head, _, isCall := strings.Cut(withoutTypeParameters(text), "(")
	words := strings.Fields(head)
	if !isCall || len(words) == 0 {
		return ""
	}
	name := strings.TrimLeft(words[len(words)-1], "*&.")
	isDeclared := !slices.ContainsFunc(words[:len(words)-1], func(word string) bool { return !isDeclarer(word) && word != "new" })
	isSpaced := strings.HasSuffix(head, " ")
	switch {
	case !isIdentifier(name):
		return ""
	case isSpaced && isDeclared && (isLabel || isCodeName(name)), !isSpaced && isDeclared, isLabel && len(words) <= 6 && (!isSpaced || isCodeName(name)):
		return receiver + name
	}
	return ""
}

func withoutTypeParameters(text string) string {
	open := strings.IndexAny(text, "<[(")
	if open <= 0 || text[open] == '(' || text[open-1] == ' ' {
		return text
	}
	for i, depth := open, 0; i < len(text); i++ {
		if c := text[i]; c == '<' || c == '[' {
			depth++
		} else if c == ']' || c == '>' && text[i-1] != '-' {
			if depth--; depth == 0 {
				return text[:open] + text[i+1:]
			}
		}
	}
	return text
}

// plainNames returns the names in a text without parameters: "class Queue",
// "maxSize: number", "LC_ALL, LANG", or the heading "ArgumentParser objects".
func plainNames(words []string, isLabel bool) (names []declared) {
	all := len(words)
	for len(words) > 1 && isDeclarer(words[0]) {
		words = words[1:]
	}
	first, _, _ := strings.Cut(strings.TrimRight(withoutTypeParameters(words[0]), ":,?"), "=")
	isAlone := len(words) == 1 || isLabel && (strings.ContainsAny(words[0], ":=") || bundle.IsOperator(words[1]) && words[1] != "&" && words[1] != "*")
	isDeclared := len(words) < all && (isLabel || unicode.IsUpper(rune(words[0][0])) && len(words) == 1)
	if isAlone && isIdentifier(first) && (isDeclared || isCodeName(first)) {
		return []declared{{first, bundle.NamesMember}}
	}
	if len(words) == 2 && !isLabel && isIdentifier(first) && bundle.IsKindWord(words[1]) {
		// "AllowOverride Directive" declares a name, but "Return type" may not.
		if isCodeName(first) {
			return []declared{{first, bundle.NamesMember}}
		}
		return []declared{{first, bundle.NamesTerm}}
	}
	for i, word := range words {
		name := strings.TrimRight(strings.TrimLeft(word, "*&("), ",;:)(")
		isListed := isLabel && (strings.HasSuffix(word, ",") && (i == 0 || strings.HasSuffix(words[i-1], ",")) || i > 0 && i == len(words)-1 && strings.HasSuffix(words[i-1], ","))
		isLeading := isLabel && i == 0 && isAlone
		if isIdentifier(name) && (isListed || isLeading || len(words) <= 5 && (isCodeName(name) || strings.HasSuffix(word, "()"))) {
			names = append(names, declared{name, bundle.NamesTerm})
		}
	}
	return names
}

// anchorName returns the name that an anchor such as "os.path.join", "method.stack"
// or "preheat/1" spells, if the text has it too.
func anchorName(anchor, text string) string {
	anchor, _, _ = strings.Cut(anchor, "(")
	withoutArity, _, _ := strings.Cut(anchor, "/")
	start := strings.LastIndexByte(withoutArity, '-') + 1
	last := withoutArity[max(start, strings.LastIndexByte(withoutArity, '.')+1):]
	head, _, _ := strings.Cut(text, "(")
	isWritten := slices.Contains(strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune(" .:*&<[=,", r) }), last)
	name := anchor[start:]
	if !isWritten || !isIdentifier(name) || start > 0 && !isCodeName(name) && name != text {
		return ""
	}
	for {
		first, rest, isQualified := strings.Cut(name, ".")
		if !isQualified || !isDeclarer(first) && first != "c" && first != "tymethod" || strings.Contains(text, first+".") {
			return name
		}
		name = rest
	}
}

// topicOf returns the name that a page's title gives it: "Shelf" for "Struct Shelf",
// "ls" for "ls(1)" and "json" for "json — JSON encoder and decoder".
func topicOf(title string) string {
	for _, gap := range [...]string{" — ", " – ", " - ", " -- ", " | ", "(", " · "} {
		title, _, _ = strings.Cut(title, gap)
	}
	words := strings.Fields(title)
	if len(words) == 3 && words[1] == "in" && isIdentifier(words[2]) && words[2] == strings.ToLower(words[2]) {
		return words[0]
	}
	names := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isDeclarer(word) || word == "Reference" })
	switch last := len(words) - 1; {
	case last == 1 && bundle.IsKindWord(words[1]) && (isCodeName(words[0]) || words[0] == strings.ToUpper(words[0])):
		return words[0] // "CORS Middleware"
	case last == 2 && bundle.IsKindWord(words[1]) && isCodeName(words[2]):
		return words[2] // "Apache Module mod_rewrite"
	}
	if len(names) == 1 {
		return withoutTypeParameters(names[0])
	}
	title, _, _ = strings.Cut(title, ": ")
	return strings.TrimSpace(title)
}
