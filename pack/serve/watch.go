package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"quoth/pack/config"
	"quoth/pack/internal/read"
	"quoth/pack/internal/refs"
	"quoth/pack/internal/source"
)

// settleTime lets an editor or a site generator finish a burst of writes.
const settleTime = 150 * time.Millisecond

// Watcher notices changes to a docs folder and its configuration.
type Watcher struct {
	events   *fsnotify.Watcher
	docs     string
	settings []string
}

// NewWatcher starts to watch docs, and any files of settings, wherever they are. Start
// it before the first pack, so that no change falls between the two.
func NewWatcher(docs string, settings ...string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", docs, err)
	}
	w := &Watcher{events: events, docs: source.RealPath(docs)}
	// A generator may replace the docs folder, and an editor the file, so their
	// parents are watched. That is an extra, and a parent may be unreadable.
	_ = events.Add(filepath.Dir(w.docs))
	for _, file := range settings {
		file = source.RealPath(file)
		w.settings = append(w.settings, file)
		_ = events.Add(filepath.Dir(file))
	}
	if err := w.addFolders(); err != nil {
		_ = events.Close()
		return nil, err
	}
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Run calls changed after each burst of changes, until ctx ends.
func (w *Watcher) Run(ctx context.Context, changed func()) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case event, open := <-w.events.Events:
			if !open {
				return nil
			}
			if w.matters(event) {
				settled = time.After(settleTime)
			}
		case err := <-w.events.Errors:
			if err != nil {
				settled = time.After(settleTime) // events were lost, so anything may have changed
			}
		case <-settled:
			if err := w.addFolders(); err != nil {
				return err
			}
			changed()
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	name, base := event.Name, filepath.Base(event.Name)
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case name == w.docs || slices.Contains(w.settings, name):
		return true
	case !strings.HasPrefix(name, w.docs+string(filepath.Separator)) || isIgnored(base):
		return false
	}
	// Other files are served straight from the folder, and one may be this server's own log.
	return event.Op != fsnotify.Write || read.FormatOf(base) != "" || read.MayBeSpec(base) || refs.MayRefer(base) || strings.EqualFold(base, config.FileName)
}

func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "node_modules"
}

// addFolders watches every folder, new ones included.
func (w *Watcher) addFolders() error {
	return filepath.WalkDir(w.docs, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // the pack reports what it cannot read
		}
		if name != w.docs && isIgnored(entry.Name()) {
			return filepath.SkipDir
		}
		if err := w.events.Add(name); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("cannot watch %s: %w", name, err)
		}
		return nil
	})
}
