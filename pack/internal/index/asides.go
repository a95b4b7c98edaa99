package index

import (
	"slices"
	"strings"

	"quoth/core/bundle"
)

// openings are how English sentences start that stand beside what an entry or
// paragraph says, and so are seldom its key sentence.
var openings = []struct {
	mark   bundle.Shape
	starts []string
}{
	{bundle.Aside, []string{
		"New in ", "Changed in ", "Added in", "Since:", "Available since",
		"Source code:", "Defined in", "History",
	}},
	{bundle.Pointer, []string{
		"See ", "(See ", "Also see ", "Refer to ", "For more ", "For details", "For further ", "Read more", "Learn more",
		"More information", "Please see ", "Please refer ", "Check out ",
	}},
	{bundle.Example, []string{"For example", "For instance", "Example", "E.g.", "Here is ", "Here's ", "Here are ", "The following example"}},
}

// asideLabels are the entries that API references nest in another for their notes.
var asideLabels = []string{"Since", "Author", "See Also", "See also", "Source", "Version", "Overrides", "Specified by"}

// asideMarks returns what a sentence's opening, or its label, says about it.
func asideMarks(text, label string) (marks bundle.Shape) {
	if slices.Contains(asideLabels, strings.TrimSuffix(label, ":")) {
		return bundle.Aside
	}
	for _, opening := range openings {
		for _, start := range opening.starts {
			if strings.HasPrefix(text, start) {
				return opening.mark
			}
		}
	}
	return 0
}
