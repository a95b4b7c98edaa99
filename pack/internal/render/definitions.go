package render

import (
	"regexp"
	"slices"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

// definition is the sentence that best says what a term means.
type definition struct {
	page             *read.Document
	sentence, anchor string
	score            int
}

// The strengths of the signs that a sentence defines a term. They add up.
const (
	hint   = 1
	sign   = 2
	enough = 4
	strong = 6
)

// A definition is a whole sentence, and short enough for a list.
const (
	minDefinitionWords = 3 // besides the term
	maxDefinitionBytes = 450
)

const (
	opening = `^(?:(?:in|on|under|within|for) [^,]{1,30}, )?`
	quote   = `["'“”‘’]?`
	// aside may stand between a term and its verb: an acronym, or other names.
	aside = `^` + quote + `(?: ?\([^)]*\)|, (?:or|also|sometimes) [^,]*,)? `
)

// Patterns for the lower-case text before a term, and after it.
var (
	asGeneric   = regexp.MustCompile(opening + `(?:an? |each |the term )?` + quote + `$`)
	asDefinite  = regexp.MustCompile(opening + `the ` + quote + `$`)
	asName      = regexp.MustCompile(`\b(?:(?:is|are|be|often|also|sometimes|usually|commonly|,) ?(?:called|termed)|known as|referred to as|we call \w+) (?:an? |the )?` + quote + `$`)
	thenKind    = regexp.MustCompile(aside + `(?:is (?:simply |just )?(?:an?|any|the|one|like)|are (?:the|a (?:way|kind|type|mechanism|feature|means))|(?:is|are) defined as|means|refers? to|denotes?|consists? of) `)
	thenPlural  = regexp.MustCompile(aside + `are (?:[\w-]+ ){0,2}\w+s (?:that|which|of|for|used|whose) `)
	thenPurpose = regexp.MustCompile(aside + `(?:(?:is|are) used (?:to|for)|(?:allow|let|provide|enable|describe|represent|isolate|identif(?:y|ie)|define|determine|hold|store)s?) `)
	thenEnd     = regexp.MustCompile(`^` + quote + `(?:[.,;:)]|$| \(| and | or | because | which | in )`)
	// A paragraph's bold lead-in is its heading, unless a glossary's "a …" follows.
	thenLeadIn  = regexp.MustCompile(`^ ?[:.(—–-] ?(an? )?`)
	pointsBack  = regexp.MustCompile(`^(?:This|These|That|Such|It|They)\b`)
	restriction = regexp.MustCompile(` (?:that|which|where|whose|used) `)
)

// define keeps the best of the pages' definitions. Of equals, the first in reading order wins.
func (g *glossary) define(found []map[int]definition) {
	for _, ofPage := range found {
		for term, d := range ofPage {
			if e := &g.entries[term]; d.score > e.definition.score {
				e.definition = d
			}
		}
	}
}

// definitionsIn returns a page's best definition of each term that it defines.
func (g *glossary) definitionsIn(p *read.Document) map[int]definition {
	best := map[int]definition{}
	offer := func(term, score int, block *read.Block, sentence token.Span) {
		text := block.Text[sentence.Start:sentence.End]
		hasHole := slices.ContainsFunc(block.Holes, func(hole token.Span) bool { return overlaps(hole, sentence) })
		if g.entries[term].Own {
			score += enough
		}
		if score < enough || hasHole || len(text) > maxDefinitionBytes || strings.HasSuffix(text, "?") {
			return
		}
		if !p.Dated && !p.Superseded {
			score += strong
		}
		if !strings.HasSuffix(text, ":") { // or the rest of it is not shown
			score += sign
		}
		if score > best[term].score {
			best[term] = definition{p, text, block.Anchor, score}
		}
	}
	inTitle := g.find(p.Title, nil)
	for _, section := range p.Sections {
		subject, isEntry, isFirst := -1, false, true
		for i := range section.Blocks {
			block := &section.Blocks[i]
			if block.Kind == read.Code {
				continue
			}
			uses := g.find(block.Text, block.Code)
			if block.Kind == read.Heading || block.Kind == read.Label {
				if len(uses) == 1 && fills(uses[0].Span, block.Text) {
					subject, isEntry = uses[0].term, block.Kind == read.Label && len(block.Code) == 0 && strings.Contains(block.Text, " ")
				}
				continue
			}
			if len(uses) == 0 && !isEntry {
				isFirst = false
				continue
			}
			sentences := token.Sentences(block.Text, block.Code)
			for n, sentence := range sentences {
				if isEntry && block.Kind == read.Paragraph && strings.Count(block.Text[sentence.Start:sentence.End], " ") >= minDefinitionWords {
					offer(subject, enough+hint, block, sentence)
				}
				for ; len(uses) > 0 && uses[0].End <= sentence.End; uses = uses[1:] {
					u := uses[0]
					score := g.entries[u.term].wording(p, block, sentence, u.Span)
					if score < 0 {
						continue
					}
					if u.term == subject && isFirst {
						score += enough - hint
					} else if u.term == subject || slices.ContainsFunc(inTitle, func(t use) bool { return t.term == u.term }) {
						score += sign
					}
					offer(u.term, score, block, withAntecedent(block.Text, sentences[:n+1]))
				}
				isEntry, isFirst = false, false
			}
		}
	}
	return best
}

// wording rates what a sentence's words and markup say of one use. It is negative if the sentence says too little.
func (e *entry) wording(p *read.Document, block *read.Block, sentence, at token.Span) (score int) {
	if at.Start < sentence.Start || sentence.End-sentence.Start > maxDefinitionBytes {
		return -1
	}
	before, after := strings.ToLower(block.Text[sentence.Start:at.Start]), strings.ToLower(block.Text[at.End:sentence.End])
	for _, acronym := range e.Acronyms {
		acronym = strings.ToLower(acronym)
		if strings.HasPrefix(strings.TrimLeft(after, `"” `), "("+acronym) || strings.HasSuffix(before, acronym+" (") {
			score = enough
		}
	}
	if score == 0 && strings.Count(before+after, " ") < minDefinitionWords {
		return -1
	}
	if leadIn := thenLeadIn.FindStringSubmatch(after); at.Start == 0 && leadIn != nil && score == 0 {
		if leadIn[1] == "" {
			return -1
		}
		score = enough
	}
	if slices.ContainsFunc(block.Marked, func(marked token.Span) bool { return overlaps(marked, at) }) {
		if score += sign; p.Format != read.Man { // whose italics are more often arguments
			score += hint
		}
	}
	switch generic := asGeneric.MatchString(before); {
	case generic && (thenKind.MatchString(after) || thenPlural.MatchString(after)):
		return score + strong + hint
	case generic && thenPurpose.MatchString(after):
		return score + enough
	case generic:
		return score + hint
	case asDefinite.MatchString(before):
		// "The default value is the host name" tells of one case, and defines nothing.
		if thenKind.MatchString(after) && restriction.MatchString(after) {
			return score + enough
		} else if thenKind.MatchString(after) || thenPurpose.MatchString(after) {
			return score + sign
		}
		return score + hint
	case thenEnd.MatchString(after) && asName.MatchString(before):
		return score + strong
	}
	return score
}

// withAntecedent returns the last sentence, and the one before it if it starts as "This is called" does.
func withAntecedent(text string, sentences []token.Span) token.Span {
	last := sentences[len(sentences)-1]
	if len(sentences) > 1 && pointsBack.MatchString(text[last.Start:last.End]) {
		if start := sentences[len(sentences)-2].Start; last.End-start <= maxDefinitionBytes {
			last.Start = start
		}
	}
	return last
}

// fills reports whether a span is all of a heading, but for a number, an article or an acronym.
func fills(span token.Span, heading string) bool {
	before := strings.ToLower(strings.Trim(heading[:span.Start], "0123456789. "))
	after := strings.Trim(heading[span.End:], ":. ")
	return (before == "" || before == "the") && (after == "" || after[0] == '(')
}

func overlaps(a, b token.Span) bool { return a.Start < b.End && b.Start < a.End }
