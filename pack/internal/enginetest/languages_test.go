package enginetest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
)

func TestFormsOfAWordFindEachOther(t *testing.T) {
	for language, c := range map[string]struct{ asked, sentence, other string }{
		"es": {"borramos", "El programa borra los registros antiguos.", "El servidor escucha en un puerto."},
		"fr": {"supprimez", "Le programme supprimait les anciens journaux.", "Le serveur écoute sur un port."},
		"hu": {"könyvtárakban", "A program törli a könyvtárat.", "A kiszolgáló egy porton figyel."},
		"nb": {"meldingene", "Programmet sletter en melding.", "Tjeneren lytter på en port."},
		"ru": {"журналами", "Программа удаляет старые журналы.", "Сервер слушает порт."},
		"sv": {"loggarna", "Programmet tar bort en logg.", "Servern lyssnar på en port."},
	} {
		siteIn := func(lang string, texts ...string) []core.Result {
			var documents []*read.Document
			for i, text := range texts {
				documents = append(documents, page(string(rune('a'+i)), read.Section{Blocks: paragraphs(text)}))
				documents[i].Lang = lang
			}
			return ask(t, packed(t, index.Options{}, documents...), c.asked, core.Options{})
		}
		unused := siteIn(language, c.other, c.sentence)
		require.NotEmpty(t, unused, language)
		assert.Equal(t, c.sentence, unused[0].Text, language)
		assert.NotEmpty(t, unused[0].Highlights, language)

		assert.Contains(t, texts(siteIn(language, c.other, c.sentence, c.asked+".")), c.sentence, language)
		assert.NotContains(t, texts(siteIn("fi", c.other, c.sentence, c.asked+".")), c.sentence, "%s, unstemmed", language)
	}
}

func TestAnEmptyFilterValueKeepsPagesWithoutAny(t *testing.T) {
	var documents []*read.Document
	for _, version := range []string{"1", "2", ""} {
		document := page("v"+version, read.Section{Blocks: paragraphs("The janitor removes " + version + " logs.")})
		document.AddFilter("version", version)
		documents = append(documents, document)
	}
	site := packed(t, index.Options{}, documents...)
	found := map[string]map[string][]string{}
	for _, result := range ask(t, site, "janitor", core.Options{Filters: map[string][]string{"version": {"2", ""}}}) {
		found[result.Page] = result.Filters
	}
	assert.Equal(t, map[string]map[string][]string{"v2": {"version": {"2"}}, "v": nil}, found)
}
