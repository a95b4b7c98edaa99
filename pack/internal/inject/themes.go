package inject

import (
	_ "embed"

	"github.com/andybalholm/cascadia"
)

// StyleFile is the name of Styles in the bundle's folder.
const StyleFile = "themes.css"

// Styles fit the element into each theme, and hide the theme's box once the element works.
// The box stays in the page, because the theme's scripts expect it.
//
//go:embed themes.css
var Styles []byte

// theme says where a theme has its search. Each selector is matched against one start tag.
type theme struct {
	name string // as themes.css and the summary call it
	// box is the theme's search box. An element goes in front of each.
	box cascadia.Selector
	// home takes the element as its last child if the theme's search is switched off. It may be nil.
	home cascadia.Selector
	// shortcut includes the theme's own keys, which would otherwise open the hidden box.
	shortcut string
}

var css = cascadia.MustCompile

var themes = []*theme{
	{"Material", css("div.md-search"), css("nav.md-header__inner"), "mod+k / s f"},
	{"Read the Docs", css("form#rtd-search-form"), nil, "mod+k /"},
	{"Furo", css("form.sidebar-search-container"), nil, "mod+k /"},
	{"PyData", css("button.search-button__button"), nil, "mod+k /"},
	{"Sphinx", css("#searchbox[role=search]"), nil, "mod+k /"},
	{"mdBook", css("button#mdbook-search-toggle, button#search-toggle.icon-button[aria-controls=searchbar]"), nil, "mod+k / s"},
	{"Docsy", css("div.td-search"), css("div.td-navbar__search, form.td-sidebar__search"), "mod+k /"},
}
