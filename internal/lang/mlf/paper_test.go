package mlf_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// The numbers in these tests are those of the examples in the ExtrAns paper.

var aircraftTerms = []string{"coax cable", "external antenna", "ANT connection", "control panel", "ELT transmitter"}

func TestExample1AndItsExtension2(t *testing.T) {
	plain := formOf("A coax cable connects the external antenna to the ANT connection.", aircraftTerms...)
	assert.Equal(t, "holds(v4), object(coax_cable,o3,[v3]), evt(connect,v4,[v3,v7]), object(external_antenna,o7,[v7]), "+
		"object(ant_connection,o11,[v11]), prop(to,p8,[v4,v11])", plain.String())

	secure := formOf("A coax cable securely connects the external antenna to the ANT connection.", aircraftTerms...)
	assert.ElementsMatch(t, append(sketch(plain), "secure(connect)"), sketch(secure))
	assert.Equal(t, len(plain.Predicates), prove.Overlap(plain, secure))
}

func TestExample3(t *testing.T) {
	question := ask("How is the external antenna connected?", aircraftTerms...)
	assert.Equal(t, "holds(v6), object(external_antenna,o5,[v5]), evt(connect,v6,[v1,v5]), object(anonymous_object,o1,[v1])",
		question.String())
	assert.Equal(t, mlf.Var(1), question.Gap)
}

func TestExample4HoldsOnlyWhenAsserted(t *testing.T) {
	for sentence, event := range map[string]string{
		"The external antenna must not be directly connected to the control panel.":                           "connect(_,external antenna)",
		"Do not connect the external antenna before it is grounded.":                                          "connect(topic,external antenna)",
		"The external antenna is connected, with a coax cable, to the ANT connection on the ELT transmitter.": "!connect(coax cable,external antenna)",
		"To connect the external antenna use a coax cable.":                                                   "!connect(coax cable,external antenna)",
	} {
		assert.Contains(t, sketch(formOf(sentence, aircraftTerms...)), event, sentence)
	}
}

func TestSection4AnAttemptMayFail(t *testing.T) {
	// A man page sets its command in bold, and the reader passes that on as code.
	tokens := token.Tokenize("pack attempts to store the specified files in a packed form.", []token.Span{{End: len("pack")}})
	form := sketch(full.English().Form(full.English().Parser.Parse(tokens, nil)))
	assert.Contains(t, form, "store(pack,file)")
	assert.NotContains(t, form, "!store(pack,file)")
}
