package bundle

import (
	"errors"
	"sync"
)

// cacheBytes bounds the memory of the files that a Store keeps. Those that are never
// evicted count too, so a very large site keeps fewer of the others.
const cacheBytes = 28 << 20

var errUnknownFile = errors.New("the bundle has no such file")

// Store holds a manifest and the files that the host has supplied so far. It is
// safe for concurrent use.
type Store struct {
	Manifest *Manifest

	mutex sync.Mutex
	files [len(kinds)][]cachedFile
	bytes int
	clock uint64
}

type cachedFile struct {
	hash     uint64
	decoded  any
	bytes    int
	lastUsed uint64
}

// Open checks a manifest's plain bytes and returns an empty store for its bundle.
func Open(manifest []byte) (*Store, error) {
	m, err := decodeManifest(manifest)
	if err != nil {
		return nil, &FileError{ManifestName, err}
	}
	s := &Store{Manifest: m}
	for i := range kinds {
		for _, hash := range kinds[i].hashes(m) {
			s.files[i] = append(s.files[i], cachedFile{hash: hash})
		}
	}
	return s, nil
}

// FileNames lists the bundle's data files.
func (s *Store) FileNames() (names []string) {
	for i := range s.files {
		for number := range s.files[i] {
			names = append(names, FileName(s.files[i][number].hash))
		}
	}
	return names
}

// Supply checks a file's plain bytes against its name, and keeps them.
func (s *Store) Supply(name string, data []byte) error {
	hash := Hash(data)
	if FileName(hash) != name {
		return &FileError{name, ErrDamaged}
	}
	isListed := false
	// Two files of a very small or repetitive site can have the same bytes.
	for i := range kinds {
		for number := range s.files[i] {
			file := &s.files[i][number]
			if file.hash != hash {
				continue
			}
			decoded, err := kinds[i].decode(s.Manifest, number, data)
			if err != nil {
				return &FileError{name, err}
			}
			s.keep(file, decoded, len(data)+extraBytes(decoded))
			isListed = true
		}
	}
	if !isListed {
		return &FileError{name, errUnknownFile}
	}
	return nil
}

// extraBytes is what a decoded file holds besides its plain bytes.
func extraBytes(decoded any) int {
	switch shard := decoded.(type) {
	case *Outline:
		return 4*len(shard.ScopeOf) + 28*len(shard.Scopes) + 4*len(shard.Passages)
	case *wordShard:
		return len(shard.joined) + 20*len(shard.places) + 4*len(shard.units) + 12*len(shard.relatives)
	case *nameShard:
		return len(shard.joined) + 8*len(shard.starts) + 12*len(shard.targets)
	case *pairShard:
		return 4 * (len(shard.Units) + len(shard.firsts))
	case *textShard:
		return 12*len(shard.units) + 20*len(shard.places)
	}
	return 0
}

func (s *Store) keep(file *cachedFile, decoded any, size int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.bytes += size - file.bytes
	s.clock++
	file.decoded, file.bytes, file.lastUsed = decoded, size, s.clock
	for i := range kinds {
		for s.bytes > cacheBytes && kinds[i].kept > 0 && s.evict(s.files[i], kinds[i].kept) {
		}
	}
}

// evict drops the least recently used of some files, unless only so many are left.
func (s *Store) evict(files []cachedFile, kept int) bool {
	oldest, held := 0, 0
	for i, file := range files {
		if file.bytes > 0 {
			if held++; held == 1 || file.lastUsed < files[oldest].lastUsed {
				oldest = i
			}
		}
	}
	if held > kept {
		s.bytes -= files[oldest].bytes
		files[oldest].decoded, files[oldest].bytes = nil, 0
	}
	return held > kept
}

func (s *Store) get(file *cachedFile) any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clock++
	file.lastUsed = s.clock
	return file.decoded
}
