package lookup

import (
	"math/bits"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/internal/order"
)

// Quoted is a unit whose text has every phrase of a query.
type Quoted struct {
	Unit  int32
	Spans []token.Span
	// isLoose marks a text that has the words, but with other punctuation.
	isLoose bool
}

// spareFiles is how many text files a search reads in vain before it gives up.
const spareFiles = 24

// Quoted returns up to limit units that have all the phrases. The index only
// names likely ones, so their texts are read, in batches that double.
func (s *Site) Quoted(phrases []Phrase, limit int) []Quoted {
	leads := s.leadsOfAll(phrases)
	var found []Quoted
	var files []int32
	var runs []token.Span
	literal := 0
	for batch := limit + 1; len(leads) > 0 && (len(found) < limit || literal == 0) && len(files) < limit+spareFiles; batch *= 2 {
		for most := min(len(files)+batch, limit+spareFiles); len(leads) > 0; leads = leads[1:] {
			unit := leads[0].Unit
			if file := int32(bundle.LowerBound(s.View.Store.Manifest.TextFirst, unit+1)); !slices.Contains(files, file) {
				if len(files) == most {
					break
				}
				files = append(files, file)
			}
			if texts := s.View.TextRun(unit); texts.Has(unit) {
				text := texts.Words(unit)
				runs = token.AppendRuns(runs[:0], text)
				if quoted, has := findAll(phrases, text, runs); has {
					if quoted.Unit = unit; !quoted.isLoose {
						literal++
					}
					found = append(found, quoted)
				}
			}
			if literal >= limit && len(s.View.Missing) == 0 {
				leads = nil
				break
			}
		}
		if len(s.View.Missing) > 0 {
			return nil
		}
	}
	order.Sort(found, func(a, b *Quoted) int { return s.tier(*b) - s.tier(*a) })
	return found[:min(len(found), limit)]
}

// tier puts the phrase as it was typed first, but never an old version before the current one.
func (s *Site) tier(quoted Quoted) int {
	switch {
	case s.pageHas(quoted.Unit, bundle.Superseded):
		return 0
	case quoted.isLoose:
		return 1
	}
	return 2
}

// leadsOfAll returns the units that may have every phrase, the most useful first:
// current prose on well-linked pages, and the first of each section before any second.
func (s *Site) leadsOfAll(phrases []Phrase) (leads []lead) {
	isFirst := true
	for i := range phrases {
		switch more, isIndexed := s.leads(&phrases[i]); {
		case isIndexed && isFirst:
			leads, isFirst = more, false
		case isIndexed:
			leads = slices.DeleteFunc(leads, func(found lead) bool {
				_, has := slices.BinarySearchFunc(more, found.Unit, func(l lead, unit int32) int { return int(l.Unit - unit) })
				return !has
			})
		}
	}
	sorted, section := make([]uint64, len(leads)), int32(bundle.NoScope)
	for i, found := range leads {
		score := 500 + s.standing(found.Unit) + bits.Len32(uint32(s.title(found.Unit).LinksIn))
		if found.isLoose || s.Outline.Shape(found.Unit).Kind() >= bundle.Code {
			score -= 40
		}
		if scope := s.Outline.ScopeOf[found.Unit]; scope == section {
			score -= 20
		} else if !s.Outline.Shape(found.Unit).Kind().OpensScope() {
			section = scope
		}
		sorted[i] = uint64(1000-score)<<32 | uint64(found.Unit)
	}
	slices.Sort(sorted)
	for i := range leads {
		leads[i] = lead{Unit: int32(sorted[i])}
	}
	return leads
}

func findAll(phrases []Phrase, text string, runs []token.Span) (quoted Quoted, has bool) {
	for i := range phrases {
		phrase, before := &phrases[i], len(quoted.Spans)
		for start := 0; start+len(phrase.runs) <= len(runs); start++ {
			here := runs[start : start+len(phrase.runs)]
			if slices.EqualFunc(here, phrase.runs, func(run token.Span, word string) bool { return token.Fold(text[run.Start:run.End]) == word }) {
				quoted.Spans = append(quoted.Spans, token.Span{Start: here[0].Start, End: here[len(here)-1].End})
			}
		}
		if len(quoted.Spans) == before {
			return Quoted{}, false
		}
		quoted.isLoose = quoted.isLoose || !strings.Contains(token.Fold(strings.Join(strings.Fields(text), " ")), token.Fold(phrase.text))
	}
	return quoted, true
}
