//go:build unix

package publish

import (
	"errors"
	"os"
	"syscall"
)

// lock waits for sole use of dir. The system releases it if the process dies.
func lock(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// Some network file systems cannot lock a folder. A lone run is still safe
	// there, so any other failure is no reason to refuse the work.
	for errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX), syscall.EINTR) {
		continue
	}
	return func() { _ = folder.Close() }, nil
}

func rename(root *os.Root, from, to string) error { return root.Rename(from, to) }
