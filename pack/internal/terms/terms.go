package terms

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"quoth/internal/lang/token"
)

// Term is a multi-word term of a site.
type Term struct {
	// Text is its usual spelling.
	Text string `json:"text"`
	// Keys are the token.Key of its words, without hyphens.
	Keys []string `json:"-"`
	// Count is how often its words occur in a row, in any inflection.
	Count int `json:"count"`
	// Variants are its other spellings: "write ahead log", or "filesystem" for "file system".
	Variants []string `json:"variants,omitempty"`
	Acronyms []string `json:"acronyms,omitempty"`
	// Own is set if the maintainer listed it.
	Own bool `json:"-"`
}

// What statistics alone must show of a term.
const (
	minCount    = 3
	minEnclosed = 2
	// minEnclosedShare rules out phrases that are mostly part of something else.
	minEnclosedShare = 0.12
	// minCohesion is the least share of its rarer end word's uses that the phrase accounts for.
	minCohesion = 0.02
	// minVerbCohesion is the same for a phrase that starts with a verb: "prepared
	// statement" is a term, but "executed command" is better read as an event.
	minVerbCohesion = 0.15
	// maxTerms keeps the commonest, since every term costs the index an entry.
	maxTerms = 20_000
)

// Find returns the terms of a site's pages, commonest first. Each phrase of own, the
// maintainer's list, is added, or removed if it starts with "!".
func Find(pages []Evidence, own []string) []Term {
	var listed []uint64
	for _, phrase := range own {
		listed = append(listed, hashOfKeys(KeysOf(phrase)))
	}
	v, candidates := vocabularyOf(pages), candidatesOf(pages, listed)
	chosen := map[uint64]Term{}
	for hash, p := range candidates {
		if !p.isDeclared && (p.enclosed < minEnclosed || p.count < minCount) {
			continue
		}
		if term := p.term(v); v.accepts(term, p) {
			chosen[hash] = term
		}
	}
	found := sorted(chosen)
	for _, term := range found[min(len(found), maxTerms):] {
		delete(chosen, hashOfKeys(term.Keys))
	}
	for _, phrase := range own {
		phrase, isRemoved := strings.CutPrefix(strings.TrimSpace(phrase), "!")
		keys := KeysOf(phrase)
		hash := hashOfKeys(keys)
		if isRemoved {
			delete(chosen, hash)
		} else if len(keys) > 1 {
			chosen[hash] = candidates[hash].ownTerm(phrase, keys, v)
		}
	}
	return sorted(chosen)
}

// KeysOf returns the keys of a phrase's words, as Term.Keys has them.
func KeysOf(phrase string) []string {
	var keys []string
	for _, t := range token.Tokenize(phrase, nil) {
		if t.Kind != token.Punct {
			keys = append(keys, token.Key(t.Text))
		}
	}
	return keys
}

func sorted(terms map[uint64]Term) []Term {
	list := make([]Term, 0, len(terms))
	for _, term := range terms {
		list = append(list, term)
	}
	slices.SortFunc(list, func(a, b Term) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Text, b.Text))
	})
	return list
}

func (p *candidate) ownTerm(phrase string, keys []string, v vocabulary) Term {
	term := Term{Text: phrase, Keys: keys, Count: p.count, Own: true}
	if len(p.spellings) > 0 {
		seen := p.term(v)
		term.Count, term.Acronyms = seen.Count, seen.Acronyms
		term.Variants = variantsOf(phrase, append([]string{seen.Text}, seen.Variants...))
	}
	return term
}

func (p *candidate) term(v vocabulary) Term {
	spellings := p.spellings
	slices.SortFunc(spellings, func(a, b spelling) int {
		return cmp.Or(cmp.Compare(b.count, a.count), strings.Compare(b.text, a.text))
	})
	term := Term{Text: spellings[0].text, Keys: p.keys}
	var texts []string
	for _, s := range spellings {
		term.Count += s.count
		texts = append(texts, s.text)
		// Prefer the singular, and lower case to a heading's capitals.
		if isPluralOf(term.Text, s.text) || strings.EqualFold(s.text, term.Text) && capitals(s.text) < capitals(term.Text) {
			term.Text = s.text
		}
	}
	if p.count > 0 {
		term.Count = p.count
	}
	if closed := token.Fold(closedUp(term.Text)); len(p.keys) == 2 && v.spelled(closed).count > 0 {
		texts = append(texts, closed)
	}
	term.Variants = variantsOf(term.Text, texts)
	term.Acronyms = slices.Compact(slices.Sorted(slices.Values(p.acronyms)))
	return term
}

// variantsOf keeps one text for each other way of spacing and hyphenating the usual one.
func variantsOf(usual string, texts []string) []string {
	kept := []string{usual}
	for _, text := range texts {
		isKnown := slices.ContainsFunc(kept, func(other string) bool { return isSameWord(text, other) })
		if !isKnown && isSameWord(closedUp(text), closedUp(usual)) {
			kept = append(kept, text)
		}
	}
	if len(kept) == 1 {
		return nil
	}
	return kept[1:]
}

// isSameWord ignores case and number.
func isSameWord(a, b string) bool {
	return strings.EqualFold(a, b) || isPluralOf(a, b) || isPluralOf(b, a)
}

func closedUp(text string) string { return strings.Join(wordsOf(text), "") }

func isPluralOf(many, one string) bool {
	return strings.EqualFold(many, one+"s") || strings.EqualFold(many, one+"es") ||
		strings.EqualFold(many, strings.TrimSuffix(one, "y")+"ies")
}

func capitals(text string) (count int) {
	for _, r := range text {
		if unicode.IsUpper(r) {
			count++
		}
	}
	return count
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '-' })
}

// accepts reports whether a candidate is a noun phrase and a fixed one.
func (v vocabulary) accepts(term Term, p *candidate) bool {
	if len(p.acronyms) > 0 {
		return true
	}
	words := wordsOf(token.Fold(term.Text))
	head := words[len(words)-1]
	if classify(head)&content == 0 || strings.HasSuffix(head, "ed") && !strings.HasSuffix(head, "eed") {
		return false
	}
	if p.isDeclared {
		// Markup also sets off imperatives, such as the button "Save changes".
		return p.enclosed > 0 || !v.spelled(words[0]).isVerb() && !v.spelled(head).isVerb()
	}
	for _, modifier := range words[1 : len(words)-1] {
		if classify(modifier)&plural != 0 && v.spelled(modifier).isVerb() {
			return false // "function returns true"
		}
	}
	headUse := v.spelled(head)
	if classify(strings.TrimSuffix(head, "s"))&vague != 0 || headUse.asNoun == 0 || headUse.isVerb() && p.enclosed*2 < term.Count {
		return false
	}
	first, count := v.keyed(term.Keys[0]), float64(term.Count)
	if first.isVerb() && !strings.Contains(term.Text, "-") && count < minVerbCohesion*float64(first.count) || v.endsInVerb(p) {
		return false
	}
	rarer := min(first.count, v.keyed(term.Keys[len(term.Keys)-1]).count)
	return float64(p.enclosed) >= minEnclosedShare*count && count >= minCohesion*float64(rarer)
}

// endsInVerb reports whether a phrase is mostly a subject and its verb: "function returns".
func (v vocabulary) endsInVerb(p *candidate) bool {
	balance := 0
	for _, s := range p.spellings {
		words := wordsOf(token.Fold(s.text))
		if head := words[len(words)-1]; classify(head)&plural != 0 && v.spelled(head).isVerb() {
			balance += s.count
		} else {
			balance -= s.count
		}
	}
	return balance > 0
}

func (u usage) isVerb() bool { return u.asVerb > 2*u.asNoun }
