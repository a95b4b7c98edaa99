package bundle

import (
	"math/bits"

	"quoth/internal/lang/mlf"
)

// Detail is what ranking needs to know about a unit once it is on a shortlist.
type Detail struct {
	Traits mlf.Traits
	// Copies is how many units have this text, rounded down to a power of two.
	// If there are several, Text numbers it, in order of first occurrence.
	Copies, Text int32
}

// Codes of the Texts column. Any larger code is one more than how many texts ago
// the first copy was.
const (
	firstCopy = iota
	nextCopy  // of the text numbered after the last one: whole passages tend to repeat
)

// EncodeDetails returns the detail file for a run of units, given how many
// repeated texts start before them.
func EncodeDetails(units []Unit, texts int32) []byte {
	file := detailFile{TextsBefore: texts}
	lastPlace, lastText := 0, int32(0)
	for place, unit := range units {
		file.LowTraits, file.HighTraits = append(file.LowTraits, uint8(unit.Traits)), append(file.HighTraits, uint8(unit.Traits>>8))
		if unit.Copies <= 1 {
			continue
		}
		code := int(texts-unit.Text) + 1
		switch unit.Text {
		case texts:
			code, texts = firstCopy, texts+1
		case lastText + 1:
			code = nextCopy
		}
		file.Repeats, file.Texts = appendNumber(file.Repeats, place-lastPlace), appendNumber(file.Texts, code)
		file.Copies = append(file.Copies, uint8(min(bits.Len32(uint32(unit.Copies))-1, maxCopyBits)))
		lastPlace, lastText = place, unit.Text
	}
	return encode(&file)
}

const maxCopyBits = 4

// detailShard is a decoded detail file.
type detailShard struct {
	file           detailFile
	repeats, texts []int32
}

func decodeDetails(data []byte, unitCount int) (*detailShard, error) {
	shard := new(detailShard)
	file := &shard.file
	if _, err := file.UnmarshalMsg(data); err != nil || len(file.LowTraits) != unitCount || len(file.HighTraits) != unitCount {
		return nil, ErrDamaged
	}
	repeats, codes := column{data: file.Repeats}, column{data: file.Texts}
	shard.repeats, shard.texts = make([]int32, 0, len(file.Copies)), make([]int32, 0, len(file.Copies))
	place, text, texts := int32(0), int32(0), file.TextsBefore
	for range file.Copies {
		place += int32(repeats.number())
		switch code := codes.number(); code {
		case firstCopy:
			text, texts = texts, texts+1
		case nextCopy:
			text++
		default:
			text = texts - int32(code) + 1
		}
		shard.repeats, shard.texts = append(shard.repeats, place), append(shard.texts, text)
	}
	if repeats.broken || codes.broken {
		return nil, ErrDamaged
	}
	return shard, nil
}

func (s *detailShard) traits(place int32) mlf.Traits {
	return mlf.Traits(s.file.LowTraits[place]) | mlf.Traits(s.file.HighTraits[place])<<8
}

func (s *detailShard) detail(place int32) Detail {
	detail := Detail{Traits: s.traits(place), Copies: 1}
	if i := LowerBound(s.repeats, place); i < len(s.repeats) && s.repeats[i] == place {
		detail.Copies, detail.Text = 1<<min(s.file.Copies[i], maxCopyBits), s.texts[i]
	}
	return detail
}
