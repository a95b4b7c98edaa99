package check

import (
	"quoth/core/bundle"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
)

// Step says how one predicate of the question was met.
type Step struct {
	Goal string `json:"goal"`           // the question's predicate
	Fact string `json:"fact,omitempty"` // the sentence's predicate that unified with it
	// Asked and Found are the question's word and the one that stood for it, each as it is written.
	Asked string `json:"asked"`
	Found string `json:"found,omitempty"`
	// Match is "exact", "synonym", "hyponym", "similar", "spelling", "opposite" or "missing".
	Match string `json:"match"`
	// Where is "sentence", "passage", "label", "heading" or "title"; empty when missing.
	Where string `json:"where,omitempty"`
	// Bindings map the goal's variables to the sentence's words, as "X = word".
	Bindings []string `json:"bindings,omitempty"`
}

// Steps returns a step for each word of the question. A link has no word of its
// own, so it is added to the goal and the fact of the word that it attaches.
func (o *Outcome) Steps() []Step {
	r, supports := o.reading, o.best.proof.supports
	var steps []Step
	for number := range r.goals {
		g := &r.goals[number]
		if g.Kind == mlf.Link {
			continue
		}
		step := Step{Goal: g.String(), Asked: r.text(g), Match: "missing"}
		if m := r.matchOf(number); m != nil {
			step.Found, step.Where, step.Match = m.text, m.where, m.relation.String()
			if m.isOpposite {
				step.Match = "opposite"
			} else if m.relation == bundle.Exact && g.slot.IsRespelled {
				step.Match = bundle.Spelling.String()
			}
		}
		if with := supports[number]; with != nil && with.predicate != nil {
			step.Fact, step.Bindings = with.predicate.String(), r.bindings(g, with)
			if with.predicate.Resolved {
				step.Where = inPassage
			}
		}
		for k := range r.goals {
			if link := &r.goals[k]; link.Kind == mlf.Link && r.goalOf(link.Args[1]) == g {
				if step.Goal += ", " + link.String(); supports[k] != nil && step.Fact != "" {
					step.Fact += ", " + supports[k].predicate.String()
				}
			}
		}
		steps = append(steps, step)
	}
	return steps
}

// matchOf returns the word that proves a goal, or else one that is there but does not unify.
func (r *reading) matchOf(number int) *match {
	if with := r.best.proof.supports[number]; with != nil {
		return with.match
	}
	var found *match
	for s, m := range r.eachMatch(number) {
		if s == r.best {
			return m
		}
		if found == nil {
			elsewhere := *m
			if found = &elsewhere; s != nil {
				found.where = inPassage
			}
		}
	}
	return found
}

func (r *reading) bindings(g *goal, with *support) (bound []string) {
	variables := prove.TermsOf(g.Predicate)
	for i, variable := range variables[:prove.Polarity] {
		switch value := with.terms[i]; {
		case variable == mlf.None || value == mlf.None:
		case value == mlf.Topic:
			bound = append(bound, variable.String()+" = the entry's subject")
		default:
			bound = append(bound, variable.String()+" = "+r.best.Tokens[value-1].Text)
		}
	}
	return bound
}
