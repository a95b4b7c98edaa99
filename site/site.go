// Package site holds what runs in browsers and edge workers, and lays it out
// around a bundle. `go run ./site/build` makes the embedded files from the
// TypeScript in src and from package wasm.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"quoth/core/bundle"
)

// Names of the scripts in a packed folder.
const (
	// ModuleScript is what a page served over HTTP loads, as a module.
	ModuleScript = "quoth.js"
	// OfflineScript is what a page opened from file:// loads, as a classic script.
	OfflineScript = "quoth-offline.js"

	serviceWorkerScript = "quoth-sw.js"
	edgeScript          = "edge.js"
	// noticeFile holds the credits and licences that must travel with the engine and its models.
	noticeFile = "notice.txt"
)

//go:embed all:dist
var embedded embed.FS

// Files holds the folder dist. Only tests replace it.
var Files fs.FS = embedded

// IsBuilt reports whether the browser files are there.
func IsBuilt() bool {
	_, err := fs.Stat(Files, "dist/"+ModuleScript)
	return err == nil
}

var errNotBuilt = errors.New("this program was built without its browser files: build it with ./build.sh")

// Pages are what the service worker can cache beside the bundle.
type Pages struct {
	// Paths start from the site's root, and Root is that root's path on its host, if it is known.
	Paths []string
	Root  string
	// Version changes with their content, if that is known.
	Version string
}

// PageScript is the script of every rendered page.
func PageScript() []byte { return builtFile("page.js") }

// ReloadScript reloads a page when version.txt, beside the script, differs from the data-version of its tag.
func ReloadScript() []byte { return builtFile("reload.js") }

func builtFile(name string) []byte {
	data, _ := fs.ReadFile(Files, "dist/"+name) // Runtime reports a program that was built without them
	return data
}

// Runtime returns every file of a packed folder, given the bundle's gzipped
// manifest and data files. With offline, the folder also works from file://.
func Runtime(offline bool, manifest []byte, data map[string][]byte, pages Pages) (map[string][]byte, error) {
	built, err := builtFiles()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{bundle.ManifestName: manifest}
	maps.Copy(files, data)
	maps.Copy(files, withPrefix(built, "runtime/"))
	fetched := slices.Sorted(maps.Keys(files))

	files[ModuleScript] = built[ModuleScript]
	files[serviceWorkerScript], err = serviceWorker(built[serviceWorkerScript], files, pages)
	if err != nil {
		return nil, err
	}
	files[noticeFile] = built[noticeFile]
	if offline {
		files[OfflineScript] = built[OfflineScript]
		for _, name := range fetched {
			files[name+".js"] = asScript(files[name])
		}
	}
	return files, nil
}

// asScript wraps a file in a classic script, the only thing that a page can
// load from file://. The script hands its bytes to the element that loaded it.
func asScript(data []byte) []byte {
	script := base64.StdEncoding.AppendEncode([]byte(`document.currentScript.quothFile="`), data)
	return append(script, "\";\n"...)
}

// serviceWorker puts the list of files to cache in front of the script. Any
// change to the bundle changes the list, which is how browsers notice an update.
func serviceWorker(script []byte, files map[string][]byte, pages Pages) ([]byte, error) {
	manifest, err := gunzip(files[bundle.ManifestName])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", bundle.ManifestName, err)
	}
	// Questions never need the five-W model, so it is not worth every reader's download.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		return strings.HasPrefix(name, "runtime/fivew-")
	})
	version := sha256.New()
	_, _ = fmt.Fprintln(version, names, pages)
	for _, changing := range [][]byte{manifest, files[ModuleScript], script} {
		version.Write(changing)
	}
	release, err := json.Marshal(map[string]any{
		"version":      fmt.Sprintf("%x", version.Sum(nil)[:8]),
		"manifestHash": fmt.Sprintf("%x", sha256.Sum256(manifest)),
		"files":        names,
		"pages":        append([]string{}, pages.Paths...),
		"root":         pages.Root,
	})
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "{const RELEASE=%s;\n%s}\n", release, script), nil
}

// builtFiles reads the embedded files, by their paths inside dist.
func builtFiles() (map[string][]byte, error) {
	files, err := readAll(Files, "dist")
	if err == nil && files[ModuleScript] == nil {
		err = errNotBuilt
	}
	return files, err
}

func readAll(tree fs.FS, dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(tree, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name[len(dir)+1:]], err = fs.ReadFile(tree, name)
		}
		return err
	})
	return files, err
}

func withPrefix(files map[string][]byte, prefix string) map[string][]byte {
	matches := maps.Clone(files)
	maps.DeleteFunc(matches, func(name string, _ []byte) bool { return !strings.HasPrefix(name, prefix) })
	return matches
}

func gunzip(data []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
