package check

import (
	"slices"

	"quoth/internal/lang/mlf"
)

// swap names two things of the question that could be taken for each other, and the goal that says which is which.
type swap struct {
	goal          int
	first, second mlf.Var
}

// checkRoles fails a passage in which two things of the question have each other's roles.
func (r *reading) checkRoles() (detail string, passed bool) {
	for _, pair := range r.swaps() {
		own := r.focused(pair)
		twin := slices.Clone(own)
		for i := range twin {
			for k, argument := range twin[i].Args {
				switch {
				case twin[i].Kind != mlf.Event && !isDirection(&twin[i].Predicate):
				case argument == pair.first:
					twin[i].Args[k] = pair.second
				case argument == pair.second:
					twin[i].Args[k] = pair.first
				}
			}
		}
		both := quoted(r.text(r.goalOf(pair.first))) + " and " + quoted(r.text(r.goalOf(pair.second)))
		isTied := false
		for i := 0; i < len(r.statements) && !isTied; i++ {
			isTied = r.ties(&r.statements[i], own, pair.goal)
		}
		if isTied {
			detail = both + " have the same roles in the passage as in the question."
			continue
		}
		for _, s := range [...]*statement{r.best, &r.statements[0]} {
			if r.ties(s, twin, pair.goal) {
				return "In the passage, " + both + " have each other's roles.", false
			}
		}
	}
	return detail, true
}

// focused returns the question's goals, weighted so that a proof does without any other before those of a swap.
func (a *asked) focused(pair swap) []goal {
	goals := slices.Clone(a.goals)
	for number := range goals {
		if g := &goals[number]; number == pair.goal {
			g.weight, g.isLocal = 10*a.weight, true
		} else if g.Kind == mlf.Object && (g.Self == pair.first || g.Self == pair.second) {
			g.weight, g.isLocal = 30*a.weight, true
		}
	}
	return goals
}

func isDirection(p *mlf.Predicate) bool {
	return p.Kind == mlf.Link && (p.Word == "to" || p.Word == "from")
}

// swaps lists an event's subject with its object, and its destination with its object or its source.
func (a *asked) swaps() (swaps []swap) {
	isThing := func(v mlf.Var) bool { return a.goalOf(v) != nil && a.goalOf(v).Kind == mlf.Object }
	add := func(number int, first, second mlf.Var) {
		if isThing(first) && isThing(second) && a.goalOf(first).slot != a.goalOf(second).slot {
			swaps = append(swaps, swap{number, first, second})
		}
	}
	for number := range a.goals {
		event := &a.goals[number]
		if event.Kind != mlf.Event || !a.isInRequest(event.at) || a.words.In(event.at, "unordered") {
			continue
		}
		add(number, event.Args[0], event.Args[1])
		source, destination := event.Args[1], -1
		for k := range a.goals {
			switch g := &a.goals[k]; {
			case !isDirection(&g.Predicate) || g.at < event.at || !a.isInRequest(g.at):
			case g.Word == "from":
				source = g.Args[1]
			case destination < 0:
				destination = k
			}
		}
		if destination >= 0 {
			add(destination, source, a.goals[destination].Args[1])
		}
	}
	return swaps
}

// ties reports whether a sentence proves an event with both of its arguments, or a link
// with its dependent, and each of those is a word of the sentence.
func (r *reading) ties(s *statement, goals []goal, number int) bool {
	g := &goals[number]
	if g.Kind != mlf.Link && !slices.ContainsFunc(s.matches, func(m match) bool { return m.goal == number }) || len(s.matches) == 0 {
		return false
	}
	p := r.prove(s, goals)
	with := p.supports[number]
	if with == nil || !with.isTight || with.predicate == nil || with.strength < firmStrength {
		return false
	}
	for k, argument := range g.Args {
		at := slices.IndexFunc(goals, func(other goal) bool { return other.Kind == mlf.Object && other.Self == argument })
		if g.Kind == mlf.Link && k == 0 {
			continue
		}
		if at < 0 || p.supports[at] == nil || p.supports[at].terms[0] == mlf.None || with.terms[1+k] == mlf.None || p.supports[at].strength < firmStrength {
			return false
		}
	}
	return true
}
