// Package answer turns what the engine found into a reply: texts, links,
// highlights, short answers and explanations.
package answer

import (
	"slices"
	"unicode/utf8"

	"quoth/core/bundle"
	"quoth/core/internal/check"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
	"quoth/internal/lang/token"
)

// Presenter turns the chosen units of one question into results.
type Presenter struct {
	Outline *bundle.Outline
	Query   *question.Query
	Explain bool
	tokens  []token.Token // of the result in hand
}

// LeastLikely is the confidence below which a later result gets no short answer,
// since that would pick out words that hardly ever answer the question.
const LeastLikely = 0.05

// Result presents a unit.
func (p *Presenter) Result(unit int32, texts bundle.TextRun, explanation reason.Explanation) Result {
	text, kind := texts.Text(unit), p.Outline.Shape(unit).Kind()
	place := text.Place
	if len(explanation.Marks) > 0 {
		p.tokens = text.AppendTokens(p.tokens[:0], kind)
	}
	result := Result{
		Text: text.Text, Kind: kind.String(), Stage: explanation.Stage.String(),
		Page: place.Page.Path, Title: place.Page.Title, URL: link(unit, &text, texts),
		Headings: append([]string{}, place.Headings...), Label: place.Label, Column: place.ColumnHeading,
		Highlights: highlights(text.Text, p.tokens, explanation.Marks),
		Before:     p.neighbour(unit, -1, texts),
	}
	result.InlineCode = inlineCode(text)
	p.addPassage(&result, unit, texts)
	result.Code = followingCode(result.Parts)
	for pair := range slices.Chunk(place.Page.Meta, 2) {
		if result.Meta == nil {
			result.Meta = map[string]string{}
		}
		result.Meta[pair[0]] = pair[len(pair)-1]
	}
	for pair := range slices.Chunk(place.Page.Filters, 2) {
		if result.Filters == nil {
			result.Filters = map[string][]string{}
		}
		result.Filters[pair[0]] = append(result.Filters[pair[0]], pair[len(pair)-1])
	}
	if text.Introduces == 0 {
		result.After = p.neighbour(unit, 1, texts)
	}
	p.addIntroduced(&result, unit, text.Introduces, texts)
	return result
}

// AddOutcome gives a result what the check made of it, with a short answer only if it is likely.
func (p *Presenter) AddOutcome(result *Result, outcome *check.Outcome, isLikely bool) {
	if isLikely {
		result.Short, result.YesNo = outcome.Short, outcome.YesNo
	}
	if p.Explain {
		result.Proof, result.Checks = outcome.Steps(), outcome.Reports
	}
}

// neighbour returns the sentence before or after a unit in the same scope. One
// in another file is not worth a download.
func (p *Presenter) neighbour(unit, step int32, texts bundle.TextRun) string {
	other := unit + step
	if !texts.Has(other) || p.Outline.ScopeOf[other] != p.Outline.ScopeOf[unit] || p.Outline.Shape(other).Kind() >= bundle.Code {
		return ""
	}
	return texts.Words(other)
}

// addIntroduced adds the code or the steps that follow a lead-in.
func (p *Presenter) addIntroduced(result *Result, leadIn int32, count int, texts bundle.TextRun) {
	for unit := leadIn + 1; unit <= leadIn+int32(count); unit++ {
		switch shape, text := p.Outline.Shape(unit), texts.Words(unit); {
		case shape.Kind() == bundle.Code:
			result.Code = text
		case shape.Has(bundle.StartsBlock) || len(result.Steps) == 0:
			result.Steps = append(result.Steps, text)
		default:
			result.Steps[len(result.Steps)-1] += " " + text
		}
	}
}

func codePoints(text string, span token.Span) [2]int {
	start := utf8.RuneCountInString(text[:span.Start])
	return [2]int{start, start + utf8.RuneCountInString(text[span.Start:span.End])}
}
