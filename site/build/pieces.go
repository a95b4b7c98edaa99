package main

import (
	"bytes"

	"quoth/site/internal/woven"
)

// The kinds of operand, each of which has its own statistics.
const (
	localOperands = woven.FirstOperands + iota
	frameOffsets
	loadOffsets
	storeOffsets
	shortConstants
	longConstants
	branchDepths
	callees
)

// piecesOf cuts a module into its instructions and what lies between them.
func piecesOf(module []byte) ([]woven.Piece, error) {
	var pieces []woven.Piece
	r, start := reader{rest: module}, 0
	// loosen makes one piece of all that has been read since the last.
	loosen := func() {
		end := len(module) - len(r.rest)
		pieces, start = append(pieces, woven.Piece{Shape: woven.Shape{Stream: woven.Loose}, Rest: module[start:end]}), end
	}
	for r.bytes(headerSize); r.number() != codeSection && r.err == nil; {
		r.bytes(r.number())
	}
	r.number()
	for range r.number() {
		size := r.number()
		left := len(r.rest) - size
		r.locals()
		loosen()
		for before := []byte(nil); len(r.rest) > left && r.err == nil; start += len(before) {
			code := r.instruction()
			pieces, before = append(pieces, pieceOf(code, before)), code
		}
	}
	r.bytes(len(r.rest))
	loosen()
	return pieces, r.err
}

// pieceOf keeps the commonest operands with their instructions, where they tell what comes next.
func pieceOf(code, before []byte) woven.Piece {
	cut := func(fixed int, stream woven.Stream) woven.Piece {
		return woven.Piece{Shape: woven.Shape{Fixed: string(code[:fixed]), Stream: stream}, Rest: code[fixed:]}
	}
	whole := cut(len(code), woven.Whole)
	switch op := code[0]; {
	case op >= opLoad && op < opStore && bytes.Equal(before, getSP):
		return cut(2, frameOffsets)
	case op >= opLoad && op < opStore:
		return cut(2, loadOffsets)
	case op >= opStore && op <= opLastUse && code[2]&^24 != 0:
		return cut(2, storeOffsets)
	case op >= opGet && op <= opTee && code[1] > getSP[1]:
		return cut(1, localOperands)
	case (op == opConst || op == opConst64) && (code[1] <= 1 || code[1] == 8):
		return whole
	case op == opConst:
		return cut(1, shortConstants)
	case op == opConst64:
		return cut(1, longConstants)
	case op == opBranch || op == opBranchIf:
		return cut(1, branchDepths)
	case op == opCall:
		return cut(1, callees)
	case len(code) > 3:
		return cut(0, woven.Loose)
	}
	return whole
}
