package woven

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJoinUndoesSplit(t *testing.T) {
	pieces := []Piece{{Shape{"", Loose}, []byte{0x80, 0xff}}, {Shape{"ab", Whole}, nil}}
	for i := range 2 * mostShapes {
		pieces = append(pieces, Piece{Shape{strconv.Itoa(i), FirstOperands + Stream(i%3)}, appendNumber(nil, i*i)})
	}
	var want []byte
	for _, piece := range pieces {
		want = append(append(want, piece.Fixed...), piece.Rest...)
	}
	assert.Equal(t, want, Join(slices.Concat(Split(pieces)...)))
}
