package plain

import (
	"bytes"
	"errors"
	"regexp"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

var metaCharset = regexp.MustCompile(`(?i)<meta\s[^>]*charset`)

var xmlEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)

// DecodeText turns a text file, as an editor or a spreadsheet saved it, into
// UTF-8 with "\n" line ends and no byte-order mark. What is not UTF-8 is
// decoded as a browser would: by its mark or declaration, else as Windows-1252.
func DecodeText(data []byte) (string, error) {
	data, _, err := Decode(data)
	return string(data), err
}

// Decode is DecodeText without a copy: the result may share data's memory.
// It also reports whether the encoding was a guess.
func Decode(data []byte) (text []byte, guessed bool, err error) {
	if !utf8.Valid(data) {
		contentType := ""
		if declared := xmlEncoding.FindSubmatch(data); declared != nil {
			contentType = "text/xml; charset=" + string(declared[1])
		}
		encoding, name, certain := charset.DetermineEncoding(data, contentType)
		// Without a mark, only a <meta> element can have named the encoding.
		guessed = !certain && (name == "utf-8" || !metaCharset.Match(data[:min(len(data), 1024)]))
		if data, err = encoding.NewDecoder().Bytes(data); err != nil {
			return nil, false, err
		}
	}
	if bytes.IndexByte(data[:min(len(data), 1024)], 0) >= 0 {
		return nil, false, errors.New("holds NUL bytes, so it is binary or UTF-16 without a byte-order mark; save it as UTF-8")
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if bytes.IndexByte(data, 0x1b) >= 0 {
		data = colourCode.ReplaceAll(data, nil) // left by pasting from a terminal
	}
	return data, guessed, nil
}
