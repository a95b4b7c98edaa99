// Package memo keeps the results of work between runs of the packer, in one file:
//
//	entry = key (32 bytes), size (4), CRC-32 of key and value (4), value
//
// It only saves time, so every failure to read or write the file is ignored.
package memo

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// Key is the hash of everything that a value depends on.
type Key = [sha256.Size]byte

const headerSize = sha256.Size + 8

// File is the values of the last run and of this one. It is safe for concurrent
// use. A nil *File keeps nothing.
type File struct {
	path string
	salt []byte
	old  map[Key][]byte // whole entries

	mutex   sync.Mutex
	current [][]byte
	changed bool
}

// Open reads the named file of a cache folder. The running program and the
// settings are part of every key. It returns nil if folder is empty.
func Open(folder, name, settings string) *File {
	if folder == "" || programID() == "" {
		return nil
	}
	return OpenLasting(folder, name, fmt.Sprintf("%q %q", programID(), settings))
}

// programID tells builds of this program apart, since another build may read or
// parse the same page differently. It is "" if the program cannot be read.
var programID = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	program, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer program.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, program)
	if err != nil {
		return ""
	}
	return fmt.Sprint(size, sum.Sum32())
})

// OpenLasting is Open for values that the settings alone decide, whatever the program.
func OpenLasting(folder, name, settings string) *File {
	if folder == "" {
		return nil
	}
	f := &File{path: filepath.Join(folder, name), salt: []byte(settings), old: map[Key][]byte{}}
	data, _ := os.ReadFile(f.path)
	for len(data) >= headerSize {
		size := headerSize + int64(binary.LittleEndian.Uint32(data[sha256.Size:]))
		if size > int64(len(data)) {
			break
		}
		f.old[Key(data)], data = data[:size], data[size:]
	}
	return f
}

// Stamp identifies one build of a program.
func Stamp(program string) string {
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprint(program, info.Size(), info.ModTime().UnixNano())
}

// Key returns the key of the value that follows from the given inputs.
func (f *File) Key(inputs ...[]byte) Key {
	if f == nil {
		return Key{}
	}
	hash := sha256.New()
	hash.Write(f.salt)
	for _, input := range inputs {
		hash.Write(binary.AppendUvarint(nil, uint64(len(input))))
		hash.Write(input)
	}
	return Key(hash.Sum(nil))
}

func checksum(entry []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(entry[:sha256.Size]), crc32.IEEETable, entry[headerSize:])
}

// Get returns the value that the last run kept under key, and keeps it for the
// next. It returns nil if there is none, or if it is damaged.
func (f *File) Get(key Key) []byte {
	if f == nil {
		return nil
	}
	entry := f.old[key]
	if entry == nil || binary.LittleEndian.Uint32(entry[sha256.Size+4:]) != checksum(entry) {
		return nil
	}
	f.keep(entry, false)
	return entry[headerSize:]
}

// Put keeps a value for the next run. It is only encoded if it can be kept.
func (f *File) Put(key Key, appendValue func([]byte) []byte) {
	if f == nil {
		return
	}
	entry := appendValue(append(key[:], make([]byte, headerSize-sha256.Size)...))
	binary.LittleEndian.PutUint32(entry[sha256.Size:], uint32(len(entry)-headerSize))
	binary.LittleEndian.PutUint32(entry[sha256.Size+4:], checksum(entry))
	f.keep(entry, true)
}

func (f *File) keep(entry []byte, isNew bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.current, f.changed = append(f.current, entry), f.changed || isNew
}

// Save replaces the file with this run's values. A run that is killed or
// overtaken meanwhile leaves entries that fail their checksum, and no worse.
func (f *File) Save() {
	if f == nil || !f.changed && len(f.current) == len(f.old) || os.MkdirAll(filepath.Dir(f.path), 0o700) != nil {
		return
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return
	}
	out := bufio.NewWriterSize(file, 1<<18)
	for _, entry := range f.current {
		_, _ = out.Write(entry)
	}
	_ = out.Flush()
	_ = file.Close()
}
