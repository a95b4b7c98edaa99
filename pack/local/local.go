// Package local answers questions from a packed folder on disk. It is the Go
// API: core does the answering, and this package does the reading for it.
package local

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"quoth/core"
	"quoth/core/bundle"
)

var errMissing = errors.New("the file is missing; pack the docs again")

// Bundle is an open bundle. It is safe for concurrent use, holds no open files,
// and reads each of its files only when a question needs it.
type Bundle struct {
	read    fileReader
	name    string // the folder, for errors
	current atomic.Pointer[version]
}

// version is the engine for one manifest.
type version struct {
	manifest []byte
	engine   *core.Engine
}

// Open opens the folder that "quoth pack" wrote, or a site that has that folder
// at quoth/.
func Open(dir string) (*Bundle, error) {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no folder %s", dir)
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s is a file; name the folder that \"quoth pack\" wrote", dir)
	}
	for _, folder := range []string{dir, filepath.Join(dir, "quoth")} {
		if _, err := os.Stat(filepath.Join(folder, bundle.ManifestName)); err == nil || errors.Is(err, fs.ErrPermission) {
			return newBundle(fromFS(os.DirFS(folder)), folder)
		}
	}
	return nil, fmt.Errorf("%s holds no bundle, as %s is missing; run \"quoth pack\" first", dir, bundle.ManifestName)
}

// OpenFS opens the bundle at the root of files, such as one embedded in a program.
func OpenFS(files fs.FS) (*Bundle, error) { return newBundle(fromFS(files), "bundle") }

// OpenFiles opens a bundle that is held in memory, such as the Bundle of a pack.Packed.
func OpenFiles(files map[string][]byte) (*Bundle, error) {
	return newBundle(fromMap(files), "bundle")
}

func newBundle(read fileReader, name string) (*Bundle, error) {
	b := &Bundle{read: read, name: name}
	first, err := b.openManifest()
	if err != nil {
		return nil, b.locate(err)
	}
	b.current.Store(first)
	return b, nil
}

// Info describes the bundle.
func (b *Bundle) Info() core.Info { return b.current.Load().engine.Info() }

// Ask answers a question. If a file has gone because the folder was packed again,
// Ask moves to the new bundle; one reply never mixes the two.
func (b *Bundle) Ask(question string, o core.Options) (*core.Reply, error) {
	asked := b.current.Load()
	reply, err := asked.engine.Ask(question, o, b.load)
	if errors.Is(err, errMissing) {
		if latest, openErr := b.openManifest(); openErr == nil && !bytes.Equal(latest.manifest, asked.manifest) {
			b.current.CompareAndSwap(asked, latest)
			reply, err = latest.engine.Ask(question, o, b.load)
		}
	}
	return reply, b.locate(err)
}

func (b *Bundle) openManifest() (*version, error) {
	manifest, err := b.load(bundle.ManifestName)
	if err != nil {
		return nil, err
	}
	engine, err := core.Open(manifest)
	return &version{manifest: manifest, engine: engine}, err
}

// locate adds the folder to an error about one of its files.
func (b *Bundle) locate(err error) error {
	if _, ok := errors.AsType[*bundle.FileError](err); ok {
		return fmt.Errorf("%s: %w", b.name, err)
	}
	return err
}

func (b *Bundle) load(name string) ([]byte, error) {
	data, err := b.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = errMissing
	}
	if err == nil {
		data, err = gunzip(data)
	}
	if err != nil {
		return nil, &bundle.FileError{Name: name, Cause: err}
	}
	return data, nil
}
