package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/klauspost/compress/gzip"
)

// Limits on one input file. docs/limits.md states them to users.
const (
	MaxFileSize     = 64 << 20  // bytes, before and after decompression
	MaxXMLSize      = 256 << 20 // XML is read piece by piece, so it may be larger
	MaxMarkdownSize = 16 << 20  // its parser needs the most memory
	MaxNesting      = 512       // elements inside one another
	maxContextLen   = 600       // bytes of a title, heading or label that sentences inherit
)

var (
	errTooDeep = fmt.Errorf("elements are nested more than %d deep, which is the limit", MaxNesting)
	errTooMany = fmt.Errorf("holds more than %d elements and texts, which is the limit; split it into several files", maxNodes)
)

// Format is a kind of source file.
type Format string

// The formats that Read understands.
const (
	HTML     Format = "html"
	Markdown Format = "markdown"
	Man      Format = "man"
	XML      Format = "xml"
	Text     Format = "text"
)

var formatByExtension = map[string]Format{
	".html": HTML, ".htm": HTML, ".xhtml": HTML,
	".md": Markdown, ".markdown": Markdown, ".mdx": Markdown,
	".xml": XML, ".dita": XML, ".dbk": XML, ".docbook": XML,
	".txt": Text, ".text": Text,
	".man": Man, ".mdoc": Man,
}

// manSection matches extensions such as .1, .3pm and .1ssl.
var manSection = regexp.MustCompile(`^\.[1-9]([a-y][a-z]{0,7})?$`)

// FormatOf tells a file's format from its name, or returns "" for a file that
// is not a document. Any format may be gzipped.
func FormatOf(name string) Format {
	extension := extensionOf(name)
	if format, ok := formatByExtension[extension]; ok {
		return format
	}
	if manSection.MatchString(extension) {
		return Man
	}
	return ""
}

// TrimGzip removes a final ".gz" in any letter case.
func TrimGzip(name string) string {
	if extension := path.Ext(name); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func extensionOf(name string) string {
	return strings.ToLower(path.Ext(TrimGzip(name)))
}

// CheckSize refuses a file that is too large for its format.
func (f Format) CheckSize(size int64) error {
	if size > f.maxSize() {
		return fmt.Errorf("larger than the limit of %d MiB; split it into several files", f.maxSize()>>20)
	}
	return nil
}

func (f Format) maxSize() int64 {
	switch f {
	case XML:
		return MaxXMLSize
	case Markdown:
		return MaxMarkdownSize
	default:
		return MaxFileSize
	}
}

// Options are the maintainer's choices that affect how one file is read.
type Options struct {
	Root     cascadia.Matcher // the main text of an HTML page; nil to find it
	Ignore   cascadia.Matcher // elements to leave out; may be nil
	Elements map[string]Role  // XML element names, added to DocBook's and DITA's
	// Include returns the file of the docs folder that a .so request names, or nil. It may be nil itself.
	Include func(name string) []byte
	// EmptyDir is where mandoc runs, so that no macro can make it include another file. Man pages need it.
	EmptyDir string
	KeepHTML bool // fill in Document.HTML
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
	MarkedBody  bool   // the page has a data-quoth-body or data-pagefind-body element
	Delimited   bool   // markup or a selector says where the main text is
}

// Values of Page.Skip that callers act on.
const (
	ReasonDraft     = "draft"
	ReasonNoIndex   = "marked noindex"
	ReasonOwnOutput = "written by Quoth"
)

// Read extracts the main text of the file called name, a slash-separated path
// inside the docs folder. The Page keeps no reference to data.
func Read(ctx context.Context, name string, data []byte, o Options) (*Page, error) {
	format := FormatOf(name)
	if format == "" {
		return nil, errors.New("not a supported format")
	}
	data, err := unpack(data, format)
	if err != nil {
		return nil, err
	}
	page := &Page{Document: Document{Path: name, Format: format, Weight: 1}}
	if format == Man && !looksLikeRoff(data) {
		page.Skip = "not a man page"
		return page, nil
	}
	if data, err = decode(data); err != nil {
		return nil, err
	}
	switch format {
	case HTML:
		err = readHTML(page, data, o)
	case Markdown:
		err = readMarkdown(page, data, o)
	case Man:
		err = readMan(ctx, page, data, o)
	case XML:
		err = readXML(page, data, o)
	case Text:
		readText(page, data, o)
	}
	if err != nil {
		return nil, err
	}
	page.finish()
	return page, nil
}

// unpack decompresses data if it is gzipped, within the format's size limit.
func unpack(data []byte, format Format) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, format.CheckSize(int64(len(data)))
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unzipped, format.maxSize()+1))
	}
	if err != nil {
		return nil, fmt.Errorf("damaged gzip data: %w", err)
	}
	if err := format.CheckSize(int64(len(data))); err != nil {
		return nil, fmt.Errorf("once decompressed, %w", err)
	}
	return data, nil
}

// finish fills in what the file itself left open.
func (p *Page) finish() {
	if p.Skip == "" && p.AliasOf == "" && !p.HasText() {
		p.Skip = "no text"
	}
	if p.Skip != "" {
		p.Document = Document{Path: p.Path, Format: p.Format}
		return
	}
	if p.Title == "" {
		base := path.Base(TrimGzip(p.Path))
		p.Title = strings.TrimSuffix(base, path.Ext(base))
	}
	p.Title = clip(collapse(p.Title))
	p.Lang = languageOf(&p.Document)
}

// HasText reports whether the document holds anything but headings.
func (d *Document) HasText() bool {
	for block := range d.Blocks() {
		if block.Kind != Heading {
			return true
		}
	}
	return false
}
