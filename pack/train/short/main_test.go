package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/linear"
	"quoth/pack/internal/eval"
)

func TestLearnsToChooseAPhraseInUnseenSentences(t *testing.T) {
	s := set{name: "sample", weight: 1}
	things := strings.Fields("invoices letters reports labels tickets receipts maps posters forms cards")
	for i, doer := range strings.Fields("viewer mailer server clerk kiosk agent worker daemon") {
		for _, thing := range things {
			q := eval.Question{Question: "What does the " + doer + " print?", Spans: []string{thing}}
			s.examples = append(s.examples, example{q, sentence{text: "In the morning the " + doer + " prints " + thing + " for the visitors."}, strconv.Itoa(i)})
		}
	}
	require.True(t, slices.ContainsFunc(s.examples, func(e example) bool { return e.isHeldOut() }))
	assert.Less(t, s.heldOutScore(linear.Weights("\x00")), 0.5)
	assert.Greater(t, s.heldOutScore(train([]set{s}, true)), 0.9)
}
