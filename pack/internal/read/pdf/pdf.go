// Package pdf reads PDF files through poppler's pdftotext, which gives each
// word with its place. Headings, paragraphs, code and tables are told from those places.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// Reader reads PDF files that have text, as opposed to pictures of it.
var Reader = model.Reader{Format: model.PDF, MaxSize: model.MaxFileSize, Binary: true, Read: readPDF, Reads: model.Extensions(".pdf")}

const timeLimit = 2 * time.Minute

var errNoProgram = errors.New("PDF files need the pdftotext program: install it with " +
	"`apt install poppler-utils`, `dnf install poppler-utils` or `brew install poppler`, or exclude them")

// madeUpTitle matches what a program puts in the metadata for want of a title.
var madeUpTitle = regexp.MustCompile(`(?i)^\(?(untitled|anonymous|unknown|unspecified)\b|^microsoft (word|powerpoint) - |\.[a-z]{3,4}$`)

func readPDF(ctx context.Context, page *model.Page, data []byte, o model.Options) error {
	const headerWithin = 1024
	if !bytes.Contains(data[:min(len(data), headerWithin)], []byte("%PDF-")) {
		return errors.New("not a PDF file: it does not start with %PDF-")
	}
	doc, err := extract(ctx, data)
	if err != nil {
		return err
	}
	if doc.words == 0 {
		return errors.New("the PDF has no text; if it is a scan, run OCR on it first")
	}
	if !madeUpTitle.MatchString(doc.title) {
		page.Title = doc.title
	}
	doc.measure()
	doc.dropRunningHeads()
	pieces := doc.layOut()
	if !hasProse(pieces) {
		return nil // a figure, with its axes' labels
	}
	o.KeepHTML = false // links lead into the file itself
	w := walk.New(&page.Document, o)
	sections, blocks := 0, 0 // up to where blocks have their anchors
	for n, number := range doc.elements(pieces, page.Title, &w.Title) {
		w.Read(n)
		for i := sections; i < len(page.Sections); i++ {
			added := page.Sections[i].Blocks
			if i > sections {
				blocks = 0
			}
			for ; blocks < len(added); blocks++ {
				added[blocks].Anchor = "page=" + strconv.Itoa(number)
			}
		}
		sections = max(len(page.Sections)-1, 0)
	}
	return nil
}

// extract runs pdftotext.
func extract(ctx context.Context, data []byte) (*document, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "pdftotext", "-bbox-layout", "-enc", "UTF-8", "-", "-")
	var complaints tail
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &complaints
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, errNoProgram
	} else if err != nil {
		return nil, err
	}
	doc, err := parse(stdout)
	if err != nil {
		cancel()
	}
	switch failure := cmd.Wait(); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fmt.Errorf("pdftotext did not finish within the limit of %v", timeLimit)
	case err != nil || failure == nil:
		return doc, err
	case strings.Contains(complaints.lastLine(), "password"):
		return nil, errors.New("the PDF needs a password; pack a copy without one")
	default:
		return nil, fmt.Errorf("damaged PDF: %s (pdftotext: %w)", complaints.lastLine(), failure)
	}
}

// tail keeps the end of what is written to it: a damaged file can draw millions of complaints.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 512
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(data), nil
}

func (t *tail) lastLine() string {
	text := strings.TrimSpace(string(*t))
	return plain.Collapse(text[strings.LastIndexByte(text, '\n')+1:])
}
