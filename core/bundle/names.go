package bundle

import (
	"slices"
	"strings"
)

// Sort says what a name stands for.
type Sort uint8

const (
	NamesPage     Sort = iota // a page's whole title
	NamesTopic                // what a page is about: the "json" of "json — JSON encoder"
	NamesKeyword              // a word that the author gave a page
	NamesSection              // a whole heading
	NamesMember               // a type, function, field or setting
	NamesOption               // a flag
	NamesOperator             // an operator
	NamesTerm                 // any other label, or a name that a heading mentions
)

// Target is something that a name stands for.
type Target struct {
	// Unit is its title, heading or label. Lead is the sentence that says what it
	// is, or the same unit if there is none.
	Unit, Lead int32
	Sort       Sort
	Capitals   Capitals
	// Claim says how surely the name means this: 100 for a page's title.
	Claim uint8
}

// Name is a key that NameKey or TailKey made, with what it stands for.
type Name struct {
	Key     string
	Targets []Target
}

// EncodeNames returns the name file for a run of names, sorted by key.
func EncodeNames(names []Name) []byte {
	var file nameFile
	previous, unit := "", int32(0)
	for _, name := range names {
		file.Keys, file.Counts = appendKey(file.Keys, previous, name.Key), appendNumber(file.Counts, len(name.Targets))
		previous = name.Key
		for _, target := range name.Targets {
			step := target.Unit - unit
			file.Steps, file.Leads = appendNumber(file.Steps, int(step<<1^step>>31)), appendNumber(file.Leads, int(target.Lead-target.Unit))
			file.Sorts, file.Claims = append(file.Sorts, uint8(target.Capitals)<<3|uint8(target.Sort)), append(file.Claims, target.Claim)
			unit = target.Unit
		}
	}
	return encode(&file)
}

// nameShard is a decoded name file.
type nameShard struct {
	keyList
	firsts  []int32 // each key's first target, and then their number
	targets []Target
}

func decodeNames(data []byte, unitCount int) (*nameShard, error) {
	var file nameFile
	if _, err := file.UnmarshalMsg(data); err != nil || len(file.Sorts) != len(file.Claims) {
		return nil, ErrDamaged
	}
	shard := &nameShard{firsts: []int32{0}, targets: make([]Target, len(file.Sorts))}
	counts, steps, leads := column{data: file.Counts}, column{data: file.Steps}, column{data: file.Leads}
	total, unit := 0, 0
	if !shard.decode(file.Keys) {
		return nil, ErrDamaged
	}
	for range shard.len() {
		if total += counts.number(); total > len(shard.targets) {
			return nil, ErrDamaged
		}
		shard.firsts = append(shard.firsts, int32(total))
	}
	for i, sort := range file.Sorts {
		step := steps.number()
		unit += step>>1 ^ -(step & 1)
		lead := unit + leads.number()
		if unit < 0 || lead >= unitCount {
			return nil, ErrDamaged
		}
		shard.targets[i] = Target{int32(unit), int32(lead), Sort(sort & 7), Capitals(sort >> 3), file.Claims[i]}
	}
	if counts.broken || steps.broken || leads.broken {
		return nil, ErrDamaged
	}
	return shard, nil
}

func (s *nameShard) name(i int) Name {
	return Name{s.key(i), slices.Clip(s.targets[s.firsts[i]:s.firsts[i+1]])}
}

// Named returns what a key stands for.
func (v *View) Named(key string) []Target {
	if shard := load[*nameShard](v, NameFiles, fileOf(v.Store.Manifest.NameFirstKey, key)); shard != nil {
		if i := shard.search(key); i < shard.len() && shard.key(i) == key {
			return shard.name(i).Targets
		}
	}
	return nil
}

// nameFilesAround bounds how far from a key's own file a search for its like goes.
const nameFilesAround = 2

// EachName visits the names that start with the first bytes of a key.
func (v *View) EachName(key string, bytes int, visit func(Name)) {
	firsts, prefix := v.Store.Manifest.NameFirstKey, key[:bytes]
	own := fileOf(firsts, key)
	for file := max(fileOf(firsts, prefix), own-nameFilesAround); file <= min(fileOf(firsts, prefix+"\xff"), own+nameFilesAround); file++ {
		if shard := load[*nameShard](v, NameFiles, file); shard != nil {
			for i := shard.search(prefix); i < shard.len() && strings.HasPrefix(shard.key(i), prefix); i++ {
				visit(shard.name(i))
			}
		}
	}
}
