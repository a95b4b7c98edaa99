package evidence

import (
	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// raiseFrom raises one feature of every slot to its strength in a unit. It
// returns how many words of that unit are matched.
func (c *Collector) raiseFrom(unit int32, feature rank.Feature, matches []rank.Match) (matched float32) {
	for slot, strength := range c.found.In(unit) {
		if strength != 0 {
			value := float32(strength) / retrieve.Full
			matches[slot][feature] = numeric.Larger(matches[slot][feature], value)
			if c.query.Slots[slot].Kind == question.WholeWord {
				matched += value
			}
		}
	}
	return matched
}

// describeContext records what the labels, headings and title above a unit match.
func (c *Collector) describeContext(unit int32, evidence *rank.Evidence) {
	outline, whole := c.outline, &evidence.Whole
	innermost := &outline.Scopes[outline.ScopeOf[unit]]
	for number := outline.ScopeOf[unit]; number != bundle.NoScope; number = outline.Scopes[number].Parent {
		scope := &outline.Scopes[number]
		feature, exact, share := matchTitle, matchTitleExact, titleMatched
		isOuter := false
		switch scope.Kind {
		case bundle.Label:
			feature, exact, share = matchLabel, matchLabelName, labelMatched
			if isOuter = scope.End != innermost.End; isOuter {
				feature = matchOuterLabel
			}
		case bundle.Heading:
			feature, exact, share = matchHeading, matchHeading, headingMatched
			if isOuter = number != innermost.Section; isOuter {
				feature = matchOuterHeading
			}
			whole[headingDepth] += 0.25
		default:
			whole[pageLinks] = numeric.LogScale(int(scope.LinksIn))
		}
		matched := c.raiseFrom(scope.Unit, feature, evidence.Matches)
		if isOuter {
			continue
		}
		if scope.Kind != bundle.Title && scope.End == innermost.End {
			whole[scopeLinks] = max(whole[scopeLinks], numeric.LogScale(int(scope.LinksIn)))
		}
		whole[share] = max(whole[share], min(matched/float32(max(outline.Length(scope.Unit), 1)), 1))
		for slot, strength := range c.found.In(scope.Unit) {
			if strength == retrieve.Full {
				evidence.Matches[slot][exact] = 1
			}
		}
	}
}

// describeSurroundings records what the text around a unit matches.
func (c *Collector) describeSurroundings(unit int32, matches []rank.Match) {
	outline, h := c.outline, c.found
	number := outline.ScopeOf[unit]
	scope := &outline.Scopes[number]
	title := &outline.Scopes[outline.Pages[scope.Page]]
	if unit-1 > scope.Unit && outline.ScopeOf[unit-1] == number {
		c.raiseFrom(unit-1, matchBefore, matches)
		c.raiseFrom(scope.Unit+1, matchScopeLead, matches)
	}
	if unit+1 < scope.End {
		c.raiseFrom(unit+1, matchAfter, matches)
	}
	c.describeBlock(unit, scope, matches)
	if lead := c.pageLead(title); lead < title.End {
		c.raiseFrom(lead, matchPageLead, matches)
	}
	inScope, inSection, onPage := h.InScope(number), h.InScope(scope.Section), c.found.OnPage(scope.Page)
	for slot := range matches {
		match := &matches[slot]
		match[matchScope], match[matchSection] = retrieve.Saturated(inScope[slot].Count, 1.5), retrieve.Saturated(inSection[slot].Section, 3)
		match[matchPage] = retrieve.Saturated(onPage[slot].Count, 4)
		match[matchPageDensity] = retrieve.Saturated(onPage[slot].Count, 1+float32(title.End-title.Unit)/12)
	}
}

// blockReach is how many sentences of a paragraph count on each side of a unit.
const blockReach = 6

// describeBlock records what the rest of a unit's paragraph matches, what it
// introduces, and what introduces it.
func (c *Collector) describeBlock(unit int32, scope *bundle.Scope, matches []rank.Match) {
	outline := c.outline
	first := unit
	for first > max(scope.Unit+1, unit-blockReach) && !outline.Shape(first).Has(bundle.StartsBlock) {
		first--
		c.raiseFrom(first, matchBlockBefore, matches)
	}
	next := unit + 1
	for ; next < min(scope.End, unit+blockReach) && !outline.Shape(next).Has(bundle.StartsBlock) && !outline.Shape(next).Kind().OpensScope(); next++ {
		c.raiseFrom(next, matchBlockAfter, matches)
	}
	if outline.Shape(unit).Has(bundle.LeadsIn) && unit+1 < scope.End {
		c.raiseFrom(unit+1, matchIntroduced, matches)
	}
	if outline.Shape(unit).Kind() != bundle.Item {
		return
	}
	for first > max(scope.Unit+1, unit-3*blockReach) && outline.Shape(first).Kind() == bundle.Item {
		first--
	}
	if outline.Shape(first).Has(bundle.LeadsIn) {
		c.raiseFrom(first, matchIntroduced, matches)
	}
}

// pageLead returns a page's first sentence, which usually says what it is about.
func (c *Collector) pageLead(title *bundle.Scope) int32 {
	lead := title.Unit + 1
	for lead < min(title.End, title.Unit+5) && c.outline.Shape(lead).Kind().OpensScope() {
		lead++
	}
	return lead
}

// describePlace records what a unit is and where it stands.
func (c *Collector) describePlace(unit int32, whole *rank.Whole) {
	outline := c.outline
	scope := &outline.Scopes[outline.ScopeOf[unit]]
	title := &outline.Scopes[outline.Pages[scope.Page]]
	shape, length := outline.Shape(unit), outline.Length(unit)
	isLead := unit == scope.Unit+1
	whole[pageScore], whole[sectionScore] = c.found.PageScore(scope.Page), c.found.SectionScore(scope.Section)
	whole[unitLength], whole[isShort] = 2*numeric.LogScale(length), numeric.Flag(length < 3)
	whole[isItem], whole[isCell] = numeric.Flag(shape.Kind() == bundle.Item), numeric.Flag(shape.Kind() == bundle.Cell)
	whole[isCode], whole[isScope] = numeric.Flag(shape.Kind() == bundle.Code), numeric.Flag(shape.Kind().OpensScope())
	whole[startsBlock], whole[leadsIn] = numeric.Flag(shape.Has(bundle.StartsBlock)), numeric.Flag(shape.Has(bundle.LeadsIn))
	whole[hasCode] = numeric.Flag(shape.Has(bundle.HasCode))
	whole[underLabel] = numeric.Flag(scope.Kind == bundle.Label)
	whole[firstUnderLabel], whole[firstUnderHeading] = numeric.Flag(isLead && scope.Kind == bundle.Label), numeric.Flag(isLead && scope.Kind != bundle.Label)
	continues := outline.Shape(title.Unit).Has(bundle.Continues)
	whole[firstOnPage], whole[inLaterPart] = numeric.Flag(!continues && unit == c.pageLead(title)), numeric.Flag(continues)
	whole[placeInScope], whole[placeOnPage] = 2*numeric.LogScale(int(unit-scope.Unit)), numeric.LogScale(int(unit-title.Unit))
	whole[scopeSize], whole[pageSize] = numeric.LogScale(int(scope.End-scope.Unit)), numeric.LogScale(int(title.End-title.Unit))
}

// describeStatement compares what sort of statement a unit makes with what the
// question asks for.
func (c *Collector) describeStatement(detail bundle.Detail, whole *rank.Whole) {
	asked, traits := &c.query.Question, detail.Traits
	whole[copyCount] = 3 * numeric.LogScale(int(detail.Copies)-1)
	whole[asksKind+rank.Feature(asked.Asks)] = 1
	for bit := range mlf.TraitNames {
		whole[trait+rank.Feature(bit)] = float32(traits >> bit & 1)
	}
	if wanted := asked.Wants; wanted != 0 {
		whole[hasAskedField], whole[lacksAskedField] = numeric.Flag(traits&wanted != 0), numeric.Flag(traits&wanted == 0)
	}
	whole[sharesLimit] = numeric.Flag(traits&asked.Traits&mlf.StatesLimit != 0)
	whole[negationDiffers] = numeric.Flag((traits^asked.Traits)&mlf.Negated != 0)
}

// describeCoverage sums the matches up.
func (c *Collector) describeCoverage(unit int32, evidence *rank.Evidence) {
	whole := &evidence.Whole
	var matched float32
	for slot, strength := range c.found.In(unit) {
		match, weight := &evidence.Matches[slot], c.query.Slots[slot].Weight
		own, context := float32(strength)/retrieve.Full, contextOf(match).Strength()
		match[matchOwn], match[matchExact] = own, numeric.Flag(strength == retrieve.Full)
		match[matchAnywhere], match[matchNowhere] = numeric.Larger(own, context), numeric.Flag(own+context == 0)
		whole[coverageOwn] += float32(weight * own)
		whole[coverageContext] += float32(weight * context)
		whole[coverageAll] += float32(weight * numeric.Larger(own, context))
		whole[exactOwn] += float32(weight * match[matchExact])
		if c.query.Slots[slot].Kind == question.WholeWord {
			matched += own
			whole[wordsMissed] += float32((1 - numeric.Larger(own, context)) / 3)
		}
		inBlock := numeric.Larger(numeric.Larger(match[matchBlockBefore], match[matchBlockAfter]), match[matchIntroduced])
		whole[coverageBlock] += float32(weight * numeric.Larger(numeric.Larger(own, context), inBlock))
	}
	whole[wordsMatched] = matched / 4
	whole[succinctness] = min(matched/float32(c.outline.Length(unit)+1), 1)
	whole[wordCount] = 3 * numeric.LogScale(len(evidence.Matches))
}
