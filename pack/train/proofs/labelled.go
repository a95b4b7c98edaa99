package main

import (
	_ "embed" // for the labelled questions
	"fmt"
	"strings"

	"quoth/core"
	"quoth/internal/lang/lexicon"
)

// Both files are model-labelled, and explain their columns.
var (
	//go:embed pairs.tsv
	pairsFile string
	//go:embed yesno.tsv
	yesNoFile string
)

// unseenPart is the part of each file that was not looked at while the check was made: every third line.
const unseenPart = 3

var partNames = [2]string{"seen", "unseen"}

// eachLabelled yields the part and the columns of each line.
func eachLabelled(file string) func(yield func(part int, columns []string) bool) {
	return func(yield func(int, []string) bool) {
		number := 0
		for line := range lexicon.Lines(file) {
			if number++; !yield(1-min(number%unseenPart, 1), strings.Split(line, "\t")) {
				return
			}
		}
	}
}

func isSameCard(a, b *core.Reply) bool {
	if !a.Answered || !b.Answered {
		return false
	}
	x, y := &a.Results[0], &b.Results[0]
	// "True if it is empty, False otherwise" answers both, and each card then shows its own value.
	isOtherCase := x.Short != y.Short && x.Short != "" && y.Short != ""
	return x.Page == y.Page && x.Label == y.Label && x.Text == y.Text && !isOtherCase
}

// measurePairs counts the twins that get the very card of their original.
func measurePairs(s *session, _ []string) error {
	var same [2][2]ratio // by part, and without and with the check
	for part, columns := range eachLabelled(pairsFile) {
		manual, kind, question, twin := columns[0], columns[1], columns[2], columns[3]
		for mode, isChecked := range [...]bool{false, true} {
			card, err := s.ask(manual, question, isChecked)
			if err != nil {
				return err
			}
			twinCard, err := s.ask(manual, twin, isChecked)
			if err != nil {
				return err
			}
			if card.Answered {
				same[part][mode].add(isSameCard(card, twinCard))
			}
			if isChecked && part == 0 && isSameCard(card, twinCard) {
				s.miss(kind, twin, twinCard)
			}
		}
	}
	for part, name := range partNames {
		fmt.Fprintf(s.out, "%s: of the originals with a card, the twin gets it in %v without the check, and %v with it\n", name, same[part][0], same[part][1])
	}
	return nil
}

// measureYesNo judges the yes or no on cards.
func measureYesNo(s *session, _ []string) error {
	var given, right [2]ratio
	for part, columns := range eachLabelled(yesNoFile) {
		manual, truth, question := columns[0], columns[1], columns[2]
		reply, err := s.ask(manual, question, true)
		if err != nil {
			return err
		}
		isGiven := reply.Answered && reply.Results[0].YesNo != ""
		if given[part].add(isGiven); isGiven {
			right[part].add(reply.Results[0].YesNo == truth)
		}
		if part == 0 && (!isGiven || reply.Results[0].YesNo != truth) {
			s.miss(reply.Verdict+", "+truth, question, reply)
		}
	}
	for part, name := range partNames {
		fmt.Fprintf(s.out, "%s: a yes or no is given for %v, and right in %v\n", name, given[part], right[part])
	}
	return nil
}
