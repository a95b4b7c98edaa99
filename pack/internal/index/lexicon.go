package index

import (
	"strings"
	"sync"

	"quoth/internal/lang/token"
)

// keyID numbers a key. The numbers depend on the order in which workers meet the
// keys, so nothing that is written may depend on them.
type keyID int32

const noKey keyID = -1

// lexicon numbers the keys of a site. It is safe for concurrent use.
type lexicon struct {
	mutex sync.Mutex
	ids   map[string]keyID
	keys  []string
}

func (l *lexicon) id(key string) keyID {
	if key == "" {
		return noKey
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	id, ok := l.ids[key]
	if !ok {
		if l.ids == nil {
			l.ids = map[string]keyID{}
		}
		id, key = keyID(len(l.keys)), strings.Clone(key)
		l.ids[key], l.keys = id, append(l.keys, key)
	}
	return id
}

// snapshot returns the keys numbered so far.
func (l *lexicon) snapshot() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.keys
}

// spelling is what the index needs to know about one way of writing a token.
type spelling struct {
	key           string // token.Key, by which terms are matched
	keyHash       uint64
	whole         keyID
	pieces, parts []keyID
	isStop        bool
	glued         []keyID // nil until it is asked for
}

// speller remembers spellings for one worker, since stemming is slow and most
// tokens have been seen before.
type speller struct {
	lexicon *lexicon
	// One text can be of several kinds, with different keys: "*" is a name in code.
	spellings [token.Ideograph + 1]map[string]*spelling
}

func (s *speller) spell(t token.Token) *spelling {
	if known, ok := s.spellings[t.Kind][t.Text]; ok {
		return known
	}
	lookup := token.Keys(t)
	result := &spelling{key: lookup.Whole, whole: s.lexicon.id(lookup.Whole), isStop: token.IsStop(token.Fold(t.Text))}
	if result.key == "" {
		result.key = token.Key(t.Text)
	}
	result.keyHash = hashOfKey(result.key)
	for _, key := range lookup.Pieces {
		result.pieces = append(result.pieces, s.lexicon.id(key))
	}
	for _, key := range lookup.Parts {
		result.parts = append(result.parts, s.lexicon.id(key))
	}
	if s.spellings[t.Kind] == nil {
		s.spellings[t.Kind] = map[string]*spelling{}
	}
	s.spellings[t.Kind][t.Text] = result
	return result
}

// glued returns the words that are run together in a token or its parts.
func (s *speller) glued(t token.Token, known *spelling) []keyID {
	if known.glued == nil {
		known.glued = []keyID{}
		for _, key := range gluedWords(t) {
			known.glued = append(known.glued, s.lexicon.id(key))
		}
	}
	return known.glued
}
