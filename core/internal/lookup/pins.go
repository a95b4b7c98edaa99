package lookup

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/meaning"
	"quoth/internal/order"
	"quoth/internal/wording"
)

const (
	// mostPins is how many of the pins that share most words with a question are compared with it.
	mostPins = 6
	// mostLeft is how many words of either question may be missing from the other, before synonyms count.
	mostLeft = 3
)

// Pinned returns the sentence that the maintainer has pinned to a question, or to
// another wording of it. It finds none while the view lacks files.
func (s *Site) Pinned(text string) (unit int32, isPinned bool) {
	pins := s.nearPins(text)
	if len(pins) == 0 {
		return 0, false
	}
	asked := wording.Read(text)
	for _, pin := range pins {
		if strings.EqualFold(pin.Question, strings.TrimSpace(text)) && pin.Keys == strings.Join(wording.Keys(text), " ") {
			return pin.Unit, true
		}
	}
	for _, pin := range pins {
		if pinned := wording.Read(pin.Question); s.rewords(&asked, &pinned, pin.Unit) {
			return pin.Unit, len(s.View.Missing) == 0
		}
	}
	return 0, false
}

// nearPins returns the pins within the filters that share most words with a text.
func (s *Site) nearPins(text string) (near []*bundle.Pin) {
	pins := s.View.Store.Manifest.Pins
	if len(pins) == 0 {
		return nil
	}
	keys := wording.Keys(text)
	var sorted []int
	for i := range pins {
		shared, left := 0, 0
		for key := range strings.FieldsSeq(pins[i].Keys) {
			if slices.ContainsFunc(keys, func(other string) bool { return strings.HasPrefix(other, key) || strings.HasPrefix(key, other) }) {
				shared++
			} else {
				left++
			}
		}
		distance := min(left+max(len(keys)-shared, 0), 100) + 1
		if strings.EqualFold(pins[i].Question, strings.TrimSpace(text)) {
			distance = 0
		}
		if (distance == 0 || shared > 0 || left == 1 && len(keys) == 1) && s.allows(pins[i].Unit) {
			sorted = append(sorted, distance*len(pins)+i)
		}
	}
	order.Sort(sorted, func(a, b *int) int { return *a - *b })
	for _, place := range sorted[:min(len(sorted), mostPins)] {
		near = append(near, &pins[place%len(pins)])
	}
	return near
}

// rewords reports whether a question asks what a pinned one does: no more, and no less.
func (s *Site) rewords(asked, pinned *wording.Question, unit int32) bool {
	pairing := wording.Pair(asked, pinned)
	if len(asked.Words) == 0 || !asked.AsksAlike(pinned) || max(len(pairing.Left(0)), len(pairing.Left(1))) > mostLeft || pairing.Contradicts() {
		return false
	}
	pairing.Relate(s.standsFor)
	more, less := pairing.Left(0), pairing.Left(1)
	changesTopic := func(word wording.Word) bool { return !s.goesWithoutSaying(word, unit) }
	return (len(more) == 0 || len(less) == 0) && !pairing.Contradicts() && !slices.ContainsFunc(slices.Concat(more, less), changesTopic)
}

// How close two words must be to stand for each other. Things that are alike,
// such as a port and a host, have close vectors, so nouns must be closer than verbs.
const leastSynonym, leastVerbCosine, leastCosine = 0.6, 0.5, 0.6

func (s *Site) standsFor(asked, pinned wording.Word) bool {
	word, other := s.View.Word(asked.Key), s.View.Word(pinned.Key)
	if len(word.Units)+len(word.Relatives) == 0 && word.Importance == 0 && bundle.IsSpellable(asked.Folded) && len(asked.Folded) >= minSlipBytes {
		return question.EditDistance(asked.Folded, []byte(pinned.Folded), 1) == 1
	}
	bond := max(s.bond(&word, other.Key), s.bond(&other, word.Key))
	if bond == 1 || asked.IsName || pinned.IsName {
		return bond >= nameBond
	}
	a, b := meaning.Of(s.View, []string{asked.Key}), meaning.Of(s.View, []string{pinned.Key})
	cosine := a.Cosine(&b)
	return bond >= leastSynonym || cosine >= leastCosine || asked.IsVerb && pinned.IsVerb && cosine >= leastVerbCosine
}

// nameBond is reached by a name's acronym, and by the maintainer's synonyms.
const nameBond = 0.9

// bond returns how strong a synonym of a word a key is.
func (s *Site) bond(word *bundle.Word, key string) float32 {
	for _, relative := range word.Relatives {
		if relative.Relation == bundle.Synonym && s.View.Relative(relative.Number).Key == key {
			return relative.Strength
		}
	}
	return 0
}

// goesWithoutSaying reports whether a word only sets the scene, with the site's own
// subject ("in Quoth") or with a word of the pinned sentence ("to version control").
func (s *Site) goesWithoutSaying(word wording.Word, unit int32) bool {
	if word.IsVerb || word.Phrase == "object" || word.Phrase == "" {
		return false
	}
	units := s.View.Word(word.Key).Units
	if _, has := slices.BinarySearch(units, unit); has && word.Phrase != "subject" {
		return true
	}
	pages, last := 0, int32(-1)
	for _, unit := range units {
		if page := s.Outline.PageOf(unit); page != last {
			pages, last = pages+1, page
		}
	}
	isScene := word.Role == "in" || word.Role == "with" || word.Role == "subject"
	return isScene && pages > 1 && 3*pages > len(s.Outline.Pages) && (word.IsName || s.View.Word(word.Key).Importance == 0)
}
