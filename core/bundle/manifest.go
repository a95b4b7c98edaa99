package bundle

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tinylib/msgp/msgp"
)

// ErrDamaged is the cause of every error about a file's contents.
var ErrDamaged = errors.New("the file is damaged or belongs to another bundle; pack the docs again")

// FileError names the file that could not be used.
type FileError struct {
	Name  string
	Cause error
}

func (e *FileError) Error() string { return e.Name + ": " + e.Cause.Error() }
func (e *FileError) Unwrap() error { return e.Cause }

// Hash is the 64-bit FNV-1a hash that names a file.
func Hash(data []byte) uint64 {
	hash := uint64(14695981039346656037)
	for _, b := range data {
		hash = (hash ^ uint64(b)) * 1099511628211
	}
	return hash
}

// FileName returns the path, inside a bundle, of the file with the given hash.
func FileName(hash uint64) string {
	digits := strconv.FormatUint(hash, 16)
	return "data/" + strings.Repeat("0", 16-len(digits)) + digits + ".bin"
}

// encode marshals a file. The generated code only appends, and cannot fail.
func encode(file msgp.Marshaler) []byte {
	data, err := file.MarshalMsg(nil)
	if err != nil {
		panic(err)
	}
	return data
}

// Columns cuts a file's plain bytes after each of its fields. Columns differ in
// their statistics, so they compress best apart.
func Columns(file []byte) [][]byte {
	var columns [][]byte
	_, rest, err := msgp.ReadArrayHeaderBytes(file)
	for err == nil && len(rest) > 0 {
		if rest, err = msgp.Skip(rest); err == nil && len(rest) > 0 {
			columns, file = append(columns, file[:len(file)-len(rest)]), rest
		}
	}
	return append(columns, file)
}

// Encode returns the manifest's plain bytes.
func (m *Manifest) Encode() []byte {
	body := encode(m)
	return encode(&envelope{Version: FormatVersion, Checksum: Hash(body), Body: body})
}

func decodeManifest(data []byte) (*Manifest, error) {
	var outer envelope
	if rest, err := outer.UnmarshalMsg(data); err != nil || len(rest) > 0 {
		return nil, ErrDamaged
	}
	if outer.Version != FormatVersion {
		return nil, errors.New("the bundle has format " + strconv.Itoa(outer.Version) +
			" and this Quoth reads format " + strconv.Itoa(FormatVersion) + "; pack the docs again")
	}
	if Hash(outer.Body) != outer.Checksum {
		return nil, ErrDamaged
	}
	// Skipping proves that no list claims more items than the body has bytes.
	if _, err := msgp.Skip(outer.Body); err != nil {
		return nil, ErrDamaged
	}
	m := new(Manifest)
	if _, err := m.UnmarshalMsg(outer.Body); err != nil || !m.isConsistent() {
		return nil, ErrDamaged
	}
	return m, nil
}

func (m *Manifest) isConsistent() bool {
	startsAtZero := func(firsts []int32) bool { return len(firsts) > 0 && firsts[0] == 0 && slices.IsSorted(firsts) }
	isOutside := func(pin Pin) bool { return pin.Unit < 0 || int(pin.Unit) >= m.Units }
	return !slices.ContainsFunc(m.Pins, isOutside) && m.Units > 0 && m.Pages > 0 && m.DetailUnits > 0 && len(m.DetailFiles) == (m.Units-1)/m.DetailUnits+1 &&
		len(m.WordFirstKey) == len(m.WordFiles) && len(m.WordFirst) == len(m.WordFiles) &&
		len(m.NameFiles) > 0 && len(m.NameFirstKey) == len(m.NameFiles) && len(m.PairFiles) > 0 && len(m.PairFiles) <= PairLists &&
		len(m.MeaningFirstKey) == len(m.MeaningFiles) &&
		len(m.TextFirst) == len(m.TextFiles) && startsAtZero(m.WordFirst) && startsAtZero(m.TextFirst)
}
