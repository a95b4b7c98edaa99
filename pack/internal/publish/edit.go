package publish

import (
	"bytes"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Edit passes files of dir that Quoth did not write through change, which may run
// concurrently, and returns the names of those that differ. All are staged before any
// is replaced, and each is replaced by a rename, so none is ever half written.
func Edit(dir string, names []string, change func(name string, data []byte) []byte) ([]string, error) {
	changed, err := edit(dir, names, change)
	if err != nil {
		return nil, fmt.Errorf("cannot edit %s: %w", dir, err)
	}
	return changed, nil
}

func edit(dir string, names []string, change func(name string, data []byte) []byte) (changed []string, err error) {
	unlock, err := lock(dir)
	if err != nil {
		return nil, cause(err)
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, cause(err)
	}
	defer root.Close()
	defer func() { _ = root.RemoveAll(stagingDir) }()
	if err := root.RemoveAll(stagingDir); err != nil {
		return nil, cause(err)
	}

	differs := make([]bool, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			if differs[i], err = stageEdit(root, name, staged(i), change); err != nil {
				return fmt.Errorf("%s: %w", name, cause(err))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, name := range names {
		if !differs[i] {
			continue
		}
		if err := rename(root, staged(i), name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, cause(err))
		}
		changed = append(changed, name)
	}
	return changed, nil
}

// stageEdit writes the changed file, with the original's permissions, unless it is the same.
func stageEdit(root *os.Root, name, to string, change func(name string, data []byte) []byte) (differs bool, err error) {
	info, err := root.Lstat(name)
	if err != nil {
		return false, err
	}
	before, err := readRegular(root, name)
	if err != nil {
		return false, err
	}
	after := change(name, before)
	if bytes.Equal(before, after) {
		return false, nil
	}
	if err := root.MkdirAll(stagingDir, 0o700); err != nil {
		return false, err
	}
	if err := root.WriteFile(to, after, 0o600); err != nil {
		return false, err
	}
	return true, root.Chmod(to, info.Mode().Perm())
}
