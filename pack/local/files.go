package local

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/gzip"

	"quoth/core/bundle"
)

// MaxFileSize bounds a bundle's file, before and after it is gunzipped.
const MaxFileSize = 64 << 20

var errTooLarge = fmt.Errorf("the file is damaged, or larger than the limit of %d MB; pack the docs again", MaxFileSize>>20)

// fileReader returns one of a bundle's files, still gzipped.
type fileReader func(name string) ([]byte, error)

func fromFS(files fs.FS) fileReader {
	return func(name string) ([]byte, error) {
		if info, err := fs.Stat(files, name); err == nil && info.Size() > MaxFileSize {
			return nil, errTooLarge
		}
		return fs.ReadFile(files, name)
	}
}

func fromMap(files map[string][]byte) fileReader {
	return func(name string) ([]byte, error) {
		if data, ok := files[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
}

// gzipReaders are reused because each is larger than most of the files that it reads.
var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

// gunzip allocates only the size that the file's last four bytes state, and holds the file to it.
func gunzip(zipped []byte) ([]byte, error) {
	reader := gzipReaders.Get().(*gzip.Reader)
	defer gzipReaders.Put(reader)
	if reader.Reset(bytes.NewReader(zipped)) != nil {
		return nil, bundle.ErrDamaged
	}
	size := binary.LittleEndian.Uint32(zipped[len(zipped)-4:])
	if size > MaxFileSize {
		return nil, errTooLarge
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(reader, data); err != nil {
		return nil, bundle.ErrDamaged
	}
	// Reaching the end is what verifies the checksum.
	if extra, err := io.CopyN(io.Discard, reader, 1); extra > 0 || !errors.Is(err, io.EOF) {
		return nil, bundle.ErrDamaged
	}
	return data, nil
}
