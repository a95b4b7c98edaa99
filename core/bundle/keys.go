package bundle

import (
	"slices"
	"strings"
)

// keyList is a file's sorted keys, in one string.
type keyList struct {
	joined string
	starts []int32 // one more than there are keys
}

// decode reads front-coded keys, and reports whether they were whole.
func (l *keyList) decode(data []byte) bool {
	var joined strings.Builder
	var key []byte
	keys := column{data: data}
	for l.starts = []int32{0}; len(keys.data) > 0; l.starts = append(l.starts, int32(joined.Len())) {
		key = keys.key(key)
		joined.Write(key)
	}
	l.joined = joined.String()
	return !keys.broken
}

func (l *keyList) len() int { return len(l.starts) - 1 }

func (l *keyList) key(i int) string { return l.joined[l.starts[i]:l.starts[i+1]] }

// search returns the place of the first key that is not before the given one.
func (l *keyList) search(key string) int {
	low, high := 0, l.len()
	for low < high {
		if middle := (low + high) / 2; l.key(middle) < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// fileOf returns the file that would have a key, given each file's first.
func fileOf(firstKeys []string, key string) int {
	i, isFirst := slices.BinarySearch(firstKeys, key)
	if isFirst {
		return i
	}
	return max(i-1, 0)
}
