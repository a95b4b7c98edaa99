package fivew

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/linear"
)

// The feature types of the paper's Table 1, by their numbers there.
const (
	featureAnswerCount linear.Key = iota + 1
	featurePositions
	featureAnswerLength
	featureNullWho
	featureWordNetWho
	featureWordNetWhat
	featureAgreement
	featureArguments
	featureVoice
	featureSentenceLength
	featureQuotations
)

// Features describes the answers of one extractor, from 0 for A to 2 for C, in
// the light of the sentence and of the other two.
func (a *Analysis) Features(extractor int) linear.Features {
	f, features := a.frames[extractor], make(linear.Features, 0, 192)
	// Each extractor has its own strengths, and they differ between text and speech.
	own := []linear.Key{linear.Key(1 + extractor).And(linear.Flag(a.isPlain))}
	features.Cross(featureAnswerCount, own, linear.Key(f.count()), linear.Key(f.method))
	f.describePositions(&features)
	for field := range Field(FieldCount) {
		features.Add(featureAnswerLength, linear.Key(field), linear.Bucket(f.length(field)))
	}
	features.Add(featureAnswerLength, 100, linear.Bucket(f.length(unowned)))
	hasWho := linear.Flag(f.runs[Who] != nil)
	features.Cross(featureNullWho, own, hasWho.And(linear.Key(f.structure)))
	features.Cross(featureNullWho+100, nil, hasWho.And(f.tagAt(f.verb-1)), hasWho.And(linear.Word(f.word(f.verb))))
	f.describeWordNet(&features)
	a.describeAgreement(&features, extractor, own)
	for role := phrase.Time; role < phrase.RoleCount; role++ {
		a.describeArguments(&features, f, role)
	}
	features.Cross(featureVoice, own, linear.Flag(f.isPassive).And(hasWho), a.passiveVotes().And(linear.Flag(f.isPassive)))
	features.Cross(featureSentenceLength, own, linear.Bucket(len(a.tokens)/3))
	features.Cross(featureQuotations, own, f.quotationsKept())
	return features
}

// length counts the words of an answer.
func (f *frame) length(field Field) int {
	count := 0
	for i, owner := range f.owners {
		if owner == field && !f.isPunct(i) {
			count++
		}
	}
	return count
}

// extent returns the first and last tokens of an answer that is not null.
func (f *frame) extent(field Field) run {
	runs := f.runs[field]
	return run{runs[0].first, runs[len(runs)-1].last}
}

// tagAt returns token i's part of speech or, for a function word, the word itself.
func (s *sentence) tagAt(i int) linear.Key {
	switch tag := s.bySpeech.Tag(i); tag {
	case parse.Adp, parse.Cconj, parse.Sconj, parse.Part, parse.Punct, parse.Pron:
		return linear.Word(s.word(i))
	default:
		return linear.Key(tag)
	}
}

// describePositions says where each answer lies, and on which words it begins and breaks off.
func (f *frame) describePositions(features *linear.Features) {
	features.Add(featurePositions, 100, linear.Bucket(f.verb))
	for field := range Field(FieldCount) {
		if f.runs[field] == nil {
			continue
		}
		e := f.extent(field)
		features.Cross(featurePositions+100*linear.Key(1+field), nil,
			linear.Bucket(e.first), linear.Bucket(e.last-f.verb), linear.Bucket(len(f.tokens)-e.last), linear.Key(len(f.runs[field])),
			f.tagAt(e.first), f.tagAt(e.last), f.tagAt(e.first-1), f.tagAt(e.last+1), f.tagAt(e.last+1).And(f.tagAt(e.last+2)),
			f.clausesIn(field, f.byClient).And(f.clausesIn(field, f.bySpeech)), f.isWhole(e, f.byClient).And(f.isWhole(e, f.bySpeech)))
	}
	features.Add(featurePositions, 101, f.clausesIn(unowned, f.byClient), f.clausesIn(unowned, f.bySpeech))
	features.Add(featurePositions, 102, f.verbRelation(f.byClient))
	features.Add(featurePositions, 103, f.verbRelation(f.bySpeech))
}

// clausesIn counts the top-level predicates, besides the frame's, that a whole view sees in an answer.
func (f *frame) clausesIn(field Field, v *view) linear.Key {
	count := 0
	for i, owner := range f.owners {
		isTop := i == v.Root || v.Head(i) == v.Root && v.isOtherClause(i)
		if owner == field && isTop && i != f.verb && v.Child(i, parse.Cop) != f.verb {
			count++
		}
	}
	return linear.Key(min(count, 2))
}

// isWhole says whether a view has any phrase that begins inside a run and ends after it.
func (f *frame) isWhole(r run, v *view) linear.Key {
	for i := r.first; i <= r.last; i++ {
		if v.Last(i) > r.last+1 && !v.Covers(i, f.verb) {
			return linear.Key(v.Rel(i))
		}
	}
	return 100
}

func (f *frame) verbRelation(v *view) linear.Key {
	if v.Has(f.verb, parse.Cop) {
		return 100 + linear.Key(v.Rel(v.Head(f.verb)))
	}
	return linear.Key(v.Rel(f.verb))
}

// describeWordNet checks that who holds a noun, and that what holds a verb with a noun after it.
func (f *frame) describeWordNet(features *linear.Features) {
	var whoNoun, whoVerb, whatNoun uint8
	for i, owner := range f.owners {
		switch {
		case owner == Who:
			whoNoun, whoVerb = max(whoNoun, f.wordNetGrade(i, parse.NounReading)), max(whoVerb, f.wordNetGrade(i, parse.VerbReading))
		case owner == What && i > f.verb:
			whatNoun = max(whatNoun, f.wordNetGrade(i, parse.NounReading))
		}
	}
	isVerb, startsWithVerb := linear.Key(f.wordNetGrade(f.verb, parse.VerbReading)), slices.Index(f.owners, What) == f.verb
	features.Add(featureWordNetWho, linear.Key(whoNoun), linear.Key(whoVerb), linear.Key(min(f.length(Who), 2)))
	features.Cross(featureWordNetWhat, nil,
		isVerb.And(linear.Key(f.structure)), linear.Flag(startsWithVerb).And(linear.Key(whatNoun)),
		f.bySpeech.wordNetClass(f.verb).And(linear.Key(min(f.length(What), 3))))
}

// overlap says how two answers to one question compare.
type overlap uint8

const (
	bothNull overlap = iota
	same
	onlyOwn
	onlyOther
	longer
	shorter
	crossing
	disjoint
)

func (f *frame) compare(other *frame, field Field) overlap {
	var shared, own, others bool
	for i := range f.owners {
		if inOwn, inOther := f.owners[i] == field, other.owners[i] == field; !f.isPunct(i) {
			shared, own, others = shared || inOwn && inOther, own || inOwn && !inOther, others || inOther && !inOwn
		}
	}
	switch {
	case !shared:
		return [...]overlap{bothNull, onlyOther, onlyOwn, disjoint}[linear.Flag(own)*2+linear.Flag(others)]
	default:
		return [...]overlap{same, shorter, longer, crossing}[linear.Flag(own)*2+linear.Flag(others)]
	}
}

func (a *Analysis) describeAgreement(features *linear.Features, extractor int, own []linear.Key) {
	f, next, last := a.frames[extractor], a.frames[(extractor+1)%ExtractorCount], a.frames[(extractor+2)%ExtractorCount]
	withNext, withLast := linear.Flag(f.verb == next.verb), linear.Flag(f.verb == last.verb)
	features.Cross(featureAgreement, own, withNext.And(withLast).And(linear.Flag(next.verb == last.verb)))
	features.Add(featureAgreement, linear.Flag(f.verb > next.verb)+linear.Flag(f.verb > last.verb), withNext+withLast)
	for field := range Field(FieldCount) {
		one, two := linear.Key(f.compare(next, field)), linear.Key(f.compare(last, field))
		template := featureAgreement + 100*linear.Key(1+field)
		features.Cross(template, own, one.And(withNext), two.And(withLast))
		features.Add(template, min(one, two), max(one, two), withNext+withLast)
	}
}

// describeArguments sets an answer beside the phrases that were tagged with its role, in all three parses.
func (a *Analysis) describeArguments(features *linear.Features, f *frame, role phrase.Role) {
	const step = Unit / 4
	total, strongest := 0, f.strongest[role]
	for _, other := range a.frames {
		total += min(other.tagged[role], 2)
		if other.verb == f.verb {
			strongest = max(strongest, other.strongest[role])
		}
	}
	field := fieldOf(role)
	isGiven, entities := linear.Flag(f.runs[field] != nil), 0
	for i, owner := range f.owners {
		if owner != field && a.bySpeech.mayTag(i) && a.bySpeech.Entity(i) == role {
			entities++
		}
	}
	level := func(score int) linear.Key { return linear.Key(min(max(score+2*Unit, 0), 4*Unit) / step) }
	features.Cross(featureArguments+100*linear.Key(role), nil,
		isGiven.And(linear.Key(total)), isGiven.And(linear.Key(min(entities, 2))),
		isGiven.And(level(f.strongest[role])), isGiven.And(level(strongest)))
}

func (a *Analysis) passiveVotes() linear.Key {
	return linear.Flag(a.frames[0].isPassive) + linear.Flag(a.frames[1].isPassive) + linear.Flag(a.frames[2].isPassive)
}

// quotationsKept is 0 without quotations, 1 if each lies whole in one answer or
// in none, 2 if one is cut up, and 3 if one holds the verb.
func (f *frame) quotationsKept() linear.Key {
	var worst linear.Key
	for _, q := range f.quotations() {
		worst = max(worst, 1)
		for i := q.first + 2; i < q.last; i++ {
			if f.owners[i] != f.owners[q.first+1] && !f.isPunct(i) {
				worst = max(worst, 2)
			}
		}
		if q.first < f.verb && f.verb < q.last {
			worst = 3
		}
	}
	return worst
}
