// Package pdftest writes small PDF files for tests.
package pdftest

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Need skips a test if pdftotext is missing.
func Need(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
}

// Text sets lines of ASCII below one another, from a point measured from the top left of a page.
func Text(left, top, size float64, lines ...string) string {
	return set("Prose", left, top, size, lines)
}

// Code is Text in a font of a fixed width.
func Code(left, top, size float64, lines ...string) string {
	return set("Code", left, top, size, lines)
}

var escapes = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)

func set(font string, left, top, size float64, lines []string) string {
	content := fmt.Sprintf("BT /%s %g Tf %g TL %g %g Td", font, size, 1.2*size, left, 792-top)
	for _, line := range lines {
		content += " (" + escapes.Replace(line) + ") Tj T*"
	}
	return content + " ET\n"
}

// File returns a file with the given pages, each a run of Text and Code.
func File(pages ...string) string {
	const fonts = "/Prose << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /Code << /Type /Font /Subtype /Type1 /BaseFont /Courier >>"
	objects, kids := []string{"<< /Type /Catalog /Pages 2 0 R >>", ""}, ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R /Resources << /Font << %s >> >> >>", len(objects)+2, fonts),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(page), page))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), kids)
	var file, index strings.Builder
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&file, "xref\n0 %[1]d\n0000000000 65535 f \n%[2]strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, &index, file.Len())
	return file.String()
}
