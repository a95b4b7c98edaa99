package token

import (
	"strings"
	"unicode/utf8"
)

// Tokenize splits text into tokens. Each span of code, which must be in order,
// becomes one Name token. Words are split as in the English Web Treebank.
func Tokenize(text string, code []Span) []Token {
	return Append(make([]Token, 0, len(text)/5+2), text, code)
}

// Append is Tokenize into a slice that the caller reuses.
func Append(tokens []Token, text string, code []Span) []Token {
	s := scanner{tokens: tokens}
	for _, span := range code {
		start, end := max(span.Start, s.pos), min(span.End, len(text))
		if start >= end {
			continue
		}
		s.scan(text[:start])
		s.text = text[:end]
		s.pos = runEnd(s.text, start, isSpace)
		if name := strings.TrimRightFunc(s.text[s.pos:], isSpace); name != "" {
			s.emit(s.pos+len(name), Name)
		}
		s.pos = end
	}
	s.scan(text)
	return s.tokens
}

// scanner turns text[pos:] into tokens.
type scanner struct {
	text   string
	pos    int
	tokens []Token
}

func (s *scanner) emit(end int, kind Kind) {
	s.tokens = append(s.tokens, Token{s.text[s.pos:end], Span{s.pos, end}, kind})
	s.pos = end
}

func (s *scanner) scan(text string) {
	s.text = text
	for s.pos < len(text) {
		if text[s.pos] == ' ' {
			s.pos++
			continue
		}
		if wordWidth(text, s.pos) > 0 {
			s.scanWord()
			continue
		}
		r, size := utf8.DecodeRuneInString(text[s.pos:])
		switch {
		case isSpace(r):
			s.pos += size
		case isIdeograph(r):
			s.emit(runEnd(text, s.pos, isIdeograph), Ideograph)
		default:
			s.scanSymbol(size)
		}
	}
}

// scanWord reads what begins with a letter, a digit or an underscore.
func (s *scanner) scanWord() {
	text, start := s.text, s.pos
	end := start + 1
	for end < len(text) && isLower(text[end]) {
		end++
	}
	if isLetter(text[start]) && (end == len(text) || text[end] == ' ' || isPause(text, end) && (text[end] != '.' || !keepsPeriod(text[start:end]))) {
		s.emitWord(end) // by far the commonest case
		return
	}
	if strings.HasPrefix(text[wordEnd(text, start):], "://") {
		s.emit(urlEnd(text, start), Name)
		return
	}
	end, technical := compoundEnd(text, start)
	if text[min(end, len(text)-1)] == '.' && keepsPeriod(text[start:end]) {
		s.emit(end+1, Word)
		return
	}
	if suffixed := suffixEnd(text, start, end); suffixed > end {
		s.emit(suffixed, Name)
		return
	}
	switch whole := text[start:end]; {
	case isNumber(whole):
		s.emit(end, Number)
	case technical || isCodeName(whole):
		s.emit(end, Name)
	default:
		s.splitCompound(end)
	}
}

// isPause reports whether text[i] is a mark of prose that ends a word.
func isPause(text string, i int) bool {
	c := text[i]
	return c == ')' || (c == ',' || c == '.' || c == ':' || c == ';') && (i+1 == len(text) || text[i+1] == ' ')
}

// splitCompound emits ordinary words and the hyphens or slashes between them.
func (s *scanner) splitCompound(end int) {
	for s.pos < end {
		stop := wordEnd(s.text, s.pos)
		if stop < end && s.text[stop] == '-' && isBoundPrefix(s.text[s.pos:stop]) {
			s.emit(wordEnd(s.text, stop+1), Word)
		} else if stop > s.pos {
			s.emitPiece(stop)
		} else {
			s.emit(s.pos+1, Punct)
		}
	}
}

// emitPiece emits a run of word characters with what an apostrophe joins to it.
func (s *scanner) emitPiece(end int) {
	word := s.text[s.pos:end]
	switch {
	case isNumber(word):
		s.emit(end, Number)
	case isIdentifier(word):
		s.emit(end, Name)
	default:
		after := apostropheEnd(s.text, end)
		if after == end || wordWidth(s.text, after) == 0 || cliticEnd(s.text, end) > end {
			s.emitWord(end)
			return
		}
		stop := wordEnd(s.text, after)
		if len(word) > 1 && word[len(word)-1]|0x20 == 'n' && strings.EqualFold(s.text[after:stop], "t") {
			s.emit(end-1, Word)
		}
		s.emit(stop, Word)
	}
}

// emitWord emits a word, or the two that are run together in it.
func (s *scanner) emitWord(end int) {
	if tail := fusedTail(s.text[s.pos:end]); tail > 0 {
		s.emit(end-tail, Word)
	}
	s.emit(end, Word)
}

// scanSymbol reads what begins with any other character, of the given size.
func (s *scanner) scanSymbol(size int) {
	text, start := s.text, s.pos
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	if start == 0 || isSpace(before) || isIdeograph(before) || strings.ContainsRune("([{<\"'`“‘=,|/", before) {
		if end, kind := sigilEnd(text, start); end > start {
			s.emit(end, kind)
			return
		}
	} else if end := cliticEnd(text, start); end > start {
		s.emit(end, Word)
		return
	}
	end := start + size
	if c := text[start]; strings.IndexByte(".-=*#~!?<>:&|+", c) >= 0 {
		for byteAt(text, end) == c {
			end++
		}
		if next := byteAt(text, end); next == '=' && strings.IndexByte("<>!:", c) >= 0 || next == '>' && (c == '-' || c == '=') {
			end++
		}
	}
	s.emit(end, Punct)
}

// apostropheEnd returns the end of the apostrophe at text[i], or i.
func apostropheEnd(text string, i int) int {
	if byteAt(text, i) == '\'' {
		return i + 1
	}
	if strings.HasPrefix(text[i:], "’") {
		return i + len("’")
	}
	return i
}

// cliticEnd returns the end of a clitic such as 's at text[i], or i.
func cliticEnd(text string, i int) int {
	after := apostropheEnd(text, i)
	if after == i {
		return i
	}
	end := wordEnd(text, after)
	if end-after <= 2 {
		switch strings.ToLower(text[after:end]) {
		case "s", "re", "ve", "ll", "d", "m":
			return end
		}
	}
	return i
}
