package token

import "strings"

// This file recognises the things that technical text writes as one name.

// compoundEnd returns the end of the words from text[i] that are joined by
// punctuation, and whether the joints are those of a name and not of prose.
func compoundEnd(text string, i int) (end int, technical bool) {
	slashes := 0
	end = wordEnd(text, i)
	for {
		size := jointWidth(text, end)
		if size == 0 || wordWidth(text, end+size) == 0 {
			return end, technical || slashes > 1
		}
		switch joint := text[end : end+size]; joint {
		case "/":
			slashes++
		case "-":
		default:
			technical = true
		}
		end = wordEnd(text, end+size)
	}
}

// jointWidth returns the size of the punctuation at text[i] if it may join two parts of a name.
func jointWidth(text string, i int) int {
	next := byteAt(text, i+1)
	switch byteAt(text, i) {
	case '.', '@', '\\':
		return 1
	case '/':
		if next == '.' {
			return 2
		}
		return 1
	case ':':
		if next == ':' || next == '\\' || next == '/' {
			return 2
		}
		return 1
	case '-':
		if next == '>' {
			return 2
		}
		return 1
	case ',':
		if isThousands(text, i) {
			return 1
		}
	}
	return 0
}

func isThousands(text string, comma int) bool {
	for _, offset := range [...]int{-1, 1, 2, 3} {
		if !isDigit(byteAt(text, comma+offset)) {
			return false
		}
	}
	return !isDigit(byteAt(text, comma+4))
}

// suffixEnd extends the name text[start:end] over an ending that belongs to it:
// foo(), ls(1), C++, C#.
func suffixEnd(text string, start, end int) int {
	rest := text[end:]
	switch {
	case strings.HasPrefix(rest, "()"), strings.HasPrefix(rest, "++"):
		return end + 2
	case byteAt(rest, 0) == '#' && end-start == 1 && isLetter(text[start]) && wordWidth(rest, 1) == 0:
		return end + 1
	case byteAt(rest, 0) == '(' && isDigit(byteAt(rest, 1)):
		closing := 2
		for isLower(byteAt(rest, closing)) {
			closing++
		}
		if byteAt(rest, closing) == ')' {
			return end + closing + 1
		}
	}
	return end
}

// sigilEnd returns the end and kind of a token that begins with punctuation:
// a flag, a path, a variable or a signed number. It returns i if there is none.
func sigilEnd(text string, i int) (int, Kind) {
	rest := text[i:]
	if strings.IndexByte(`-+.~/*\$%@#`, rest[0]) < 0 {
		return i, Punct
	}
	if rest[0] == '/' && !isSpace(rune(byteAt(text, i-1))) && strings.IndexByte("([\"'`=", text[i-1]) < 0 && text[i-1] < 0x80 {
		return i, Punct
	}
	for _, sigil := range [...]string{
		"--", "-", "+", "../", "./", "~/.", "~/", "/.", "/", "*.", ".", `\\`, `\`, "$", "%", "@", "#",
	} {
		if !strings.HasPrefix(rest, sigil) || wordWidth(rest, len(sigil)) == 0 {
			continue
		}
		end, _ := compoundEnd(text, i+len(sigil))
		if sigil[0] == '-' && sigil != "--" || sigil == "+" || sigil == "." {
			if isNumber(text[i+1 : end]) {
				return end, Number
			}
		}
		if (sigil == "$" || sigil == "#") && isDigit(rest[1]) {
			return i, Punct
		}
		if byteAt(text, end) == '/' && strings.Contains(sigil, "/") {
			return end + 1, Name
		}
		return suffixEnd(text, i, end), Name
	}
	if strings.HasPrefix(rest, "-?") {
		return i + 2, Name
	}
	return i, Punct
}

// urlEnd returns the end of the address at text[i], without the punctuation
// of the sentence around it.
func urlEnd(text string, i int) int {
	end := runEnd(text, i, func(r rune) bool {
		return !isSpace(r) && r < 0x2000 && r != '<' && r != '>' && r != '"'
	})
	closers := ".,;:!?']}"
	if !strings.Contains(text[i:end], "(") {
		closers += ")"
	}
	return i + len(strings.TrimRight(text[i:end], closers))
}

// isNumber recognises 5432, 1,000, 2.1.3, v2.1, 2024-01-31, 0x1F and 64kB.
func isNumber(word string) bool {
	if len(word) > 2 && word[0]|0x20 == 'v' && strings.Contains(word, ".") {
		word = word[1:]
	}
	if !isDigit(word[0]) {
		return false
	}
	if strings.Count(word, "-") == 1 {
		return false // a range, or 64-bit
	}
	unit := strings.TrimLeft(word, "0123456789.,:-/")
	return !strings.ContainsAny(unit, "._-/\\@:")
}

// isIdentifier recognises snake_case, camelCase and letters mixed with digits.
func isIdentifier(word string) bool {
	for i := range len(word) {
		c := word[i]
		if c == '_' || isDigit(c) || isUpper(c) && isLower(byteAt(word, i-1)) {
			return true
		}
	}
	return false
}

// isCodeName recognises names that look like compounds of prose: UTF-8, I/O, PL/pgSQL.
func isCodeName(word string) bool {
	joint := strings.IndexAny(word, "-/")
	if joint < 0 || !isLetter(word[0]) {
		return false
	}
	if word[joint] == '-' {
		return strings.Trim(word[joint:], "-0123456789") == ""
	}
	return joint == 1 && len(word) == 3 || joint <= 3 && isUpper(word[joint-1]) && !strings.Contains(word, "-")
}
