package facts

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

const (
	// maxPlainWords bounds a value that is no literal, such as "the name of the project".
	maxPlainWords = 6
	// maxUnitBytes lets in a unit that is spelt like a name, such as "MiB".
	maxUnitBytes = 4
	// maxValueBytes bounds any value. A longer one is no short answer.
	maxValueBytes = 120
)

// readValue reads what a slot of a pattern stands for at word i, and returns the word after it.
func (r *reading) readValue(slot string, i int) (value token.Span, next int, ok bool) {
	if !r.Holds(i) {
		return value, i, false
	}
	switch slot {
	case "REST":
		return valueOfField(r.Text, r.Words[i].Start), len(r.Words), true
	case "VERSION":
		return r.readVersions(i)
	case "NAMES":
		return r.readNames(i)
	case "NUMBER":
		ok = r.isNumber(i)
		value, next = r.readQuantity(i)
		return value, next, ok
	}
	for k := i + 1; slot == "VALUE" && r.Lemma(i) == "a" && (r.Tag(k) == parse.Adv || r.Tag(k) == parse.Adj); k++ {
		if r.isNumber(k + 1) { // "a rather low 200"
			i = k + 1
		}
	}
	if value, next, ok = r.readLiteral(i); ok || slot == "LITERAL" {
		return value, next, ok
	}
	return r.readPlain(i)
}

// readLiteral reads a quotation, a list in brackets, a quantity, a name, or a word such as "off".
func (r *reading) readLiteral(i int) (value token.Span, next int, ok bool) {
	if r.IsOneOf(i, "the an a") && r.Lemma(i+1) == "empty" {
		i++
	}
	switch closer := closers[r.Words[i].Text]; {
	case closer != "":
		for last := i + 1; r.Holds(last); last++ {
			if r.Words[last].Text == closer && strings.Contains("]})", closer) || r.Words[last].Text == closer && last == i+1 {
				return r.span(i, last), last + 1, true
			} else if r.Words[last].Text == closer {
				return r.span(i+1, last-1), last + 1, true
			}
		}
		return value, i, false
	case r.isNumber(i):
		value, next = r.readQuantity(i)
		return value, next, true
	case r.Lemma(i) == "empty" && r.IsNoun(i+1):
		if next = i + 2; r.Holds(next) && (r.Words[next].Text == "''" || r.Words[next].Text == `""`) {
			next++
		}
		return r.span(i, i+1), next, true
	case r.Words[i].Kind == token.Name, r.words.Has("plain-value", r.Lemma(i)) && !r.opensPhrase(i+1):
		last := r.gluedEnd(i)
		return r.span(i, last), last + 1, true
	}
	return value, i, false
}

var closers = map[string]string{`"`: `"`, "“": "”", "'": "'", "‘": "’", "[": "]", "{": "}"}

// opensPhrase tells the "on" of "on Windows" and the "no" of "no limit" from values.
func (r *reading) opensPhrase(i int) bool {
	return r.IsNoun(i) || r.Tag(i) == parse.Det || r.Tag(i) == parse.Adj || r.Tag(i) == parse.Num
}

func (r *reading) isNumber(i int) bool {
	if r.IsOneOf(i, "- +") && r.isGlued(i+1) {
		i++
	}
	return r.Is(i, phrase.Number) && (r.Lemma(i) != "one" || !r.IsOneOf(i+1, "of that"))
}

// readQuantity reads a number with its unit. Of "four megabytes (4MB)" it takes the figure in brackets.
func (r *reading) readQuantity(i int) (value token.Span, next int) {
	last := r.gluedEnd(i)
	for r.Is(last+1, phrase.Number) && r.Words[last+1].Kind == token.Word {
		last++
	}
	isUnit := r.IsNoun(last+1) && (r.Words[last+1].Kind == token.Word || len(r.Words[last+1].Text) <= maxUnitBytes)
	if isUnit && (r.isEnd(last+2) || r.Is(last+1, phrase.Measure|phrase.TimeNoun) || r.Tag(last+2) == parse.Adp) {
		last = r.gluedEnd(last + 1)
	}
	value, next = r.span(i, last), last+1
	if r.Lemma(next) == "(" && r.Lemma(next+2) == ")" && isFigure(r.Words[next+1].Text) {
		if r.Words[i].Kind == token.Word || last > i {
			value = r.span(next+1, next+1)
		}
		next += 3
	}
	return value, next
}

func isFigure(text string) bool {
	text = strings.TrimLeft(text, "-v")
	return text != "" && text[0] >= '0' && text[0] <= '9'
}

// readVersions reads "3.4", and all of "20.19+, 22.12+".
func (r *reading) readVersions(i int) (value token.Span, next int, ok bool) {
	last := r.gluedEnd(i)
	for r.Lemma(last+1) == "," && r.Holds(last+2) && isFigure(r.Words[last+2].Text) {
		last = r.gluedEnd(last + 2)
	}
	text := r.Words[i].Text
	return r.span(i, last), last + 1, isFigure(text[strings.LastIndex(text, "@")+1:])
}

// readNames reads "a(), b() or c()".
func (r *reading) readNames(i int) (value token.Span, next int, ok bool) {
	value, next, ok = r.readLiteral(i)
	for k := next; ok && r.IsOneOf(k, ", and or") && r.Holds(k+1); k++ {
		if r.Words[k+1].Kind == token.Name {
			k = r.gluedEnd(k + 1)
			value.End, next = r.Words[k].End, k+1
		}
	}
	return value, next, ok
}

// readPlain reads a few plain words that end their clause. "To ask first" is a fact without a value.
func (r *reading) readPlain(i int) (value token.Span, next int, ok bool) {
	if r.Lemma(i) == "to" {
		return value, len(r.Words), true
	}
	last := r.gluedEnd(i)
	for !r.isEnd(last+1) && last-i < maxPlainWords {
		last = r.gluedEnd(last + 1)
	}
	isPhrase := last == i && r.isPlainValue(i) && r.Tag(i) != parse.Verb || r.IsOneOf(i, "the no") || r.IsNoun(i) || r.Tag(i) == parse.Adj && r.IsNoun(last)
	return r.span(i, last), last + 1, isPhrase && r.isEnd(last+1) && !r.words.Has("judging", r.Lemma(i))
}

func (r *reading) isPlainValue(i int) bool {
	return r.Words[i].Kind == token.Word && !token.IsStop(r.Lemma(i)) && !r.words.Has("judging", r.Lemma(i)) && !r.In(i, "asks-nothing")
}

// isEnd reports whether the clause is over at word i.
func (r *reading) isEnd(i int) bool {
	return !r.Holds(i) || r.IsOneOf(i, ". , ; : ( ) ] — – and") || r.In(i, "subordinator")
}

func (r *reading) isGlued(i int) bool { return r.Holds(i) && r.Words[i-1].End == r.Words[i].Start }

// gluedEnd returns the last word that is written as one with word i, so that "20.19+" is never cut.
func (r *reading) gluedEnd(i int) int {
	for r.isGlued(i+1) && !r.IsOneOf(i+1, `; ) ] ( " ” ’`) && (!r.IsOneOf(i+1, ". , : ! ?") || r.isGlued(i+2) && !r.IsPunct(i+2)) {
		i++
	}
	return i
}

// valueOfField returns what a field's text holds from a byte on, up to a remark and without quotation marks.
func valueOfField(text string, start int) token.Span {
	value := text[start:]
	for _, remark := range [...]string{"; ", " - ", " — ", ", which ", ", meaning "} {
		value, _, _ = strings.Cut(value, remark)
	}
	if before, _, ok := strings.Cut(value, " ("); ok && !strings.Contains(value, "),") && strings.HasSuffix(strings.TrimSuffix(value, "."), ")") && !strings.Contains(before, ",") {
		value = before
	}
	if len(value) > 1 {
		value = strings.TrimRight(value, ".: ")
	}
	if last := len(value) - 1; last > 1 && value[0] == value[last] && strings.IndexByte(`"'`, value[0]) >= 0 && !strings.Contains(value[1:last], value[:1]) {
		start, value = start+1, value[1:last]
	}
	if len(value) > maxValueBytes || strings.HasPrefix(token.Fold(value), "see ") {
		return token.Span{}
	}
	return token.Span{Start: start, End: start + len(value)}
}
