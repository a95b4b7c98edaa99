package main

import (
	"fmt"
	"strings"

	"quoth/core"
	"quoth/pack/internal/eval"
)

// cardScores compare the cards of the same questions without and with the check.
type cardScores struct {
	unchecked, checked ratio // right cards among all
	removed, caught    ratio // of the right and the wrong unchecked cards, those that the check takes away
	short              ratio // right short answers among those on cards
	firstHelps         [2]ratio
}

func measureCards(s *session, sets []string) error {
	var pooled cardScores
	for _, set := range sets {
		manual, path, _ := strings.Cut(set, "=")
		questions, err := eval.ReadSet(path)
		if err != nil {
			return err
		}
		for i := range questions {
			if err := pooled.judge(s, manual, &questions[i]); err != nil {
				return err
			}
		}
	}
	_, err := fmt.Fprintf(s.out, "first result helps: %v without the check, %v with it\nright cards: %v without the check, %v with it\n"+
		"the check removes %v right cards and %v wrong ones\nright short answers on cards: %v\n",
		pooled.firstHelps[0], pooled.firstHelps[1], pooled.unchecked, pooled.checked, pooled.removed, pooled.caught, pooled.short)
	return err
}

func (c *cardScores) judge(s *session, manual string, q *eval.Question) error {
	before, err := s.ask(manual, q.Question, false)
	if err != nil {
		return err
	}
	after, err := s.ask(manual, q.Question, true)
	if err != nil {
		return err
	}
	helps := func(reply *core.Reply) bool { return len(reply.Results) > 0 && q.Helps(reply.Results[0]) }
	c.firstHelps[0].add(helps(before))
	c.firstHelps[1].add(helps(after))
	if before.Answered {
		c.unchecked.add(helps(before))
		if helps(before) {
			c.removed.add(!after.Answered || !helps(after))
		} else {
			c.caught.add(!after.Answered || helps(after))
		}
	}
	if before.Answered && helps(before) && (!after.Answered || !helps(after)) {
		s.miss("removed", q.Question, before)
		s.miss("in its place", q.Question, after)
	}
	if !after.Answered {
		return nil
	}
	c.checked.add(helps(after))
	if given := after.Results[0].Short; given != "" && len(q.Spans) > 0 {
		if c.short.add(q.AcceptsShort(given)); !q.AcceptsShort(given) {
			s.miss("short, not "+q.Spans[0], q.Question, after)
		}
	}
	return nil
}
