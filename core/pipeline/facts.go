package pipeline

import (
	"cmp"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/check"
	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/token"
	"quoth/internal/order"
)

// Limits on the entries that a question's names lead to, each of which may cost a file.
const (
	maxEntries    = 3
	maxEntryUnits = 120
	// maxHeadingWords tells a heading that is a signature from one that only mentions a name.
	maxHeadingWords = 13
)

// namedEntry is a label or heading with one of the question's names.
type namedEntry struct {
	scope *bundle.Scope
	name  check.Name
	worth float32
	texts bundle.TextRun
}

// findEntries lists the entries that a question about an attribute may name. The
// ranker may have missed them, since "default" is in every entry and the name in many.
func (r *Run) findEntries() {
	r.checker, r.entries = check.New(lang.English(), r.query), nil
	r.checker.HasPage = r.hasPage
	if r.query.Question.Attribute == fact.None {
		return
	}
	for _, name := range r.checker.Names() {
		// A manual may leave out the first qualifiers of "pathlib.Path.mkdir".
		for rest, worth := name.Text, float32(2); rest != ""; _, rest, _ = strings.Cut(rest, ".") {
			r.addEntries(r.view.Word(token.Key(rest)), name, worth)
			r.addEntries(r.view.Word("@"+token.Key(rest)), name, worth) // a decorator
			if worth--; len(r.entries) > 0 && r.entries[len(r.entries)-1].name == name {
				break
			}
		}
	}
	order.Sort(r.entries, func(a, b *namedEntry) int { return cmp.Compare(b.worth, a.worth) })
	r.entries = r.entries[:min(len(r.entries), maxEntries)]
}

// hasPage reports whether a word is all of a page's title, as a command's name is.
func (r *Run) hasPage(word bundle.Word) bool {
	for i, unit := range word.Units {
		if r.Outline.Shape(unit).Kind() == bundle.Title && r.Outline.Length(unit) <= 2 && word.Row(i).Self() == 1 && !word.Row(i).Role.Has(bundle.Part) {
			return true
		}
	}
	return false
}

func (r *Run) addEntries(word bundle.Word, name check.Name, worth float32) {
	for i, unit := range word.Units {
		kind, row := r.Outline.Shape(unit).Kind(), word.Row(i)
		isLabel := kind == bundle.Label && row.Role.Has(bundle.Main)
		isHeading := kind == bundle.Heading && row.Self() <= 3 && r.Outline.Length(unit) <= maxHeadingWords
		if !isLabel && !isHeading || row.Role.Has(bundle.Part) || !r.retriever.Allows(r.Outline.PassageOf(unit)) {
			continue
		}
		entry := namedEntry{scope: &r.Outline.Scopes[r.Outline.ScopeOf[unit]], name: name, worth: worth}
		if name.IsCode {
			entry.worth += 4
		}
		// Of many entries with one name, those that the ranker has seen come first, in its order.
		isInside := func(c Candidate) bool { return c.Unit >= entry.scope.Unit && c.Unit < entry.scope.End }
		if rank := slices.IndexFunc(r.Candidates, isInside); rank >= 0 {
			entry.worth += 1 / float32(1+rank)
		}
		entry.worth += r.prior(&Candidate{Unit: unit, Page: entry.scope.Page})
		if !slices.ContainsFunc(r.entries[max(len(r.entries)-1, 0):], func(e namedEntry) bool { return e.scope == entry.scope }) {
			r.entries = append(r.entries, entry)
		}
	}
}

// gatherFacts returns the facts with the attribute that is asked for, of the first results and the named entries.
func (r *Run) gatherFacts() (facts []check.Stated) {
	if r.query.Question.Attribute == fact.None {
		return nil
	}
	for i := range r.Results[:min(len(r.Results), checkedResults)] {
		result := &r.Results[i]
		facts = r.appendFacts(facts, result.Texts, r.Outline.Passages[result.Passage], r.Outline.Passages[result.Passage+1])
	}
	for _, entry := range r.entries {
		first := entry.scope.Unit
		named := entry.texts.Text(first).Entry(lang.English().Words, entry.scope.Kind)
		if named.IsCalled(entry.name.Text) {
			if entry.name.IsSubject && r.subject == nil {
				r.checker.HasEntry, r.subject = true, entry.scope
			}
			end := min(entry.scope.End, first+maxEntryUnits)
			facts = r.appendFacts(facts, entry.texts, first, end)
			if !entry.texts.Has(end - 1) {
				facts = r.appendFacts(facts, r.view.TextRun(end-1), first, end)
			}
		}
	}
	return facts
}

func (r *Run) appendFacts(facts []check.Stated, texts bundle.TextRun, first, end int32) []check.Stated {
	known := len(facts)
	for unit := first; unit < end; unit++ {
		if !texts.Has(unit) || slices.ContainsFunc(facts[:known], func(f check.Stated) bool { return f.Unit == unit }) {
			continue
		}
		text := texts.Text(unit)
		for _, f := range fact.Decode(text.Facts, len(text.Text)) {
			if f.Attribute == r.query.Question.Attribute && !r.Outline.Shape(unit).Has(bundle.HasHole) {
				facts = append(facts, r.stated(f, text, unit, texts))
			}
		}
	}
	return facts
}

func (r *Run) stated(f fact.Fact, text bundle.Text, unit int32, texts bundle.TextRun) check.Stated {
	kind, passage := r.Outline.Shape(unit).Kind(), r.Outline.PassageOf(unit)
	s := check.Stated{
		Fact: f, Text: text.Text, Entry: text.Entry(lang.English().Words, kind), IsInLabel: kind.OpensScope(), Unit: unit, Rank: check.Unranked,
		Above: slices.Concat([]string{text.Place.Page.Title}, text.Place.Headings, r.labelsOver(unit, texts)),
	}
	if rank := slices.IndexFunc(r.Results[:min(len(r.Results), checkedResults)], func(result Result) bool { return result.Passage == passage }); rank >= 0 {
		s.Rank = rank
	}
	about, end := r.Outline.Body(passage)
	// What is said of a parameter is in its own item.
	for next := about + 1; f.Subject != "" && kind == bundle.Item && next < end; next++ {
		if starts := r.Outline.Shape(next).Has(bundle.StartsBlock); starts && next <= unit {
			about = next
		} else if starts {
			end = next
		}
	}
	for ; about < end && texts.Has(about); about++ {
		s.About += texts.Words(about) + "\n"
	}
	return s
}

// promote puts the passage of a unit first. It fails if it lacks a file.
func (r *Run) promote(unit int32) bool {
	passage := r.Outline.PassageOf(unit)
	at := slices.IndexFunc(r.Results, func(result Result) bool { return result.Passage == passage })
	var result Result
	if at >= 0 {
		result = r.Results[at]
	} else {
		first, _ := r.Outline.Body(passage)
		result = Result{Candidate: r.candidateAt(max(unit, first)), Texts: r.view.TextRun(first)}
		result.Sentences = []Candidate{result.Candidate}
	}
	if len(r.view.Missing) > 0 {
		return false
	}
	section := r.sectionOf(&result.Candidate)
	others := slices.DeleteFunc(r.Results, func(other Result) bool { return r.sectionOf(&other.Candidate) == section })
	r.Results = slices.Insert(others, 0, result)
	return true
}
