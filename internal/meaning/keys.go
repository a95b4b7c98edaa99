package meaning

import (
	"slices"
	"strings"

	"quoth/internal/lang/token"
)

// shortKeyBytes lets in such names as c++, 404 and s3.
const shortKeyBytes = 4

// MayHaveVector reports whether a key is a plain word or a short name. A longer
// name is known by its parts.
func MayHaveVector(key string) bool {
	for i := range len(key) {
		if key[i] < 'a' || key[i] > 'z' {
			return len(key) <= shortKeyBytes && !strings.Contains(key, " ")
		}
	}
	return key != ""
}

// Keys returns the distinct keys whose vectors sum to a text's, in order of
// appearance. Words such as "how" and "not" are among them.
func Keys(tokens []token.Token) []string {
	keys := make([]string, 0, len(tokens))
	add := func(found ...string) {
		for _, key := range found {
			if MayHaveVector(key) && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	for _, t := range tokens {
		lookup := token.Keys(t)
		add(lookup.Whole)
		add(lookup.Pieces...)
		add(lookup.Parts...)
	}
	return keys
}

// IsCommon reports whether a key is that of a stop word, which the index leaves out.
func IsCommon(key string) bool { return token.IsStop(key) || key == "whi" }
