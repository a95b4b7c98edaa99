package index

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"quoth/core/bundle"
)

// claims say how surely a name of each sort means its target.
var claims = [...]uint8{
	bundle.NamesPage: 100, bundle.NamesTopic: 78, bundle.NamesKeyword: 50, bundle.NamesSection: 54,
	bundle.NamesMember: 66, bundle.NamesOption: 66, bundle.NamesOperator: 66, bundle.NamesTerm: 34,
}

const (
	// What a target gains from an anchor of its own, from one that spells its
	// name, and from having a description.
	anchorClaim, speltClaim, leadClaim = 4, 8, 4
	// mostTargets is the most sections or terms that a key still names: "Returns" names nothing.
	mostTargets = 60
)

var nameFileSize = fileSize{least: 12 << 10, most: 16 << 10, perHundredPages: 10}

// keyedTarget is a target on its way to its name.
type keyedTarget struct {
	key string
	bundle.Target
}

// addNames files every title, heading, entry and keyword under the keys that it is looked up by.
func (w *writer) addNames(pages []page) {
	n := namer{targets: make([]keyedTarget, 0, w.manifest.Units/2)}
	for i := range pages {
		n.addPage(&pages[i])
	}
	names := withTails(grouped(n.targets))
	size := func(i int) int { return 3 + min(len(names[i].Key)/2, 20) + 6*len(names[i].Targets) }
	starts := w.cut(len(names), nameFileSize, size, func(int) bool { return true })
	m := &w.manifest
	for i, start := range starts[:len(starts)-1] {
		firstKey := ""
		if start > 0 {
			// As little of the key as tells it from the one before.
			before, key := names[start-1].Key, names[start].Key
			for firstKey = key[:1]; firstKey <= before; {
				firstKey = key[:len(firstKey)+1]
			}
		}
		m.NameFirstKey, m.NameFiles = append(m.NameFirstKey, firstKey), append(m.NameFiles, w.add(bundle.EncodeNames(names[start:starts[i+1]])))
	}
}

// grouped sorts targets by key, and keeps the best claim of each key to each thing.
func grouped(targets []keyedTarget) []bundle.Name {
	slices.SortFunc(targets, func(a, b keyedTarget) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return cmp.Or(int(a.Lead-b.Lead), int(b.Claim)-int(a.Claim), int(a.Unit-b.Unit), int(a.Sort)-int(b.Sort), int(a.Capitals)-int(b.Capitals))
	})
	targets = slices.CompactFunc(targets, func(a, b keyedTarget) bool { return a.key == b.key && a.Lead == b.Lead })
	all, names := make([]bundle.Target, len(targets)), make([]bundle.Name, 0, len(targets))
	for i, target := range targets {
		if all[i] = target.Target; i == 0 || targets[i-1].key != target.key {
			names = append(names, bundle.Name{Key: target.key, Targets: all[i:i]})
		}
		last := &names[len(names)-1]
		last.Targets = last.Targets[:len(last.Targets)+1]
	}
	for i := range names {
		if name := &names[i]; len(name.Targets) > mostTargets {
			name.Targets = slices.DeleteFunc(name.Targets, func(t bundle.Target) bool { return t.Sort == bundle.NamesSection || t.Sort == bundle.NamesTerm })
		}
	}
	return slices.DeleteFunc(names, func(name bundle.Name) bool { return len(name.Targets) == 0 })
}

func withTails(names []bundle.Name) []bundle.Name {
	keys := make([]string, 0, len(names))
	for _, name := range names {
		if tail := bundle.TailKey(name.Key); tail != "" {
			keys = append(keys, tail+name.Key[:bundle.NameEnds])
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	tails := make([]bundle.Name, 0, len(keys)+len(names))
	for _, key := range keys {
		tails = append(tails, bundle.Name{Key: key})
	}
	return append(tails, names...)
}

// namer gathers the names of one page after another.
type namer struct {
	targets []keyedTarget
	page    *page
	first   int32  // the number of the page's first unit
	topic   string // what the page's title calls it
	owners  []owner
	target  bundle.Target // in hand, with only the claim that it has under any name
}

// owner is an entry that others are nested in.
type owner struct {
	name string
	end  int
}

func (n *namer) addPage(p *page) {
	n.page, n.owners = p, n.owners[:0]
	n.topic = cmp.Or(p.document.Subject, topicOf(bundle.WithoutNumber(p.document.Title)))
	if !p.continues {
		n.addTitle()
	}
	for i := 1; i < len(p.units); i++ {
		if u := &p.units[i]; !u.Shape.Has(bundle.Hidden) && len(u.text.Text) < 8*bundle.MaxNameBytes && (u.Shape.Kind().OpensScope() || u.isTypeSignature()) {
			n.addEntry(i)
		}
	}
	n.first += int32(len(p.units))
}

// isTypeSignature reports whether a paragraph declares a name, as in "map :: (a -> b) -> [a] -> [b]".
func (u *unit) isTypeSignature() bool {
	_, rest, _ := strings.Cut(u.text.Text, " ")
	return strings.HasPrefix(rest, ":: ") && u.Shape.Has(bundle.StartsBlock) && u.Shape.Kind() != bundle.Code
}

func (n *namer) aim(i int) {
	lead := leadOf(n.page.units, i)
	n.target = bundle.Target{Unit: n.first + int32(i), Lead: n.first + int32(lead), Claim: uint8(min(bits.Len32(uint32(n.page.units[i].LinksIn)), 6))}
	if !n.page.units[lead].Shape.Kind().OpensScope() {
		n.target.Claim += leadClaim
	}
}

// add files the target in hand under a name, with less than its sort's claim if that is doubtful.
func (n *namer) add(name string, sort bundle.Sort, doubt uint8) {
	if key := bundle.NameKey(name); key != "" && len(key) <= bundle.MaxNameBytes && key[0] >= ' ' {
		target := n.target
		target.Sort, target.Capitals, target.Claim = sort, bundle.CapitalsOf(name), target.Claim+claims[sort]-doubt
		n.targets = append(n.targets, keyedTarget{key, target})
	}
}

// addHeading files a text with and without its number. A section's number ends
// in a period; "2.0 migration" may need its own.
func (n *namer) addHeading(text string, sort bundle.Sort) {
	bare := bundle.WithoutNumber(text)
	if n.add(bare, sort, 0); bare != text && !strings.Contains(text[:max(len(text)-len(bare), 0)], ". ") {
		n.add(text, sort, 0)
	}
}

func (n *namer) addTitle() {
	n.aim(0)
	title := n.page.document.Title
	n.addHeading(title, bundle.NamesPage)
	n.add(n.topic, bundle.NamesTopic, 0)
	for _, gap := range [...]string{" — ", " – ", " - ", " -- ", ": "} {
		if _, rest, ok := strings.Cut(title, gap); ok && strings.Contains(rest, " ") {
			n.add(rest, bundle.NamesTopic, 2*speltClaim)
		}
	}
	for _, keyword := range n.page.keywords {
		n.add(keyword, bundle.NamesKeyword, 0)
	}
}

func (n *namer) addEntry(i int) {
	u := &n.page.units[i]
	text, anchor, isLabel := u.text.Text, u.text.Place.Anchor, u.Shape.Kind() != bundle.Heading
	n.aim(i)
	var names []declared
	isSpelt := false
	if anchor != "" && anchor != n.page.units[i-1].text.Place.Anchor {
		n.target.Claim += anchorClaim
		if name := anchorName(anchor, text); name != "" && (isLabel || isCodeName(name) || strings.Contains(anchor, "(") || strings.ContainsAny(anchor, "./")) {
			n.target.Claim, isSpelt = n.target.Claim+speltClaim, true
			names = append(names, declared{name, bundle.NamesMember})
		}
	}
	names = append(names, declarations(bundle.WithoutNumber(text), isLabel)...)
	if len(names) > 0 && names[0].sort == bundle.NamesMember && !isSpelt && isCodeName(names[0].name) && strings.EqualFold(anchor, names[0].name) {
		n.target.Claim += speltClaim
	}
	for len(n.owners) > 0 && n.owners[len(n.owners)-1].end <= i {
		n.owners = n.owners[:len(n.owners)-1]
	}
	for _, found := range names {
		n.addDeclared(found)
	}
	isMember := len(names) > 0 && names[0].sort != bundle.NamesTerm
	switch {
	case isMember && names[0].sort == bundle.NamesMember:
		n.owners = append(n.owners, owner{lastPart(names[0].name), i + 1 + int(u.Covers)})
	case isLabel && !isMember && strings.Count(text, " ") < 5:
		n.add(text, bundle.NamesTerm, 0)
	}
	if !isLabel {
		n.addHeading(text, bundle.NamesSection)
	}
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".:#")+1:] }

// addDeclared files a name bare, in full, and with what it belongs to.
func (n *namer) addDeclared(found declared) {
	name, sort := found.name, found.sort
	n.add(name, sort, 0)
	if sort == bundle.NamesOption && strings.Count(n.topic, " ") < 3 {
		n.add(n.topic+" "+name, sort, 0)
	}
	if sort != bundle.NamesMember {
		return
	}
	if bare := bundle.WithoutArity(name); bare != name {
		n.addDeclared(declared{bare, sort})
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == ':' || r == '#' })
	if len(parts) == 0 || strings.Contains(bundle.WithoutArity(name), "/") {
		return // a path has no owner
	}
	last := parts[len(parts)-1]
	if len(parts) > 1 {
		// A bare name more likely means a function or a type than a member of one.
		doubt := uint8(0)
		if bundle.CapitalsOf(parts[len(parts)-2]) != 0 {
			doubt = speltClaim
		}
		n.add(last, sort, 1+doubt)
		n.add(parts[len(parts)-2]+"."+last, sort, 0)
		return
	}
	if len(n.owners) > 0 && n.owners[len(n.owners)-1].name != last {
		n.add(n.owners[len(n.owners)-1].name+"."+last, sort, 1)
	} else if isIdentifier(n.topic) {
		n.add(lastPart(n.topic)+"."+last, sort, 2)
	}
}
