package read_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/pdf/pdftest"
)

func samplePDF() string {
	text, code := pdftest.Text, pdftest.Code
	frame := func(page int, chapter string) string {
		return text(72, 40, 9, "Kettle Manual") + text(72, 760, 9, fmt.Sprint(page+10)) + text(400, 760, 9, chapter)
	}
	return pdftest.File(
		frame(1, "Boiling")+text(72, 100, 24, "The Kettle")+text(72, 130, 10, "Boiling . . . . . . . . . . 1", "Cleaning . . . . . . . . . 2")+
			text(72, 180, 16, "1 Boiling")+
			text(72, 210, 10, "Fill the kettle with fresh water and set the tempera-", "ture with the dial. The lid has a child-", "proof lock. A child-proof plug is sold apart.")+
			text(72, 260, 10, "To start it, run this command:")+code(90, 280, 9, "kettle boil --now", "  echo all done")+
			text(72, 700, 10, "The kettle switches itself off when the water in it has reached"),
		frame(2, "Cleaning")+text(72, 100, 10, "the boil. It then beeps.")+text(72, 140, 16, "2 Cleaning")+
			text(72, 170, 10, "- Unplug the kettle.", "- Rinse the filter.")+
			text(72, 220, 10, "Part", "filter", "base")+text(200, 220, 10, "Care", "Rinse it every week.", "Wipe it dry.")+
			code(72, 290, 9, "--descale all parts")+text(100, 302, 10, "Runs the cycle that removes scale.")+text(100, 322, 10, "It takes an hour.")+
			text(72, 345, 10, "That is all the care it needs."),
	)
}

func TestPDF(t *testing.T) {
	page := mustRead(t, "manual.pdf", samplePDF())
	assert.Equal(t, "The Kettle", page.Title)
	assert.Equal(t, []string{
		"H #page=1 The Kettle",
		"H #page=1 Boiling",
		"P #page=1 Fill the kettle with fresh water and set the temperature with the dial. The lid has a child-proof lock. A child-proof plug is sold apart.",
		"P #page=1 To start it, run this command:",
		"X #page=1 kettle boil --now\n  echo all done",
		"P #page=1 The kettle switches itself off when the water in it has reached the boil.",
		"P #page=2 It then beeps.",
		"H #page=2 Cleaning",
		"I #page=2 Unplug the kettle.",
		"I #page=2 Rinse the filter.",
		"L <Part> #page=2 filter",
		"C [filter] <Care> #page=2 Rinse it every week.",
		"L <Part> #page=2 base",
		"C [base] <Care> #page=2 Wipe it dry.",
		"L #page=2 `--descale all parts`",
		"P [--descale all parts] #page=2 Runs the cycle that removes scale.",
		"P [--descale all parts] #page=2 It takes an hour.",
		"P #page=2 That is all the care it needs.",
	}, outline(page))
}

func TestPDFInColumns(t *testing.T) {
	page := mustRead(t, "a.pdf", pdftest.File(
		pdftest.Text(72, 100, 10, "The left column is read from its top", "to its bottom, and the sentence that", "stands at the end of it goes on at the")+
			pdftest.Text(320, 100, 10, "top of the right one. No line of one", "column is ever joined to the line that", "stands beside it in the other.")))
	assert.Equal(t, []string{"P #page=1 The left column is read from its top to its bottom, and the sentence that stands at the end of it goes on at the " +
		"top of the right one. No line of one column is ever joined to the line that stands beside it in the other."}, outline(page))
}

func TestPDFsWithoutProse(t *testing.T) {
	assert.Equal(t, read.ReasonNoText, mustRead(t, "plot.pdf", pdftest.File(pdftest.Text(72, 100, 10, "Time (s)"))).Skip)
	for content, want := range map[string]string{
		pdftest.File(""): "run OCR", "<html>": "not a PDF file", samplePDF()[:300]: "damaged PDF",
	} {
		_, err := tryRead(t, "a.pdf", content, read.Options{})
		require.ErrorContains(t, err, want)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := read.Read(t.Context(), "a.pdf", []byte(samplePDF()), read.Options{})
	assert.ErrorContains(t, err, "apt install poppler-utils")
}

func TestDoubleSpacedPDF(t *testing.T) {
	page := mustRead(t, "a.pdf", pdftest.File(pdftest.Text(72, 100, 10, "The lines of this stand far")+pdftest.Text(72, 124, 10, "apart from one another.")))
	assert.Equal(t, []string{"P #page=1 The lines of this stand far apart from one another."}, outline(page))
}
