package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxAside is how far, in bytes, a closing bracket is looked for.
const maxAside = 400

// MaxSentence is the most bytes that one sentence may have. Analysing a sentence
// takes more than linear time, and a result carries all of it.
const MaxSentence = 16 << 10

// Sentences splits a block of text into sentences, without the space around
// them. No sentence ends inside a span of code, which must be in order, or
// inside brackets. In doubt it leaves two sentences joined, up to MaxSentence.
func Sentences(text string, code []Span) []Span {
	var sentences []Span
	start := runEnd(text, 0, isSpace)
	codeEnd, asideEnd := -1, 0
	for i := start; i < len(text); {
		if len(code) > 0 && code[0].Start <= i {
			codeEnd = code[0].End
			i, code = max(i, codeEnd), code[1:]
			continue
		}
		if c := text[i]; c >= 'A' && c < utf8.RuneSelf || c == ' ' {
			i++
			continue
		}
		if text[i] == '(' && i > start && i >= asideEnd {
			asideEnd = i + strings.IndexByte(text[i:min(i+maxAside, len(text))], ')')
		}
		if !isTerminator(text, i) || i+1 < asideEnd {
			i++
			continue
		}
		prose := text
		if len(code) > 0 {
			prose = text[:min(code[0].Start, len(text))]
		}
		stop := boundary{text: text, start: start, mark: i, afterCode: i == codeEnd, inAside: i < asideEnd}
		stop.end = runEnd(prose, runEnd(prose, i, isFinalMark), isCloser)
		stop.next = runEnd(text, stop.end, isSpace)
		stop.beforeCode = len(prose) <= stop.next
		if stop.end > i && stop.next < len(text) && stop.endsSentence() {
			sentences = appendSentence(sentences, text, Span{start, stop.end})
			start = stop.next
		}
		i = max(stop.end, i+1)
	}
	if last := strings.TrimRightFunc(text[start:], isSpace); last != "" {
		sentences = appendSentence(sentences, text, Span{start, start + len(last)})
	}
	return sentences
}

// appendSentence adds a sentence, in pieces if it is too long. It cuts between
// words where there are any.
func appendSentence(sentences []Span, text string, rest Span) []Span {
	for rest.End-rest.Start > MaxSentence {
		size := strings.LastIndexByte(text[rest.Start:rest.Start+MaxSentence+1], ' ')
		if size <= 0 {
			for size = MaxSentence; size > MaxSentence-utf8.UTFMax && !utf8.RuneStart(text[rest.Start+size]); {
				size--
			}
		}
		piece := strings.TrimRightFunc(text[rest.Start:rest.Start+size], isSpace)
		sentences = append(sentences, Span{rest.Start, rest.Start + len(piece)})
		rest.Start = runEnd(text, rest.Start+size, isSpace)
	}
	return append(sentences, rest)
}

func isTerminator(text string, i int) bool {
	c := text[i]
	if c < 0xe0 { // every other final mark takes three bytes
		return c == '.' || c == '?' || c == '!'
	}
	r, _ := utf8.DecodeRuneInString(text[i:])
	return isFinalMark(r)
}

func isFinalMark(r rune) bool { return strings.ContainsRune(".?!。？！｡।", r) }
func isCloser(r rune) bool    { return strings.ContainsRune(")]\"'”’»」』）", r) }

// boundary is a place where a sentence may end.
type boundary struct {
	text                  string
	start                 int // of the sentence
	mark                  int // the period or other final mark
	end                   int // past the marks and the quotes and brackets that they close
	next                  int // the first character after the space that follows
	afterCode, beforeCode bool
	inAside               bool // the mark is the last thing in brackets that opened mid-sentence
}

func (b boundary) endsSentence() bool {
	if b.text[b.mark] >= utf8.RuneSelf {
		return !strings.HasSuffix(b.text[:b.end], "」") // a quotation runs on into its verb
	}
	first, _ := utf8.DecodeRuneInString(b.text[b.next:])
	if b.next == b.end || b.mark == b.start || strings.ContainsRune(",;:)]}=|", first) && !b.beforeCode {
		return false
	}
	capital := b.capitalFollows()
	if b.inAside || strings.HasPrefix(b.text[b.mark:], "..") { // ALTER TABLE ... RENAME
		return b.openerFollows() && !b.beforeCode
	}
	if b.text[b.mark] != '.' {
		return capital && !b.beforeCode || b.beforeCode && b.end == b.mark+1 && isLetter(b.text[b.mark-1])
	}
	bare := b.end == b.mark+1 || b.text[b.start] == '(' && b.text[b.end-1] == ')'
	if b.afterCode {
		return bare || capital
	}
	word := b.lastWord()
	if word == "" { // after a bracket or a quote, or a period that is being spoken of
		return capital || bare && !isSpace(rune(b.text[b.mark-1]))
	}
	if b.mark-len(word) == b.start && (len(word) == 1 || isDigit(word[0])) {
		return false // the number of a list item or a section
	}
	switch abbreviationOf(word) {
	case neverFinal:
		return false
	case maybeFinal:
		return capital && !b.beforeCode && (word == "etc" || b.openerFollows())
	case alsoWord:
		return capital || b.beforeCode
	case 0:
	}
	if isInitials(word) {
		isLanguage := len(word) == 1 && strings.HasSuffix(b.text[:b.mark-1], " in ") // written in C.
		return b.openerFollows() || b.beforeCode || capital && (!isUpper(word[0]) || isLanguage)
	}
	return bare || capital
}

// lastWord returns the letters, digits and periods before the mark, with the
// hyphen of a flag.
func (b boundary) lastWord() string {
	i := b.mark
	for i > b.start {
		if c := b.text[i-1]; !isLetter(c) && !isDigit(c) && c != '.' && c != '-' && c != '_' && c != '/' {
			break
		}
		i--
	}
	return b.text[i:b.mark]
}

func (b boundary) capitalFollows() bool {
	rest := strings.TrimLeft(b.text[b.next:min(b.next+16, len(b.text))], "([\"'“‘¿¡")
	first, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}

func (b boundary) openerFollows() bool {
	end := wordEnd(b.text, b.next)
	return opensSentence(b.text[b.next:end]) && byteAt(b.text, end) != '.'
}

// isInitials recognises single letters joined by periods: J, or J.R.R.
func isInitials(word string) bool {
	for i := range len(word) {
		if i%2 == 0 && !isLetter(word[i]) || i%2 == 1 && word[i] != '.' {
			return false
		}
	}
	return true
}
