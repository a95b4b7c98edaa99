package fivew

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/linear"
)

// Few sentences have a where or a why, so a combiner that counts right answers
// learns to leave both out. The finder has the last word on those two: it weighs
// every phrase that could be one, however the parsers attached it.

// FinderUnit is the difference in Model.Finder's score that makes one proposal e times as likely as another.
const FinderUnit = 32

// Found lists the fields that the finder decides.
var Found = [...]Field{Where, Why}

// lean is how far a proposal may score below the null answer and still be given:
// to about one chance in twelve, since a miss is what the finder is there to prevent.
const lean = 5 * FinderUnit / 2

// Proposal is a possible answer with its features. The first for a field is the null answer.
type Proposal struct {
	Answer   *Answer
	Features linear.Features
	run      run
}

// Proposals returns what the finder chooses among for a field.
func (a *Analysis) Proposals(field Field) []Proposal {
	return a.propose(a.frames[a.choose(AnswerLevel)], field)
}

func (a *Analysis) propose(f *frame, field Field) []Proposal {
	proposals := []Proposal{{Features: linear.Features{linear.Key(field).And(0), linear.Key(field).And(1 + a.givenBy(field, none))}}}
	for first := 0; first < len(a.tokens) && f.verb != none; first++ {
		if !a.mayOpen(first, field) {
			continue
		}
		shared, lasts := a.openingFeatures(f, field, first), a.endings(f, field, first)
		for i, last := range lasts {
			if last < first || slices.Index(lasts[:], last) < i || last == first && a.bySpeech.headOf(first) > first && !a.bySpeech.Is(first, phrase.PlaceNoun) {
				continue
			}
			r := a.withMarks(run{first, last})
			features := a.extentFeatures(slices.Clip(shared), f, field, r, lasts)
			proposals = append(proposals, Proposal{a.answerOf([]run{r}), features.As(linear.Key(field)), r})
		}
	}
	return proposals
}

// givenBy has a bit for each extractor whose answer starts at a token or, for none, anywhere.
func (a *Analysis) givenBy(field Field, first int) (bits linear.Key) {
	for _, f := range a.frames {
		bits = bits<<1 | linear.Flag(f.runs[field] != nil && (first == none || f.extent(field).first == first))
	}
	return bits
}

func (a *Analysis) mayOpen(i int, field Field) bool {
	v := a.bySpeech
	isMarker := func(v *view) bool { return v.Tag(i) == parse.Adp || v.Tag(i) == parse.Sconj || a.word(i) == "to" }
	if a.givenBy(field, i) != 0 || field == Why && (v.Opens(i, "reason-cue") > 0 || v.IsOneOf(i, "why so since given therefore")) {
		return true
	}
	isPlace := field == Where && (v.Is(i, phrase.PlaceNoun) && !v.IsNoun(i) || v.IsOneOf(i, "where there here"))
	return isPlace || (isMarker(v) || isMarker(a.byClient)) && a.word(i) != "of" && (field == Why || v.Tag(i) != parse.Part)
}

// headOf returns the word whose phrase token i opens.
func (v *view) headOf(i int) int {
	if head := v.Head(i); head > i && v.Has(i, parse.CaseRel, parse.Mark, parse.Advmod, parse.Fixed) {
		return head
	}
	return i
}

// endings returns where a phrase ends by each parser, by the clause, and by an extractor that gave it.
func (a *Analysis) endings(f *frame, field Field, first int) (lasts [4]int) {
	limit := f.clauseEnd(first)
	if first < f.verb { // up to the subject that stands before the verb
		for limit = f.verb - 1; limit > first && (f.owners[limit] == Who || f.owners[limit] == What); {
			limit--
		}
	}
	lasts = [4]int{a.bySpeech.Last(a.bySpeech.headOf(first)), a.byClient.Last(a.byClient.headOf(first)), limit, none}
	for _, other := range a.frames {
		if other.runs[field] != nil && other.extent(field).first == first {
			lasts[3] = other.runs[field][0].last
		}
	}
	for i := range lasts {
		if first < f.verb {
			lasts[i] = min(lasts[i], f.verb-1)
		}
		if when := slices.Index(f.owners[first:max(lasts[i], first)], When); when > 0 && (i == 2 && first > f.verb || field == Where) {
			lasts[i] = first + when - 1
		}
		for lasts[i] > first && a.isPunct(lasts[i]) {
			lasts[i]--
		}
	}
	return lasts
}

// openingFeatures describes the phrase that starts at a token, in both parses.
func (a *Analysis) openingFeatures(f *frame, field Field, first int) (features linear.Features) {
	v, opener := a.bySpeech, linear.Word(a.word(first))
	role := map[Field]phrase.Role{Where: phrase.Place, Why: phrase.Reason}[field]
	var depths linear.Key
	for number, view := range [...]*view{a.bySpeech, a.byClient} {
		predicate, head := f.verb, view.headOf(first)
		if view.Has(predicate, parse.Cop, parse.AuxRel, parse.AuxPass) {
			predicate = view.Head(predicate)
		}
		own := view.phraseFeatures(view.clauseAt(predicate), head)
		tagged := linear.Key(min(max(a.model.Tags.ScoreAs(linear.Key(role), own)+2*Unit, 0), 3*Unit) / (Unit / 4))
		depth := linear.Flag(view.Head(head) == predicate) + 2*linear.Flag(view.IsClause(view.Head(head)))
		features.Cross(linear.Key(20+number), []linear.Key{opener}, tagged, depth.And(linear.Key(view.Rel(head))))
		if depths = depths<<2 | depth; view == v {
			features = append(features, own...)
		}
	}
	verbs := 0
	for i := min(first, f.verb) + 1; i < max(first, f.verb); i++ {
		verbs += int(linear.Flag(v.Tag(i) == parse.Verb || v.Tag(i) == parse.Aux))
	}
	between := linear.Flag(first < f.verb).And(linear.Key(min(verbs, 3)))
	features.Cross(22, []linear.Key{opener, between},
		0, depths, a.givenBy(field, first), linear.Key(f.owners[first]), linear.Key(f.structure), a.tagAt(first-1), a.tagAt(first+1),
		linear.Bucket(first-f.verb), v.wordNetClass(f.verb), v.wordNetClass(first-1), v.wordNetClass(v.headOf(first)),
		linear.Flag(v.Opens(first, "reason-cue") > 0), linear.Key(f.ownerOf(first-1)).And(linear.Flag(first-1 == f.verb)))
	features.Cross(23, nil, opener.And(linear.Word(v.Lemma(first-1))), opener.And(linear.Word(v.Lemma(f.verb))), opener.And(linear.Word(a.word(first+1))))
	return features
}

func (a *Analysis) extentFeatures(features linear.Features, f *frame, field Field, r run, lasts [4]int) linear.Features {
	var agreeing linear.Key
	for _, last := range lasts {
		agreeing = agreeing<<1 | linear.Flag(last == r.last)
	}
	isWhatLeft := slices.Contains(f.owners[r.last+1:], What)
	features.Cross(24, nil, agreeing, linear.Bucket(r.last-r.first), a.tagAt(r.last+1), a.tagAt(r.last+1).And(a.tagAt(r.last+2)),
		a.crossed(r), a.tagAt(r.last+1).And(a.clauseAfter(r.last)), linear.Flag(r.first < f.verb).And(linear.Bucket(f.verb-r.last)),
		linear.Key(f.ownerOf(r.last+1)), linear.Flag(isWhatLeft), linear.Flag(slices.Contains(f.owners[r.first:r.last+1], When)), linear.Key(field))
	return features
}

// crossed says whether a run takes in a "but", and whether it takes in a conjunction with a subject after it.
func (a *Analysis) crossed(r run) (key linear.Key) {
	for i := r.first; i < r.last; i++ {
		key |= linear.Flag(a.word(i) == "but") | linear.Flag(a.bySpeech.Tag(i) == parse.Cconj && a.clauseAfter(i) != 0)<<1
	}
	return key
}

// clauseAfter says which of the parsers see a subject within a few tokens after one.
func (a *Analysis) clauseAfter(last int) (key linear.Key) {
	for i := last + 1; i <= last+4; i++ {
		key |= linear.Flag(a.bySpeech.Has(i, parse.Nsubj, parse.NsubjPass)) | linear.Flag(a.byClient.Has(i, parse.Nsubj, parse.NsubjPass))<<1
	}
	return key
}

// find returns a frame with the finder's where and why. One that is less likely
// than not stays in what too, so that a wrong guess spoils no other answer.
func (a *Analysis) find(chosen *frame) *frame {
	f := *chosen
	f.owners, f.runs = slices.Clone(f.owners), [FieldCount][]run{}
	var given [FieldCount][]run
	for _, field := range Found {
		proposals := a.propose(chosen, field)
		if len(proposals) == 1 {
			continue
		}
		score := func(p Proposal) int { return a.model.Finder.Score(p.Features) }
		best := slices.MaxFunc(proposals[1:], func(x, y Proposal) int { return score(x) - score(y) })
		lead := score(best) - score(proposals[0])
		if lead > -lean {
			given[field] = []run{best.run}
		}
		for i := best.run.first; i <= best.run.last && lead > 0; i++ {
			if f.owners[i] == What && i > f.verb {
				f.owners[i] = field
			}
		}
	}
	f.finish()
	f.runs[Where], f.runs[Why] = given[Where], given[Why]
	return &f
}
