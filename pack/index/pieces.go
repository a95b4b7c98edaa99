package index

import "quoth/core/bundle"

// piece is a run of a page's units that is analysed, and cached, by itself, so
// that a manual in one file uses every core. It starts where a scope opens, which
// no pronoun reaches across.
type piece struct {
	isEnglish bool
	units     []unit
	rows      []keyedRow
	pairs     []uint64 // of neighbouring words, while a cache key is still to be made
}

const (
	minPieceUnits = 256
	// One scope in cutOdds may start a piece. Its text decides, and not its
	// position, so that an edit leaves the pieces after it as they were.
	cutOdds = 32
)

// piecesOf returns the pieces of all pages, in order.
func piecesOf(pages []page) []piece {
	var pieces []piece
	for _, p := range pages {
		start := 0
		for end := 1; end <= len(p.units); end++ {
			if end == len(p.units) || end-start >= minPieceUnits && p.units[end].mayStartPiece() {
				pieces, start = append(pieces, piece{isEnglish: p.document.Lang == "en", units: p.units[start:end]}), end
			}
		}
	}
	return pieces
}

func (u *unit) mayStartPiece() bool {
	return u.Shape.Kind().OpensScope() && bundle.Hash([]byte(u.text.Text))%cutOdds == 0
}
