// Package fact defines what the packer compiles about an entry or a sentence, and
// the engine proves questions against: defaults, types, results and the five Ws.
package fact

import (
	"encoding/binary"
	"slices"

	"quoth/internal/lang/token"
)

// Attribute is what a fact states.
type Attribute uint8

const (
	None Attribute = iota
	Default
	Type
	Values // those that are allowed
	Unit
	Maximum
	Minimum
	Range
	Returns
	Raises
	Since
	Deprecated
	ReplacedBy
	// These are fields of a sentence's main predicate, and not facts about an entry.
	Who
	When
	Where
	Why

	// Count is the number of attributes.
	Count = iota
)

// Names spells each attribute as the lexicon and the patterns do.
var Names = [Count]string{
	"", "default", "type", "values", "unit", "maximum", "minimum", "range", "returns", "raises",
	"since", "deprecated", "replacement", "who", "when", "where", "why",
}

func (a Attribute) String() string { return Names[a] }

// Named returns the attribute with a name, or None.
func Named(name string) Attribute { return Attribute(max(slices.Index(Names[:], name), 0)) }

// Fact is one statement of a text. Its spans are bytes of that text.
type Fact struct {
	Attribute Attribute
	// Subject is the parameter or other thing that has the attribute, or "" for the entry itself.
	Subject string
	// Value is empty where no short phrase states it: "The default is to ask first."
	Value token.Span
	// Condition says when the fact holds, and is empty if it always does. For one
	// of the five Ws it is the verb that the field belongs to.
	Condition token.Span
	// IsOtherwise marks a fact that holds when its condition does not.
	IsOtherwise bool
}

// The first byte of an encoded fact is its attribute and these flags.
const (
	hasSubject = 1 << (5 + iota)
	hasCondition
	isOtherwise
)

// Append encodes a fact: a byte, the value's start and length, and then those of
// the condition and the subject's length and bytes, where it has them.
func (f Fact) Append(data []byte) []byte {
	first := len(data)
	data = appendSpan(append(data, byte(f.Attribute)), f.Value)
	if f.IsOtherwise {
		data[first] |= isOtherwise
	}
	if f.Condition.End > 0 {
		data[first] |= hasCondition
		data = appendSpan(data, f.Condition)
	}
	if f.Subject != "" {
		data[first] |= hasSubject
		data = append(binary.AppendUvarint(data, uint64(len(f.Subject))), f.Subject...)
	}
	return data
}

func appendSpan(data []byte, span token.Span) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(data, uint64(span.Start)), uint64(span.End-span.Start))
}

// Decode returns the facts about a text of the given length, or none if the data is damaged.
func Decode(data []byte, length int) []Fact {
	isBroken := false
	number := func(most int) int {
		value, size := binary.Uvarint(data)
		if size <= 0 || value > uint64(most) {
			isBroken = true
			return 0
		}
		data = data[size:]
		return int(value)
	}
	span := func() token.Span {
		start := number(length)
		return token.Span{Start: start, End: start + number(length-start)}
	}
	var facts []Fact
	for len(data) > 0 {
		flags := data[0]
		data = data[1:]
		f := Fact{Attribute: Attribute(flags % hasSubject), Value: span(), IsOtherwise: flags&isOtherwise != 0}
		if flags&hasCondition != 0 {
			f.Condition = span()
		}
		if flags&hasSubject != 0 {
			size := min(number(len(data)), len(data))
			f.Subject, data = string(data[:size]), data[size:]
		}
		if isBroken || f.Attribute >= Count {
			return nil
		}
		facts = append(facts, f)
	}
	return facts
}
