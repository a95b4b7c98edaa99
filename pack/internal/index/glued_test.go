package index

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/internal/lang/token"
)

func TestGluedWords(t *testing.T) {
	for name, want := range map[string][]string{
		"os.getsize":   {"get", "size"},
		"isprintable":  {"printabl"},
		"setlinewidth": {"set", "line", "width"},
		"password":     nil,
		"xqzzvkw":      nil,
	} {
		assert.Equal(t, want, gluedWords(token.Token{Text: name, Kind: token.Name}), name)
	}
}
