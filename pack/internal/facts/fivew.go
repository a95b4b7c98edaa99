package facts

import (
	"quoth/core/fivew"
	"quoth/core/fivew/english"
	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
)

// fields are the five Ws that a question can ask for, each with the trait without which a sentence seldom has it.
var fields = [...]struct {
	field     fivew.Field
	attribute fact.Attribute
	trait     mlf.Traits
}{
	{fivew.Who, fact.Who, mlf.HasName}, {fivew.When, fact.When, mlf.HasTime},
	{fivew.Where, fact.Where, mlf.HasPlace}, {fivew.Why, fact.Why, mlf.HasReason},
}

// appendFiveWs adds the who, when, where and why of a sentence's main predicate.
func appendFiveWs(facts []fact.Fact, s Sentence) []fact.Fact {
	traits := s.Form.Traits
	if traits&(mlf.HasName|mlf.HasTime|mlf.HasPlace|mlf.HasReason) == 0 || traits&mlf.Fragment != 0 || len(s.Tree.Words) > fivew.MaxTokens {
		return facts
	}
	parsed := english.Model().FromTree(s.Text, s.Tree)
	for _, f := range fields {
		if span := parsed.Fields[f.field]; span.End > 0 && traits&f.trait != 0 {
			facts = append(facts, fact.Fact{Attribute: f.attribute, Value: span, Condition: parsed.Verb})
		}
	}
	return facts
}
