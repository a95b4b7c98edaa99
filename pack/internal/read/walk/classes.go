package walk

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"quoth/pack/internal/read/plain"
)

// traits are what an element's class names say about it. Themes invent their
// own names but build them from the same few words, so the words are matched.
type traits uint32

const (
	furniture    traits = 1 << iota // never part of the text
	frame                           // furniture, when found outside a page's main element
	smallPrint                      // the same, however much it says
	admonition                      // a note or warning box
	boxTitle                        // the title of such a box, if inside one
	tabList                         // the row of tab names
	tabPanel                        // one tab's content
	foldable                        // content that may be hidden until the reader asks for it
	codeName                        // inline code
	termName                        // a term
	codeLine                        // one line of a code block
	codeBlock                       // a code block, if it is made of such lines
	declaration                     // the signature that an API entry begins with
	codeTitle                       // the name of a file, if code follows
	madeBox                         // a box or tab that NewBox made
	badge                           // a short mark such as "Deprecated"
	formula                         // TeX that a script would typeset
	sourceNote                      // where an API entry is defined, if its words agree
	listing                         // an index or menu, if it holds only links
	sectionBlock                    // a section of the text, whatever its id says
)

// traitsByWord matches one word of a class name, or two neighbours run together.
var traitsByWord = plain.WordTable(map[traits]string{
	furniture: `toc toctree tableofcontents breadcrumb breadcrumbs pagination pager navheader navfooter docnav
		prevnext feedback lastmod lastupdated editlink editthis editpage skiplink skipto headerlink hashlink
		headeranchor anchorlink sronly visuallyhidden screenreader viewcode linenos lineno linenodiv
		linenumber lnt backref backrefs backlink footnoteref footnotereference copybutton copybtn
		sphinxsidebar mdsidebar sourcefile materialicons versionbadge versionbanner headerbuttons`,
	frame: `header sidebar sidenav nav navbar navigation menu mainmenu submenu menubar topbar toolbar
		banner masthead related search searchbox skip logo`,
	smallPrint:   `footer cookie cookies consent copyright`,
	admonition:   `admonition admonitionblock note tip warning caution important danger alert callout customblock aside hint`,
	boxTitle:     `title heading`,
	tabList:      `tablist tabbedlabels navtabs`,
	tabPanel:     `tabpanel tabpane tabbedblock`,
	foldable:     `tab tabs tabbed tabcontent tabitem collapse collapsible accordion panel`,
	codeName:     `descname descclassname`,
	badge:        `badge`,
	codeTitle:    `filename codetitle codeblocktitle codeblockcaption`,
	termName:     `firstterm glossterm stdterm guilabel guimenu guimenuitem guibutton menuselection`,
	listing:      `index printindex`,
	sectionBlock: `section sect1 sect2 sect3 sect4 sect5 refsect1 refsect2 refsect3 chapter`,
})

// traitsByClass matches whole class names that are too plain to match as words.
var traitsByClass = plain.WordTable(map[traits]string{
	furniture: `boring lang ln gutter indexterm toplang line-numbers-wrapper line-numbers-rows ttc
		tsd-sources tsd-anchor-icon rightside out-of-band sub-heading hideme view-source Documentation-sinceVersion
		method-summary constructor-summary field-summary nested-class-summary summary-row`,
	codeBlock:   `fragment`,
	declaration: `memproto member-signature memberSignature type-signature item-decl tsd-signature specs Documentation-declaration`,
	tabPanel:    `sd-tab-content`,
	badge:       `tsd-tag`,
	formula:     `math arithmatex`,
	sourceNote:  `definition reference src srclink source-link`,
	codeLine:    `line code-line token-line ec-line`,
})

// modifiers begin class names that describe a state or a topic, as in
// "has-toc" and "language-nav", and not what the element is.
var modifiers = plain.WordSet(`has with no not is without show hide language highlight tag category`)

// A site uses a few hundred class attributes millions of times.
var (
	knownClasses    sync.Map
	knownClassCount atomic.Int32
)

const (
	maxKnownClasses  = 20_000
	maxKnownClassLen = 200
)

// traitsOf interprets a class attribute.
func traitsOf(classes string) traits {
	if classes == "" {
		return 0
	}
	if known, ok := knownClasses.Load(classes); ok {
		return known.(traits)
	}
	var found traits
	for class := range strings.FieldsSeq(classes) {
		found |= traitsByClass[class] | traitsOfWords(class)
	}
	if len(classes) <= maxKnownClassLen && knownClassCount.Load() < maxKnownClasses {
		knownClassCount.Add(1)
		knownClasses.Store(strings.Clone(classes), found)
	}
	return found
}

func traitsOfWords(name string) traits {
	// Utility classes such as "lg:[&_nav]:mt-2" are style rules, not names.
	if strings.ContainsAny(name, ":[") {
		return 0
	}
	var found traits
	previous := ""
	for _, word := range splitName(name) {
		if modifiers[word] {
			break
		}
		found |= traitsByWord[word] | traitsByWord[previous+word]
		previous = word
	}
	return found
}

// splitName splits "VPDocFooter" or "td-page_meta" into lower-case words.
func splitName(name string) []string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if unicode.IsUpper(r) && i > 0 {
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsLower(runes[i-1]) || endsAcronym {
				spaced.WriteByte(' ')
			}
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !plain.IsAlphanumeric(r) })
}

// ContentIDs are the ids that themes give to the element around a page's text.
var ContentIDs = plain.WordSet(`content main main-content maincontent page-content`)
