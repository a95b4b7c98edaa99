package fact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/internal/lang/english"
	"quoth/internal/lang/token"
)

func TestFactsSurviveEncoding(t *testing.T) {
	facts := []Fact{
		{Attribute: Default, Subject: "mode", Value: token.Span{Start: 200, End: 204}},
		{Attribute: Returns, Value: token.Span{Start: 7, End: 12}, Condition: token.Span{Start: 13, End: 40}, IsOtherwise: true},
	}
	data := facts[1].Append(facts[0].Append(nil))
	assert.Equal(t, facts, Decode(data, 204))
	assert.Empty(t, Decode(data, 203), "a span beyond its text")
	assert.Empty(t, Decode(data[:len(data)-1], 204))
}

func TestEntriesAreNamedByLabelsAndHeadings(t *testing.T) {
	for label, names := range map[string]string{
		"-d, --home-dir DIR": "-d --home-dir", "port (integer)": "port", "class pool.Queue(size=0, *, lock=None)": "pool.Queue",
		"static int *find(char *a, int b)": "find", "query: string": "query", "@cache": "cache", "Default:": "Timeout",
	} {
		assert.Equal(t, strings.Fields(names), EntryOf(english.Words(), label, []string{"Timeout Directive"}).Names, label)
	}
	for heading, isEntry := range map[string]bool{"os.uptime()": true, "mode": true, "Options": false, "pg_dump and friends": false, "2.1 (2020)": false} {
		assert.Equal(t, isEntry, EntryOf(english.Words(), "", []string{heading}).Label != "", heading)
	}
}

func TestSameName(t *testing.T) {
	assert.True(t, SameName("pathlib.Path.mkdir", "Path.mkdir()"))
	assert.True(t, SameName("--Force", "force"))
	for _, pair := range [][2]string{{"os.mkdir", "Path.mkdir"}, {"-r", "-R"}, {"--size", "cache.size"}, {"keep", "keep_days"}, {"codecs.encode", "encoding"}, {"a.unlock", "lock"}} {
		assert.False(t, SameName(pair[0], pair[1]), pair)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte{1, 2, 3}, uint8(9))
	f.Fuzz(func(t *testing.T, data []byte, length uint8) {
		for _, found := range Decode(data, int(length)) {
			assert.LessOrEqual(t, max(found.Value.End, found.Condition.End), int(length))
			assert.Less(t, int(found.Attribute), int(Count))
		}
	})
}
