package eval

import (
	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// Closeness compares a sentence with an ideal answer by the largest set of their
// predicates that unify together.
type Closeness struct {
	// Correctness is that set's share of the ideal answer's predicates.
	Correctness float64 `json:"correctness"`
	// Succinctness is its share of the sentence's predicates.
	Succinctness float64 `json:"succinctness"`
	// Combined is their harmonic mean.
	Combined float64 `json:"combined"`
}

// Compare returns how close a sentence's logical form is to an ideal answer's.
func Compare(ideal, sentence mlf.Form) Closeness {
	overlap := float64(prove.Overlap(ideal, sentence))
	if overlap == 0 {
		return Closeness{}
	}
	wanted, stated := float64(len(ideal.Predicates)), float64(len(sentence.Predicates))
	return Closeness{Correctness: overlap / wanted, Succinctness: overlap / stated, Combined: 2 * overlap / (wanted + stated)}
}

// FormOf returns the logical form of one sentence, with its words reduced to
// keys so that case and inflection make no difference.
func FormOf(sentence string) mlf.Form {
	form := lang.English().Form(full.English().Parser.Parse(token.Tokenize(sentence, nil), nil))
	for i := range form.Predicates {
		form.Predicates[i].Word = token.Key(form.Predicates[i].Word)
	}
	return form
}
