package corpus

import (
	"math/big"
	"unicode"

	"quoth/core/fivew"
)

// Grade says which of five answers are correct, by the frame that suits them best.
type Grade struct {
	Correct [fivew.FieldCount]bool
	Frame   *Frame
}

// Count returns the number of correct answers.
func (g Grade) Count() int {
	count := 0
	for _, isCorrect := range g.Correct {
		if isCorrect {
			count++
		}
	}
	return count
}

// Grade judges answers as the paper does: one is correct if it is rightly null,
// or if it holds a right answer and nothing that belongs to another question or
// another predicate. Only letters and digits count.
func (s *Sentence) Grade(answers fivew.Answers) Grade {
	text := []rune(s.Text)
	var best Grade
	for number := range s.Frames {
		grade, foreign := Grade{Frame: &s.Frames[number]}, s.foreign(text, number)
		for field, answer := range answers.Fields {
			given := new(big.Int)
			if answer != nil {
				given = chars(text, answer.Spans)
			}
			grade.Correct[field] = grade.Frame.accepts(text, field, given, foreign)
		}
		if number == 0 || grade.Count() > best.Count() {
			best = grade
		}
	}
	return best
}

// Accepts reports whether an answer, which may be nil, is right for a field of one of the sentence's frames.
func (s *Sentence) Accepts(frame *Frame, field fivew.Field, answer *fivew.Answer) bool {
	text, given, number := []rune(s.Text), new(big.Int), 0
	for &s.Frames[number] != frame {
		number++
	}
	if answer != nil {
		given = chars(text, answer.Spans)
	}
	return frame.accepts(text, int(field), given, s.foreign(text, number))
}

// chars returns, as a set of bits, the offsets of the letters and digits in spans.
func chars(text []rune, spans ...Spans) *big.Int {
	set := new(big.Int)
	for _, list := range spans {
		for _, span := range list {
			for i := max(span[0], 0); i < min(span[1], len(text)); i++ {
				if unicode.IsLetter(text[i]) || unicode.IsNumber(text[i]) {
					set.SetBit(set, i, 1)
				}
			}
		}
	}
	return set
}

// foreign returns the characters that only the other frames have.
func (s *Sentence) foreign(text []rune, number int) *big.Int {
	set := new(big.Int)
	for other := range s.Frames {
		if other != number {
			set.Or(set, chars(text, s.Frames[other].Fields[:]...))
		}
	}
	for field := range fivew.FieldCount {
		set.AndNot(set, chars(text, s.Frames[number].Accepted(field)...))
	}
	return set
}

// Accepted returns every right answer of a field.
func (f *Frame) Accepted(field int) []Spans {
	if f.Fields[field] == nil {
		return f.Also[field]
	}
	return append([]Spans{f.Fields[field]}, f.Also[field]...)
}

func (f *Frame) accepts(text []rune, field int, given, foreign *big.Int) bool {
	if given.Sign() == 0 {
		return f.Fields[field] == nil
	}
	others := f.Fields
	others[field] = nil
	forbidden := chars(text, others[:]...)
	forbidden.Or(forbidden, foreign)
	for _, accepted := range f.Accepted(field) {
		right := chars(text, accepted)
		missing, extra := new(big.Int).AndNot(right, given), new(big.Int).AndNot(given, right)
		if missing.Sign() == 0 && extra.And(extra, forbidden).Sign() == 0 {
			return true
		}
	}
	return false
}
