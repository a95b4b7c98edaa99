package lexicon

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const sample = "# Animals.\r\n[pet]\r\ncat dog\r\n[animal]\r\n@pet\r\nfox\r\n[young]\r\ncat=kitten\r\n[cue]\r\ndue due+to due+to+the\r\n"

func TestListsTakeInEarlierOnes(t *testing.T) {
	lists := Parse(sample)
	assert.Equal(t, []string{"cat", "dog", "fox"}, lists.List("animal"))
	assert.False(t, lists.Has("pet", "fox"))
	classes := Classes[uint16](lists, "pet animal")
	assert.Equal(t, []uint16{3, 3, 2, 0}, []uint16{classes.Get("cat"), classes.Get("dog"), classes.Get("fox"), classes.Get("cot")})
	assert.Equal(t, "kitten", lists.Other("young", "cat"))
	assert.Empty(t, lists.Other("young", "ca"))
}

func TestPhraseIsTheLongest(t *testing.T) {
	for text, length := range map[string]int{"due to a fault": 2, "due to the fault": 3, "due now": 1, "duel to the end": 0} {
		words := strings.Fields(text)
		assert.Equal(t, length, Parse(sample).Phrase("cue", func(i int) string { return words[i] }), text)
	}
}

func TestAFaultInTheDataPanics(t *testing.T) {
	assert.Panics(t, func() { Parse(sample).List("plant") })
	assert.Panics(t, func() { Parse(sample, "[pet]\nfish") })
}

func TestATableKeepsEveryWordAsItGrows(t *testing.T) {
	var table Table[int]
	assert.Zero(t, table.Get("0"))
	for i := range 3000 {
		*table.At(strconv.Itoa(i)) = i + 1
	}
	for i := range 3000 {
		assert.Equal(t, i+1, table.Get(strconv.Itoa(i)))
	}
	assert.Zero(t, table.Get(""))
}
