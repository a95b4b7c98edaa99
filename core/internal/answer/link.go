package answer

import (
	"strings"
	"unicode/utf8"

	"quoth/core/bundle"
)

const (
	directiveMark = ":~:text="
	// fragmentRunes is the most that one part of a text fragment has.
	fragmentRunes = 200
)

// link returns the page's URL with the nearest anchor, and with a text fragment
// if one leads to the unit and to nothing before it.
func link(unit int32, text *bundle.Text, texts bundle.TextRun) string {
	opening, prefix := text.Fragment.Words()
	if text.Fragment == bundle.NoFragment || prefix > 0 && !texts.Has(unit-1) {
		return withDirective(anchored(text.Place), "")
	}
	words := strings.Fields(bundle.FragmentLine(text.Text))
	parts := [][]string{words}
	if len(words) > opening+bundle.FragmentWords {
		parts = [][]string{words[:opening], words[len(words)-bundle.FragmentWords:]}
	}
	if prefix > 0 {
		before := strings.Fields(bundle.PrefixLine(texts.Words(unit - 1)))
		parts = append([][]string{before[max(len(before)-prefix, 0):]}, parts...)
	}
	var encoded []string
	for _, part := range parts {
		joined := strings.Join(part, " ")
		if joined == "" || utf8.RuneCountInString(joined) > fragmentRunes {
			return withDirective(anchored(text.Place), "")
		}
		encoded = append(encoded, percentEncode(joined, "._"))
	}
	if prefix > 0 {
		encoded[0] += "-"
	}
	return withDirective(anchored(text.Place), strings.Join(encoded, ","))
}

func anchored(place *bundle.Place) string {
	return place.Page.URL + "#" + percentEncode(place.Anchor, "-._~!$&'()*+,;=:@/?")
}

func withDirective(url, directive string) string {
	if directive == "" {
		return strings.TrimSuffix(url, "#")
	}
	return url + directiveMark + directive
}

// percentEncode escapes all but letters, digits and the given characters. It is
// here because net/url would add fmt to the WebAssembly module.
func percentEncode(text, kept string) string {
	const digits = "0123456789ABCDEF"
	var room [2 * fragmentRunes]byte
	encoded := room[:0]
	for _, b := range []byte(text) {
		if b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || strings.IndexByte(kept, b) >= 0 {
			encoded = append(encoded, b)
		} else {
			encoded = append(encoded, '%', digits[b>>4], digits[b&15])
		}
	}
	return string(encoded)
}
