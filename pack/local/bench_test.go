package local_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"quoth/pack"
)

// BenchmarkPublishedBundle opens a bundle on a loopback server and asks it one question.
func BenchmarkPublishedBundle(b *testing.B) {
	for _, pages := range []int{50, 500} {
		files, docs := fstest.MapFS{}, b.TempDir()
		for page := range pages {
			var text strings.Builder
			for i := range 40 {
				fmt.Fprintf(&text, "## Service %d-%d\n\nThe server of service s%[1]dx%[2]d listens on port %d.\n\n", page, i, 40*page+i)
			}
			files[fmt.Sprint(page, ".md")] = &fstest.MapFile{Data: []byte(text.String())}
		}
		require.NoError(b, os.CopyFS(docs, files))
		server := httptest.NewServer(http.FileServer(http.Dir(packed(b, docs, pack.Options{Quick: true}))))
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			for b.Loop() {
				reply, err := askURL(b.Context(), server.URL)
				require.NoError(b, err)
				require.NotEmpty(b, reply.Results)
			}
		})
		server.Close()
	}
}
