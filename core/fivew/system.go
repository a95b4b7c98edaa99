package fivew

import (
	"errors"
	"slices"
	"strings"
)

// System is an extractor, or a way to choose among the three.
type System uint8

// The systems. The zero value is the most accurate.
const (
	AnswerLevel System = iota
	SystemLevel
	Majority
	Random
	A
	B
	C
)

// ExtractorCount is the number of extractors: A, B and C.
const ExtractorCount = 3

var systemNames = [...]string{"answer-level", "system-level", "majority", "random", "a", "b", "c"}

// ErrUnknownSystem is returned for a system that is not one of the constants.
var ErrUnknownSystem = errors.New("the system must be a, b, c, random, majority, system-level or answer-level")

func (s System) String() string {
	if int(s) >= len(systemNames) {
		return "unknown"
	}
	return systemNames[s]
}

// SystemNamed returns the system whose String is name. The empty name gives AnswerLevel.
func SystemNamed(name string) (System, error) {
	number := slices.Index(systemNames[:], strings.ToLower(name))
	if number < 0 && name != "" {
		return 0, ErrUnknownSystem
	}
	return System(max(number, 0)), nil
}
