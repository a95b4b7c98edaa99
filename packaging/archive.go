package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// archiveTime stands for every file's time, so that archives are reproducible.
var archiveTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// contents maps each name in an archive to the file that it is read from.
type contents map[string]string

// under puts files into a folder of an archive.
func under(folder string, files []string) contents {
	c := contents{}
	for _, file := range files {
		c[path.Join(folder, file)] = file
	}
	return c
}

func (c contents) each(add func(name string, mode fs.FileMode, data []byte) error) error {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		data, err := os.ReadFile(c[name])
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if c[name] == launcher || strings.HasPrefix(c[name], npmDir+"/bin/") {
			mode = 0o755
		}
		if err := add(name, mode, data); err != nil {
			return err
		}
	}
	return nil
}

func (c contents) tarGzip(w io.Writer) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	err := c.each(func(name string, mode fs.FileMode, data []byte) error {
		err := archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(data)), ModTime: archiveTime})
		if err == nil {
			_, err = archive.Write(data)
		}
		return err
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}

func (c contents) zip(w io.Writer) error {
	archive := zip.NewWriter(w)
	err := c.each(func(name string, mode fs.FileMode, data []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: archiveTime}
		header.SetMode(mode)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	return errors.Join(err, archive.Close())
}
