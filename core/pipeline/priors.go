package pipeline

import (
	"math"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
)

// Current text beats old text. These are added to the log of a passage's odds.
const (
	supersededPrior   = -3.5
	datedPrior        = -2.5
	namedVersionPrior = 2
	// In an entry, the description comes before the notes on its history.
	asidePrior = -3
)

const versionFilter = "version"

// findNamedVersions marks the pages of any version of the site that the question names.
func (r *Run) findNamedVersions() {
	var named []string
	for _, filter := range r.view.Store.Manifest.Filters {
		for _, value := range filter.Values {
			version := strings.TrimSuffix(strings.TrimLeft(value, "version-"), ".x")
			isNamed := func(number string) bool { return number == version || strings.HasPrefix(number, version+".") }
			if filter.Name == versionFilter && slices.ContainsFunc(r.query.Numbers, isNamed) {
				named = append(named, value)
			}
		}
	}
	if len(named) > 0 {
		r.ofNamedVersion = retrieve.AllowedPages(r.view.Facets(), map[string][]string{versionFilter: named})
	}
}

// prior is what a candidate's page and the maintainer's weights add to its score.
func (r *Run) prior(candidate *Candidate) (prior float32) {
	marks := r.Outline.PageShape(candidate.Page)
	switch {
	case r.ofNamedVersion != nil && r.ofNamedVersion[candidate.Page]:
		prior += namedVersionPrior
	case marks.Has(bundle.Superseded) && !r.query.AsksOtherVersion:
		prior += supersededPrior
	case marks.Has(bundle.Superseded):
		prior += supersededPrior / 8
	}
	if marks.Has(bundle.Dated) && !r.query.AsksHistory {
		prior += datedPrior
	}
	if first, _ := r.Outline.Body(candidate.Passage); r.isUnaskedAside(first) && r.isUnaskedAside(candidate.Unit) {
		prior += asidePrior
	}
	if r.Outline.HasWeights() {
		// A weight multiplies the odds that a passage is the answer.
		prior += float32(math.Log(float64(max(r.Outline.Weight(candidate.Unit), 0.001))))
	}
	return prior
}

// echoPrior keeps the copy of a pasted error from being its own answer.
const echoPrior = -10

// keyPrior is what a sentence's nature adds to its score as the key of its passage.
func (r *Run) keyPrior(sentence *Candidate) float32 {
	switch {
	case r.collector.Echoes(sentence):
		return echoPrior
	case r.isUnaskedAside(sentence.Unit):
		return asidePrior
	}
	return 0
}

func (r *Run) isUnaskedAside(unit int32) bool {
	return r.Outline.Shape(unit).Has(bundle.Aside) && !r.query.AsksHistory && !r.query.AsksOtherVersion && r.query.Question.Asks != mlf.AsksWhen
}
