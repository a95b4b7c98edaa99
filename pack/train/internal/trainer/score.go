package trainer

import (
	"fmt"
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Share counts how many of some cases were right.
type Share struct{ Right, Of int }

func (s *Share) add(right bool) {
	if s.Of++; right {
		s.Right++
	}
}

// Percent returns the share that was right, out of 100.
func (s Share) Percent() float64 { return 100 * float64(s.Right) / float64(max(s.Of, 1)) }

func (s Share) String() string { return fmt.Sprintf("%.2f", s.Percent()) }

// Scores are a model's results on a treebank, with its tokens given. Punctuation
// counts. LAS ignores subtypes such as :pass, as the CoNLL 2018 task does.
type Scores struct {
	UPOS, Lemma, UAS, LAS Share
	// Attachment is UAS on the prepositional phrases, gerunds and infinitives
	// that modify an earlier word. Either also accepts OtherHead, and Doubted
	// is the share of them that have one.
	Attachment, Either, Doubted Share
}

// Score parses the tokens of each tree and compares the result with it.
func Score(model *parse.Model, treebank []parse.Tree) Scores {
	var s Scores
	for _, gold := range treebank {
		for i, got := range model.Parse(gold.Tokens(), nil).Words {
			want := gold.Words[i]
			s.UPOS.add(got.Tag == want.Tag)
			s.Lemma.add(token.Fold(got.Lemma) == token.Fold(want.Lemma))
			s.UAS.add(got.Head == want.Head)
			s.LAS.add(got.Head == want.Head && mainType(got.Rel) == mainType(want.Rel))
			if isAttachment(gold.Words, i) {
				s.Attachment.add(got.Head == want.Head)
				s.Either.add(got.Head == want.Head || got.OtherHead == want.Head)
				s.Doubted.add(got.OtherHead != parse.NoHead)
			}
		}
	}
	return s
}

func mainType(rel parse.Rel) string {
	name, _, _ := strings.Cut(rel.String(), ":")
	return name
}

func isAttachment(words []parse.Word, i int) bool {
	has := func(rel parse.Rel, text string) bool {
		return slices.ContainsFunc(words[:i], func(d parse.Word) bool {
			return d.Head == i && d.Rel == rel && (text == "" || strings.EqualFold(d.Text, text))
		})
	}
	w := words[i]
	phrase := (w.Rel == parse.Obl || w.Rel == parse.Nmod) && has(parse.CaseRel, "")
	clause := (w.Rel == parse.Acl || w.Rel == parse.Advcl) && (strings.HasSuffix(w.Text, "ing") || has(parse.Mark, "to"))
	return w.Head < i && (phrase || clause)
}
