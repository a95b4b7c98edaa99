package read_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/pdf/pdftest"
)

// benchmarkFormat reads a file of 100 parts and one of 1,000.
func benchmarkFormat(b *testing.B, name string, part func(i int) string, whole func(parts []string) string) {
	b.Helper()
	for _, count := range []int{100, 1000} {
		parts := make([]string, count)
		for i := range parts {
			parts[i] = part(i)
		}
		data := []byte(whole(parts))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				page, err := read.Read(b.Context(), name, data, read.Options{})
				require.NoError(b, err)
				require.GreaterOrEqual(b, len(page.Sections), count)
			}
		})
	}
}

func BenchmarkOpenAPI(b *testing.B) {
	operation, schemas, _ := strings.Cut(petSpec[strings.Index(petSpec, "  /pets:"):], "components:")
	benchmarkFormat(b, "a.yaml", func(i int) string { return strings.ReplaceAll(operation, "pet", fmt.Sprint("pet", i)) },
		func(parts []string) string {
			return "openapi: 3.0.3\npaths:\n" + strings.Join(parts, "") + "components:" + schemas
		})
}

func BenchmarkNotebook(b *testing.B) {
	benchmarkFormat(b, "a.ipynb", func(i int) string {
		return fmt.Sprintf(`{"cell_type": "markdown", "source": "## Plot %d\nThis *draws* it."}, {"cell_type": "code", "source": "draw()", "outputs": [%q]}`,
			i, strings.Repeat("iVBOR", 2000))
	}, func(parts []string) string { return `{"cells": [` + strings.Join(parts, ",") + "]}" })
}

func BenchmarkPDF(b *testing.B) {
	pdftest.Need(b)
	lines := strings.Split(strings.Repeat("The valve opens once the pressure in its pipe has passed the limit that is set.\n", 40), "\n")
	benchmarkFormat(b, "a.pdf", func(i int) string {
		return pdftest.Text(72, 100, 16, fmt.Sprint("Valve ", i)) + pdftest.Text(72, 130, 10, lines...)
	}, func(parts []string) string { return pdftest.File(parts...) })
}
