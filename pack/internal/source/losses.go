package source

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

// Losses is text that a pack may have lost or damaged, although its page is there.
type Losses struct {
	// Guessed names the files that are not UTF-8 and declare no encoding.
	Guessed []string
	// Repeated is the text that was dropped because most pages have it, the commonest first.
	Repeated []Repeat
}

// Repeat is a text, and the pages that it was dropped from.
type Repeat struct {
	Text  string
	Pages []string
}

// What to do about each loss.
const (
	GuessedAdvice  = "save as UTF-8"
	RepeatedAdvice = "say where the main text is with root, or leave this out with ignore"
)

const (
	packBuiltHTML = "pack the HTML built from it"
	convertIt     = "convert it to HTML or Markdown"
)

// unreadKinds are the documents that a reader would expect answers from.
var unreadKinds = []struct{ kind, extensions, advice string }{
	{"reStructuredText", ".rst .rest", packBuiltHTML},
	{"AsciiDoc", ".adoc .asciidoc", packBuiltHTML},
	{"Quarto or R Markdown", ".qmd .rmd", packBuiltHTML},
	{"Markdoc", ".markdoc", packBuiltHTML},
	{"Markdown under a rare extension", ".mkd .mkdn .mdown .mdwn", "rename it to .md"},
	{"Org", ".org", packBuiltHTML},
	{"TeX", ".tex .latex", packBuiltHTML},
	{"Texinfo", ".texi .texinfo .info", packBuiltHTML},
	{"Typst", ".typ", packBuiltHTML},
	{"POD or RDoc", ".pod .rdoc", packBuiltHTML},
	{"SGML", ".sgml .sgm", packBuiltHTML},
	{"wiki markup", ".textile .wiki .mediawiki .creole", packBuiltHTML},
	{"a page that a program builds", ".php .shtml .jsp .asp .aspx .svx .livemd .dox", packBuiltHTML},
	{"a spreadsheet", ".xls .xlsx .ods", convertIt},
	{"an office document", ".doc .docx .odt .rtf .pages .ppt .pptx .odp", convertIt},
	{"an e-book or help archive", ".epub .chm .mht .mhtml", convertIt},
}

var (
	bareText     = regexp.MustCompile(`^(readme|install|faq|news|changes|changelog|usage|manual|hacking|upgrading)$`)
	pageTemplate = regexp.MustCompile(`\.(md|html?)\.(erb|ejs|eex|j2|jinja2?|njk|liquid|hbs|tmpl|tpl|in)$`)
)

// unreadReason names the kind of a document that no reader takes, and what to do instead.
func unreadReason(name, specVersion string) string {
	if strings.HasPrefix(specVersion, "2") {
		return reasonSwagger
	}
	name = strings.ToLower(path.Base(read.TrimGzip(name)))
	if bareText.MatchString(name) {
		return "text with no extension, which is not read; rename it to .txt or .md"
	}
	if pageTemplate.MatchString(name) {
		return "a page's template, which is not read; " + packBuiltHTML
	}
	extension := path.Ext(name)
	for _, k := range unreadKinds {
		if extension != "" && strings.Contains(k.extensions+" ", extension+" ") {
			return k.kind + ", which is not read; " + k.advice
		}
	}
	return ""
}

func (s *site) losses() Losses {
	var losses Losses
	for _, page := range slices.Concat(s.pages, s.unlisted) {
		if page.Guessed {
			losses.Guessed = append(losses.Guessed, page.Path)
		}
	}
	slices.Sort(losses.Guessed)
	for text, pages := range s.repeated {
		losses.Repeated = append(losses.Repeated, Repeat{text, slices.Compact(pages)})
	}
	slices.SortFunc(losses.Repeated, func(a, b Repeat) int { return cmp.Or(len(b.Pages)-len(a.Pages), cmp.Compare(a.Text, b.Text)) })
	return losses
}

// firstFailure describes the first file that could not be read, or else is of a kind that is not.
func firstFailure(skipped []Skip, orUnread bool) error {
	for _, skip := range skipped {
		if skip.Unreadable {
			return fmt.Errorf("cannot read %q: %s", skip.Path, skip.Reason)
		}
	}
	for _, skip := range skipped {
		if skip.Unread && orUnread {
			return fmt.Errorf("%q is %s, or exclude it", skip.Path, skip.Reason)
		}
	}
	return nil
}

// first describes the first loss, if there is one.
func (l Losses) first() error {
	switch {
	case len(l.Guessed) > 0:
		return fmt.Errorf("the encoding of %q was guessed; %s", l.Guessed[0], GuessedAdvice)
	case len(l.Repeated) > 0:
		first := l.Repeated[0]
		return fmt.Errorf("%.80q was dropped from %q because most pages repeat it; %s", first.Text, first.Pages[0], RepeatedAdvice)
	}
	return nil
}
