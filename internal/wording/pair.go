package wording

import (
	"slices"

	"quoth/internal/lang"
	"quoth/internal/lang/token"
)

// Pairing is how the words of two questions go together.
type Pairing struct {
	questions [2]*Question
	// partners holds, for each word of each question, its place in the other, or -1.
	partners [2][]int
}

// Pair pairs the words that are spelt alike, or that one question runs together.
func Pair(a, b *Question) *Pairing {
	p := &Pairing{questions: [2]*Question{a, b}}
	for side, q := range p.questions {
		p.partners[side] = slices.Repeat([]int{-1}, len(q.Words))
	}
	for side, q := range p.questions {
		others := p.questions[1-side].Words
		for i, word := range q.Words {
			if j := slices.IndexFunc(others, func(other Word) bool { return isSame(word, other) }); j >= 0 {
				p.partners[side][i] = j
			}
			if i == 0 {
				continue
			}
			joined := token.Key(q.Words[i-1].Folded + word.Folded)
			if j := slices.IndexFunc(others, func(other Word) bool { return other.Key == joined }); j >= 0 {
				p.partners[side][i-1], p.partners[side][i], p.partners[1-side][j] = j, j, i
			}
		}
	}
	return p
}

func isSame(a, b Word) bool {
	return a.Key == b.Key || a.sense() == b.sense()
}

// Left returns the words of the first question, or of the second, that have no partner.
func (p *Pairing) Left(side int) (words []Word) {
	for i, partner := range p.partners[side] {
		if partner < 0 {
			words = append(words, p.questions[side].Words[i])
		}
	}
	return words
}

// Relate pairs the words that are left, where one of the first question stands for
// one of the second. Opposites never do.
func (p *Pairing) Relate(stands func(a, b Word) bool) {
	for i, a := range p.questions[0].Words {
		for j, b := range p.questions[1].Words {
			a.Key, b.Key = a.sense(), b.sense()
			if p.partners[0][i] < 0 && p.partners[1][j] < 0 && !lang.English().AreOpposite(a.Key, b.Key) && stands(a, b) {
				p.partners[0][i], p.partners[1][j] = j, i
			}
		}
	}
}

func (w Word) sense() string {
	if w.reworded != "" {
		return w.reworded
	}
	return w.Key
}

// Contradicts reports whether one question negates the other, has the opposite of
// one of its words, or has the same things in each other's roles.
func (p *Pairing) Contradicts() bool {
	a, b := p.questions[0], p.questions[1]
	for i, j := range p.partners[0] {
		if j < 0 {
			if slices.ContainsFunc(p.Left(1), func(other Word) bool { return lang.English().AreOpposite(a.Words[i].sense(), other.sense()) }) {
				return true
			}
			continue
		}
		mine, theirs := a.Words[i].Role, b.Words[j].Role
		if mine == "to" && theirs == "from" || mine == "from" && theirs == "to" || isPlace(mine) && theirs == "object" || mine == "object" && isPlace(theirs) {
			return true
		}
		for k, l := range p.partners[0][:i] {
			if l >= 0 && l != j && mine != theirs && mine != "" && theirs != "" && a.Words[k].Role == theirs && b.Words[l].Role == mine {
				return true
			}
		}
	}
	return a.isNegated != b.isNegated
}

func isPlace(role string) bool {
	return role == "in" || role == "on" || role == "from" || role == "inside"
}
