package bundle

// A bundle has a vector for thousands of words that the site never uses, in case a
// reader does. A question has few of those, so they have large files of their own,
// and the word files that every question reads stay small.

// IsUnused reports whether an entry's vector belongs in a meaning file.
func (e *Entry) IsUnused() bool { return len(e.Rows) == 0 && e.Vector != nil }

// EncodeMeanings returns the meaning file for a run of unused entries, sorted by key.
func EncodeMeanings(entries []*Entry) []byte {
	var file meaningFile
	previous := ""
	for _, entry := range entries {
		file.Keys, previous = appendKey(file.Keys, previous, entry.Key), entry.Key
		file.Vectors = append(file.Vectors, entry.Vector...)
	}
	return encode(&file)
}

// meaningShard is a decoded meaning file.
type meaningShard struct {
	keyList
	vectors []byte
}

func decodeMeanings(_ *Manifest, _ int, data []byte) (any, error) {
	var file meaningFile
	shard := new(meaningShard)
	if _, err := file.UnmarshalMsg(data); err != nil || !shard.decode(file.Keys) {
		return nil, ErrDamaged
	}
	shard.vectors = file.Vectors
	return shard, nil
}

// VectorOf returns a word's vector, or nil.
func (v *View) VectorOf(word *Word) []byte {
	firstKeys := v.Store.Manifest.MeaningFirstKey
	if !word.isVectorApart || len(firstKeys) == 0 {
		return word.Vector
	}
	if shard := load[*meaningShard](v, MeaningFiles, fileOf(firstKeys, word.Key)); shard != nil {
		if i := shard.search(word.Key); i < shard.len() && shard.key(i) == word.Key {
			size := len(shard.vectors) / shard.len()
			return shard.vectors[i*size : (i+1)*size : (i+1)*size]
		}
	}
	return nil
}
