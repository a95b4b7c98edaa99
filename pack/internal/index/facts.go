package index

import (
	"sync"

	"quoth/core/bundle"
	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/pack/internal/facts"
)

var factCompiler = sync.OnceValue(func() *facts.Compiler { return facts.New(lang.English()) })

// addScopeFacts reads the facts of a label or heading.
func (a *analyser) addScopeFacts(u *unit) {
	reader := facts.Reader{Compiler: factCompiler(), Entry: u.text.Entry(lang.English().Words, u.Shape.Kind())}
	if !u.Shape.Has(bundle.Hidden) {
		u.text.Facts = encodeFacts(reader.ReadLabel(u.text.Text, u.text.Place.ColumnHeading))
	}
}

// addSentenceFacts reads the facts of a sentence, as the next of its section.
func (a *analyser) addSentenceFacts(u *unit, tree parse.Tree, form mlf.Form) {
	kind, place := u.Shape.Kind(), u.text.Place
	if a.section != u.section {
		a.section, a.facts = u.section, facts.Reader{Compiler: factCompiler(), Entry: u.text.Entry(lang.English().Words, kind)}
	}
	field := place.ColumnHeading
	if field == "" && place.Label != a.facts.Entry.Label {
		field = place.Label
	}
	starts := u.Shape.Has(bundle.StartsBlock)
	u.text.Facts = encodeFacts(a.facts.Read(facts.Sentence{
		Text: u.text.Text, Tree: tree, Form: form, Field: field, StartsBlock: starts, StartsItem: starts && kind == bundle.Item,
	}))
}

func encodeFacts(found []fact.Fact) (data []byte) {
	for _, f := range found {
		data = f.Append(data)
	}
	return data
}
