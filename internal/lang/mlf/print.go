package mlf

import (
	"slices"
	"strconv"
	"strings"
)

// String returns the variable as the paper writes it: v3, or topic, or _ for None.
func (v Var) String() string {
	switch v {
	case None:
		return "_"
	case Topic:
		return "topic"
	}
	return "v" + strconv.Itoa(int(v))
}

// String returns the predicate in the notation of the ExtrAns paper, such as
// evt(connect,v4,[v3,v7]). The reifications o and p are numbered by token.
func (p Predicate) String() string {
	word, number := strings.ReplaceAll(p.Word, " ", "_"), strconv.Itoa(p.End)
	args := "[" + p.Args[0].String() + "," + p.Args[1].String() + "]"
	switch p.Kind {
	case Object:
		return "object(" + word + ",o" + number + ",[" + p.Self.String() + "])"
	case Event:
		return "evt(" + word + "," + p.Self.String() + "," + args + ")"
	case Property:
		return "prop(" + word + "," + p.Self.String() + ",[" + p.Args[0].String() + "])"
	case Link:
		return "prop(" + word + ",p" + number + "," + args + ")"
	}
	return "keyword(" + word + ")"
}

// String returns the form's predicates, after a holds for each asserted eventuality.
func (f Form) String() string {
	var parts []string
	for _, p := range f.Predicates {
		if holds := "holds(" + p.Self.String() + ")"; p.Holds && !slices.Contains(parts, holds) {
			parts = append(parts, holds)
		}
	}
	for _, p := range f.Predicates {
		parts = append(parts, p.String())
	}
	return strings.Join(parts, ", ")
}
