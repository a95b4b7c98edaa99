package source

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"quoth/pack/internal/read"
)

// dropUnmarked follows Pagefind: once a site marks the body of any page, the
// HTML pages without the mark are not meant to be searched.
func (s *site) dropUnmarked() {
	if !slices.ContainsFunc(s.pages, func(page *read.Page) bool { return page.MarkedBody }) {
		return
	}
	s.drop(func(page *read.Page) string {
		if page.Format == read.HTML && !page.MarkedBody {
			return reasonUnmarked
		}
		return ""
	})
}

// dropSourceCopies drops Markdown and text that lie beside the HTML built from
// them, whether or not that HTML is itself searched.
func (s *site) dropSourceCopies() {
	built := map[string]*read.Page{}
	for _, page := range s.pages {
		if page.Format == read.HTML {
			built[route(page.Path)] = page
		}
	}
	// There is no text to compare with, and the source of a hidden page must stay hidden.
	hidden := map[string]bool{}
	for _, skip := range s.skipped {
		hidden[route(skip.Path)] = hidden[route(skip.Path)] || skip.Reason == read.ReasonNoIndex
	}
	s.drop(func(page *read.Page) string {
		if page.Format == read.HTML || strings.EqualFold(path.Base(stem(page.Path)), "readme") {
			return ""
		}
		if name := route(page.Path); hidden[name] || built[name] != nil && isBuiltFrom(built[name], page) {
			return reasonSourceCopy
		}
		return ""
	})
}

// isBuiltFrom reports whether a page has most of a source's pairs of neighbouring words.
func isBuiltFrom(built, source *read.Page) bool {
	has, shared := wordPairs(built), 0
	pairs := wordPairs(source)
	for pair := range pairs {
		if has[pair] {
			shared++
		}
	}
	return 2*shared > len(pairs)
}

func wordPairs(page *read.Page) map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for block := range page.Blocks() {
		previous := ""
		for word := range strings.FieldsFuncSeq(strings.ToLower(block.Text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			pairs[[2]string{previous, word}], previous = true, word
		}
	}
	return pairs
}

// wholeSiteNames are what generators call a page that joins all the others.
var wholeSiteNames = []string{"print", "print_page", "printable", "all", "single", "singlehtml", "single-page", "onepage"}

// copyWeight ranks a copy that is kept below its original.
const copyWeight = 0.5

// dropCompilations deals with the pages that generators put together from
// others: the print page, and a folder's or a tag's list of its pages' openings.
func (s *site) dropCompilations() {
	s.dropIfCopied(func(page *read.Page) bool { return isPrintPage(page) || isListPage(page) })
	s.dropJoinedPages()
	s.dropPrintedEditions()
	folders := map[string]bool{}
	for _, page := range s.pages {
		for name := route(page.Path); name != ""; {
			name = name[:max(strings.LastIndex(name, "/"), 0)]
			folders[name] = true
		}
	}
	s.dropIfCopied(func(page *read.Page) bool {
		return page.Format == read.HTML && folders[route(page.Path)] && !isListPage(page)
	})
}

// dropJoinedPages finds a manual's one-page edition under any name: it is a large
// part of the site, and its text is spread over several other pages. A page
// that repeats just one other is another version of it, and stays.
func (s *site) dropJoinedPages() {
	sizes, total := map[*read.Page]int{}, 0
	for _, page := range s.pages {
		for block := range page.Blocks() {
			sizes[page] += len(block.Text)
		}
		total += sizes[page]
	}
	large := map[*read.Page]bool{}
	for page, size := range sizes {
		if 5*size > total {
			large[page] = true
		}
	}
	elsewhere := s.textOutside(large)
	s.drop(func(page *read.Page) string {
		if !large[page] {
			return ""
		}
		byHolder, copied, most := map[*read.Page]int{}, 0, 0
		for block := range page.Blocks() {
			if holder := elsewhere[block.Text]; holder != nil {
				byHolder[holder] += len(block.Text)
				copied, most = copied+len(block.Text), max(most, byHolder[holder])
			}
		}
		if 10*copied >= 9*sizes[page] && 2*most < copied {
			return reasonPrint
		}
		return ""
	})
}

func isPrintPage(page *read.Page) bool {
	return slices.Contains(wholeSiteNames, strings.ToLower(path.Base(route(page.Path))))
}

func isListPage(page *read.Page) bool {
	return page.Format == read.HTML && listPage.MatchString(route(page.Path))
}

// dropIfCopied drops or demotes each suspect whose text is mostly on the other pages.
func (s *site) dropIfCopied(isSuspect func(*read.Page) bool) {
	suspects := map[*read.Page]bool{}
	for _, page := range s.pages {
		if isSuspect(page) {
			suspects[page] = true
		}
	}
	elsewhere := s.textOutside(suspects)
	s.drop(func(page *read.Page) string {
		if !suspects[page] {
			return ""
		}
		copied, own, hasSentence := 0, 0, false
		for block := range page.Blocks() {
			if elsewhere[block.Text] != nil {
				copied += len(block.Text)
			} else if block.Kind != read.Heading {
				own += len(block.Text)
				hasSentence = hasSentence || strings.HasSuffix(block.Text, ".")
			}
		}
		switch {
		case !hasSentence && isListPage(page) && len(page.Links) > 0 && own < maxListCaptions:
			return reasonList
		case copied <= own:
		case isPrintPage(page):
			return reasonPrint
		case own == 0:
			return reasonRepeats
		default:
			page.Weight *= copyWeight
		}
		return ""
	})
}

var listPage = regexp.MustCompile(`(^|/)((tags|categories)(/[^/]+)?|page/[0-9]+)$`)

// maxListCaptions is how much text of its own, such as "View all tags", a list may have.
const maxListCaptions = 100

// textOutside returns, for each block of the given pages, another page that has it too, or nil.
func (s *site) textOutside(pages map[*read.Page]bool) map[string]*read.Page {
	found := map[string]*read.Page{}
	for page := range pages {
		for block := range page.Blocks() {
			found[block.Text] = nil
		}
	}
	for _, page := range s.pages {
		if pages[page] || len(found) == 0 {
			continue
		}
		for block := range page.Blocks() {
			if _, wanted := found[block.Text]; wanted {
				found[block.Text] = page
			}
		}
	}
	return found
}

// dropCanonicalCopies drops each page that names another as its original. A
// copy of a different version stays, for readers who filter by version.
func (s *site) dropCanonicalCopies() {
	byRoute := map[string]*read.Page{}
	for _, page := range s.pages {
		byRoute[route(page.Path)] = page
	}
	s.drop(func(page *read.Page) string {
		original := canonicalOf(page, byRoute)
		if original == nil || canonicalOf(original, byRoute) != nil {
			return ""
		}
		if version := page.Filters[versionFilter]; len(version) > 0 && !slices.Equal(version, original.Filters[versionFilter]) {
			page.Superseded = true
			return ""
		}
		s.aliases[page.Path] = original.Path
		return reasonCanonical
	})
}

// canonicalOf returns the other page that page is a copy of, or nil.
func canonicalOf(page *read.Page, byRoute map[string]*read.Page) *read.Page {
	address, err := url.Parse(page.Canonical)
	if page.Canonical == "" || err != nil {
		return nil
	}
	target := address.Path
	if address.Host == "" {
		target = relativeTo(page.Path, target)
	}
	original := bySuffix(byRoute, route(target))
	if original == nil || original == page || original.Lang != page.Lang {
		return nil
	}
	// Some templates name the home page on every page, which makes no page a copy.
	if original.Title != page.Title && path.Base(route(original.Path)) != path.Base(route(page.Path)) {
		return nil
	}
	return original
}
