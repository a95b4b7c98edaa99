package read

import (
	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/html"
	"quoth/pack/internal/read/man"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/openapi"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/xml"
)

// The document model, so that callers need only this package.
type (
	Document  = model.Document
	Page      = model.Page
	Section   = model.Section
	Block     = model.Block
	BlockKind = model.BlockKind
	Link      = model.Link
	Fields    = model.Fields
	Format    = model.Format
	Options   = model.Options
	Role      = model.Role
)

// Constants of the model and the readers.
const (
	Paragraph = model.Paragraph
	Item      = model.Item
	Cell      = model.Cell
	Code      = model.Code
	Heading   = model.Heading
	Label     = model.Label

	HTML     = model.HTML
	Markdown = model.Markdown
	Man      = model.Man
	XML      = model.XML
	Text     = model.Text
	OpenAPI  = model.OpenAPI
	Notebook = model.Notebook
	PDF      = model.PDF

	ReasonDraft     = model.ReasonDraft
	ReasonNoIndex   = model.ReasonNoIndex
	ReasonNoText    = model.ReasonNoText
	ReasonOwnOutput = model.ReasonOwnOutput

	English     = model.English
	MaxFileSize = model.MaxFileSize
	MaxNesting  = dom.MaxNesting
	MaxXMLSize  = xml.MaxSize
	MaxSpecSize = openapi.MaxSize
	Generator   = html.Generator
)

// What callers share with the readers.
var (
	Roles           = model.Roles
	PrimaryLanguage = model.PrimaryLanguage
	DecodeText      = plain.DecodeText
	TrimGzip        = plain.TrimGzip
	SpecVersion     = openapi.Version
	ErrNoMandoc     = man.ErrNoMandoc
)
