package bundle

import (
	"errors"
	"sync"
)

// cacheBytes bounds the word and text files that a Store keeps, by plain size.
// Decoded, they take about twice as much.
const cacheBytes = 16 << 20

// Files are numbered: these three, then the word files, then the text files.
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
	hashes := append([]uint64{m.Outline, m.Spelling, m.Facets}, m.WordFiles...)
	hashes = append(hashes, m.TextFiles...)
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
		s.keep(number, decoded, len(data))
		isListed = true
	}
	if !isListed {
		return &FileError{name, errUnknownFile}
	}
	return nil
}

func (s *Store) firstTextNumber() int { return firstWordNumber + len(s.Manifest.WordFiles) }

func (s *Store) decode(number int, data []byte) (any, error) {
	m := s.Manifest
	switch {
	case number == outlineNumber:
		outline, err := decodeOutline(data, m.Units)
		if err == nil && len(outline.Pages) != m.Pages {
			err = ErrDamaged
		}
		return outline, err
	case number == spellingNumber:
		return decodeSpelling(data)
	case number == facetsNumber:
		return decodeFacets(data, m.Pages)
	case number < s.firstTextNumber():
		return decodeWords(data, m.Units)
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

// keptRecently is how many of the most recently used files are never evicted, so
// that a question whose files are unusually large can still gather them all.
const keptRecently = 256

func (s *Store) keep(number int, decoded any, size int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if number < firstWordNumber {
		size = 0 // needed by every question, or small
	}
	s.bytes += size - s.files[number].bytes
	s.clock++
	s.files[number] = cachedFile{decoded, size, s.clock}
	for s.bytes > cacheBytes {
		oldest, held := number, 0
		for i, file := range s.files {
			if file.bytes > 0 {
				held++
				if file.lastUsed < s.files[oldest].lastUsed {
					oldest = i
				}
			}
		}
		if held <= keptRecently {
			return
		}
		s.bytes -= s.files[oldest].bytes
		s.files[oldest] = cachedFile{}
	}
}

func (s *Store) get(number int) any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.clock++
	s.files[number].lastUsed = s.clock
	return s.files[number].decoded
}
