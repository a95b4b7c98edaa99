package token

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKeyJoinsFormsOfAWord(t *testing.T) {
	for _, same := range [][2]string{
		{"Removing", "removal"}, {"written", "writes"}, {"Zürich", "zurich"},
		{"open()", "open"}, {"ls(1)", "ls"}, {"v2.1.3", "2.1.3"}, {"glazeTimer", "glazetimer"},
	} {
		assert.Equal(t, Key(same[0]), Key(same[1]), same)
	}
}

func TestKeyKeepsNamesApart(t *testing.T) {
	for _, different := range [][2]string{{"C++", "C"}, {"C#", "C"}, {"-v", "-V"}, {".NET", "net"}, {"2.1", "2.10"}, {"--force", "force"}} {
		assert.NotEqual(t, Key(different[0]), Key(different[1]), different)
	}
}

func TestKeysOfNames(t *testing.T) {
	name := func(text string) Lookup { return Keys(Token{Text: text, Kind: Name}) }
	assert.Equal(t, Lookup{Whole: "max_shelf_gap", Parts: []string{"max", "shelf", "gap"}}, name("max_shelf_gap"))
	assert.Equal(t, []string{"http", "log"}, name("HTTPLog").Parts)
	assert.Equal(t, []string{"audit.log"}, name("/var/log/audit.log").Pieces)
	assert.Equal(t, []string{"rm", "-r"}, name("rm -r").Pieces)
	assert.Empty(t, name("C++").Parts)
	assert.Empty(t, name(".NET").Parts)
}

func TestKeysOfUnspacedText(t *testing.T) {
	assert.Equal(t, []string{"密", "密码", "码"}, Keys(Token{Text: "密码", Kind: Ideograph}).Pieces)
}
