package publish

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// LedgerName is the file that lists what was written to a folder, and so marks
// the folder as output. It is no dotfile, because deploy tools drop those.
const LedgerName = "quoth-files.json"

// ledger maps a file's name to the digests of what was written there: one
// digest, or more while an update is under way.
type ledger map[string][]string

type ledgerFile struct {
	Files ledger `json:"files"`
}

func readLedger(root *os.Root) (ledger, error) {
	data, err := readRegular(root, LedgerName)
	if errors.Is(err, fs.ErrNotExist) {
		return ledger{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", LedgerName, cause(err))
	}
	var file ledgerFile
	if err := json.Unmarshal(data, &file); err != nil || file.Files == nil {
		return nil, fmt.Errorf("%s is damaged, so quoth cannot tell which files are its own; remove the folder or choose another", LedgerName)
	}
	return file.Files, nil
}

func (l ledger) encode() []byte {
	// Maps of strings always encode, and with sorted keys.
	data, _ := json.Marshal(ledgerFile{Files: l})
	return append(bytes.ReplaceAll(data, []byte(`"],"`), []byte("\"],\n\"")), '\n')
}

func (l ledger) union(other ledger) ledger {
	both := maps.Clone(l)
	for name, digests := range other {
		both[name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(both[name], digests))))
	}
	return both
}

// byFoldedName lets a file be recognised on a file system that ignores case.
func (l ledger) byFoldedName() ledger {
	folded := ledger{}
	for name, digests := range l {
		key := strings.ToLower(name)
		folded[key] = append(folded[key], digests...)
	}
	return folded
}

// isOurs reports whether a file still holds what was written there. Nobody edits
// a shard by hand, so one that differs is damaged, and writing it again repairs it.
func isOurs(name string, content []byte, digests []string) bool {
	return digests != nil && (isBinary(name) || slices.Contains(digests, digest(name, content)))
}

func isBinary(name string) bool {
	extension := path.Ext(name)
	return extension == ".bin" || extension == ".wasm"
}

// digest ignores carriage returns in text, which Git adds on Windows.
func digest(name string, content []byte) string {
	if !isBinary(name) {
		content = bytes.ReplaceAll(content, []byte("\r"), nil)
	}
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}
