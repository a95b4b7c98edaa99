// Package lookup finds what a query names or quotes. It needs no model.
package lookup

import (
	"math"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/order"
)

// Site is what a look-up searches.
type Site struct {
	View    *bundle.View
	Outline *bundle.Outline
	// Allowed, unless nil, marks the pages that pass the filters.
	Allowed []bool
}

func (s *Site) allows(unit int32) bool { return s.Allowed == nil || s.Allowed[s.Outline.PageOf(unit)] }

// standing is what a unit's page and the maintainer's weights add to its score.
func (s *Site) standing(unit int32) (score int) {
	if s.pageHas(unit, bundle.Superseded) {
		score -= 80
	}
	if s.pageHas(unit, bundle.Dated) {
		score -= 30
	}
	if s.Outline.HasWeights() {
		// Ten for each doubling.
		_, exponent := math.Frexp(float64(max(s.Outline.Weight(unit), 0.001)) * math.Sqrt2)
		score += 10 * (exponent - 1)
	}
	return score
}

func (s *Site) title(unit int32) *bundle.Scope {
	return &s.Outline.Scopes[s.Outline.Pages[s.Outline.PageOf(unit)]]
}

func (s *Site) pageHas(unit int32, marks bundle.Shape) bool {
	return s.Outline.PageShape(s.Outline.PageOf(unit)).Has(marks)
}

// IsOld reports whether a unit is of another version than the current one, or of a changelog or post.
func (s *Site) IsOld(unit int32) bool { return s.pageHas(unit, bundle.Dated|bundle.Superseded) }

// Match is something that a query names.
type Match struct {
	bundle.Target
	score int
}

// Named is what a query names, or what a question asks about.
type Named struct {
	// Matches are in order, the likeliest first.
	Matches []Match
	// IsWhole means that the whole query is the name.
	IsWhole bool
	// IsExact is false for a name that was completed or corrected.
	IsExact bool
	// IsSure means that the matches lead the list, whatever else the site says.
	// Otherwise they are ranked with the rest, and Prior is added to the log of their odds.
	IsSure bool
	Prior  float32
	// IsQuestion marks a query that wants an answer, and IsSubject one that asks what the name is.
	IsQuestion, IsSubject bool
}

// mostRoughWords is the longest query that is completed or corrected to a name.
const mostRoughWords = 10

// Name returns what a query names. It is incomplete while the view lacks files.
func (s *Site) Name(query string, isTyping bool) Named {
	query = strings.TrimSpace(query)
	if len(query) > 2*bundle.MaxNameBytes {
		return Named{}
	}
	subject, isDefinite := subjectOf(query)
	member := memberOfVariable(query)
	whole, asked, members := s.exactly(query), s.exactly(subject), s.exactly(member)
	named := Named{IsExact: true, IsQuestion: subject != "" || isQuestion(query)}
	switch {
	case s.Outline == nil || len(s.View.Missing) > 0:
	case s.gather(&named, whole, query):
		s.weighName(&named, query)
	case s.gather(&named, asked, subject):
		// "What does yield do?" is not about a class called Yield.
		weighSubject(&named, isDefinite && named.Matches[0].Capitals == bundle.CapitalsOf(subject) || !isProse(subject))
	case subject != "" && !isProse(subject):
		if near, _ := s.roughly(subject, false); s.gather(&named, near, subject) {
			named.IsExact = false
			weighSubject(&named, true)
		}
	case strings.Count(query, " ") < mostRoughWords:
		if near, isUnknown := s.roughly(query, isTyping); s.gather(&named, near, query) {
			s.weighName(&named, query)
			// Words that the site uses may be meant as they stand.
			if named.IsExact = false; !isUnknown {
				named.IsSure, named.Prior = false, named.Prior/2
			}
		} else if s.gather(&named, members, member) {
			if named.IsExact, named.Prior = false, likely; !named.IsEntry() {
				named.Matches = nil
			}
		}
	}
	if !named.IsSure {
		named.Matches = named.Matches[:min(len(named.Matches), fewMatches)]
	}
	return named
}

// exactly returns the matches of each way to read a text, the most literal first.
func (s *Site) exactly(text string) (readings [][]Match) {
	for _, key := range keysOf(text) {
		readings = append(readings, matchesOf(nil, s.View.Named(key), 0))
	}
	return readings
}

func matchesOf(matches []Match, targets []bundle.Target, doubt int) []Match {
	for _, target := range targets {
		matches = append(matches, Match{target, int(target.Claim) - doubt})
	}
	return matches
}

// scoreRange is how far below the best match another is still worth listing.
const scoreRange = 45

// gather takes the first reading that has a match within the filters.
func (s *Site) gather(named *Named, readings [][]Match, typed string) bool {
	capitals := bundle.CapitalsOf(withoutArguments(typed))
	for _, matches := range readings {
		if matches = slices.DeleteFunc(matches, func(m Match) bool { return !s.allows(m.Unit) }); len(matches) == 0 {
			continue
		}
		for i := range matches {
			m := &matches[i]
			switch m.score += s.standing(m.Unit); {
			case m.Capitals == capitals && capitals != 0:
				m.score += 25
			case m.Capitals == capitals && m.Sort == bundle.NamesMember:
				m.score += 6
			}
		}
		order.Sort(matches, func(a, b *Match) int { return (b.score-a.score)*2 + min(max(int(a.Unit-b.Unit), -1), 1) })
		for _, m := range matches {
			isListed := slices.ContainsFunc(named.Matches, func(other Match) bool { return other.Lead == m.Lead })
			if !isListed && m.score >= matches[0].score-scoreRange && len(named.Matches) < mostMatches {
				named.Matches = append(named.Matches, m)
			}
		}
		return true
	}
	return false
}

const (
	// A heading that more than fewMatches sections share says little about which is meant.
	fewMatches  = 3
	mostMatches = 64
)

// Priors, from a hint to what no word of a text outweighs.
const (
	possible     = 1.5
	likely       = 3.5
	strong       = 7
	overwhelming = 14
)

// weighName decides how surely a whole query means its first match.
func (s *Site) weighName(named *Named, query string) {
	best, isFew := named.Matches[0], len(named.Matches) <= fewMatches
	named.IsWhole = true
	isDistinct := isFew && !s.IsOld(best.Unit)
	switch best.Sort {
	case bundle.NamesSection:
		named.IsSure = isDistinct && (strings.Contains(query, " ") || !isProse(query))
	case bundle.NamesTerm:
		named.IsSure = isDistinct && !isProse(query)
	default:
		named.IsSure = true
	}
	switch {
	case best.Sort == bundle.NamesPage:
		named.Prior = overwhelming
	case named.IsSure:
		named.Prior = strong
	case isFew && s.Outline.Shape(best.Unit).Kind() == bundle.Heading:
		named.Prior = likely
	default:
		named.Prior = possible
	}
	// A heading that is a question is followed by its answer, which may deserve a card.
	named.IsSure = named.IsSure && !named.IsQuestion
}

// weighSubject decides how surely a question asks about its first match. It is
// definite if its subject can only be a name.
func weighSubject(named *Named, isDefinite bool) {
	switch sort := named.Matches[0].Sort; {
	case isDefinite && (isEntry(sort) || sort <= bundle.NamesTopic):
		named.IsSubject, named.Prior = true, strong
	case isDefinite:
		named.IsSubject, named.Prior = true, likely
	default:
		named.Prior = possible
	}
}

// IsAlone reports whether the query can mean nothing but its first match.
func (n *Named) IsAlone() bool {
	const lead = 12
	return n.IsExact && (len(n.Matches) == 1 || len(n.Matches) > 1 && n.Matches[0].score >= n.Matches[1].score+lead)
}

// IsEntry reports whether the first match is a member, an option or an operator.
func (n *Named) IsEntry() bool { return isEntry(n.Matches[0].Sort) }

func isEntry(sort bundle.Sort) bool {
	return sort >= bundle.NamesMember && sort <= bundle.NamesOperator
}

// Behind returns how much less likely than the first a match is, as a log of odds.
func (n *Named) Behind(i int) float32 { return float32(n.Matches[0].score-n.Matches[i].score) / 8 }
