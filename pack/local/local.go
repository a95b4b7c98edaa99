// Package local answers questions in this process, from a bundle on disk, in
// memory or on a web site. It is the Go API: core does the answering, and this
// package does the reading for it.
package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"quoth/core"
	"quoth/core/bundle"
)

var errMissing = errors.New("the file is missing; pack the docs again")

// Bundle is an open bundle. It is safe for concurrent use, holds no open files,
// and reads each of its files only when a question needs it.
type Bundle struct {
	read    fileReader
	name    string   // the folder, for errors
	folder  *url.URL // of a published bundle
	current atomic.Pointer[version]
}

// version is the engine for one manifest.
type version struct {
	manifest []byte
	engine   *core.Engine
	root     string // see siteRoot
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
			return newBundle(&Bundle{read: fromFS(os.DirFS(folder)), name: folder})
		}
	}
	return nil, fmt.Errorf("%s holds no bundle, as %s is missing; run \"quoth pack\" first", dir, bundle.ManifestName)
}

// OpenFS opens the bundle at the root of files, such as one embedded in a program.
func OpenFS(files fs.FS) (*Bundle, error) {
	return newBundle(&Bundle{read: fromFS(files), name: "bundle"})
}

// OpenFiles opens a bundle that is held in memory, such as the Bundle of a pack.Packed.
func OpenFiles(files map[string][]byte) (*Bundle, error) {
	return newBundle(&Bundle{read: fromMap(files), name: "bundle"})
}

func newBundle(b *Bundle) (*Bundle, error) {
	if err := b.Refresh(); err != nil {
		return nil, err
	}
	return b, nil
}

// Refresh moves to the new bundle if the docs have been packed again. After an error the old one stays in use.
func (b *Bundle) Refresh() error {
	known := b.current.Load()
	manifest, err := b.load(bundle.ManifestName)
	if err != nil || known != nil && bytes.Equal(manifest, known.manifest) {
		return b.locate(err)
	}
	engine, err := core.Open(manifest)
	if err != nil {
		return b.locate(err)
	}
	latest := &version{manifest: manifest, engine: engine}
	if b.folder != nil {
		latest.root = siteRoot(b.folder, engine.Info().Base)
	}
	b.current.CompareAndSwap(known, latest)
	return nil
}

// Info describes the bundle.
func (b *Bundle) Info() core.Info { return b.current.Load().engine.Info() }

// CheckFilters refuses a misspelt name, which would look like docs that have no answer.
func (b *Bundle) CheckFilters(filters map[string][]string) error {
	if len(filters) == 0 {
		return nil
	}
	known := append([]string{"path"}, slices.Sorted(maps.Keys(b.Info().Filters))...)
	for _, name := range slices.Sorted(maps.Keys(filters)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("this bundle has no filter %q; it has %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// Ask answers a question. If a file has gone because the folder was packed again,
// Ask moves to the new bundle; one reply never mixes the two.
func (b *Bundle) Ask(question string, o core.Options) (*core.Reply, error) {
	var reply *core.Reply
	err := b.run(func(v *version) (missing []string, err error) {
		if reply, missing, err = v.engine.Try(question, o); reply != nil && v.root != "" {
			for i, result := range reply.Results {
				if strings.HasPrefix(result.URL, "/") {
					reply.Results[i].URL = v.root + result.URL
				}
			}
		}
		return missing, err
	})
	return reply, err
}

// Read returns the whole section that a result is in.
func (b *Bundle) Read(where core.Where) (*core.Section, error) {
	var section *core.Section
	err := b.run(func(v *version) (missing []string, err error) {
		// Unless the pack knew the site's address, Ask has added it.
		if inside, found := strings.CutPrefix(where.URL, v.root+"/"); found {
			if section, missing, err = v.engine.TrySection(core.Where{URL: "/" + inside, Page: where.Page}); !errors.Is(err, core.ErrNoSuchPage) {
				return missing, err
			}
		}
		section, missing, err = v.engine.TrySection(where)
		return missing, err
	})
	return section, err
}

// attempt does some work, or names the files that it lacks.
type attempt func(*version) (missing []string, err error)

func (b *Bundle) run(try attempt) error {
	asked := b.current.Load()
	err := b.runOn(asked, try)
	if errors.Is(err, errMissing) && b.Refresh() == nil && b.current.Load() != asked {
		err = b.runOn(b.current.Load(), try)
	}
	return b.locate(err)
}

func (b *Bundle) runOn(v *version, try attempt) error {
	for range core.MaxRounds {
		missing, err := try(v)
		if len(missing) == 0 {
			return err
		}
		if err := b.supply(v.engine, missing); err != nil {
			return err
		}
	}
	return core.ErrTooManyFiles
}

// supply loads a round of files: from a disk in turn, and over a network several at once.
func (b *Bundle) supply(engine *core.Engine, names []string) error {
	one := func(name string) error {
		data, err := b.load(name)
		if err != nil {
			return err
		}
		return engine.Supply(name, data)
	}
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(fetchers)
	for _, name := range names {
		if b.folder != nil {
			group.Go(func() error {
				if failed.Err() != nil {
					return nil
				}
				return one(name)
			})
		} else if err := one(name); err != nil {
			return err
		}
	}
	return group.Wait()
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
