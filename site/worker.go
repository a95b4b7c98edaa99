package site

import (
	"embed"
	"encoding/json"
	"fmt"

	"quoth/core/bundle"
	"quoth/site/internal/woven"
)

//go:embed all:project
var projectTemplate embed.FS

// WorkerProject returns every file of a Cloudflare Workers project that
// answers questions from the given bundle.
func WorkerProject(manifest []byte, data map[string][]byte) (map[string][]byte, error) {
	built, err := builtFiles()
	if err != nil {
		return nil, err
	}
	files, err := readAll(projectTemplate, "project")
	if err != nil {
		return nil, err
	}
	files["src/worker.js"] = built[edgeScript]
	files["public/"+ModuleScript] = built[ModuleScript]
	files["public/"+noticeFile] = built[noticeFile]
	for name, content := range withPrefix(built, "runtime/dialog-") {
		files["public/"+name] = content
	}

	// The worker imports these, so that it can start before its first
	// request and is always deployed together with its manifest.
	const manifestPath, enginePath = "src/" + bundle.ManifestName, "src/engine.wasm"
	imported := map[string][]byte{manifestPath: manifest}
	for prefix, name := range map[string]string{"runtime/engine-": enginePath, "runtime/models-": "src/models.bin"} {
		for _, compressed := range withPrefix(built, prefix) {
			imported[name] = compressed
		}
	}
	for name, compressed := range imported {
		if files[name], err = gunzip(compressed); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	files[enginePath] = woven.Join(files[enginePath])
	store, err := bundle.Open(files[manifestPath])
	if err != nil {
		return nil, err
	}
	files["src/assets.bin"], err = json.Marshal(addAssets(files, store.FileNames(), data))
	return files, err
}

// Cloudflare's free plan allows a request 50 reads, and a question may need more files
// than that. So the files are joined into mostAssets, as long as each stays small
// enough to read for one file's sake.
const (
	mostAssets   = 32
	largestAsset = 512 << 10
)

// place is where a file is: its asset's name, its start and its end.
type place [3]any

// addAssets joins the named files in order, since neighbours are often needed together.
func addAssets(files map[string][]byte, names []string, data map[string][]byte) map[string]place {
	total := 0
	for _, name := range names {
		total += len(data[name])
	}
	places, size := map[string]place{}, min(total/mostAssets+1, largestAsset)
	for len(names) > 0 {
		var asset []byte
		count := 0
		for ; count < len(names) && len(asset) < size; count++ {
			asset = append(asset, data[names[count]]...)
		}
		name, start := bundle.FileName(bundle.Hash(asset)), 0
		for _, file := range names[:count] {
			places[file], start = place{name, start, start + len(data[file])}, start+len(data[file])
		}
		files["public/"+name], names = asset, names[count:]
	}
	return places
}
