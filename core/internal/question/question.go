// Package question turns a reader's question into what a search needs: its logical
// form, and for each of its words the site's words that may stand for it.
package question

import (
	"math"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/internal/meaning"
	"quoth/internal/order"
)

// MaxSlots is the most words of a question that are searched for. Of more, the
// rarest are kept.
const MaxSlots = 16

const minQuestionBytes = 3

// Alternative is a word of the site that can fill a slot.
type Alternative struct {
	bundle.Word
	Relation bundle.Relation
	Strength float32
	// IsOpposite marks a word for the same topic in the other direction.
	IsOpposite bool
}

// SlotKind says what piece of the question a slot is.
type SlotKind uint8

const (
	WholeWord SlotKind = iota
	NamePart           // a word inside a name
	Phrase             // several words that the site uses as a term
	Rewording          // a word of the logical form that the question does not spell
)

// Slot is a word or phrase of the question that a sentence should match.
type Slot struct {
	// Word is the asked word's own entry, which may have no rows.
	Word bundle.Word
	Kind SlotKind
	// First and Last are the question's tokens that it covers.
	First, Last  int
	Alternatives []Alternative
	// IsFraming marks a word that only frames the question, such as "way".
	IsFraming bool
	// IsRespelled marks a word that was corrected or completed.
	IsRespelled bool
	// Rarity is the word's inverse document frequency.
	Rarity float32
	// Weight is the slot's share of the question; the shares add up to 1.
	Weight float32
}

// Query is an analysed question.
type Query struct {
	Tree     parse.Tree
	Question mlf.Question
	Slots    []Slot
	// MeaningKeys are the words whose vectors sum to the question's.
	MeaningKeys []string
	// Numbers are those that may name a version, without a leading "v".
	Numbers []string
	// AsksHistory and AsksOtherVersion mark questions that old text may answer best.
	AsksHistory, AsksOtherVersion bool
	IsEnglish                     bool
	// IsFragment marks a query that is too short, or too empty, to have an answer.
	IsFragment bool
}

// Options adjust the analysis.
type Options struct {
	// Typing lets the last word match as a prefix.
	Typing bool
	// WordsOnly finds just the words and their synonyms, which takes no model and is enough for a shortlist.
	WordsOnly bool
	// NoRelatives leaves out the synonyms too, which saves a round of files.
	NoRelatives bool
	// Logic switches parts of the logical form off, to measure what they add.
	Logic mlf.Options
}

// Analyse returns the question's analysis, or nil if the view lacks files.
func Analyse(view *bundle.View, text string, options Options) *Query {
	tokens := token.Tokenize(text, codeSpans(text))
	b := builder{view: view, tokens: tokens, keys: make([]string, len(tokens)), slots: make([]Slot, 0, min(len(tokens), MaxSlots)), wordsOnly: options.WordsOnly, noRelatives: options.NoRelatives}
	b.lookUpWords()
	b.lookUpPhrases()
	if last := len(tokens) - 1; options.Typing && last >= 0 && tokens[last].End == len(text) {
		b.complete(last)
	}
	meaningKeys := meaning.Keys(tokens)
	unslotted := b.lookUpOthers(meaningKeys)
	if len(view.Missing) > 0 {
		return nil
	}
	q := new(Query)
	if !options.WordsOnly {
		q.Tree = lang.English().Parser.Parse(tokens, lang.English().Logic.TermSet(b.terms).Find(tokens, b.keys))
		q.Question = lang.English().Logic.Ask(q.Tree, options.Logic)
	}
	b.lookUpRewordings(q.Question.Predicates)
	b.keepRarest()
	for i := range b.slots {
		b.findForms(&b.slots[i])
		b.relate(&b.slots[i])
		if word := &b.slots[i].Word; !options.WordsOnly {
			word.Vector = view.VectorOf(word)
		}
	}
	b.shareAlternatives()
	for i := 0; i < len(unslotted) && !options.WordsOnly; i++ {
		view.VectorOf(&unslotted[i])
	}
	if len(view.Missing) > 0 {
		return nil
	}
	q.Slots, q.MeaningKeys = b.slots, meaningKeys
	for _, slot := range q.Slots {
		if slot.IsRespelled && !slices.Contains(q.MeaningKeys, slot.Word.Key) {
			q.MeaningKeys = append(q.MeaningKeys, slot.Word.Key)
		}
	}
	q.weigh(view.Store.Manifest.Units)
	if !options.WordsOnly {
		q.readCues(tokens)
	}
	q.IsFragment = len(strings.TrimSpace(text)) < minQuestionBytes || !b.hasContent
	return q
}

// builder gathers a question's slots.
type builder struct {
	view                   *bundle.View
	tokens                 []token.Token
	keys                   []string
	slots                  []Slot
	terms                  [][]string
	hasContent             bool
	wordsOnly, noRelatives bool
}

func (b *builder) lookUpWords() {
	b.hasContent = slices.ContainsFunc(b.tokens, func(t token.Token) bool {
		return t.Kind != token.Punct && !token.IsStop(token.Fold(t.Text))
	})
	for i, t := range b.tokens {
		lookup := token.Keys(t)
		if b.keys[i] = lookup.Whole; lookup.Whole == "" {
			b.keys[i] = token.Key(t.Text)
		}
		if b.hasContent && t.Kind == token.Word && token.IsStop(token.Fold(t.Text)) && !b.isSubject(i) {
			continue
		}
		b.add(lookup.Whole, WholeWord, i, i)
		for _, key := range lookup.Pieces {
			b.add(key, WholeWord, i, i)
		}
		for _, key := range lookup.Parts {
			b.add(key, NamePart, i, i)
		}
	}
}

// lookUpOthers finds the words that count only for their vectors, so that those cost no later round of files.
func (b *builder) lookUpOthers(keys []string) (words []bundle.Word) {
	for _, key := range keys {
		if !meaning.IsCommon(key) && findSlot(b.slots, key) < 0 {
			words = append(words, b.view.Word(key))
		}
	}
	return words
}

// isSubject reports whether a common word is what the reader asks about.
func (b *builder) isSubject(i int) bool {
	if i+1 < len(b.tokens) && token.NamesAWord(b.keys[i], token.Fold(b.tokens[i+1].Text)) {
		return true
	}
	isShouting := !slices.ContainsFunc(b.tokens, func(t token.Token) bool { return t.Text != strings.ToUpper(t.Text) })
	return token.IsMentioned(b.tokens, i) && !isShouting
}

func (b *builder) add(key string, kind SlotKind, first, last int) {
	if key != "" && findSlot(b.slots, key) < 0 {
		b.slots = append(b.slots, Slot{Word: b.view.Word(key), Kind: kind, First: first, Last: last})
	}
}

// lookUpRewordings adds the words that the logical form has and the question
// does not spell: "disable" for "turn off". They cost no extra round of files,
// because their relatives are left out.
func (b *builder) lookUpRewordings(predicates []mlf.Predicate) {
	for _, p := range predicates {
		if p.Reworded {
			b.add(token.Key(p.Word), Rewording, p.HeadToken(), p.HeadToken())
		}
	}
}

// SlotOf returns the slot with the given key, or -1.
func (q *Query) SlotOf(key string) int { return findSlot(q.Slots, key) }

func findSlot(slots []Slot, key string) int {
	for i := range slots {
		if slots[i].Word.Key == key {
			return i
		}
	}
	return -1
}

// SlotAt returns the slot that best represents a token, or -1.
func (q *Query) SlotAt(tokenIndex int) int {
	found := -1
	for i := range q.Slots {
		slot := &q.Slots[i]
		if slot.Kind <= NamePart && slot.First == tokenIndex && (found < 0 || len(q.Slots[found].Alternatives) == 0) {
			found = i
		}
	}
	return found
}

const maxPhraseWords = 4

// lookUpPhrases finds the runs of words that the site knows as a term, that have
// relatives of their own, or that it writes as one word. They sort next to their
// first word, so they rarely cost a file.
func (b *builder) lookUpPhrases() {
	for _, slot := range b.slots {
		first := slot.First
		if slot.Kind != WholeWord || slot.Word.Key != b.keys[first] {
			continue
		}
		keys := []string{b.keys[first]}
		for last := first + 1; last < len(b.tokens) && len(keys) < maxPhraseWords; last++ {
			if b.tokens[last].Text == "-" {
				continue
			}
			if b.tokens[last].Kind == token.Punct {
				break
			}
			keys = append(keys, b.keys[last])
			word := b.view.Word(strings.Join(keys, " "))
			if word.IsTerm {
				b.terms = append(b.terms, slices.Clone(keys))
			}
			phrase := Slot{Word: word, Kind: Phrase, First: first, Last: last}
			if len(keys) == 2 && b.tokens[first].Kind == token.Word && len(b.tokens[last].Text) > 1 {
				if joined := b.view.Word(token.Key(b.tokens[first].Text + b.tokens[last].Text)); len(joined.Units) > 0 && joined.Key != keys[0] {
					phrase.Alternatives = []Alternative{{Word: joined, Relation: bundle.Synonym, Strength: joinedStrength}}
				}
			}
			if len(word.Units)+len(word.Relatives)+len(phrase.Alternatives) > 0 {
				b.slots = append(b.slots, phrase)
			}
		}
	}
}

// joinedStrength is how well "filename" stands for "file name".
const joinedStrength = 0.9

func (b *builder) keepRarest() {
	if len(b.slots) <= MaxSlots {
		return
	}
	rank := func(s *Slot) int {
		if len(s.Word.Units) == 0 {
			return math.MaxInt32
		}
		return len(s.Word.Units)
	}
	order.Sort(b.slots, func(x, y *Slot) int { return rank(x) - rank(y) })
	b.slots = b.slots[:MaxSlots]
	order.Sort(b.slots, func(x, y *Slot) int { return x.First - y.First })
}

// oppositeStrength is not 0, since "disable" is often explained under "enable".
const oppositeStrength = 0.4

// relate lists what can fill a slot: the word itself first, then its relatives.
func (b *builder) relate(slot *Slot) {
	if len(slot.Word.Units) > 0 {
		slot.Alternatives = slices.Insert(slot.Alternatives, 0, Alternative{Word: slot.Word, Relation: bundle.Exact, Strength: 1})
	}
	if slot.Kind == NamePart && len(slot.Alternatives) == 0 {
		b.correct(slot, slot.Word.Key)
	}
	if slot.Kind == NamePart || slot.Kind == Rewording {
		return
	}
	slot.Alternatives = slices.Grow(slot.Alternatives, len(slot.Word.Relatives))
	for _, relative := range slot.Word.Relatives {
		if b.noRelatives || b.wordsOnly && relative.Relation == bundle.Similar {
			continue
		}
		word := b.view.Relative(relative.Number)
		// Another word of the question is evidence for itself alone.
		if findSlot(b.slots, word.Key) < 0 {
			alternative := Alternative{Word: word, Relation: relative.Relation, Strength: relative.Strength}
			if relative.Relation == bundle.Similar && lang.English().AreOpposite(slot.Word.Key, word.Key) {
				alternative.IsOpposite, alternative.Strength = true, min(relative.Strength, oppositeStrength)
			}
			slot.Alternatives = append(slot.Alternatives, alternative)
		}
	}
	if len(slot.Alternatives) == 0 && slot.Kind == WholeWord {
		b.correct(slot, token.Fold(b.tokens[slot.First].Text))
	}
}

// shareAlternatives lets what stands for a phrase fill the slots of its words:
// a sentence with "WAL" covers all of "write ahead log". A phrase that the site
// does not use itself then needs no slot.
func (b *builder) shareAlternatives() {
	for _, phrase := range b.slots {
		for _, alternative := range phrase.Alternatives {
			for i := range b.slots {
				slot := &b.slots[i]
				isInside := slot.Kind == WholeWord && slot.First >= phrase.First && slot.Last <= phrase.Last
				if phrase.Kind == Phrase && alternative.Relation != bundle.Exact && isInside {
					slot.Alternatives = append(slot.Alternatives, alternative)
				}
			}
		}
	}
	b.slots = slices.DeleteFunc(b.slots, func(s Slot) bool { return s.Kind == Phrase && len(s.Word.Units) == 0 })
}

// codeSpans finds the text that the reader put between backticks, or else bare operators.
func codeSpans(text string) []token.Span {
	if !strings.Contains(text, "`") {
		return token.Operators(text)
	}
	var spans []token.Span
	open := -1
	for i := range len(text) {
		switch {
		case text[i] != '`':
		case open < 0 || strings.TrimSpace(text[open:i]) == "":
			open = i + 1
		default:
			spans, open = append(spans, token.Span{Start: open, End: i}), -1
		}
	}
	return spans
}
