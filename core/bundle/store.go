package bundle

import (
	"errors"
	"runtime"
	"sync"
)

// budget returns the memory for the files that can be evicted. The others count twice,
// since a site with large ones also has larger tables, and too many files to keep anyway.
func budget(fixedBytes int) int {
	if runtime.GOARCH == "wasm" { // whose memory is never given back
		return max(30<<20-2*fixedBytes, 3<<20)
	}
	return 64 << 20
}

var errUnknownFile = errors.New("the bundle has no such file")

// Store holds a manifest and the files that the host has supplied so far. It is
// safe for concurrent use.
type Store struct {
	Manifest *Manifest

	budget                     func(fixedBytes int) int
	mutex                      sync.Mutex
	files                      [len(kinds)][]cachedFile
	fixedBytes, evictableBytes int
	// Files that were last used after roundStart are not evicted.
	clock, roundStart uint64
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
	s := &Store{Manifest: m, budget: budget}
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
			s.keep(&kinds[i], file, decoded, len(data)+extraBytes(decoded))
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
	case *detailShard:
		return 8 * len(shard.repeats)
	case *textShard:
		return 12*len(shard.units) + 20*len(shard.places)
	}
	return 0
}

// StartRound keeps the files that are used or supplied from now until the next
// call, so that a question with unusually large ones can still gather them all.
func (s *Store) StartRound() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.roundStart = s.clock
}

func (s *Store) keep(kind *kind, file *cachedFile, decoded any, size int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if kind.ageing > 0 {
		s.evictableBytes += size - file.bytes
	} else {
		s.fixedBytes += size - file.bytes
	}
	s.clock++
	file.decoded, file.bytes, file.lastUsed = decoded, size, s.clock
	for s.evictableBytes > s.budget(s.fixedBytes) && s.evict() {
	}
}

// evict drops the file that has gone unused for longest, if there is one that it may.
func (s *Store) evict() bool {
	var oldest *cachedFile
	var oldestAge uint64
	for k := range kinds {
		for i := 0; kinds[k].ageing > 0 && i < len(s.files[k]); i++ {
			file := &s.files[k][i]
			if age := (s.clock - file.lastUsed) * kinds[k].ageing; file.bytes > 0 && file.lastUsed <= s.roundStart && age > oldestAge {
				oldest, oldestAge = file, age
			}
		}
	}
	if oldest != nil {
		s.evictableBytes -= oldest.bytes
		oldest.decoded, oldest.bytes = nil, 0
	}
	return oldest != nil
}

func (s *Store) get(file *cachedFile) any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clock++
	file.lastUsed = s.clock
	return file.decoded
}
