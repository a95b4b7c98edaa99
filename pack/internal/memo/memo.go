// Package memo keeps the results of work between runs of the packer, in one file:
//
//	entry = key (32 bytes), size (4), CRC-32 of key and value (4), value
//
// New entries are appended, and the file is written afresh once a third of it is stale.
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
	"slices"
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
	size int            // of the file, or -1 if it ends in the middle of an entry

	mutex       sync.Mutex
	kept, added [][]byte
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
	// Go writes a hash of the whole build near the start.
	start, err := io.ReadAll(io.LimitReader(program, 64<<10))
	info, statErr := program.Stat()
	if err != nil || statErr != nil {
		return ""
	}
	return fmt.Sprintf("%d %x", info.Size(), sha256.Sum256(start))
})

// OpenLasting is Open for values that the settings alone decide, whatever the program.
func OpenLasting(folder, name, settings string) *File {
	if folder == "" {
		return nil
	}
	f := &File{path: filepath.Join(folder, name), salt: []byte(settings), old: map[Key][]byte{}}
	data, _ := os.ReadFile(f.path)
	for f.size = len(data); len(data) >= headerSize; {
		size := headerSize + int64(binary.LittleEndian.Uint32(data[sha256.Size:]))
		if size > int64(len(data)) {
			break
		}
		f.old[Key(data)], data = data[:size], data[size:]
	}
	if len(data) > 0 {
		f.size = -1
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
	var key Key
	for _, input := range inputs {
		hash.Write(binary.AppendUvarint(key[:0], uint64(len(input))))
		hash.Write(input)
	}
	return Key(hash.Sum(key[:0]))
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
	f.keep(&f.kept, entry)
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
	f.keep(&f.added, entry)
}

// Value returns what is kept under a key, or else computes and keeps it.
func (f *File) Value(key Key, compute func() []byte) []byte {
	value := f.Get(key)
	if value == nil {
		value = compute()
		f.Put(key, func(data []byte) []byte { return append(data, value...) })
	}
	return value
}

func (f *File) keep(list *[][]byte, entry []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*list = append(*list, entry)
}

// Save adds this run's values to the file. A run that is killed or overtaken
// meanwhile leaves entries that fail their checksum, and no worse.
func (f *File) Save() {
	if f == nil {
		return
	}
	used := 0
	for _, entry := range f.kept {
		used += len(entry)
	}
	entries, mode := f.added, os.O_APPEND
	if f.size < 0 || 3*used < 2*f.size {
		entries, mode = slices.Concat(f.kept, f.added), os.O_TRUNC
	} else if len(entries) == 0 {
		return
	}
	_ = os.MkdirAll(filepath.Dir(f.path), 0o700)
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err != nil {
		return
	}
	out := bufio.NewWriterSize(file, 1<<18)
	for _, entry := range entries {
		_, _ = out.Write(entry)
	}
	_ = out.Flush()
	_ = file.Close()
}
