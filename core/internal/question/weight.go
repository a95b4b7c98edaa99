package question

import (
	"math"
	"slices"

	"quoth/internal/lang/mlf"
)

// What a slot counts for, beside a whole word of the same rarity.
const (
	framingShare   = 0.4
	phraseShare    = 0.12
	rewordingShare = 0.4
	partShare      = 0.35
)

// weigh gives each slot its rarity and its share of the question.
func (q *Query) weigh(units int) {
	var total float32
	for i := range q.Slots {
		slot := &q.Slots[i]
		slot.IsFraming = !slices.ContainsFunc(q.Question.Predicates, func(p mlf.Predicate) bool {
			return p.Kind != mlf.Link && p.Start <= slot.Last && slot.Last < p.End
		})
		slot.Rarity = rarity(slot, units)
		slot.Weight = flatten(slot.Rarity * importance(slot))
		switch {
		case slot.Kind == Phrase:
			slot.Weight *= phraseShare
		case slot.Kind == Rewording:
			slot.Weight *= rewordingShare
		case slot.Kind == NamePart && q.isNameKnown(slot.First):
			slot.Weight *= partShare
		}
		if slot.IsFraming {
			slot.Weight *= framingShare
		}
		total += slot.Weight
	}
	for i := range q.Slots {
		q.Slots[i].Weight /= total
	}
}

// flatten raises a weight to the power 3/4, since a reader's rarest word is
// often not the manual's. Square roots are the same on every platform.
func flatten(weight float32) float32 {
	return float32(math.Sqrt(float64(weight) * math.Sqrt(float64(weight))))
}

// priorUnits is added to a site's size, so that on a site of a few sentences a
// word that is in most of them still counts.
const priorUnits = 200

// rarity counts a word's relatives towards its frequency: "folder" is no rare
// word on a site that says "directory".
func rarity(slot *Slot, units int) float32 {
	rows := float32(len(slot.Word.Units))
	for _, alternative := range slot.Alternatives {
		strength := alternative.Strength
		rows = max(rows, float32(len(alternative.Units))*strength*strength*strength*0.5)
	}
	return float32(math.Log(1 + float64(units+priorUnits)/float64(rows+1)))
}

func importance(slot *Slot) float32 {
	if slot.Word.Importance == 0 {
		return 1
	}
	return 0.3 + float32(slot.Word.Importance)/16
}

func (q *Query) isNameKnown(tokenIndex int) bool {
	return slices.ContainsFunc(q.Slots, func(s Slot) bool {
		return s.Kind == WholeWord && s.First == tokenIndex && len(s.Word.Units) > 0
	})
}
