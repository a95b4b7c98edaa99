// Package facts compiles what a page says about its entries: defaults, types,
// allowed values, units, limits, results, exceptions and versions.
//
// Set phrases find a value, since a parser stumbles over "is on by default". The
// sentence's logical form says whose value it is, with pronouns resolved across
// the entry, and what is returned or raised.
package facts

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/english"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// Compiler holds a language's patterns. It is safe for concurrent use.
type Compiler struct {
	language *lang.Language
	words    lexicon.Lexicon
	patterns []pattern
	cues     map[string]cue // by lemma
}

// New returns the compiler for English.
func New(language *lang.Language) *Compiler {
	c := &Compiler{language: language, words: english.PackerWords(), patterns: readPatterns(english.Facts)}
	c.cues = cuesOf(c.patterns)
	return c
}

// maxWords bounds the sentences that are read, and the parameters of a function that are looked for in them.
const maxWords = 200

// Sentence is an analysed sentence, item or cell.
type Sentence struct {
	Text string
	Tree parse.Tree
	Form mlf.Form
	// Field is the heading of its column, or a label such as "Default:".
	Field string
	// StartsItem and StartsBlock are set for the first sentence of a list's item, and of any block.
	StartsItem, StartsBlock bool
}

// Reader reads the sentences of one entry or section, in order.
type Reader struct {
	*Compiler
	Entry fact.Entry
	// parameter is what the item in hand describes, as in "encoding <string> Default: utf8".
	parameter string
	// mentioned is the parameter of a function that the block in hand has mentioned last.
	mentioned    string
	parameters   []string
	isDeprecated bool
}

// reading is one sentence on its way to facts.
type reading struct {
	*Reader
	*phrase.Tree
	Sentence
	scopes []phrase.Scope
	facts  []fact.Fact
}

// Read returns the facts of the entry's next sentence.
func (r *Reader) Read(s Sentence) []fact.Fact { return appendFiveWs(r.readAttributes(s), s) }

func (r *Reader) readAttributes(s Sentence) []fact.Fact {
	words := s.Tree.Words
	if len(words) == 0 || len(words) > maxWords {
		return nil
	}
	var facts []fact.Fact
	if s.StartsBlock {
		r.parameter, facts = parameterOf(s)
		r.mentioned = ""
	}
	defer r.noteMention(words)
	if f, ok := r.fromField(s.Field, s.Text); ok && s.StartsBlock {
		return append(facts, f)
	}
	var seen cue
	hasOutcome := false
	for i := range words {
		if words[i].Kind == token.Word {
			lemma := token.Fold(words[i].Lemma)
			seen.add(r.cues[lemma])
			hasOutcome = hasOutcome || outcomeOf(lemma) != fact.None
		}
	}
	cued := seen.both()
	if cued == (patternSet{}) && (!hasOutcome || r.Entry.Label == "") {
		return facts
	}
	in := reading{Reader: r, Tree: r.language.Phrases.Read(s.Tree), Sentence: s, facts: facts}
	in.matchPatterns(cued)
	if hasOutcome && r.Entry.Label != "" {
		in.readOutcomes()
	}
	return in.facts
}

// noteMention remembers the first of a function's parameters among some words.
func (r *Reader) noteMention(words []parse.Word) {
	if r.parameters == nil && r.Entry.IsCallable() {
		_, list, _ := strings.Cut(r.Entry.Label, "(")
		r.parameters = strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(" ,[]()*", c) })
		r.parameters = r.parameters[:min(len(r.parameters), maxWords)]
	}
	for i := 0; i < len(words) && len(r.parameters) > 0; i++ {
		isParameter := func(item string) bool {
			rest, ok := strings.CutPrefix(item, words[i].Text)
			return ok && (rest == "" || rest[0] == '=' || rest[0] == ':')
		}
		if words[i].Kind != token.Punct && !token.IsStop(words[i].Text) && slices.ContainsFunc(r.parameters, isParameter) {
			r.mentioned = words[i].Text
			return
		}
	}
}

// add keeps a fact unless the sentence has already stated that attribute of that subject.
func (r *reading) add(f fact.Fact) {
	if f.Subject == "" {
		f.Subject = r.parameter
	}
	// "It defaults to 5" in a function's entry is said of the parameter under discussion.
	if f.Subject == "" && f.Attribute <= fact.Range && r.Entry.IsCallable() {
		r.noteMention(r.Words[:r.wordAt(f.Value.Start)])
		f.Subject = r.mentioned
	}
	isRepeat := slices.ContainsFunc(r.facts, func(other fact.Fact) bool {
		return other.Attribute == f.Attribute && (other.Value == f.Value || other.Subject == f.Subject && other.Condition == f.Condition && other.IsOtherwise == f.IsOtherwise)
	})
	r.isDeprecated = r.isDeprecated || f.Attribute == fact.Deprecated
	// Outside an entry only a default or a limit means anything, and advice replaces only what is deprecated.
	isAnchored := r.Entry.Label != "" || f.Attribute == fact.Default || f.Attribute == fact.Maximum || f.Attribute == fact.Minimum
	if !isRepeat && isAnchored && !r.Entry.IsCalled(r.Text[f.Value.Start:f.Value.End]) && (f.Attribute != fact.ReplacedBy || r.isDeprecated || !r.Mentions("instead")) {
		r.facts = append(r.facts, f)
	}
}

func (r *reading) wordAt(offset int) int {
	return max(slices.IndexFunc(r.Words, func(w parse.Word) bool { return w.Start >= offset }), 0)
}

// span returns the bytes of the words [first, last].
func (r *reading) span(first, last int) token.Span {
	return token.Span{Start: r.Words[first].Start, End: r.Words[last].End}
}

func (r *reading) scope(i int) phrase.Scope {
	if r.scopes == nil {
		r.scopes = r.Scopes()
	}
	return r.scopes[i]
}

// conditionAt returns the clause that the "if" or "when" at word i opens.
func (r *reading) conditionAt(i int) token.Span {
	last := i
	for r.Holds(last+1) && r.scope(last+1).Condition == i {
		last++
	}
	return r.span(i, last)
}

// subjectOf names the logical subject of the clause that word i is the verb of, or returns "" for the entry.
func (r *reading) subjectOf(verb int) string {
	bearer := mlf.None
	for _, p := range r.Form.Predicates {
		isCopula := p.Kind == mlf.Link && p.Word == "be" && p.Start == verb
		switch {
		case p.Kind == mlf.Event && p.Start == verb && r.IsPassive(verb):
			bearer = p.Args[1]
		case p.Kind == mlf.Event && p.Start == verb, isCopula, p.Kind == mlf.Property && p.Start == r.Head(verb) && r.Has(verb, parse.Cop):
			bearer = p.Args[0]
		}
	}
	before := verb - 1
	for r.Tag(before) == parse.Aux || r.Tag(before) == parse.Adv {
		before--
	}
	switch {
	case r.Holds(before) && (r.Words[before].Kind == token.Name || r.IsNoun(before)):
		return r.describe(r.chunkStart(before), before) // the nearest noun is surer than the tree
	case bearer <= mlf.None || r.Tag(before) != parse.Pron:
		return ""
	}
	for _, p := range r.Form.Predicates {
		// An "it" that stands for a plain noun, such as "the amount of memory", stands for the entry that this describes.
		if p.Self == bearer && p.Kind == mlf.Object && r.isName(p.Word) && !r.Entry.IsCalled(p.Word) {
			return p.Word
		}
	}
	return ""
}

func (r *reading) isName(word string) bool {
	tokens := token.Tokenize(word, nil)
	return len(tokens) == 1 && tokens[0].Kind == token.Name
}

// chunkStart returns the first word of the run of nouns and adjectives that ends at word i.
func (r *reading) chunkStart(i int) int {
	for r.IsNoun(i-1) || r.Tag(i-1) == parse.Adj {
		i--
	}
	return i
}

// describe returns the words [first, last] as a subject, or "" if they only stand for the entry.
func (r *reading) describe(first, last int) string {
	var kept []string
	for i := first; i <= last; i++ {
		switch text := r.Words[i].Text; {
		case r.Entry.IsCalled(text), r.Lemma(i) == "this" || r.Lemma(i) == "these":
			return ""
		case r.Words[i].Kind == token.Name || r.IsContent(i) && !r.In(i, "asks-nothing"):
			kept = append(kept, text)
		}
	}
	if r.IsOneOf(first-1, "this these") {
		return ""
	}
	return strings.Join(kept, " ")
}
