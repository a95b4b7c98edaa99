package retrieve

import (
	"quoth/core/bundle"
	"quoth/core/internal/question"
)

// Use is a row of a unit that fills a slot.
type Use struct {
	Slot        int
	Alternative *question.Alternative
	Row         bundle.Row
	Strength    float32
}

// maxUses bounds the rows that one word adds for one unit.
const maxUses = 6

// AppendUses adds the rows of a unit, slot by slot.
func (r *Retriever) AppendUses(uses []Use, unit int32) []Use {
	page := r.outline.PageOf(unit)
	r.open(page)
	strengths := r.In(unit)
	for at := r.survey.firstRun[page]; at != 0; at = r.survey.runs[at].next {
		run := &r.survey.runs[at]
		word := &r.survey.words[run.word]
		if strengths[word.slot] == 0 {
			continue
		}
		alternative := &r.query.Slots[word.slot].Alternatives[word.alternative]
		first := int(run.first) + bundle.LowerBound(word.units[run.first:run.end], unit)
		for i := first; i < min(int(run.end), first+maxUses) && word.units[i] == unit; i++ {
			row := alternative.Row(i)
			uses = append(uses, Use{word.slot, alternative, row, alternative.Strength * float32(discount(row.Role, false)) / 256})
		}
	}
	return uses
}
