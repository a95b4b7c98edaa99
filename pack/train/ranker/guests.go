package main

import (
	"slices"

	"quoth/pack/internal/eval"
)

// guestsOn says how many questions about other manuals each kind of site is asked.
var guestsOn = [...]int{onManual: 450, onQuickPack: 100, onExcerpt: 4}

// addGuests asks each site some questions of other manuals: our own in training,
// and every dev question of the manuals that are scored together with it.
func (c *corpus) addGuests() {
	var own, dev, hosts []*asking
	for _, a := range c.askings {
		if !a.isOwn() && poolOf(a.set.Name) < 0 {
			continue
		}
		if a.setting == onManual && a.isOwn() {
			own = append(own, a)
		} else if a.setting == onManual {
			dev = append(dev, a)
		}
		if !slices.ContainsFunc(hosts, func(host *asking) bool { return host.site == a.site && host.set.IsDev == a.set.IsDev }) {
			hosts = append(hosts, a)
		}
	}
	for _, host := range hosts {
		guests := dev
		if !host.set.IsDev {
			guests = make([]*asking, guestsOn[host.setting])
			for i := range guests {
				guests[i] = own[c.random.IntN(len(own))]
			}
		}
		for _, guest := range guests {
			if guest.set.Manual != host.set.Manual && poolOf(guest.set.Name) == poolOf(host.set.Name) {
				c.add(unanswerable(guest.Question), guest.set, host.setting, host.fold, host.site).isGuest = true
			}
		}
	}
}

func unanswerable(q eval.Question) eval.Question {
	return eval.Question{ID: q.ID, Question: q.Question, Answers: []eval.Answer{}}
}
