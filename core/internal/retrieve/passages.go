package retrieve

import (
	"slices"

	"quoth/core/bundle"
)

// Within adds the units of a passage's body to a list, best first.
func (r *Retriever) Within(list []Listed, passage int32) []Listed {
	first, end := r.outline.Body(passage)
	number := r.outline.ScopeOf[first]
	scope := &r.outline.Scopes[number]
	r.open(scope.Page)
	r.frames = r.frames[:0]
	r.enterFromTop(number, r.pageBase(scope.Page))
	start, innermost := len(list), &r.frames[len(r.frames)-1]
	for unit := first; unit < end; unit++ {
		if !r.outline.Shape(unit).Has(bundle.Hidden) {
			list = append(list, newListed(unit, r.score(unit, scope, innermost, r.ownScore(unit, innermost))))
		}
	}
	slices.Sort(list[start:])
	return list
}

// open turns to a page, and records its hits if the search did not reach it.
func (r *Retriever) open(page int32) {
	if r.isFilled[page] {
		r.TurnTo(page)
	} else {
		r.fill(r.outline, &r.survey, page)
	}
}

func (r *Retriever) enterFromTop(number int32, pageBase float32) {
	if parent := r.outline.Scopes[number].Parent; parent != bundle.NoScope {
		r.enterFromTop(parent, pageBase)
	}
	r.enter(number, pageBase)
}

// Allows reports whether a passage is on a page that may answer.
func (r *Retriever) Allows(passage int32) bool {
	return r.isAllowed(r.outline.PageOf(r.outline.Passages[passage]))
}

// Extend adds to the shortlist the best unit of each passage that is not yet on it.
func (r *Retriever) Extend(passages []int32) []Listed {
	byWords := len(r.list.units)
	for _, passage := range passages {
		first, end := r.outline.Passages[passage], r.outline.Passages[passage+1]
		if !slices.ContainsFunc(r.list.units[:byWords], func(l Listed) bool { return l.Number() >= first && l.Number() < end }) {
			count := len(r.list.units)
			r.list.units = r.Within(r.list.units, passage)
			r.list.units = r.list.units[:min(len(r.list.units), count+1)]
		}
	}
	slices.Sort(r.list.units)
	return r.list.units
}
