// Package corpus reads sentences that are labelled with their five Ws, and
// grades a system's answers against them.
package corpus

import (
	"fmt"
	"hash/crc32"
	"strings"

	"quoth/core/fivew"
	"quoth/pack/internal/jsonl"
)

// Spans are [start, end) ranges of code points.
type Spans = [][2]int

// Sentence is a labelled sentence, either as written or as if transcribed from speech.
type Sentence struct {
	ID, Genre, Text string
	IsSpoken        bool
	// Frames holds one frame for each top-level predicate, the root's first.
	Frames []Frame
}

// Frame holds the right answers for one predicate.
type Frame struct {
	Predicate Spans
	// Fields is nil where the right answer is null.
	Fields [fivew.FieldCount]Spans
	// Also holds answers that are accepted but never required.
	Also [fivew.FieldCount][]Spans
}

type storedAnswer struct {
	Spans       Spans `json:"spans"`
	SpokenSpans Spans `json:"spoken_spans"`
}

type storedSentence struct {
	ID, Genre, Text, Spoken string
	Frames                  []struct {
		Predicate, Who, What, When, Where, Why storedAnswer
		Also                                   map[string][]storedAnswer
	}
}

// Read reads a JSON Lines file. Each line gives two sentences: written, then spoken.
func Read(path string) ([]Sentence, error) {
	lines, err := jsonl.Read(path)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s is empty", path)
	}
	var sentences []Sentence
	for _, line := range lines {
		var stored storedSentence
		if err := line.Decode(&stored); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(stored.Frames) == 0 {
			return nil, fmt.Errorf(`%s: line %d has no "frames"`, path, line.Number)
		}
		sentences = append(sentences, stored.variant(false), stored.variant(true))
	}
	return sentences, nil
}

func (s *storedSentence) variant(isSpoken bool) Sentence {
	sentence := Sentence{ID: s.ID, Genre: s.Genre, Text: s.Text, IsSpoken: isSpoken}
	spans := func(a storedAnswer) Spans { return a.Spans }
	if isSpoken {
		sentence.Text, spans = s.Spoken, func(a storedAnswer) Spans { return a.SpokenSpans }
	}
	for _, stored := range s.Frames {
		frame := Frame{Predicate: spans(stored.Predicate)}
		for field, answer := range [...]storedAnswer{stored.Who, stored.What, stored.When, stored.Where, stored.Why} {
			frame.Fields[field] = spans(answer)
			for _, other := range stored.Also[fivew.Field(field).String()] {
				frame.Also[field] = append(frame.Also[field], spans(other))
			}
		}
		sentence.Frames = append(sentence.Frames, frame)
	}
	return sentence
}

// Fold deals a sentence's id into one of count folds. The sentences of one
// document share their rare words, and so they share a fold.
func Fold(id string, count int) int {
	document := id[:max(strings.LastIndex(id, "-"), 0)]
	return int(crc32.ChecksumIEEE([]byte(document)) % uint32(count))
}
