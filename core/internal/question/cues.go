package question

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"quoth/internal/lang"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/token"
)

// The lists of the lexicon that say something about a whole question.
const (
	history uint16 = 1 << iota
	maybeHistory
	afterHistory
	otherVersion
	foreignWord
)

var cueOf = sync.OnceValue(func() *lexicon.Table[uint16] {
	return lexicon.Classes[uint16](lang.English().Words, "history maybe-history after-history other-version foreign")
})

// readCues notes what the question's words say about its language and its time.
func (q *Query) readCues(tokens []token.Token) {
	var english, foreign, strange int
	for i, t := range tokens {
		folded := token.Fold(t.Text)
		switch cue := cueOf().Get(folded); {
		case cue&history != 0:
			q.AsksHistory = true
		case cue&maybeHistory != 0:
			// "new in 2.0", but not "a new user".
			q.AsksHistory = q.AsksHistory || i+1 == len(tokens) || tokens[i+1].Kind == token.Punct || cueOf().Get(token.Fold(tokens[i+1].Text))&afterHistory != 0
		case cue&otherVersion != 0:
			q.AsksOtherVersion = true
		case cue&foreignWord != 0 && t.Kind == token.Word:
			foreign++
		case token.IsStop(folded):
			english++
		case t.Kind == token.Ideograph || t.Kind == token.Word && strings.ContainsFunc(t.Text, isForeignLetter):
			foreign++
		case len(folded) > 1 && (unicode.IsDigit(rune(folded[0])) || folded[0] == 'v' && unicode.IsDigit(rune(folded[1]))):
			q.Numbers = append(q.Numbers, strings.TrimPrefix(folded, "v"))
		}
	}
	words := slices.DeleteFunc(slices.Clone(q.Slots), func(s Slot) bool { return s.Kind != WholeWord || tokens[s.First].Kind != token.Word })
	for _, slot := range words {
		if slot.Word.Importance == 0 && len(slot.Word.Units) == 0 || slot.IsRespelled {
			strange++
		}
	}
	q.IsEnglish = (foreign == 0 || english > foreign) && (english > 0 || len(words) < 3 || 3*strange < 2*len(words))
}

func isForeignLetter(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
