package xml

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = regexp.MustCompile(`&[A-Za-z_][\w.-]*;`)
	anyTag            = regexp.MustCompile(`<[^>]*>`)
)

// entitiesOf gives a value to each entity that the file uses: the text that it
// declares, or HTML's character. No other file is opened, so an entity that
// is external or declared elsewhere is a hole.
func entitiesOf(data []byte) (map[string]string, error) {
	const maxValue = 64 << 10
	declared := map[string]string{}
	resolve := func(reference string) string {
		name := reference[1 : len(reference)-1]
		if value, ok := declared[name]; ok {
			return value
		}
		if character := html.UnescapeString(reference); !strings.HasSuffix(character, ";") {
			return character
		}
		return plain.Hole
	}
	errExpansion := fmt.Errorf("entities expand past the limit of %d KiB each or %d MiB in all", maxValue>>10, model.MaxFileSize>>20)
	total := 0
	for _, match := range entityDeclaration.FindAllSubmatch(data, -1) {
		value := anyTag.ReplaceAllString(string(match[2])+string(match[3]), "")
		size := len(value)
		value = entityReference.ReplaceAllStringFunc(value, func(reference string) string {
			if size += len(resolve(reference)); size > maxValue {
				return ""
			}
			return resolve(reference)
		})
		if total += size; size > maxValue || total > model.MaxFileSize {
			return nil, errExpansion
		}
		declared[string(match[1])] = html.UnescapeString(value)
	}
	entities := maps.Clone(declared)
	for rest := data; ; {
		at := entityReference.FindIndex(rest)
		if at == nil {
			return entities, nil
		}
		reference := string(rest[at[0]:at[1]])
		value := resolve(reference)
		entities[reference[1:len(reference)-1]] = value
		if total += max(len(value)-len(reference), 0); total > model.MaxFileSize {
			return nil, errExpansion
		}
		rest = rest[at[1]:]
	}
}

// newDecoder reads XML that is already in UTF-8.
func newDecoder(data []byte) (decoder *xml.Decoder, err error) {
	decoder = xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Entity, err = entitiesOf(data)
	return decoder, err
}
