package source

import (
	"crypto/sha256"
	"io"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

const languageFilter = "language"

var (
	localeName = regexp.MustCompile(`^[a-z]{2}([-_][A-Za-z]{4})?([-_]([A-Za-z]{2}|\d{3}))?$`)
	// commonLocales leaves out the rare languages whose codes are common names, such as "io" and "ts".
	commonLocales = strings.Fields(`ar az be bg bn ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it ja ka kk ko
		lt lv mk ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi zh`)
)

func isLocaleName(name string) bool {
	return localeName.MatchString(name) && slices.Contains(commonLocales, name[:2])
}

// markLocales notes the language of the part of the site that each page is in.
func (s *site) markLocales() {
	for _, f := range families(s.pages, isLocaleName) {
		for name, pages := range f.folders {
			if f.isLocale(name) {
				for _, page := range pages {
					s.locales[page] = name[:2]
				}
			}
		}
	}
	for _, page := range s.pages {
		if locale := read.PrimaryLanguage(s.places[page].Locale); locale != "" {
			s.locales[page] = locale
		}
		// A script or a few words do not tell Ukrainian from Russian, but a folder does.
		if locale := s.locales[page]; locale != "" && locale != read.English && page.Lang != read.English {
			page.Lang = locale
		}
	}
}

// isLocale tells "it" for Italian from "it" for the IT department: a page of it is
// in that language, or is the translation or copy of a page of the parent or of an English folder.
func (f *family) isLocale(folder string) bool {
	for name, page := range f.folders[folder] {
		if page.Lang == folder[:2] {
			return true
		}
		if twin := f.rest[name]; twin != nil && (page.Lang != twin.Lang || len(folder) > 2 || textKey(page) == textKey(twin)) {
			return true
		}
		for other, pages := range f.folders {
			if other[:2] == read.English && pages[name] != nil {
				return true
			}
		}
	}
	return false
}

// localeOf returns the language of the readers that a page is meant for.
func (s *site) localeOf(page *read.Page) string {
	if locale := s.locales[page]; locale != "" {
		return locale
	}
	return page.Lang
}

// dropUntranslated keeps one of the identical pages that several locales have: the
// one in the text's own language. That one then stands in for the others' readers too.
func (s *site) dropUntranslated() {
	if len(s.locales) == 0 {
		return
	}
	copies := map[[sha256.Size]byte][]*read.Page{}
	for _, page := range s.pages {
		key := textKey(page)
		copies[key] = append(copies[key], page)
	}
	originals := map[*read.Page]*read.Page{}
	for _, pages := range copies {
		original := slices.MaxFunc(pages, func(a, b *read.Page) int { return s.originality(a) - s.originality(b) })
		for _, page := range pages {
			if s.localeOf(page) != s.localeOf(original) {
				originals[page] = original
			}
		}
	}
	s.drop(func(page *read.Page) string {
		original := originals[page]
		if original == nil {
			return ""
		}
		s.aliases[page.Path] = original.Path
		original.AddFilter(languageFilter, s.localeOf(page))
		return reasonUntranslated
	})
	s.demoteUntranslatedParts()
}

// originality is highest where the text is in its locale's language. A template
// declares its locale whatever the text is, which is believed unless it is English.
func (s *site) originality(page *read.Page) int {
	switch {
	case page.Lang != s.localeOf(page):
		return 0
	case page.Lang == read.English:
		return 2
	}
	return 1
}

// textKey is the same for pages of one version that say the same, whatever their titles.
func textKey(page *read.Page) (key [sha256.Size]byte) {
	sum := sha256.New()
	_, _ = io.WriteString(sum, strings.Join(page.Filters[versionFilter], "\x00"))
	for block := range page.Blocks() {
		if block.Kind != read.Heading {
			_, _ = io.WriteString(sum, "\x00"+block.Text)
		}
	}
	sum.Sum(key[:0])
	return key
}

// demoteUntranslatedParts ranks what a translation still has in English below the English page's.
func (s *site) demoteUntranslatedParts() {
	translations := map[*read.Page]bool{}
	for _, page := range s.pages {
		if s.localeOf(page) != read.English {
			translations[page] = true
		}
	}
	inEnglish := s.textOutside(translations)
	for page := range translations {
		for block := range page.Blocks() {
			if inEnglish[block.Text] != nil {
				block.Weight *= copyWeight
			}
		}
	}
}
