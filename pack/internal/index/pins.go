package index

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/internal/wording"
)

// Pin is the maintainer's choice of the sentence that answers some questions.
type Pin struct {
	Questions []string
	// Page is a document's path, and Text is part of one of its sentences.
	Page, Text string
}

// placePins finds each pin's sentence. It reports every pin that has none.
func placePins(pins []Pin, pages []page) (placed []bundle.Pin, err error) {
	if len(pins) == 0 {
		return nil, nil
	}
	sentences, number := map[string][]pinnable{}, int32(0)
	for _, pin := range pins {
		sentences[pagePath(pin.Page)] = nil
	}
	var all []pinnable
	for i := range pages {
		name := pagePath(pages[i].document.Path)
		_, isPinned := sentences[name]
		for j := range pages[i].units {
			if u := &pages[i].units[j]; !u.Shape.Kind().OpensScope() {
				if all = append(all, pinnable{u, number}); isPinned {
					sentences[name] = append(sentences[name], pinnable{u, number})
				}
			}
			number++
		}
	}
	var faults []error
	for i, pin := range pins {
		unit, err := pin.find(sentences[pagePath(pin.Page)], all)
		if err != nil {
			faults = append(faults, fmt.Errorf("[[answers]] number %d (%q): %w", i+1, pin.Questions[0], err))
		}
		for _, question := range pin.Questions {
			question = strings.TrimSpace(question)
			placed = append(placed, bundle.Pin{Question: question, Keys: strings.Join(wording.Keys(question), " "), Unit: unit, Page: pin.Page, Text: pin.Text})
		}
	}
	return placed, errors.Join(faults...)
}

// pagePath accepts a path as people write it: with ./ or /, or with backslashes.
func pagePath(written string) string {
	return path.Clean("/" + norm.NFC.String(strings.ReplaceAll(written, `\`, "/")))
}

// pinnable is a unit with its number.
type pinnable struct {
	*unit
	number int32
}

func (pin Pin) find(onPage, onSite []pinnable) (int32, error) {
	wanted := wording.Spaced(pin.Text)
	var found []pinnable
	for _, sentence := range onPage {
		if strings.Contains(wording.Spaced(sentence.text.Text), wanted) {
			found = append(found, sentence)
		}
	}
	differs := func(other pinnable) bool { return other.text.Text != found[0].text.Text }
	if whole := slices.IndexFunc(found, func(s pinnable) bool { return wording.Spaced(s.text.Text) == wanted }); whole >= 0 {
		found = found[whole : whole+1]
	}
	switch {
	case len(onPage) == 0:
		return 0, fmt.Errorf("there is no page %q among those packed%s", pin.Page, nearestSentence(wanted, onSite))
	case len(found) == 0:
		return 0, fmt.Errorf("no sentence of %q has %q%s", pin.Page, pin.Text, nearestSentence(wanted, onPage, onSite))
	case slices.ContainsFunc(found, differs):
		return 0, fmt.Errorf("%q is in both %.200q and %.200q; give more of the sentence", pin.Text, found[0].text.Text, found[slices.IndexFunc(found, differs)].text.Text)
	case found[0].Shape.Has(bundle.HasHole):
		return 0, fmt.Errorf("part of %.200q could not be filled in, so it cannot be an answer", found[0].text.Text)
	}
	return found[0].number, nil
}

// nearestSentence names the sentence that has most of some words, the shorter
// the better. One in a later list must be much nearer than those before.
func nearestSentence(words string, lists ...[]pinnable) string {
	const laterShare = 0.7
	wanted := strings.Fields(words)
	var best *unit
	bestScore, share := 0.0, 1.0
	for _, list := range lists {
		for _, sentence := range list {
			text, score := token.Fold(sentence.text.Text), 0.0
			for _, word := range wanted {
				// Longer words say more, and their endings may have changed.
				if start := word[:max(len(word)-2, min(len(word), 4))]; strings.Contains(text, start) {
					score += float64(len(word))
				}
			}
			if score *= share * 500 / float64(500+len(text)); score > bestScore {
				best, bestScore = sentence.unit, score
			}
		}
		share *= laterShare
	}
	if best == nil {
		return ""
	}
	return fmt.Sprintf("; the nearest sentence is %.300q in %q", best.text.Text, best.text.Place.Page.Path)
}
