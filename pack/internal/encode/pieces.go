package encode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxPieces is how much of a passage the transformer reads, with its two marks.
const MaxPieces = 160

// The first pieces are the marks that open and close a text. Then come the 255
// bytes that are not a line feed, so any text can be spelt.
const openPiece, closePiece = 0, 1

// maxChunkBytes cuts hashes and other blobs, which would crowd out the words.
const maxChunkBytes = 32

// Vocabulary numbers word pieces. Of two pairs that can merge, the one that makes
// the lower number goes first.
type Vocabulary map[string]int32

// NewVocabulary numbers pieces that are given one a line.
func NewVocabulary(lines string) Vocabulary {
	v := make(Vocabulary, strings.Count(lines, "\n")+1)
	for piece := range strings.SplitSeq(lines, "\n") {
		v[piece] = int32(len(v))
	}
	return v
}

// Pieces cuts the start of a text into lower-case word pieces, between the two marks.
func (v Vocabulary) Pieces(text string) []int32 {
	pieces := append(make([]int32, 0, MaxPieces+maxChunkBytes), openPiece)
	var chunk []byte
	for field := range strings.FieldsSeq(text) {
		chunk = append(chunk[:0], ' ')
		for previous, i := rune(0), 0; i < len(field) && len(pieces) < MaxPieces; {
			r, size := utf8.DecodeRuneInString(field[i:])
			if i > 0 && startsChunk(previous, r) {
				pieces, chunk = v.appendMerged(pieces, chunk), chunk[:0]
			}
			if len(chunk) < maxChunkBytes {
				chunk = utf8.AppendRune(chunk, unicode.ToLower(r))
			}
			previous, i = r, i+size
		}
		if pieces = v.appendMerged(pieces, chunk); len(pieces) >= MaxPieces {
			break
		}
	}
	return append(pieces[:min(len(pieces), MaxPieces-1)], closePiece)
}

// startsChunk separates letters, digits and other signs, and the words of camelCase.
func startsChunk(previous, r rune) bool {
	return unicode.IsLetter(previous) != unicode.IsLetter(r) || unicode.IsDigit(previous) != unicode.IsDigit(r) ||
		unicode.IsLower(previous) && unicode.IsUpper(r)
}

// appendMerged adds a chunk's pieces, by byte-pair encoding.
func (v Vocabulary) appendMerged(pieces []int32, chunk []byte) []int32 {
	if piece, ok := v[string(chunk)]; ok {
		return append(pieces, piece)
	}
	cuts := make([]int, 0, maxChunkBytes+utf8.UTFMax)
	for i := range len(chunk) + 1 {
		cuts = append(cuts, i)
	}
	for {
		best, at := int32(len(v)), 0
		for i := 1; i+1 < len(cuts); i++ {
			if piece, ok := v[string(chunk[cuts[i-1]:cuts[i+1]])]; ok && piece < best {
				best, at = piece, i
			}
		}
		if at == 0 {
			break
		}
		cuts = slices.Delete(cuts, at, at+1)
	}
	for i := 1; i < len(cuts); i++ {
		pieces = append(pieces, v[string(chunk[cuts[i-1]:cuts[i]])])
	}
	return pieces
}
