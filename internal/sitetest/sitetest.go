// Package sitetest lets tests pack in a fresh clone. Imported for its effect, it
// builds the browser files if the test was compiled without them.
package sitetest

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/lockedfile"

	"quoth/site"
)

func init() {
	if site.IsBuilt() {
		return
	}
	_, source, _, _ := runtime.Caller(0)
	folder := filepath.Join(source, "../../../site")
	// The tests of several packages start at once. One that cannot lock cannot build either, and only reads.
	if unlock, err := lockedfile.MutexAt(filepath.Join(folder, "dist", ".gitignore")).Lock(); err == nil {
		defer unlock()
	}
	if site.Files = os.DirFS(folder); site.IsBuilt() {
		return
	}
	build := exec.Command("go", "run", "./build")
	build.Dir = folder
	if output, err := build.CombinedOutput(); err != nil {
		log.Panicf("building the browser files: %v\n%s", err, output)
	}
}
