package search

import (
	"strings"

	"quoth/core/bundle"
	"quoth/core/mlf"
	"quoth/core/query"
	"quoth/core/rank"
)

// describeCandidates gives each unit of the shortlist its evidence.
func (s *Searcher) describeCandidates() {
	count, slots := len(s.list.units), len(s.query.Slots)
	s.evidence, s.matches = resize(s.evidence, count), resize(s.matches, count*slots)
	s.candidates = s.candidates[:0]
	var bestPage, bestSection float32
	for i, listed := range s.list.units {
		evidence := &s.evidence[i]
		evidence.Matches = s.matches[i*slots:][:slots]
		whole := &evidence.Whole
		whole[rank.FirstScore], whole[rank.FirstScoreGap] = listed.score(), s.list.units[0].score()-listed.score()
		s.describe(listed.number(), evidence)
		s.describeProof(evidence)
		bestPage, bestSection = max(bestPage, whole[rank.PageScore]), max(bestSection, whole[rank.SectionScore])
		page := s.outline.Scopes[s.outline.ScopeOf[listed.number()]].Page
		s.candidates = append(s.candidates, Candidate{listed.number(), rank.Scored{Evidence: evidence, Page: page}})
	}
	for i := range s.evidence {
		whole := &s.evidence[i].Whole
		whole[rank.PageScoreGap], whole[rank.SectionScoreGap] = bestPage-whole[rank.PageScore], bestSection-whole[rank.SectionScore]
	}
	s.compareCandidates()
}

// describe takes a unit in hand and fills in all its evidence but the proof.
func (s *Searcher) describe(unit int32, evidence *rank.Evidence) {
	s.collectUses(unit)
	s.describeUses(evidence.Matches)
	s.describeContext(unit, evidence)
	s.describeSurroundings(unit, evidence.Matches)
	s.describePlace(unit, &evidence.Whole)
	s.describeStatement(unit, &evidence.Whole)
	s.describeCoverage(unit, evidence)
}

// describeUses records how the unit's own words match each slot.
func (s *Searcher) describeUses(matches []rank.Match) {
	for i := range s.uses {
		u := &s.uses[i]
		role, self := u.row.Role, u.row.Self()
		if role.Kind() == mlf.Link {
			continue
		}
		match, slot := &matches[u.slot], &s.query.Slots[u.slot]
		raise := func(feature rank.MatchFeature, value float32) { match[feature] = larger(match[feature], value) }
		switch relation := s.relationOf(u); {
		case role.Has(bundle.Borrowed):
			raise(rank.MatchBorrowed, u.strength)
		case relation == bundle.Exact && role.Has(bundle.Part):
			match[rank.MatchPart] = 1
		case relation == bundle.Exact:
			match[rank.MatchTwice] = match[rank.MatchExact]
			match[rank.MatchExact] = 1
			raise(rank.MatchSameLemma, flag(role.Has(bundle.Derived) == bundle.IsDerived(s.query.Tree.Words[slot.Last].Lemma, slot.Word.Key)))
		case relation == bundle.Synonym || relation == bundle.Spelling:
			raise(rank.MatchSynonym, u.strength)
		default:
			raise(rank.MatchSimilar, u.strength)
		}
		if alternative := &slot.Alternatives[u.alternative]; alternative.Relation != bundle.Exact {
			raise(rank.MatchRareRelative, u.strength*max(logScale(len(s.outline.ScopeOf))-logScale(len(alternative.Units)), 0))
			raise(rank.MatchOpposite, flag(alternative.IsOpposite))
			raise(rank.MatchSpelledAlike, u.strength*flag(strings.Contains(alternative.Key, slot.Word.Key)))
			if i == 0 || s.uses[i-1].slot != u.slot || s.uses[i-1].alternative != u.alternative {
				match[rank.MatchRelatives] += float32(u.strength / 2)
			}
		}
		if self > 0 {
			raise(rank.MatchEarly, u.strength*4/float32(3+self))
			s.describeNearness(i, matches)
		}
		if role.Has(bundle.Main) {
			raise(rank.MatchMain, u.strength)
		}
		if role.Kind() == mlf.Object && role.Has(bundle.Asserted) && s.query.Question.Asks != mlf.AsksHow {
			raise(rank.MatchDescribed, u.strength)
		}
		if role.Kind() == s.kinds[u.slot] {
			raise(rank.MatchSameKind, u.strength)
		}
	}
}

// describeNearness compares a use with those of earlier slots that are close to
// its own in the question.
func (s *Searcher) describeNearness(index int, matches []rank.Match) {
	u, slots := &s.uses[index], s.query.Slots
	for i := range s.uses[:index] {
		other := &s.uses[i]
		if u.slot == other.slot || u.slot-other.slot > 2 || slots[u.slot].Kind == query.Phrase || other.row.Self() <= 0 {
			continue
		}
		asked, found := slots[u.slot].First-slots[other.slot].First, int(u.row.Self()-other.row.Self())
		strength := min(u.strength, other.strength)
		for _, slot := range [...]int{u.slot, other.slot} {
			match := &matches[slot]
			if u.slot == other.slot+1 && found >= 0 && found <= max(asked, 1) {
				match[rank.MatchAdjacent] = max(match[rank.MatchAdjacent], strength)
			}
			match[rank.MatchNear] = max(match[rank.MatchNear], strength*3/float32(2+max(found, -found, 1)))
		}
	}
}

// raiseFrom raises one feature of every slot to its strength in a unit. It
// returns how many words of that unit are matched.
func (s *Searcher) raiseFrom(unit int32, feature rank.MatchFeature, matches []rank.Match) (matched float32) {
	for slot, strength := range s.hits.in(unit) {
		if strength != 0 {
			value := float32(strength) / full
			matches[slot][feature] = larger(matches[slot][feature], value)
			if s.query.Slots[slot].Kind == query.WholeWord {
				matched += value
			}
		}
	}
	return matched
}

// describeContext records what the labels, headings and title above a unit match.
func (s *Searcher) describeContext(unit int32, evidence *rank.Evidence) {
	outline, whole := s.outline, &evidence.Whole
	innermost := &outline.Scopes[outline.ScopeOf[unit]]
	for number := outline.ScopeOf[unit]; number != bundle.NoScope; number = outline.Scopes[number].Parent {
		scope := &outline.Scopes[number]
		feature, exact, share := rank.MatchTitle, rank.MatchTitleExact, rank.TitleMatched
		isOuter := false
		switch scope.Kind {
		case bundle.Label:
			feature, exact, share = rank.MatchLabel, rank.MatchLabelName, rank.LabelMatched
			if isOuter = scope.End != innermost.End; isOuter {
				feature = rank.MatchOuterLabel
			}
		case bundle.Heading:
			feature, exact, share = rank.MatchHeading, rank.MatchHeading, rank.HeadingMatched
			if isOuter = number != innermost.Section; isOuter {
				feature = rank.MatchOuterHeading
			}
			whole[rank.Depth] += 0.25
		default:
			whole[rank.PageLinks] = logScale(int(scope.LinksIn))
		}
		matched := s.raiseFrom(scope.Unit, feature, evidence.Matches)
		if isOuter {
			continue
		}
		if scope.Kind != bundle.Title && scope.End == innermost.End {
			whole[rank.ScopeLinks] = max(whole[rank.ScopeLinks], logScale(int(scope.LinksIn)))
		}
		whole[share] = max(whole[share], min(matched/float32(max(outline.Length(scope.Unit), 1)), 1))
		for slot, strength := range s.hits.in(scope.Unit) {
			if strength == full {
				evidence.Matches[slot][exact] = 1
			}
		}
	}
}

// describeSurroundings records what the text around a unit matches.
func (s *Searcher) describeSurroundings(unit int32, matches []rank.Match) {
	outline, h := s.outline, &s.hits
	number := outline.ScopeOf[unit]
	scope := &outline.Scopes[number]
	title := &outline.Scopes[outline.Pages[scope.Page]]
	if unit-1 > scope.Unit && outline.ScopeOf[unit-1] == number {
		s.raiseFrom(unit-1, rank.MatchBefore, matches)
		s.raiseFrom(scope.Unit+1, rank.MatchScopeLead, matches)
	}
	if unit+1 < scope.End {
		s.raiseFrom(unit+1, rank.MatchAfter, matches)
	}
	s.describeBlock(unit, scope, matches)
	if lead := s.pageLead(title); lead < title.End {
		s.raiseFrom(lead, rank.MatchPageLead, matches)
	}
	inScope, inSection, onPage := h.countsOf(h.scopes, number), h.countsOf(h.sections, scope.Section), h.countsOf(s.survey.counts, scope.Page)
	for slot := range matches {
		match := &matches[slot]
		match[rank.MatchScope], match[rank.MatchSection] = saturated(inScope[slot], 1.5), saturated(inSection[slot], 3)
		match[rank.MatchPage] = saturated(onPage[slot], 4)
		match[rank.MatchPageDensity] = saturated(onPage[slot], 1+float32(title.End-title.Unit)/12)
	}
}

// blockReach is how many sentences of a paragraph count on each side of a unit.
const blockReach = 6

// describeBlock records what the rest of a unit's paragraph matches, what it
// introduces, and what introduces it.
func (s *Searcher) describeBlock(unit int32, scope *bundle.Scope, matches []rank.Match) {
	outline := s.outline
	first := unit
	for first > max(scope.Unit+1, unit-blockReach) && !outline.Shape(first).Has(bundle.StartsBlock) {
		first--
		s.raiseFrom(first, rank.MatchBlockBefore, matches)
	}
	next := unit + 1
	for ; next < min(scope.End, unit+blockReach) && !outline.Shape(next).Has(bundle.StartsBlock) && !outline.Shape(next).Kind().OpensScope(); next++ {
		s.raiseFrom(next, rank.MatchBlockAfter, matches)
	}
	if outline.Shape(unit).Has(bundle.LeadsIn) && unit+1 < scope.End {
		s.raiseFrom(unit+1, rank.MatchIntroduced, matches)
	}
	if outline.Shape(unit).Kind() != bundle.Item {
		return
	}
	for first > max(scope.Unit+1, unit-3*blockReach) && outline.Shape(first).Kind() == bundle.Item {
		first--
	}
	if outline.Shape(first).Has(bundle.LeadsIn) {
		s.raiseFrom(first, rank.MatchIntroduced, matches)
	}
}

// pageLead returns a page's first sentence, which usually says what it is about.
func (s *Searcher) pageLead(title *bundle.Scope) int32 {
	lead := title.Unit + 1
	for lead < min(title.End, title.Unit+5) && s.outline.Shape(lead).Kind().OpensScope() {
		lead++
	}
	return lead
}

// describePlace records what a unit is and where it stands.
func (s *Searcher) describePlace(unit int32, whole *rank.Whole) {
	outline := s.outline
	scope := &outline.Scopes[outline.ScopeOf[unit]]
	title := &outline.Scopes[outline.Pages[scope.Page]]
	shape, length := outline.Shape(unit), outline.Length(unit)
	_, copies := outline.Copies(unit)
	isLead := unit == scope.Unit+1
	whole[rank.PageScore], whole[rank.SectionScore] = s.pageScore(scope.Page), s.sectionScore(scope.Section)
	whole[rank.Length], whole[rank.IsShort] = 2*logScale(length), flag(length < 3)
	whole[rank.IsItem], whole[rank.IsCell] = flag(shape.Kind() == bundle.Item), flag(shape.Kind() == bundle.Cell)
	whole[rank.IsCode], whole[rank.IsScope] = flag(shape.Kind() == bundle.Code), flag(shape.Kind().OpensScope())
	whole[rank.StartsBlock], whole[rank.LeadsIn] = flag(shape.Has(bundle.StartsBlock)), flag(shape.Has(bundle.LeadsIn))
	whole[rank.HasCode], whole[rank.Copies] = flag(shape.Has(bundle.HasCode)), 3*logScale(copies-1)
	whole[rank.UnderLabel] = flag(scope.Kind == bundle.Label)
	whole[rank.FirstUnderLabel], whole[rank.FirstUnderHeading] = flag(isLead && scope.Kind == bundle.Label), flag(isLead && scope.Kind != bundle.Label)
	whole[rank.FirstOnPage] = flag(unit == s.pageLead(title))
	whole[rank.PlaceInScope], whole[rank.PlaceOnPage] = 2*logScale(int(unit-scope.Unit)), logScale(int(unit-title.Unit))
	whole[rank.ScopeSize], whole[rank.PageSize] = logScale(int(scope.End-scope.Unit)), logScale(int(title.End-title.Unit))
}

// describeStatement compares what sort of statement a unit makes with what the
// question asks for.
func (s *Searcher) describeStatement(unit int32, whole *rank.Whole) {
	question, traits := &s.query.Question, s.outline.Traits(unit)
	whole[rank.AsksKind+rank.Feature(question.Asks)] = 1
	for feature := rank.Trait; feature < rank.Features; feature++ {
		whole[feature] = float32(traits >> (feature - rank.Trait) & 1)
	}
	if wanted := question.Wants; wanted != 0 {
		whole[rank.HasAskedField], whole[rank.LacksAskedField] = flag(traits&wanted != 0), flag(traits&wanted == 0)
	}
	whole[rank.SharesLimit] = flag(traits&question.Traits&mlf.StatesLimit != 0)
	whole[rank.NegationDiffers] = flag((traits^question.Traits)&mlf.Negated != 0)
}

// describeCoverage sums the matches up.
func (s *Searcher) describeCoverage(unit int32, evidence *rank.Evidence) {
	whole := &evidence.Whole
	var matched float32
	for slot, strength := range s.hits.in(unit) {
		match, weight := &evidence.Matches[slot], s.weights[slot]
		own, context := float32(strength)/full, contextStrength(match)
		match[rank.MatchAnywhere], match[rank.MatchNowhere] = larger(own, context), flag(own+context == 0)
		whole[rank.CoverageOwn] += float32(weight * own)
		whole[rank.CoverageContext] += float32(weight * context)
		whole[rank.CoverageAll] += float32(weight * larger(own, context))
		whole[rank.ExactOwn] += float32(weight * match[rank.MatchExact])
		if s.query.Slots[slot].Kind == query.WholeWord {
			matched += own
			whole[rank.WordsMissed] += float32((1 - larger(own, context)) / 3)
		}
		inBlock := larger(larger(match[rank.MatchBlockBefore], match[rank.MatchBlockAfter]), match[rank.MatchIntroduced])
		whole[rank.CoverageBlock] += float32(weight * larger(larger(own, context), inBlock))
	}
	whole[rank.WordsMatched] = matched / 4
	whole[rank.Succinctness] = min(matched/float32(s.outline.Length(unit)+1), 1)
	whole[rank.WordCount] = 3 * logScale(len(evidence.Matches))
}
