package core

import (
	"errors"

	"quoth/core/bundle"
	"quoth/core/internal/answer"
)

// Section is the whole text under a result's heading.
type Section = answer.Section

// Where names a result's place.
type Where = answer.Where

// ErrNoSuchPage means that the bundle has no page at the address to be read.
var ErrNoSuchPage = errors.New("the bundle has no page with this address")

// TrySection returns the section that a result's URL leads to. Like Try, it
// returns the names of files instead if it lacks them.
func (e *Engine) TrySection(where Where) (section *Section, missing []string, err error) {
	view := &bundle.View{Store: e.store}
	switch section = answer.ReadSection(view, where); {
	case len(view.Missing) > 0:
		return nil, view.Missing, nil
	case section == nil:
		return nil, nil, ErrNoSuchPage
	}
	return section, nil, nil
}
