package search

import (
	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// describeCandidates gives each unit of the shortlist the evidence that the screen needs.
func (s *Searcher) describeCandidates(view *bundle.View) {
	count, slots := len(s.list.units), len(s.query.Slots)
	s.evidence, s.matches = resize(s.evidence, count), resize(s.matches, count*slots)
	s.candidates = s.candidates[:0]
	var bestPage, bestSection float32
	for i, listed := range s.list.units {
		evidence := &s.evidence[i]
		evidence.Matches = s.matches[i*slots:][:slots]
		whole := &evidence.Whole
		whole[rank.FirstScore], whole[rank.FirstScoreGap] = listed.score(), s.list.units[0].score()-listed.score()
		detail, page := view.Detail(listed.number()), s.outline.PageOf(listed.number())
		s.hits.turnTo(page)
		s.describe(listed.number(), detail, evidence)
		bestPage, bestSection = max(bestPage, whole[rank.PageScore]), max(bestSection, whole[rank.SectionScore])
		s.candidates = append(s.candidates, Candidate{listed.number(), detail, rank.Scored{Evidence: evidence, Page: page}})
	}
	for i := range s.evidence {
		whole := &s.evidence[i].Whole
		whole[rank.PageScoreGap], whole[rank.SectionScoreGap] = bestPage-whole[rank.PageScore], bestSection-whole[rank.SectionScore]
	}
	s.compareCandidates()
}

func (s *Searcher) describe(unit int32, detail bundle.Detail, evidence *rank.Evidence) {
	s.describeContext(unit, evidence)
	s.describeSurroundings(unit, evidence.Matches)
	s.describePlace(unit, &evidence.Whole)
	s.describeStatement(detail, &evidence.Whole)
	s.describeCoverage(unit, evidence)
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
	inScope, inSection, onPage := h.inScope(number), h.inScope(scope.Section), s.survey.talliesOf(scope.Page)
	for slot := range matches {
		match := &matches[slot]
		match[rank.MatchScope], match[rank.MatchSection] = saturated(inScope[slot].count, 1.5), saturated(inSection[slot].section, 3)
		match[rank.MatchPage] = saturated(onPage[slot].count, 4)
		match[rank.MatchPageDensity] = saturated(onPage[slot].count, 1+float32(title.End-title.Unit)/12)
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
	isLead := unit == scope.Unit+1
	whole[rank.PageScore], whole[rank.SectionScore] = s.pageScore(scope.Page), s.sectionScore(scope.Section)
	whole[rank.Length], whole[rank.IsShort] = 2*logScale(length), flag(length < 3)
	whole[rank.IsItem], whole[rank.IsCell] = flag(shape.Kind() == bundle.Item), flag(shape.Kind() == bundle.Cell)
	whole[rank.IsCode], whole[rank.IsScope] = flag(shape.Kind() == bundle.Code), flag(shape.Kind().OpensScope())
	whole[rank.StartsBlock], whole[rank.LeadsIn] = flag(shape.Has(bundle.StartsBlock)), flag(shape.Has(bundle.LeadsIn))
	whole[rank.HasCode] = flag(shape.Has(bundle.HasCode))
	whole[rank.UnderLabel] = flag(scope.Kind == bundle.Label)
	whole[rank.FirstUnderLabel], whole[rank.FirstUnderHeading] = flag(isLead && scope.Kind == bundle.Label), flag(isLead && scope.Kind != bundle.Label)
	continues := outline.Shape(title.Unit).Has(bundle.Continues)
	whole[rank.FirstOnPage], whole[rank.InLaterPart] = flag(!continues && unit == s.pageLead(title)), flag(continues)
	whole[rank.PlaceInScope], whole[rank.PlaceOnPage] = 2*logScale(int(unit-scope.Unit)), logScale(int(unit-title.Unit))
	whole[rank.ScopeSize], whole[rank.PageSize] = logScale(int(scope.End-scope.Unit)), logScale(int(title.End-title.Unit))
}

// describeStatement compares what sort of statement a unit makes with what the
// question asks for.
func (s *Searcher) describeStatement(detail bundle.Detail, whole *rank.Whole) {
	question, traits := &s.query.Question, detail.Traits
	whole[rank.Copies] = 3 * logScale(int(detail.Copies)-1)
	whole[rank.AsksKind+rank.Feature(question.Asks)] = 1
	for feature := rank.Trait; feature < rank.ProofShare; feature++ {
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
		match[rank.MatchOwn], match[rank.MatchExact] = own, flag(strength == full)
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
