// Package read turns documentation files of every supported format into the
// same Document. Each format has a package of its own below this one.
package read

import (
	"context"
	"errors"

	"quoth/pack/internal/read/html"
	"quoth/pack/internal/read/man"
	"quoth/pack/internal/read/markdown"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/notebook"
	"quoth/pack/internal/read/openapi"
	"quoth/pack/internal/read/pdf"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/text"
	"quoth/pack/internal/read/xml"
)

// readers lists the formats. The first that reads an extension gets the file.
var readers = []*model.Reader{
	&html.Reader, &markdown.Reader, &xml.Reader, &text.Reader, &man.Reader, &notebook.Reader, &pdf.Reader, &openapi.Reader,
}

func readerOf(name string) *model.Reader {
	extension := plain.ExtensionOf(name)
	for _, reader := range readers {
		if reader.Reads(extension) {
			return reader
		}
	}
	return nil
}

// FormatOf tells a file's format from its name, or returns "" for a file that
// its name does not show to be a document. Any format may be gzipped.
func FormatOf(name string) Format {
	if reader := readerOf(name); reader != nil && reader.Format != OpenAPI {
		return reader.Format
	}
	return ""
}

// MayBeSpec reports whether a file is JSON or YAML. Few of those are documents, and SpecVersion tells which.
func MayBeSpec(name string) bool { return openapi.Reader.Reads(plain.ExtensionOf(name)) }

// CheckSize refuses a file that is too large for its format.
func CheckSize(name string, size int64) error {
	if reader := readerOf(name); reader != nil {
		return plain.CheckSize(size, reader.MaxSize)
	}
	return plain.CheckSize(size, MaxFileSize)
}

// Read extracts the main text of the file called name, a slash-separated path
// inside the docs folder. The Page keeps no reference to data.
func Read(ctx context.Context, name string, data []byte, o Options) (*Page, error) {
	reader := readerOf(name)
	if reader == nil {
		return nil, errors.New("not a supported format")
	}
	data, err := plain.Unpack(data, reader.MaxSize)
	if err != nil {
		return nil, err
	}
	page := &Page{Document: Document{Path: name, Format: reader.Format, Weight: 1}}
	if reader.Refuse != nil {
		if page.Skip = reader.Refuse(data); page.Skip != "" {
			return page, nil
		}
	}
	if !reader.Binary {
		if data, page.Guessed, err = plain.Decode(data); err != nil {
			return nil, err
		}
	}
	if err := reader.Read(ctx, page, data, o); err != nil {
		return nil, err
	}
	page.Finish()
	return page, nil
}
