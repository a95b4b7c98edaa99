package bundle

import "quoth/internal/lang/token"

// Word files leave out common words, so a quoted phrase needs more: where each
// common word stands next to another word. A pair is filed under a hash, in which
// the other word, unless it is common too, counts only for a few bits; its own
// rows say the rest. So there are no keys to store, and no list is very long.
const (
	// PairLists is the number of lists, which the pair files share out in order.
	PairLists   = 1 << 13
	wordClasses = 16
)

// PairWord is what a word contributes to the pairs that it is in.
type PairWord uint32

// PairWordOf takes a folded run of letters and digits.
func PairWordOf(run string) PairWord {
	hash := uint32(2166136261)
	for i := range len(run) {
		hash = (hash ^ uint32(run[i])) * 16777619
	}
	if len(run) == 1 || token.IsStop(run) {
		return PairWord(hash | wordClasses)
	}
	return PairWord(hash >> 8 % wordClasses)
}

// IsCommon reports whether every pair with this word is filed.
func (w PairWord) IsCommon() bool { return w >= wordClasses }

// PairList returns the list that a pair is filed in.
func PairList(first, second PairWord) int {
	return int((uint32(first)*0x9e3779b1 + uint32(second)) * 0x85ebca6b >> 16 % PairLists)
}

// Pairs lists the units that have a pair.
type Pairs struct {
	Units []int32
	// Places has a byte a unit, with a bit for the place of each pair among the
	// unit's runs, modulo 8.
	Places []byte
}

// PairFileOf returns which of so many files has a list.
func PairFileOf(list, files int) int { return list * files / PairLists }

func firstPairList(file, files int) int { return (file*PairLists + files - 1) / files }

// EncodePairs returns the pair file for a run of lists.
func EncodePairs(lists []Pairs) []byte {
	var file pairFile
	for _, list := range lists {
		last := int32(0)
		for _, unit := range list.Units {
			file.Gaps, last = appendNumber(file.Gaps, int(unit-last)), unit
		}
		file.Counts, file.Places = appendNumber(file.Counts, len(list.Units)), append(file.Places, list.Places...)
	}
	return encode(&file)
}

// pairShard is a decoded pair file.
type pairShard struct {
	Pairs
	firsts []int32 // where each list starts, and then where the last ends
}

func decodePairs(m *Manifest, number int, data []byte) (any, error) {
	var file pairFile
	if _, err := file.UnmarshalMsg(data); err != nil {
		return nil, ErrDamaged
	}
	shard := &pairShard{Pairs{make([]int32, 0, len(file.Places)), file.Places}, []int32{0}}
	counts, gaps := column{data: file.Counts}, column{data: file.Gaps}
	for range firstPairList(number+1, len(m.PairFiles)) - firstPairList(number, len(m.PairFiles)) {
		count, unit := counts.number(), 0
		if count > len(file.Places)-len(shard.Units) {
			return nil, ErrDamaged
		}
		for range count {
			unit += gaps.number()
			shard.Units = append(shard.Units, int32(unit))
		}
		if shard.firsts = append(shard.firsts, int32(len(shard.Units))); unit >= m.Units {
			return nil, ErrDamaged
		}
	}
	if counts.broken || gaps.broken {
		return nil, ErrDamaged
	}
	return shard, nil
}

// Pairs returns the units that may have two words side by side, of which one is common.
func (v *View) Pairs(first, second PairWord) Pairs {
	list, files := PairList(first, second), len(v.Store.Manifest.PairFiles)
	file := PairFileOf(list, files)
	shard := load[*pairShard](v, PairFiles, file)
	if shard == nil {
		return Pairs{}
	}
	ends := shard.firsts[list-firstPairList(file, files):]
	return Pairs{shard.Units[ends[0]:ends[1]], shard.Places[ends[0]:ends[1]]}
}
