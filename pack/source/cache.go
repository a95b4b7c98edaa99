package source

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"quoth/pack/config"
	"quoth/pack/read"
)

// cache keeps the pages of one docs folder between runs, in one file:
//
//	entry = key (32 bytes), size (4), CRC-32 of key and page (4), page (see codec)
//
// A key is the hash of a file's name and content, the settings that affect
// reading, and the programs that do it. The cache only saves time, so every
// failure to read or write it is ignored. A nil *cache keeps nothing.
type cache struct {
	path string
	salt []byte
	old  map[cacheKey][]byte // whole entries

	mutex   sync.Mutex
	current [][]byte // the entries of this run
	changed bool
}

type cacheKey = [sha256.Size]byte

const entryHeaderSize = sha256.Size + 8

func openCache(o Options, root string, cfg *config.Config) *cache {
	program, err := os.Executable()
	if o.CacheDir == "" || err != nil {
		return nil
	}
	mandoc, _ := exec.LookPath("mandoc")
	name := sha256.Sum256(fmt.Append(nil, root, o.KeepHTML))
	c := &cache{
		path: filepath.Join(o.CacheDir, "pages-"+hex.EncodeToString(name[:8])),
		salt: fmt.Appendf(nil, "%q %q %q %q %q", stamp(program), stamp(mandoc), cfg.Root, cfg.Ignore, cfg.XML),
		old:  map[cacheKey][]byte{},
	}
	data, _ := os.ReadFile(c.path)
	for len(data) >= entryHeaderSize {
		size := entryHeaderSize + int64(binary.LittleEndian.Uint32(data[sha256.Size:]))
		if size > int64(len(data)) {
			break
		}
		c.old[cacheKey(data)], data = data[:size], data[size:]
	}
	return c
}

// stamp identifies one build of a program.
func stamp(program string) string {
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprint(program, info.Size(), info.ModTime().UnixNano())
}

func (c *cache) key(name string, content []byte) cacheKey {
	if c == nil {
		return cacheKey{}
	}
	hash := sha256.New()
	for _, part := range [][]byte{c.salt, []byte(name), {0}, content} {
		hash.Write(part)
	}
	return cacheKey(hash.Sum(nil))
}

// get returns the page kept under key, or nil.
func (c *cache) get(key cacheKey) *read.Page {
	if c == nil {
		return nil
	}
	page := decodeEntry(c.old[key])
	if page != nil {
		c.keep(c.old[key], false)
	}
	return page
}

func (c *cache) put(key cacheKey, page *read.Page) {
	if c != nil {
		c.keep(encodeEntry(key, page), true)
	}
}

func (c *cache) keep(entry []byte, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.current = append(c.current, entry)
	c.changed = c.changed || isNew
}

func checksum(entry []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(entry[:sha256.Size]), crc32.IEEETable, entry[entryHeaderSize:])
}

func encodeEntry(key cacheKey, page *read.Page) []byte {
	entry := appendPage(append(key[:], make([]byte, 8)...), page)
	binary.LittleEndian.PutUint32(entry[sha256.Size:], uint32(len(entry)-entryHeaderSize))
	binary.LittleEndian.PutUint32(entry[sha256.Size+4:], checksum(entry))
	return entry
}

// decodeEntry returns nil if the entry is missing or damaged.
func decodeEntry(entry []byte) *read.Page {
	if entry == nil || binary.LittleEndian.Uint32(entry[sha256.Size+4:]) != checksum(entry) {
		return nil
	}
	return decodePage(string(entry[entryHeaderSize:]))
}

// save replaces the file with this run's entries. A run that is killed or
// overtaken meanwhile leaves entries that fail their checksum, and no worse.
func (c *cache) save() {
	if c == nil || !c.changed && len(c.current) == len(c.old) || os.MkdirAll(filepath.Dir(c.path), 0o700) != nil {
		return
	}
	file, err := os.OpenFile(c.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return
	}
	for _, entry := range c.current {
		_, _ = file.Write(entry)
	}
	_ = file.Close()
}
