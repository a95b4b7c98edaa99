package bundle

import (
	"errors"
	"slices"
	"sync"
)

// cacheBytes bounds the memory of the word and text files that a Store keeps.
const cacheBytes = 26 << 20

// Files are numbered: these three, then the word, text and detail files.
const (
	outlineNumber = iota
	spellingNumber
	facetsNumber
	firstWordNumber
)

var errUnknownFile = errors.New("the bundle has no such file")

// Store holds a manifest and the files that the host has supplied so far. It is
// safe for concurrent use.
type Store struct {
	Manifest *Manifest
	hashes   []uint64

	mutex sync.Mutex
	files []cachedFile
	bytes int
	clock uint64
}

type cachedFile struct {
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
	hashes := slices.Concat([]uint64{m.Outline, m.Spelling, m.Facets}, m.WordFiles, m.TextFiles, m.DetailFiles)
	return &Store{Manifest: m, hashes: hashes, files: make([]cachedFile, len(hashes))}, nil
}

// FileNames lists the bundle's data files.
func (s *Store) FileNames() []string {
	names := make([]string, len(s.hashes))
	for i, hash := range s.hashes {
		names[i] = FileName(hash)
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
	for number, listed := range s.hashes {
		if listed != hash {
			continue
		}
		decoded, err := s.decode(number, data)
		if err != nil {
			return &FileError{name, err}
		}
		s.keep(number, decoded, len(data)+extraBytes(decoded))
		isListed = true
	}
	if !isListed {
		return &FileError{name, errUnknownFile}
	}
	return nil
}

func (s *Store) firstTextNumber() int { return firstWordNumber + len(s.Manifest.WordFiles) }

func (s *Store) firstDetailNumber() int { return s.firstTextNumber() + len(s.Manifest.TextFiles) }

func (s *Store) decode(number int, data []byte) (any, error) {
	m := s.Manifest
	switch {
	case number == outlineNumber:
		outline, err := decodeOutline(data, m.Units)
		if err == nil && len(outline.Pages) != m.Parts {
			err = ErrDamaged
		}
		return outline, err
	case number == spellingNumber:
		return decodeSpelling(data)
	case number == facetsNumber:
		return decodeFacets(data, m.Parts)
	case number < s.firstTextNumber():
		return decodeWords(data, m.Units)
	case number >= s.firstDetailNumber():
		return decodeDetails(data, min(m.DetailUnits, m.Units-(number-s.firstDetailNumber())*m.DetailUnits))
	}
	i, end := number-s.firstTextNumber(), m.Units
	if i+1 < len(m.TextFirst) {
		end = int(m.TextFirst[i+1])
	}
	if end <= int(m.TextFirst[i]) {
		return nil, ErrDamaged
	}
	return decodeTexts(data, end-int(m.TextFirst[i]))
}

// extraBytes is what a decoded file holds besides its plain bytes.
func extraBytes(decoded any) int {
	switch shard := decoded.(type) {
	case *wordShard:
		return len(shard.keys) + 16*len(shard.places) + 4*len(shard.units) + 12*len(shard.relatives)
	case *textShard:
		return 12*len(shard.units) + 20*len(shard.places)
	}
	return 0
}

// So many of the most recently used files are never evicted, so that a question
// whose files are unusually large can still gather them all.
const keptWordFiles, keptTextFiles = 200, 64

func (s *Store) keep(number int, decoded any, size int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if number < firstWordNumber || number >= s.firstDetailNumber() {
		size = 0 // needed by every question, or small
	}
	s.bytes += size - s.files[number].bytes
	s.clock++
	s.files[number] = cachedFile{decoded, size, s.clock}
	// Texts go first: a question that lacks words takes more rounds, and more files.
	words, texts := s.files[firstWordNumber:s.firstTextNumber()], s.files[s.firstTextNumber():s.firstDetailNumber()]
	for s.bytes > cacheBytes && (s.evict(texts, keptTextFiles) || s.evict(words, keptWordFiles)) {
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
		files[oldest] = cachedFile{}
	}
	return held > kept
}

func (s *Store) get(number int) any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clock++
	s.files[number].lastUsed = s.clock
	return s.files[number].decoded
}
