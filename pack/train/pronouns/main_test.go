package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJudgesBothResolvers(t *testing.T) {
	var e example
	require.NoError(t, json.Unmarshal([]byte(`{"previous": "The café closed its doors in the winter.", "sentence": "It opens again soon.",
		"pronoun": "It", "start": 0, "antecedents": [{"in": "previous", "start": 0, "end": 8, "head_start": 4}]}`), &e))
	p := e.parse()
	assert.True(t, e.accepts(p, bySalience(p)))
	assert.False(t, e.accepts(p, byNearestNoun(p)), "the nearest noun is the winter")
	assert.Equal(t, []string{"all", "it and they"}, e.groups())
}

func TestAPleonasticPronounHasNoAntecedent(t *testing.T) {
	e := example{Previous: "The door is locked.", Sentence: "It is possible to wait.", Pronoun: "It", Kind: "pleonastic"}
	p := e.parse()
	assert.True(t, e.accepts(p, bySalience(p)))
	assert.False(t, e.accepts(p, byNearestNoun(p)))
}
