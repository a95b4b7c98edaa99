package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// prunedModules are the libraries that the engine uses a small part of. Left
// whole, their unused code imports encoding/json, fmt and testing, whose
// initialisers the linker must keep: about 400 kB of download.
var prunedModules = []string{"github.com/kljensen/snowball", "github.com/tinylib/msgp"}

// prunedFolder is where the compiler sees the pruned copies. It exists only in
// an overlay, so no temporary path ends up in the module.
const prunedFolder = ".pruned"

// coldPackages take little of a question's time, so they are compiled without
// inlining, which makes a smaller download.
var coldPackages = []string{"quoth/core/fivew", "github.com/..."}

// heavyFunctions start the names that show pruning to have failed, or the engine
// to use a large package. They must be looked for before names are blanked.
var heavyFunctions = []string{"fmt.(*pp)", "encoding/json.", "regexp.", "testing."}

var wasmTarget = []string{"GOOS=wasip1", "GOARCH=wasm", "GOWASM=", "GOWORK=off"}

// goPackage is the part of `go list -json` that pruning needs.
type goPackage struct {
	ImportPath string
	Name       string
	Dir        string
	GoFiles    []string
	Module     *struct{ Path, GoVersion string }
}

func (p goPackage) isPruned() bool {
	return p.Module != nil && slices.Contains(prunedModules, p.Module.Path)
}

// compileModule builds ./wasm against pruned copies of its libraries.
func compileModule(root string) ([]byte, error) {
	work, err := os.MkdirTemp("", "quoth-wasm")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	sources, err := prunedSources(root)
	if err != nil {
		return nil, err
	}
	overlay, err := writeOverlay(root, work, sources)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(work, "engine.wasm")
	arguments := []string{"build", "-overlay", overlay, "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-w -buildid="}
	for _, pattern := range coldPackages {
		arguments = append(arguments, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(root, wasmTarget, append(arguments, "-o", output, "./wasm")...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	for _, heavy := range heavyFunctions {
		if bytes.Contains(module, []byte("\x00"+heavy)) {
			return nil, fmt.Errorf("the engine links %s, which makes it a much larger download", heavy)
		}
	}
	return shrink(module)
}

// prunedSources returns the pruned libraries and a go.mod that points at them,
// by their paths from the root.
func prunedSources(root string) (files, error) {
	packages, err := listPackages(root)
	if err != nil {
		return nil, err
	}
	if err := checkListed(packages); err != nil {
		return nil, err
	}
	pruned, err := prune(packages)
	if err != nil {
		return nil, err
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return nil, err
	}
	sources := files{}
	for name, source := range pruned {
		sources[path.Join(prunedFolder, name)] = source
	}
	for _, p := range packages {
		if !p.isPruned() {
			continue
		}
		folder := path.Join(prunedFolder, p.Module.Path)
		if sources[folder+"/go.mod"] == nil {
			sources[folder+"/go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s\n", p.Module.Path, p.Module.GoVersion)
			goMod = fmt.Appendf(goMod, "\nreplace %s => ./%s\n", p.Module.Path, folder)
		}
	}
	sources["go.mod"] = goMod
	return sources, nil
}

// checkListed fails if a module to prune or a cold package has gone, or been renamed.
func checkListed(packages []goPackage) error {
	for _, name := range slices.Concat(prunedModules, coldPackages) {
		prefix := strings.TrimSuffix(name, "...")
		if !slices.ContainsFunc(packages, func(p goPackage) bool { return strings.HasPrefix(p.ImportPath, prefix) }) {
			return fmt.Errorf("the engine no longer uses %s; update the lists in site/build/module.go", name)
		}
	}
	return nil
}

// listPackages returns the module's packages outside the standard library.
// The tinygo tag selects msgp's files that do without fmt.
func listPackages(root string) ([]goPackage, error) {
	listed, err := goCommand(root, wasmTarget, "list", "-deps", "-tags=tinygo",
		"-json=ImportPath,Name,Dir,GoFiles,Module", "./wasm")
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module != nil {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// writeOverlay stores sources in work and returns the file for `go build -overlay`.
func writeOverlay(root, work string, sources files) (string, error) {
	const overlayName = "overlay.json"
	stored := files{}
	replace := map[string]string{}
	for name, source := range sources {
		storedName := strconv.Itoa(len(stored))
		stored[storedName] = source
		replace[filepath.Join(root, filepath.FromSlash(name))] = filepath.Join(work, storedName)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	stored[overlayName] = overlay
	return filepath.Join(work, overlayName), stored.write(work)
}
