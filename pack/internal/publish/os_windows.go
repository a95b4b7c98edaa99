package publish

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

const (
	retryPause = 20 * time.Millisecond
	// busyRetries outlasts a reader or a virus scanner that holds a file open.
	busyRetries = 100
)

// lock waits for sole use of dir, by holding a file that nobody else may open.
// The system deletes it when it is closed, also if the process dies.
func lock(dir string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(filepath.Join(dir, ".quoth-lock"))
	if err != nil {
		return nil, err
	}
	for denials := 0; ; time.Sleep(retryPause) {
		handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil,
			windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
		switch {
		case err == nil:
			return func() { _ = windows.CloseHandle(handle) }, nil
		case errors.Is(err, windows.ERROR_SHARING_VIOLATION):
		case errors.Is(err, windows.ERROR_ACCESS_DENIED) && denials < busyRetries:
			denials++ // also the answer while the last holder's file is being deleted
		default:
			return nil, err
		}
	}
}

// rename tries again for a moment, as Windows will not replace an open file.
func rename(root *os.Root, from, to string) error {
	for try := 0; ; try++ {
		err := root.Rename(from, to)
		busy := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !busy || try == busyRetries {
			return err
		}
		time.Sleep(retryPause)
	}
}
