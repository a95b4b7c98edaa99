// Package publish replaces the files of an output folder without ever leaving
// the folder broken, and without touching a file that it did not write.
//
// A ledger in the folder lists the files that were written, with their digests.
// Every changed file is first written to a staging folder, so a full disk stops
// the work before anything is replaced. Renames then add the new files, replace
// the changed ones with the manifest last, and only then remove the stale ones.
// While that goes on the ledger lists both generations, so the next run can
// finish the work of one that was killed.
package publish

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// stagingDir holds files that are not yet published. Only the holder of the
// folder's lock uses it, so whatever is found there was left by a killed run.
const stagingDir = ".quoth-staging"

// Options adjust Write.
type Options struct {
	// Editable reports the files that the user is meant to edit. Where one has
	// been edited, Write keeps it instead of failing.
	Editable func(name string) bool

	// beforeChange lets tests stop the work before each change to the disk.
	beforeChange func() error
}

// Report says what Write did.
type Report struct {
	Written, Unchanged, Removed int
	// Kept names the files that were left alone because the user edited them.
	Kept []string
}

// Write makes dir hold files, whose names are relative and use forward slashes.
// Runs on the same folder wait for each other.
func Write(dir string, files map[string][]byte, o Options) (Report, error) {
	report, err := write(dir, files, o)
	if err != nil {
		return Report{}, fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	return report, nil
}

func write(dir string, files map[string][]byte, o Options) (Report, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Report{}, cause(err)
	}
	unlock, err := lock(dir)
	if err != nil {
		return Report{}, cause(err)
	}
	defer unlock()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Report{}, cause(err)
	}
	defer root.Close()

	u := update{root: root, files: files, options: o, after: ledger{}}
	if u.before, err = readLedger(root); err != nil {
		return Report{}, err
	}
	if err := u.plan(); err != nil {
		return Report{}, err
	}
	// A staging folder that cannot be removed is found again by the next run.
	defer func() { _ = root.RemoveAll(stagingDir) }()
	if len(u.added)+len(u.replaced) == 0 && maps.EqualFunc(u.before, u.after, slices.Equal) {
		return u.report, nil
	}
	if err := u.apply(); err != nil {
		return Report{}, err
	}
	return u.report, nil
}

// update takes a folder from one generation of files to the next.
type update struct {
	root            *os.Root
	files           map[string][]byte
	options         Options
	before, after   ledger
	added, replaced []string
	report          Report
}

// plan sorts the files by what must happen to them. It changes nothing.
func (u *update) plan() error {
	written := u.before.byFoldedName()
	for _, name := range slices.Sorted(maps.Keys(u.files)) {
		if !fs.ValidPath(name) || name == LedgerName {
			return fmt.Errorf("%q is not a valid name for an output file", name)
		}
		if err := u.planFile(name, written[strings.ToLower(name)]); err != nil {
			return err
		}
	}
	if err := u.checkStale(); err != nil {
		return err
	}
	// The manifest names the other files, so replacing it is what switches readers over.
	slices.SortStableFunc(u.replaced, func(a, b string) int { return switchOrder(a) - switchOrder(b) })
	u.report.Written = len(u.added) + len(u.replaced)
	return nil
}

// checkStale fails if a file that must go has been edited. It may be a page that
// has become a draft, so it can be neither left published nor deleted.
func (u *update) checkStale() error {
	for _, name := range u.stale() {
		if isEdited, _ := u.isEdited(name); isEdited && (u.options.Editable == nil || !u.options.Editable(name)) {
			return fmt.Errorf("%s is no longer published, but was edited after quoth wrote it; move it or delete it", name)
		}
	}
	return nil
}

// isEdited reports whether a file that was written earlier has been changed since.
// It fails if that is no longer a plain file. A shard is never edited, and is not read.
func (u *update) isEdited(name string) (bool, error) {
	if isBinary(name) {
		return false, checkRegular(u.root, name)
	}
	current, err := readRegular(u.root, name)
	return err == nil && !isOurs(name, current, u.before[name]), err
}

// stale returns our files of earlier generations that are not wanted now.
func (u *update) stale() []string {
	wanted := map[string]string{}
	for name := range u.files {
		wanted[strings.ToLower(name)] = name
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u.before)), func(name string) bool {
		_, isWanted := u.files[name]
		return isWanted || u.sameFile(name, wanted[strings.ToLower(name)])
	})
}

func switchOrder(name string) int {
	if strings.HasPrefix(path.Base(name), "manifest.") {
		return 1
	}
	return 0
}

// planFile decides on one file, given the digests that it had when it was ours.
func (u *update) planFile(name string, digests []string) error {
	current, err := readRegular(u.root, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		u.added = append(u.added, name)
	case err != nil:
		return fmt.Errorf("%s: %w", name, cause(err))
	case bytes.Equal(current, u.files[name]):
		u.report.Unchanged++
		if digests == nil {
			return nil // the user's own copy stays the user's
		}
	case isOurs(name, current, digests):
		u.replaced = append(u.replaced, name)
	case u.options.Editable != nil && u.options.Editable(name):
		u.report.Kept = append(u.report.Kept, name)
		return nil
	case digests == nil:
		return fmt.Errorf("%s is in the way and quoth did not write it; move it or choose another folder", name)
	default:
		return fmt.Errorf("%s was edited after quoth wrote it; move it or delete it", name)
	}
	u.after[name] = []string{digest(name, u.files[name])}
	return nil
}

// apply carries the plan out.
func (u *update) apply() error {
	if err := u.root.RemoveAll(stagingDir); err != nil {
		return cause(err)
	}
	if err := u.root.Mkdir(stagingDir, 0o777); err != nil {
		return cause(err)
	}
	type file struct {
		name string
		data []byte
	}
	steps := []file{{LedgerName, u.before.union(u.after).encode()}}
	for _, name := range slices.Concat(u.added, u.replaced) {
		steps = append(steps, file{name, u.files[name]})
	}
	steps = append(steps, file{LedgerName, u.after.encode()})

	for i, step := range steps {
		err := u.change(step.name, func() error { return u.root.WriteFile(staged(i), step.data, 0o666) })
		if err != nil {
			return err
		}
	}
	for i, step := range steps {
		if i == len(steps)-1 {
			if err := u.removeStale(); err != nil {
				return err
			}
		}
		if err := u.change(step.name, func() error { return u.install(staged(i), step.name) }); err != nil {
			return err
		}
	}
	return nil
}

func staged(step int) string { return path.Join(stagingDir, strconv.Itoa(step)) }

// change makes one change to the disk, and names the file if it fails.
func (u *update) change(name string, do func() error) error {
	var err error
	if u.options.beforeChange != nil {
		err = u.options.beforeChange()
	}
	if err == nil {
		err = do()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, cause(err))
	}
	return nil
}

func (u *update) install(from, name string) error {
	err := rename(u.root, from, name)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := u.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return rename(u.root, from, name)
}

// removeStale removes the stale files, and the folders that this empties.
func (u *update) removeStale() error {
	folders := map[string]bool{}
	for _, name := range u.stale() {
		isEdited, err := u.isEdited(name)
		if isEdited {
			u.report.Kept = append(u.report.Kept, name)
			continue
		}
		if err == nil {
			if err := u.change(name, func() error { return u.root.Remove(name) }); err != nil {
				return err
			}
			u.report.Removed++
		}
		folders[path.Dir(name)] = true
	}
	for folder := range folders {
		u.removeEmpty(folder)
	}
	return nil
}

func (u *update) removeEmpty(dir string) {
	for ; dir != "."; dir = path.Dir(dir) {
		info, err := u.root.Lstat(dir)
		if err != nil || !info.IsDir() || u.root.Remove(dir) != nil {
			return
		}
	}
}

// sameFile reports whether two spellings name one file, as they do on macOS and Windows.
func (u *update) sameFile(a, b string) bool {
	if b == "" {
		return false
	}
	infoA, errA := u.root.Lstat(a)
	infoB, errB := u.root.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// checkRegular fails for all but a plain file. Links and folders are never ours.
func checkRegular(root *os.Root, name string) error {
	info, err := root.Lstat(filepath.FromSlash(name))
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("a link or folder that quoth did not write is in the way")
	}
	return err
}

func readRegular(root *os.Root, name string) ([]byte, error) {
	if err := checkRegular(root, name); err != nil {
		return nil, err
	}
	return root.ReadFile(name)
}

// cause drops the system call and path from an error, as the caller names the file.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	if inner, ok := errors.AsType[*os.LinkError](err); ok {
		return inner.Err
	}
	return err
}
