package answer

import (
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/reason"
	"quoth/internal/lang/token"
	"quoth/internal/order"
)

// Quoted presents a unit that has a quoted phrase at the given places.
func (p *Presenter) Quoted(unit int32, texts bundle.TextRun, spans []token.Span) Result {
	result := p.Result(unit, texts, reason.Explanation{Stage: reason.StageExact})
	order.Sort(spans, func(a, b *token.Span) int { return a.Start - b.Start })
	for _, span := range spans {
		result.Highlights = addHighlight(result.Highlights, codePoints(result.Text, span), 1)
	}
	return result
}

// Name makes the result that shows a target's description stand for the target.
// A page or a section is linked at its top, and an entry by its own anchor.
func (p *Presenter) Name(result *Result, target bundle.Target, texts bundle.TextRun) {
	place := texts.Text(target.Unit).Place
	switch kind := p.Outline.Shape(target.Unit).Kind(); {
	case kind == bundle.Title:
		result.Kind, result.URL, result.Headings = "page", place.Page.URL, []string{}
	case kind == bundle.Heading && target.Sort != bundle.NamesMember && target.Sort != bundle.NamesOption:
		result.Kind, result.Headings = "section", append([]string{}, place.Headings...)
		if place.Anchor != "" {
			result.URL = strings.TrimSuffix(anchored(place), "#")
		}
	default:
		_, directive, _ := strings.Cut(result.URL, directiveMark)
		result.URL = withDirective(anchored(place), directive)
	}
}
