package fivew

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

// unowned marks a token that is in no answer.
const unowned Field = FieldCount

// run is the tokens [first, last] of the sentence.
type run struct{ first, last int }

// frame is one system's answers for one predicate, and how it came by them.
type frame struct {
	*sentence
	// owners says which answer each token is in.
	owners []Field
	// verb is the predicate's token, or none.
	verb                 int
	isPassive, isNegated bool
	structure            structure
	// method counts the fallbacks that the system needed.
	method int
	// view is the parse that the answers were read from.
	view *view
	// strongest holds the best score that any phrase had for each role.
	strongest [phrase.RoleCount]int
	// tagged counts the phrases that were tagged with each role.
	tagged [phrase.RoleCount]int

	// runs are the answers; finish works them out.
	runs [FieldCount][]run
}

func (s *sentence) newFrame(v *view) *frame {
	f := &frame{sentence: s, owners: make([]Field, len(s.tokens)), verb: none, view: v}
	f.giveTokens(run{0, len(s.tokens) - 1}, unowned)
	for role := range f.strongest {
		f.strongest[role] = -4 * Unit
	}
	return f
}

// open starts a frame with the verb of a clause, and its auxiliaries, particle and negation.
func (s *sentence) open(v *view, c clause) *frame {
	f := s.newFrame(v)
	f.verb, f.isPassive, f.structure = v.source[c.verb], c.structure == passive, c.structure
	f.giveWord(c.outer, What)
	f.giveWord(c.head, What)
	if c.structure == equative {
		f.giveTokens(run{f.verb, v.source[v.Last(c.head)]}, What)
		f.isNegated = v.Negates(c.verb + 1)
	}
	for _, i := range c.dependents {
		isNegation := v.Negates(i) && v.Has(i, parse.Advmod, parse.DetRel)
		if isNegation || v.Has(i, parse.AuxRel, parse.AuxPass, parse.Cop, parse.CompoundPrt) || i == c.outer+1 && c.outer != c.head {
			f.give(i, What)
		}
		isArgument := v.Has(i, parse.Nsubj, parse.NsubjPass, parse.Obj, parse.Advmod)
		f.isNegated = f.isNegated || isNegation || isArgument && (v.Negates(i) || v.Negates(v.First(i)))
	}
	return f
}

func (f *frame) giveTokens(tokens run, field Field) {
	for i := tokens.first; i <= tokens.last; i++ {
		f.owners[i] = field
	}
}

func (f *frame) giveWord(i int, field Field) { f.owners[f.view.source[i]] = field }

// give puts the phrase that word i heads, if there is one, in an answer.
func (f *frame) give(i int, field Field) {
	if i != none {
		f.giveTokens(run{f.view.source[f.view.First(i)], f.view.source[f.view.Last(i)]}, field)
	}
}

// giveAgent makes a by-phrase, without its "by", the answer to who.
func (f *frame) giveAgent(i int) {
	f.give(i, Who)
	if marker := f.view.Marker(i); marker != none {
		f.giveWord(marker, unowned)
	}
}

func fieldOf(role phrase.Role) Field {
	return [...]Field{phrase.NoRole: unowned, phrase.Time: When, phrase.Place: Where, phrase.Reason: Why, phrase.Complement: What}[role]
}

func isAdjunct(role phrase.Role) bool { return role != phrase.NoRole && role != phrase.Complement }

// count returns the number of answers that are not null.
func (f *frame) count() int {
	var has [FieldCount + 1]int
	for _, field := range f.owners {
		has[field] = 1
	}
	return has[Who] + has[What] + has[When] + has[Where] + has[Why]
}

// finish gathers each answer's tokens into runs. Punctuation joins the words on
// both sides of it, and at an edge stays only if it belongs to them.
func (f *frame) finish() {
	for first := 0; first < len(f.owners); first++ {
		field := f.owners[first]
		if field == unowned || f.isPunct(first) {
			continue
		}
		last := first
		for i := first + 1; i < len(f.owners) && (f.isPunct(i) || f.owners[i] == field); i++ {
			if !f.isPunct(i) {
				last = i
			}
		}
		r := f.withMarks(run{first, last})
		if count := len(f.runs[field]); count > 0 {
			r.first = max(r.first, f.runs[field][count-1].last+1)
		}
		f.runs[field], first = append(f.runs[field], r), last
	}
}

// withMarks widens a run over a currency or percent sign, and over the partner
// of a bracket or quotation mark inside it.
func (s *sentence) withMarks(r run) run {
	if s.isPunct(r.first-1) && strings.Contains("$£€#@", s.word(r.first-1)) {
		r.first--
	}
	if s.word(r.last+1) == "%" {
		r.last++
	}
	brackets, quotes := 0, 0
	for _, word := range s.folded[r.first : r.last+1] {
		switch {
		case word == "(":
			brackets++
		case word == ")":
			brackets--
		case isQuote(word):
			quotes++
		}
	}
	for i := r.last + 1; s.isPunct(i); i++ {
		if brackets > 0 && s.word(i) == ")" {
			r.last, brackets = i, brackets-1
		} else if quotes%2 == 1 && isQuote(s.word(i)) && !s.opens(i) {
			r.last, quotes = i, 0
		}
	}
	if brackets < 0 && s.word(r.first-1) == "(" || quotes%2 == 1 && isQuote(s.word(r.first-1)) {
		r.first--
	}
	return r
}
