package question

import (
	_ "embed" // for the cues
	"slices"
	"strings"
	"sync"
	"unicode"

	"quoth/internal/lang/token"
)

//go:embed cues.txt
var cueLines string

// cueOf gives the list that a word is on.
var cueOf = sync.OnceValue(func() map[string]string {
	lists := map[string]string{}
	for line := range strings.Lines(cueLines) {
		words := strings.Fields(line)
		for i := 1; i < len(words) && words[0] != "#"; i++ {
			lists[words[i]] = words[0]
		}
	}
	return lists
})

// readCues notes what the question's words say about its language and its time.
func (q *Query) readCues(tokens []token.Token) {
	var english, foreign, strange int
	for _, t := range tokens {
		folded := token.Fold(t.Text)
		switch cue := cueOf()[folded]; {
		case cue == "history":
			q.AsksHistory = true
		case cue == "version":
			q.AsksOtherVersion = true
		case cue == "foreign" && t.Kind == token.Word:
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
