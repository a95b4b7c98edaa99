package fivew

import (
	"slices"

	"quoth/internal/lang"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

const none = phrase.None

// sentence is the input, and the parses of it that the systems share.
type sentence struct {
	model  *Model
	text   string
	tokens []token.Token
	folded []string
	// isPlain is set for text without capitals or punctuation, such as a transcript.
	isPlain bool
	// byClient and bySpeech are the two parsers' views of all the tokens.
	byClient, bySpeech *view
}

func (m *Model) read(text string) (*sentence, error) {
	if len(text) > MaxBytes {
		return nil, ErrLongText
	}
	s := &sentence{model: m, text: text, tokens: token.Tokenize(text, nil), isPlain: true}
	if len(s.tokens) > MaxTokens {
		return nil, ErrLongText
	}
	s.folded = make([]string, len(s.tokens))
	for i, t := range s.tokens {
		s.folded[i] = token.Fold(t.Text)
		s.isPlain = s.isPlain && t.Kind != token.Punct && (t.Text[0] < 'A' || t.Text[0] > 'Z')
	}
	s.byClient, s.bySpeech = s.parse(m.Client, nil, nil), s.parse(m.Speech, nil, nil)
	return s, nil
}

// word returns the folded token i, which may lie outside the sentence.
func (s *sentence) word(i int) string {
	if i < 0 || i >= len(s.folded) {
		return ""
	}
	return s.folded[i]
}

func (s *sentence) isPunct(i int) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].Kind == token.Punct
}

// view is a parse of some of a sentence's tokens.
type view struct {
	*phrase.Tree
	model *Model
	// source holds each word's place among the sentence's tokens.
	source []int
}

// parse parses the tokens that are not dropped, after edit, if given, has changed them.
func (s *sentence) parse(parser *parse.Model, dropped []bool, edit func(*token.Token)) *view {
	v := &view{model: s.model, source: make([]int, 0, len(s.tokens))}
	tokens := make([]token.Token, 0, len(s.tokens))
	for i, t := range s.tokens {
		if dropped == nil || !dropped[i] {
			tokens, v.source = append(tokens, t), append(v.source, i)
			if edit != nil {
				edit(&tokens[len(tokens)-1])
			}
		}
	}
	v.Tree = lang.English().Phrases.Read(parser.Parse(tokens, nil))
	if len(tokens) > 1 && v.Tag(0) == parse.Verb && v.IsOneOf(0, days) {
		// A parser that expects imperatives takes any first word for a verb, but never this adverb.
		tokens[0].Text = "Recently"
		v.Tree = lang.English().Phrases.Read(parser.Parse(tokens, nil))
	}
	return v
}

// quotations returns the runs of tokens in quotation marks, with the marks. One
// that is never closed runs to the end.
func (s *sentence) quotations() []run {
	var found []run
	for i := 0; i < len(s.tokens); i++ {
		if isQuote(s.word(i)) && s.opens(i) {
			length := slices.IndexFunc(s.folded[i+1:], isQuote)
			if length < 0 {
				length = len(s.tokens) - i - 2
			}
			found = append(found, run{i, i + 1 + length})
			i += 1 + length
		}
	}
	return found
}

func isQuote(word string) bool { return word == `"` || word == "“" || word == "”" }

// opens reports whether mark i touches the token after it rather than the one before.
func (s *sentence) opens(i int) bool {
	return i+1 < len(s.tokens) && (i == 0 || s.tokens[i-1].End < s.tokens[i].Start || s.word(i-1) == "(")
}

// wordNetClass returns the WordNet category of word i, such as "noun.time" or "verb.motion".
func (v *view) wordNetClass(i int) linear.Key {
	return linear.Key(v.model.Speech.Entry(v.Lemma(i)).Class)
}

// wordNetGrade says from 0 (never) to 3 (mostly) how often token i is a noun or a verb.
func (s *sentence) wordNetGrade(i, reading int) uint8 {
	return s.model.Speech.Entry(s.bySpeech.Lemma(i)).Readings >> reading & 3
}
