package facts

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// pattern is a way to state an attribute. english/facts.txt explains the notation.
type pattern struct {
	attribute fact.Attribute
	slots     []lexicon.Slot
}

func readPatterns(file string) []pattern {
	var patterns []pattern
	for name, slots := range lexicon.Patterns(file) {
		patterns = append(patterns, pattern{fact.Named(name), slots})
	}
	return patterns
}

// patternSet has a bit for each pattern.
type patternSet [2]uint64

func (s *patternSet) has(number int) bool { return s[number/64]&(1<<(number%64)) != 0 }

// cue holds the patterns in which a word fills the first and the last slot that need a
// word. Only a sentence that fills both is worth matching, and few do.
type cue struct{ first, last patternSet }

func (c *cue) add(other cue) {
	for i := range c.first {
		c.first[i], c.last[i] = c.first[i]|other.first[i], c.last[i]|other.last[i]
	}
}

func (c *cue) both() patternSet { return patternSet{c.first[0] & c.last[0], c.first[1] & c.last[1]} }

func cuesOf(patterns []pattern) map[string]cue {
	cues := map[string]cue{}
	for number, p := range patterns {
		needed := slices.DeleteFunc(slices.Clone(p.slots), func(s lexicon.Slot) bool {
			word := s.Words[0]
			return s.IsOptional || word[0] < 'a' || word[0] > 'z' || token.IsStop(word)
		})
		var only patternSet
		only[number/64] = 1 << (number % 64)
		note := func(slot lexicon.Slot, added cue) {
			for _, word := range slot.Words {
				c := cues[word]
				c.add(added)
				cues[word] = c
			}
		}
		note(needed[0], cue{first: only})
		note(needed[len(needed)-1], cue{last: only})
	}
	return cues
}

// maxSubjectWords bounds what SUBJECT matches.
const maxSubjectWords = 7

// match is what a pattern has found so far.
type match struct {
	*reading
	fact.Fact
	valueAt int // the value's first word
}

func (r *reading) matchPatterns(cued patternSet) {
	var used []int // the words that have opened a fact
	for number, p := range r.patterns {
		for i := 0; cued.has(number) && i < len(r.Words); i++ {
			m := match{reading: r, Fact: fact.Fact{Attribute: p.attribute}, valueAt: i}
			if slices.Contains(used, i) || !m.slots(p.slots, i) || r.scope(i).IsDenied != (p.slots[len(p.slots)-2].Words[0] == "exceed") && p.attribute != fact.Unit {
				continue
			}
			if m.Attribute == fact.Since || m.Attribute == fact.Deprecated && m.Value.End > 0 {
				m.Subject = m.versioned()
			}
			m.Condition = m.conditionOf(i)
			used = append(used, i)
			r.add(m.Fact)
			if m.Attribute == fact.Range {
				m.addBounds()
			}
		}
	}
}

// addBounds adds the minimum and the maximum of a range that is "1 to 10" or "1 and 10".
func (m *match) addBounds() {
	first := m.valueAt
	for m.IsOneOf(first, "from between") {
		first++
	}
	least, next, hasLeast := m.readValue("NUMBER", first)
	if most, _, hasMost := m.readValue("NUMBER", next+1); hasLeast && hasMost && m.IsOneOf(next, "to and through") {
		m.add(fact.Fact{Attribute: fact.Minimum, Subject: m.Subject, Value: least})
		m.add(fact.Fact{Attribute: fact.Maximum, Subject: m.Subject, Value: most})
	}
}

// conditionOf finds the condition of "If it is a pipe, the default is 1" and "It is 1 if it is a pipe".
func (m *match) conditionOf(start int) token.Span {
	if m.Attribute != fact.Default || m.scope(start).Condition != phrase.None || m.scope(m.valueAt).Condition != phrase.None {
		return token.Span{}
	}
	for i := range m.Words {
		isNext := i > start && m.Words[i].Start <= m.Value.End+2
		if m.OpensCondition(i) && (i == 0 || isNext) && !m.isAboutOmission(i) {
			return m.conditionAt(i)
		}
		// "2 on Linux, and 1 elsewhere" has a value for each case.
		if m.Words[i].Start > m.Value.End && m.Value.End > 0 && m.In(i, "other-case") {
			return token.Span{Start: m.Value.End + 1, End: m.Words[i].End}
		}
	}
	return token.Span{}
}

// isAboutOmission recognises "if it is not given", which every default depends on.
func (m *match) isAboutOmission(opener int) bool {
	for i := opener + 1; m.Holds(i) && m.scope(i).Condition == opener; i++ {
		if m.words.Has("omitting", m.Lemma(i)) {
			return true
		}
	}
	return false
}

// versioned returns what "New in version 2: the mode parameter" is about.
func (m *match) versioned() string {
	for i := m.valueAt; m.Holds(i + 1); i++ {
		if m.Lemma(i) == ":" && m.Attribute == fact.Since && m.Words[i].Start == m.Value.End {
			return m.describe(i+1, min(i+maxSubjectWords, len(m.Words)-1))
		}
	}
	return ""
}

// slots reports whether the slots match from word at. Its depth is at most their number.
func (m *match) slots(slots []lexicon.Slot, at int) bool {
	if len(slots) == 0 {
		return true
	}
	return m.slot(slots[0], slots[1:], at) || slots[0].IsOptional && m.slots(slots[1:], at)
}

func (m *match) slot(s lexicon.Slot, rest []lexicon.Slot, at int) bool {
	switch name := s.Words[0]; name {
	case "^":
		return at == 0 && m.slots(rest, at)
	case ".":
		return m.isEnd(at) || slices.Contains(s.Words, m.Lemma(at))
	case "BEFORE":
		return m.slots(rest, at) && m.readBefore(at, rest[0].Words[0] != "by")
	case "DOER":
		return m.slots(rest, at) && m.readDoer(at)
	case "SUBJECT":
		for last := at; m.Holds(last) && last < at+maxSubjectWords && m.mayBeSubject(last); last++ {
			if m.slots(rest, last+1) {
				m.Subject = m.describe(at, last)
				return true
			}
		}
		return false
	case "VALUE", "LITERAL", "NAMES", "NUMBER", "VERSION", "REST":
		value, next, ok := m.readValue(name, at)
		m.Value, m.valueAt = value, at
		return ok && m.slots(rest, next)
	}
	isMatch := m.Holds(at) && (m.Words[at].Kind != token.Name || m.Words[at].Text == "0") &&
		(slices.Contains(s.Words, m.Lemma(at)) || slices.Contains(s.Words, token.Fold(m.Words[at].Text)))
	if isMatch && m.Attribute == fact.Unit && m.Value.End == 0 && len(rest) <= 1 {
		m.Value = m.span(at, at)
	}
	return isMatch && m.slots(rest, at+1)
}

func (m *match) mayBeSubject(i int) bool {
	isModifier := m.Tag(i) != parse.Verb || m.Has(i, parse.Amod, parse.Acl, parse.Compound) || strings.HasSuffix(m.Words[i].Text, "ed")
	return m.Words[i].Kind == token.Name || (!m.IsPunct(i) || m.Lemma(i) == "-") && isModifier && m.Lemma(i) != "be" && !m.In(i, "subordinator")
}

// readDoer takes the subject of the verb at word i. A verb with an object of its own states no fact.
func (m *match) readDoer(i int) bool {
	if m.IsOneOf(i-1, "a an") {
		return false // "gives a default to ..." has a noun
	}
	m.Subject = m.subjectOf(i)
	return m.Attribute == fact.Default || m.Attribute < fact.Since || m.Lemma(i-1) == "be" || m.Lemma(i-2) == "be"
}

// readBefore takes the value that ends before word end, and asks the clause whose value it is.
func (m *match) readBefore(end int, mayBePlain bool) bool {
	for first := max(0, end-4); first < end; first++ {
		value, next, ok := m.readValue("LITERAL", first)
		if isPlain := mayBePlain && first == end-1 && (m.isPlainValue(first) || m.Lemma(end) == "(" && m.Tag(first) == parse.Adj); isPlain && (!ok || next != end) {
			value, next, ok = m.span(first, first), end, true
		}
		if !ok || next != end || m.Negates(first-1) || first > 0 && m.isGlued(first) && !m.IsOneOf(first-1, "( [ /") {
			continue
		}
		m.Value, m.valueAt = value, first
		verb := first - 1
		for m.IsOneOf(verb, "to the an a turn") || m.Tag(verb) == parse.Adv {
			verb--
		}
		if m.IsOneOf(verb, "be set") && !m.IsOneOf(verb-1, "values value") && m.Subject == "" {
			m.Subject = m.subjectOf(verb)
		}
		// "It uses /tmp by default" says what it uses, and "TLS is used by default" what is used.
		return mayBePlain || m.Tag(verb) != parse.Verb || m.Lemma(verb) == "set"
	}
	return false
}
