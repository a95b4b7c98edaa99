package trainer

import (
	"math/rand/v2"
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/internal/conllu"
	"quoth/pack/train/internal/grammar"
)

// ReadTrees reads treebank files.
func ReadTrees(paths ...string) ([]parse.Tree, error) {
	var trees []parse.Tree
	for _, path := range paths {
		sentences, err := conllu.ReadFile(path)
		if err != nil {
			return nil, err
		}
		trees = append(trees, conllu.Trees(sentences)...)
	}
	return trees, nil
}

// example is a sentence to learn from.
type example struct {
	tokens   []token.Token
	gold     []parse.Word   // with no crossing links
	tags     [][2]parse.Tag // what a tagger that never saw it chose, and the runner-up
	fold     int
	original bool // straight from the treebank
}

// examples returns the treebank, varied copies of some of it, and generated sentences.
func examples(treebank []parse.Tree, o Options, random *rand.Rand) []*example {
	var all []*example
	add := func(tree parse.Tree, fold int, original bool) {
		if len(tree.Words) > 0 && len(tree.Words) <= parse.MaxChunk {
			all = append(all, &example{tokens: tree.Tokens(), gold: projective(tree.Words), fold: fold, original: original})
		}
	}
	for i, tree := range treebank {
		fold := i / 50 % folds // neighbours share a document, and so its rare words
		add(tree, fold, true)
		if random.Float64() < o.Varied || IsQuestion(tree) && o.Varied > 0 {
			add(vary(tree, random), fold, false)
		}
	}
	if o.Statements+o.Questions == 0 {
		return all
	}
	generator := grammar.New(treebank, random)
	for i := range o.Statements + o.Questions {
		rule, plainShare := "Statement", 0.2
		if i >= o.Statements {
			rule, plainShare = "Question", 0.5
		}
		tree := generator.Generate(rule)
		switch first := &tree.Words[0]; {
		case random.Float64() < plainShare:
			tree = asTyped(tree, random)
		case first.Tag != parse.Propn:
			first.Text = strings.ToUpper(first.Text[:1]) + first.Text[1:]
		}
		add(tree, i%folds, false)
	}
	return all
}

// IsQuestion reports whether a sentence ends in a question mark.
func IsQuestion(tree parse.Tree) bool {
	return len(tree.Words) > 1 && strings.Contains(tree.Words[len(tree.Words)-1].Text, "?")
}

// vary returns a copy of a real sentence, as a reader might type it or with
// code in the place of some nouns.
func vary(tree parse.Tree, random *rand.Rand) parse.Tree {
	if IsQuestion(tree) || random.IntN(3) == 0 {
		return asTyped(tree, random)
	}
	words := slices.Clone(tree.Words)
	for i := range words {
		if w := &words[i]; w.Tag == parse.Propn && random.IntN(2) == 0 || w.Tag == parse.Noun && random.IntN(6) == 0 {
			w.Kind, w.Tag = token.Name, parse.Propn
		}
	}
	return parse.Tree{Words: words}
}

// asTyped drops the final punctuation, and mostly the capitals too.
func asTyped(tree parse.Tree, random *rand.Rand) parse.Tree {
	last, lower := len(tree.Words)-1, random.IntN(4) > 0
	return rewrite(tree, func(i int, w *parse.Word) bool {
		if lower && (w.Tag != parse.Propn || random.IntN(2) == 0) {
			w.Text = strings.ToLower(w.Text)
		}
		return i < last || w.Tag != parse.Punct
	})
}

// AsSpeech returns a sentence as a speech recogniser writes it: in lower case
// and without punctuation.
func AsSpeech(tree parse.Tree) parse.Tree {
	return rewrite(tree, func(_ int, w *parse.Word) bool {
		w.Text = strings.ToLower(w.Text)
		w.Kind = conllu.KindOf(w.Text)
		return w.Tag != parse.Punct
	})
}

// rewrite copies a tree through edit, which may change a word or refuse it.
// A word that governs others, or is the root, stays.
func rewrite(tree parse.Tree, edit func(i int, w *parse.Word) (keep bool)) parse.Tree {
	var words []parse.Word
	places := make([]int, len(tree.Words))
	for i, w := range tree.Words {
		places[i] = len(words)
		if edit(i, &w) || w.Head == parse.NoHead || slices.ContainsFunc(tree.Words, func(d parse.Word) bool { return d.Head == i }) {
			words = append(words, w)
		}
	}
	for i := range words {
		if words[i].Head != parse.NoHead {
			words[i].Head = places[words[i].Head]
		}
	}
	return parse.Tree{Words: words}
}

// projective returns words with each link that spans a stranger lifted to the
// next head up, since moves cannot make crossing links.
func projective(words []parse.Word) []parse.Word {
	words = slices.Clone(words)
	governs := func(head, i int) bool {
		for i != parse.NoHead && i != head {
			i = words[i].Head
		}
		return i == head
	}
	for lifted := true; lifted; {
		lifted = false
		for i := range words {
			head := words[i].Head
			for between := min(i, head) + 1; head != parse.NoHead && between < max(i, head); between++ {
				if !governs(head, between) {
					words[i].Head, lifted = words[head].Head, true
					break
				}
			}
		}
	}
	return words
}
