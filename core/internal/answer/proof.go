package answer

import (
	"quoth/core/internal/reason"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// proof puts a proof's steps into words, given the sentence's tokens.
func (p *Presenter) proof(steps []reason.Step, tokens []token.Token) []Step {
	wordOf := func(variable mlf.Var) string {
		if variable == mlf.Topic {
			return "the entry's subject"
		}
		if variable > 0 && int(variable) <= len(tokens) {
			return tokens[variable-1].Text
		}
		return ""
	}
	var worded []Step
	for _, step := range steps {
		out := Step{Goal: step.Goal.String(), Asked: p.Query.Tree.Words[step.Slot.Last].Text, Match: "missing", Where: step.Where}
		if step.Goal.Kind == mlf.Link {
			out.Asked = step.Goal.Word + " " + out.Asked
		}
		if step.Where != "" {
			out.Match = step.Relation.String()
		}
		if step.Where == "sentence" {
			fact := step.Fact
			if fact.Kind == mlf.Link {
				out.Found = fact.Word + " " + wordOf(fact.Args[1])
			} else if out.Found = fact.Word; fact.Self > 0 && wordOf(fact.Self) != "" {
				out.Found, fact.Word = wordOf(fact.Self), token.Fold(wordOf(fact.Self))
			}
			if step.IsUnified {
				out.Fact, out.Bindings = fact.String(), bindings(step.Goal, fact, wordOf)
			}
		}
		worded = append(worded, out)
	}
	return worded
}

func bindings(goal, fact mlf.Predicate, wordOf func(mlf.Var) string) []string {
	var bound []string
	values := prove.TermsOf(fact)
	for i, variable := range prove.TermsOf(goal) {
		if word := wordOf(values[i]); variable != mlf.None && word != "" {
			bound = append(bound, variable.String()+" = "+word)
		}
	}
	return bound
}
