package conllu

import (
	"io"
	"strconv"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Annotate reads CoNLL-U, tags and parses the FORM column, and writes the result.
func Annotate(w io.Writer, r io.Reader, model *parse.Model) error {
	sentences, err := Read(r)
	if err != nil {
		return err
	}
	for i, tree := range Trees(sentences) {
		sentences[i].SetTree(model.Parse(tree.Tokens(), nil))
	}
	return Write(w, sentences)
}

// Trees returns the analyses that sentences hold. The spans of the words follow
// SpaceAfter; where no sentence has that, a hyphen is taken to join its neighbours.
func Trees(sentences []Sentence) []parse.Tree {
	spaced := false
	for _, s := range sentences {
		for i := range s.Rows {
			spaced = spaced || joinsNext(&s.Rows[i])
		}
	}
	trees := make([]parse.Tree, len(sentences))
	for i, s := range sentences {
		trees[i] = s.tree(spaced)
	}
	return trees
}

func joinsNext(row *Row) bool { return strings.Contains(row[Misc], "SpaceAfter=No") }

func (s Sentence) tree(spaced bool) parse.Tree {
	var tree parse.Tree
	offset := 0
	for i := range s.Rows {
		row := &s.Rows[i]
		if !row.IsWord() {
			continue
		}
		head, _ := strconv.Atoi(row[Head]) // a blank gives NoHead
		span := token.Span{Start: offset, End: offset + len(row[Form])}
		tree.Words = append(tree.Words, parse.Word{
			Token: token.Token{Text: row[Form], Span: span, Kind: KindOf(row[Form])},
			Lemma: row[Lemma], Tag: parse.TagNamed(row[UPOS]), Rel: parse.RelNamed(row[Deprel]),
			Head: head - 1, OtherHead: parse.NoHead,
		})
		atHyphen := row[Form] == "-" || i+1 < len(s.Rows) && s.Rows[i+1][Form] == "-"
		if offset = span.End; !joinsNext(row) && (spaced || !atHyphen) {
			offset++
		}
	}
	return tree
}

// KindOf returns the kind of a word that someone else has tokenised.
func KindOf(form string) token.Kind {
	tokens := token.Tokenize(form, nil)
	if len(tokens) == 1 {
		return tokens[0].Kind
	}
	kind := token.Punct
	for _, t := range tokens {
		if t.Kind == token.Number && kind == token.Punct {
			kind = token.Number
		} else if t.Kind != token.Punct && t.Kind != token.Number {
			kind = token.Word
		}
	}
	return kind
}

// SetTree replaces the analysis of s with tree, which has the same words.
// Empty nodes, which belong to the old analysis, are dropped.
func (s *Sentence) SetTree(tree parse.Tree) {
	rows, words := s.Rows[:0], tree.Words
	for _, row := range s.Rows {
		if row.IsWord() {
			word := words[0]
			words = words[1:]
			row[Lemma], row[UPOS], row[XPOS], row[Feats] = word.Lemma, word.Tag.String(), "_", "_"
			row[Head], row[Deprel], row[Deps] = strconv.Itoa(word.Head+1), word.Rel.String(), "_"
		}
		if !strings.Contains(row[ID], ".") {
			rows = append(rows, row)
		}
	}
	s.Rows = rows
}
