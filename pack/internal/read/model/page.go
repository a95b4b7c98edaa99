package model

import (
	"context"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"

	"quoth/pack/internal/read/plain"
)

// MaxFileSize is the limit on most files in bytes, before and after decompression.
const MaxFileSize = 64 << 20

// Format is a kind of source file.
type Format string

// The formats that Read understands.
const (
	HTML     Format = "html"
	Markdown Format = "markdown"
	Man      Format = "man"
	XML      Format = "xml"
	Text     Format = "text"
	OpenAPI  Format = "openapi"
	Notebook Format = "notebook"
	PDF      Format = "pdf"
)

// Reader reads one format.
type Reader struct {
	Format  Format
	MaxSize int64
	// Reads reports whether a lower-case extension, such as ".md", is the format's.
	Reads func(extension string) bool
	// Refuse, if set, says why a file that is named like the format is not in it, or "".
	Refuse func(data []byte) string
	// Binary formats get their bytes as they are, and all others as UTF-8.
	Binary bool
	// Read fills in the page, and keeps no reference to data.
	Read func(ctx context.Context, page *Page, data []byte, o Options) error
}

// Extensions makes a Reader's Reads of a list.
func Extensions(list ...string) func(string) bool {
	return func(extension string) bool { return slices.Contains(list, extension) }
}

// Options are the maintainer's choices that affect how one file is read.
type Options struct {
	Root     cascadia.Matcher // the main text of an HTML page; nil to find it
	Ignore   cascadia.Matcher // elements to leave out; may be nil
	Elements map[string]Role  // XML element names, added to DocBook's and DITA's
	// Include returns the file of the docs folder that a .so request names, or nil. It may be nil itself.
	Include func(name string) []byte
	// File returns a file that pages may include, by its clean path from the docs folder, or nil.
	// FilesWith lists such files that have an extension. Either may be nil itself.
	File      func(name string) []byte
	FilesWith func(extension string) []string
	// FromProject lists the paths from the docs folder that a generator would try for a name.
	// If it is nil, no path that leaves the folder is tried.
	FromProject func(name string) []string
	// Variables returns the values in the site's config, named as templates name them. It may be nil.
	Variables func() Fields
	// EmptyDir is where mandoc runs, so that no macro can make it include another file. Man pages need it.
	EmptyDir string
	KeepHTML bool // fill in Document.HTML
	// HeadingID and RepeatMark replace GitHub's rule for the ids of Markdown headings, where set.
	HeadingID  func(heading string) string
	RepeatMark string
}

// Page is what one file says about itself. What depends on the rest of the
// site is left to the caller: the Document has no URL yet, and its links hold
// paths as the page wrote them.
type Page struct {
	Document
	Skip        string // why the file is not a page to search; "" if it is
	AliasOf     string // the page that a .so stub stands for
	Canonical   string // the address that the page names as its original
	WindowTitle string // an HTML page's <title>
	Slug        string // the published path that front matter asks for
	Address     string // the URL, or the path from the site's root, that the page's metadata gives it
	MarkedBody  bool   // the page has a data-quoth-body or data-pagefind-body element
	Guessed     bool   // the file is not UTF-8 and does not say what it is, so its encoding was guessed
	FrontMatter Fields // kept even if the page is skipped
	// Uses lists the files that the page takes text from, and Included those that are nothing but a part of it.
	Uses, Included []string
	// Warnings tell the maintainer of markup that has no effect.
	Warnings  []string
	Delimited bool // markup or a selector says where the main text is
}

// Values of Page.Skip that callers act on.
const (
	ReasonDraft     = "draft"
	ReasonNoIndex   = "marked noindex"
	ReasonNoText    = "no text"
	ReasonOwnOutput = "written by Quoth"
)

// Finish fills in what the file itself left open.
func (p *Page) Finish() {
	if p.Skip == "" && p.AliasOf == "" && !p.HasText() {
		p.Skip = ReasonNoText
	}
	// A title and a list of links give no answers, but are still a page to render.
	if p.Skip != "" && (p.Skip != ReasonNoText || p.HTML == "") {
		p.Document = Document{Path: p.Path, Format: p.Format}
		return
	}
	if p.Title == "" {
		base := path.Base(plain.TrimGzip(p.Path))
		p.Title = strings.TrimSuffix(base, path.Ext(base))
	}
	p.Title = plain.Clip(plain.Collapse(p.Title))
	p.Lang = languageOf(&p.Document)
}

// SetAddress takes the page's address from its metadata, if that is a path or an http(s) address.
func (p *Page) SetAddress(written string) bool {
	address, err := url.Parse(written)
	if err != nil || address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https" || (address.Scheme == "") != (address.Host == "") {
		return false
	}
	if address.Fragment = ""; address.Host == "" {
		address = (&url.URL{Path: "/"}).ResolveReference(address)
	}
	p.Address = address.String()
	return true
}

// Open returns the path and text of the first of the names that is a file which may be included.
func (o *Options) Open(names ...string) (name, text string, found bool) {
	for _, name := range names {
		if name = path.Clean(name); o.File == nil || !fs.ValidPath(name) && (o.FromProject == nil || path.IsAbs(name)) {
			continue
		}
		if data := o.File(name); data != nil {
			text, err := plain.DecodeText(data)
			return name, text, err == nil
		}
	}
	return "", "", false
}
