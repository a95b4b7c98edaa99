package render

import (
	"cmp"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

type link struct {
	Text, URL, Description string
	Current                bool
	Term                   *termView
}

// group is the pages of one folder, or the names that start with one letter.
type group struct {
	Name  string
	Links []link
}

// sortPages puts pages in reading order. That is their book's, or else folder by folder:
// the index page, those that give their position, those that the home page links
// to, as that is often a table of contents, and the rest by name.
func (s *Site) sortPages(home *read.Document) {
	linked := map[string]float64{}
	if home != nil {
		for i, link := range slices.Backward(home.Links) {
			linked[link.Path] = float64(i)
		}
	}
	rank := func(ranks map[string]float64, doc *read.Document) float64 {
		if rank, found := ranks[doc.Path]; found {
			return rank
		}
		return math.Inf(1)
	}
	type key struct{ folder, name string }
	keys := map[*read.Document]key{}
	for _, doc := range s.pages {
		keys[doc] = key{natural(folderOf(doc)), natural(doc.Path)}
	}
	isInner := func(doc *read.Document) int {
		if doc.Rendered == path.Join(folderOf(doc), homePath) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(s.pages, func(a, b *read.Document) int {
		return cmp.Or(
			cmp.Compare(rank(s.source.Chapters, a), rank(s.source.Chapters, b)),
			cmp.Compare(keys[a].folder, keys[b].folder), cmp.Compare(folderOf(a), folderOf(b)), isInner(a)-isInner(b),
			cmp.Compare(rank(s.source.Positions, a), rank(s.source.Positions, b)),
			cmp.Compare(rank(linked, a), rank(linked, b)), cmp.Compare(keys[a].name, keys[b].name),
		)
	})
}

var number = regexp.MustCompile(`\d+`)

// natural returns a key by which "ch2" sorts before "ch10", and letter case makes no difference.
func natural(name string) string {
	const width = 12
	return number.ReplaceAllStringFunc(token.Fold(name), func(digits string) string {
		return strings.Repeat("0", max(0, width-len(digits))) + digits
	})
}

func folderOf(doc *read.Document) string {
	folder, _ := path.Split(doc.Path)
	return strings.TrimSuffix(folder, "/")
}

func linkTo(from string, p *read.Document) link {
	return link{Text: p.Title, URL: href(from, p.Rendered), Current: p.Rendered == from}
}

func byFolder(pages []*read.Document, linksTo func(*read.Document) []link) []group {
	var all []group
	for _, p := range pages {
		all = appendTo(all, folderOf(p), linksTo(p)...)
	}
	return all
}

// byLetter sorts links, and groups them under their first letters.
func byLetter(links []link) []group {
	keys := map[string]string{}
	for _, l := range links {
		// Without a man page's section, ls(1) comes before ls-files(1).
		key := natural(strings.Replace(l.Text, "(", " ", 1))
		first, _ := utf8.DecodeRuneInString(key)
		if !unicode.IsLetter(first) {
			key = "#" + key
		}
		keys[l.Text] = key
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(keys[a.Text], keys[b.Text]) })
	var all []group
	for _, l := range links {
		first, _ := utf8.DecodeRuneInString(keys[l.Text])
		all = appendTo(all, string(unicode.ToUpper(first)), l)
	}
	return all
}

func appendTo(all []group, name string, links ...link) []group {
	if len(all) == 0 || all[len(all)-1].Name != name {
		all = append(all, group{Name: name})
	}
	last := &all[len(all)-1]
	last.Links = append(last.Links, links...)
	return all
}

// contents lists every page, and a man page under each of its names. A manual is looked up by letter.
func (s *Site) contents(at string) []group {
	linksTo := func(p *read.Document) []link {
		links := []link{linkTo(at, p)}
		links[0].Description = s.manual.descriptions[p]
		for _, name := range s.manual.names[p][min(1, len(s.manual.names[p])):] {
			links = append(links, link{Text: name, URL: links[0].URL, Description: links[0].Description})
		}
		return links
	}
	if 2*len(s.manual.names) <= len(s.pages) {
		return byFolder(s.pages, linksTo)
	}
	var links []link
	for _, p := range s.pages {
		links = append(links, linksTo(p)...)
	}
	return byLetter(links)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
