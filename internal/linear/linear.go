// Package linear scores hashed features with small tables of whole-number
// weights, so that every platform makes the same decisions.
package linear

// Key is the hash of a feature, or of one fact that features are made of.
type Key uint64

// Word returns the key of a text.
func Word(text string) Key {
	key := Key(0xcbf29ce484222325)
	for i := range len(text) {
		key = (key ^ Key(text[i])) * 0x100000001b3
	}
	return key
}

// Flag returns the key of a truth value.
func Flag(is bool) Key {
	if is {
		return 1
	}
	return 0
}

// Bucket returns a key that is exact for small counts and coarse for large ones.
func Bucket(count int) Key {
	if count < 0 {
		return 100 + Bucket(-count)
	}
	bucket := 0
	for ; count > 4; count = count * 2 / 3 {
		bucket++
	}
	return Key(bucket + count)
}

// And returns the key of k and other together. Their order matters.
func (k Key) And(other Key) Key {
	k = (k + 1) * 0x9e3779b97f4a7c15
	return (k^k>>29)*0xd6e8feb86659fd93 + other
}

// Slot returns the place of k in a table of the given size.
func (k Key) Slot(size int) int {
	return int(uint64(k*0x9e3779b97f4a7c15) >> 32 * uint64(size) >> 32)
}

// Features lists the features of one decision.
type Features []Key

// Add appends the feature that joins facts. The template tells it from other
// features with the same facts.
func (f *Features) Add(template Key, facts ...Key) {
	for _, fact := range facts {
		template = template.And(fact)
	}
	*f = append(*f, template)
}

// Cross appends each of facts alone, and joined with each of contexts.
func (f *Features) Cross(template Key, contexts []Key, facts ...Key) {
	for i, fact := range facts {
		feature := (template<<8 + Key(i)).And(fact)
		*f = append(*f, feature)
		joint := feature.And(0)
		for _, context := range contexts {
			*f = append(*f, joint+context)
		}
	}
}

// Weights is a table of signed bytes. It must not be empty.
type Weights string

// Score returns the sum of the weights of features.
func (w Weights) Score(features []Key) int {
	sum := 0
	for _, feature := range features {
		sum += int(int8(w[feature.Slot(len(w))]))
	}
	return sum
}

// ScoreAs is Score for one of several classifiers that share the table.
func (w Weights) ScoreAs(classifier Key, features []Key) int {
	sum, offset := 0, classifier.And(0)
	for _, feature := range features {
		sum += int(int8(w[(feature + offset).Slot(len(w))]))
	}
	return sum
}

// As returns the features that ScoreAs looks up.
func (f Features) As(classifier Key) Features {
	moved, offset := make(Features, len(f)), classifier.And(0)
	for i, feature := range f {
		moved[i] = feature + offset
	}
	return moved
}
