package source

import (
	"crypto/sha256"
	"fmt"
	"os/exec"

	"quoth/pack/config"
	"quoth/pack/internal/memo"
)

// openCache opens the pages that earlier runs kept for this docs folder. Their
// keys cover each file's name and content, and all else that affects reading.
func openCache(o Options, root string, cfg *config.Config, anchors string) *memo.File {
	mandoc, _ := exec.LookPath("mandoc")
	pdftotext, _ := exec.LookPath("pdftotext")
	name := sha256.Sum256(fmt.Append(nil, root, o.KeepHTML))
	settings := fmt.Sprintf("%q %q %q %q %q %q", memo.Stamp(mandoc), memo.Stamp(pdftotext), anchors, cfg.Root, cfg.Ignore, cfg.XML)
	return memo.Open(o.CacheDir, fmt.Sprintf("pages-%x", name[:8]), settings)
}
