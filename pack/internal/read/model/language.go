package model

import (
	"slices"
	"strings"
	"unicode"

	"quoth/pack/internal/read/plain"
)

// English is the language of a page that shows no other.
const English = "en"

// commonWords holds frequent words that tell apart languages in Latin letters.
var commonWords = map[string]map[string]bool{
	"en": plain.WordSet(`the of and to is that for with are this be by it you not or can from if when`),
	"de": plain.WordSet(`der die das und ist nicht mit von für ein eine werden wird sie auf den zu im auch oder`),
	"fr": plain.WordSet(`le la les des est et une pour dans que vous pas sur du avec qui sont ce au de`),
	"es": plain.WordSet(`el la los las es y una para en que con por del se de como está puede más su`),
	"pt": plain.WordSet(`os uma para em que com não da de é são você por dos na ao pode mais um`),
	"it": plain.WordSet(`il di che è una per con non della sono gli le la un si nel può dei alla questo`),
	"nl": plain.WordSet(`de het een van en niet voor met zijn wordt dat op je te worden kan deze aan ook`),
	"sv": plain.WordSet(`och att det som är för på med inte av den kan ett till har om`),
	"pl": plain.WordSet(`się nie jest na że w z dla oraz jak przez lub może są aby`),
	"tr": plain.WordSet(`ve bir bu için ile olarak değil daha veya gibi olan`),
	"id": plain.WordSet(`yang dan untuk dengan ini dari tidak akan pada dalam anda dapat`),
}

// scripts maps the other writing systems to their most used language.
var scripts = []struct {
	letters  *unicode.RangeTable
	language string
}{
	{unicode.Han, "zh"}, {unicode.Hiragana, "ja"}, {unicode.Katakana, "ja"}, {unicode.Hangul, "ko"},
	{unicode.Cyrillic, "ru"}, {unicode.Arabic, "ar"}, {unicode.Greek, "el"}, {unicode.Hebrew, "he"},
	{unicode.Thai, "th"}, {unicode.Devanagari, "hi"},
}

// PrimaryLanguage reduces a tag such as "pt-BR" to "pt", or to "" if it is not one.
func PrimaryLanguage(tag string) string {
	parts := strings.FieldsFunc(strings.ToLower(tag), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(parts) == 0 || len(parts[0]) < 2 || len(parts[0]) > 3 {
		return ""
	}
	return strings.Clone(parts[0])
}

// languageOf trusts a declared language other than English. Templates declare
// English whatever the author writes, so then the text decides.
func languageOf(doc *Document) string {
	if declared := PrimaryLanguage(doc.Lang); declared != "" && declared != English {
		return declared
	}
	sample := proseSample(doc)
	if language := languageByScript(sample); language != "" {
		return language
	}
	return languageByWords(sample)
}

// proseSample returns the start of the page's running text, without code.
func proseSample(doc *Document) string {
	const size = 1000
	var sample []byte
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Kind == Code || block.Kind == Label {
				continue
			}
			start := 0
			for _, span := range block.Code {
				sample = append(sample, block.Text[start:span.Start]...)
				start = span.End
			}
			sample = append(append(sample, block.Text[start:]...), ' ')
			if len(sample) >= size {
				return string(sample[:size])
			}
		}
	}
	return string(sample)
}

func languageByScript(sample string) string {
	latin := 0
	sizes := map[string]int{} // in bytes, which gives an ideograph the weight of a short word
	for _, r := range sample {
		if r < 0x250 {
			if unicode.IsLetter(r) {
				latin++
			}
			continue
		}
		for _, script := range scripts {
			if unicode.Is(script.letters, r) {
				sizes[script.language] += len(string(r))
			}
		}
	}
	if sizes["ja"] > 0 {
		sizes["ja"] += sizes["zh"]
	}
	best, most := "", latin
	for _, script := range scripts {
		if size := sizes[script.language]; size > most {
			best, most = script.language, size
		}
	}
	return best
}

func languageByWords(sample string) string {
	words := strings.Fields(strings.ToLower(sample))
	count := func(language string) (uses, distinct int) {
		var seen []string
		for _, word := range words {
			if commonWords[language][word] {
				uses++
				if !slices.Contains(seen, word) {
					seen = append(seen, word)
				}
			}
		}
		return uses, len(seen)
	}
	english, _ := count(English)
	if 8*english >= len(words) {
		return English
	}
	best, most := English, 2*english
	for language := range commonWords {
		uses, distinct := count(language)
		if distinct >= 3 && 12*uses >= len(words) && (uses > most || uses == most && best != English && language < best) {
			best, most = language, uses
		}
	}
	return best
}
