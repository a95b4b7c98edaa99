package site

import (
	"embed"
	"fmt"

	"quoth/core/bundle"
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
	for _, served := range []map[string][]byte{data, withPrefix(built, "runtime/dialog-")} {
		for name, content := range served {
			files["public/"+name] = content
		}
	}

	// The worker imports these two, so that it can start before its first
	// request and is always deployed together with its manifest.
	imported := map[string][]byte{"src/" + bundle.ManifestName: manifest}
	for _, engine := range withPrefix(built, "runtime/engine-") {
		imported["src/engine.wasm"] = engine
	}
	for name, compressed := range imported {
		if files[name], err = gunzip(compressed); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}
