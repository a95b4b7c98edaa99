package mlf

import (
	"slices"
	"strings"

	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// frame is a pattern of words that only say what kind of question is asked.
// english/frames.txt explains the notation.
type frame struct {
	asks  Asks
	slots []lexicon.Slot
}

func readFrames(file string) (all []frame) {
	for name, slots := range lexicon.Patterns(file) {
		all = append(all, frame{Asks(slices.Index(AsksNames[:], name)), slots})
	}
	return all
}

// framing is what a matched frame says about a question's tokens.
type framing struct {
	asks        Asks
	start       int32 // the frame's first token
	verb, focus int32
	dropped     []int32
	kept        [][2]int32 // the spans that * matched
}

// matcher matches frames against a question's folded words, which stop before
// its closing punctuation.
type matcher struct {
	*builder
	texts []string
	framing
}

// findFrame tries each place where a question can begin: its start, and after an
// opening phrase, as in "In psql, how do I quit?"
func (b *builder) findFrame() (framing, bool) {
	m := matcher{builder: b}
	for _, w := range b.words {
		if w.Kind == token.Word {
			m.texts = append(m.texts, token.Fold(w.Text))
		} else {
			m.texts = append(m.texts, "")
		}
	}
	for len(m.texts) > 0 && strings.Trim(b.words[len(m.texts)-1].Text, "?.!\"'”’") == "" {
		m.texts = m.texts[:len(m.texts)-1]
	}
	for start := range int32(len(m.texts)) {
		if !b.mayOpenQuestion(start) {
			continue
		}
		for _, f := range b.frames {
			m.framing = framing{asks: f.asks, start: start, verb: absent, focus: absent}
			if m.match(f.slots, start) {
				return m.framing, true
			}
		}
	}
	return framing{verb: absent, focus: absent}, false
}

func (b *builder) mayOpenQuestion(i int32) bool {
	if i == 0 {
		return true
	}
	n := &b.nodes[i]
	isAfterPause := strings.Contains(",:.;", b.wordAt(i-1))
	return isAfterPause && (n.is(wh) || n.tag == parse.Aux) || n.word == "how" && i <= 3 ||
		i == 1 && n.is(wh) && b.nodes[0].tag == parse.Adp
}

// match reports whether the slots match from token at. Its depth is at most the
// number of slots.
func (m *matcher) match(slots []lexicon.Slot, at int32) bool {
	if len(slots) == 0 {
		return true
	}
	s, rest, end := slots[0], slots[1:], int32(len(m.texts))
	if s.Words[0] == "." {
		return at == end
	}
	if at < end && m.matchSlot(s, rest, at) {
		return true
	}
	return s.IsOptional && m.match(rest, at)
}

func (m *matcher) matchSlot(s lexicon.Slot, rest []lexicon.Slot, at int32) bool {
	switch n := &m.nodes[at]; s.Words[0] {
	case "*":
		for stop := at + 1; stop <= int32(len(m.texts)); stop++ {
			if m.match(rest, stop) {
				m.kept = append(m.kept, [2]int32{at, stop})
				return true
			}
		}
		return false
	case "VERB":
		m.verb = m.verbFrom(at)
		return m.verb != absent
	case "FOCUS":
		if !n.is(generic) || n.start != at || n.has(inTerm) || !m.match(rest, at+1) {
			return false
		}
		m.focus = at
	default:
		if !slices.Contains(s.Words, m.texts[at]) || !m.match(rest, at+1) {
			return false
		}
	}
	m.dropped = append(m.dropped, at)
	return true
}

// verbFrom skips the adverbs in "how do I recursively copy".
func (m *matcher) verbFrom(at int32) int32 {
	for ; at < int32(len(m.texts)); at++ {
		n := &m.nodes[at]
		isAdverb := n.is(negation) || n.tag == parse.Adv && n.particles == nil && m.nodes[min(at+1, m.len()-1)].tag != parse.Det
		if isAdverb && at+1 < int32(len(m.texts)) {
			continue
		}
		if n.tag == parse.Punct || n.is(function) && n.word != "do" && n.word != "be" {
			break
		}
		return at
	}
	return absent
}
