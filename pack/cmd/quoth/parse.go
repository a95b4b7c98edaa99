package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"quoth/core"
	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/internal/conllu"
	"quoth/pack/internal/read"
	"quoth/pack/internal/render"
)

// maxTextSize bounds the text that is read from standard input.
const maxTextSize = 16 << 20

type parseCommand struct {
	Text     []string `arg:"" optional:"" help:"The text. The default is standard input."`
	Question bool     `help:"Read the text as a question, though it does not end in a question mark."`
	Model    string   `enum:"auto,full,client" default:"auto" help:"The parser: full, client, or auto, which is client for questions and full for the rest."`
	SVG      bool     `xor:"format" help:"Draw the tree as an SVG image."`
	CoNLLU   string   `name:"conllu" xor:"format" placeholder:"FILE" help:"Tag and parse the FORM column of FILE (- for standard input), and print CoNLL-U."`
}

func (c *parseCommand) Validate() error {
	if c.CoNLLU != "" && len(c.Text) > 0 {
		return errors.New("give a text or --conllu, not both")
	}
	return nil
}

// analysis is one sentence as the engine sees it.
type analysis struct {
	text string
	tree parse.Tree
	form fmt.Stringer
}

func (c *parseCommand) Run(out *output) error {
	if c.CoNLLU != "" {
		return c.annotate(out)
	}
	text, err := textOrInput(c.Text)
	if err != nil {
		return err
	}
	var sentences []analysis
	if c.Question || strings.HasSuffix(text, "?") && len(token.Sentences(text, nil)) == 1 {
		tree := c.model(true).Parse(token.Tokenize(text, nil), nil)
		sentences = []analysis{{text, tree, lang.English().Logic.Ask(tree, mlf.Options{})}}
	} else {
		sentences = analyse(c.model(false), text)
	}

	if c.SVG {
		var trees []parse.Tree
		for _, sentence := range sentences {
			trees = append(trees, sentence.tree)
		}
		out.lines(string(render.Trees(trees)))
		return nil
	}
	for i, sentence := range sentences {
		if i > 0 {
			out.line("")
		}
		printAnalysis(out, sentence)
	}
	return nil
}

func (c *parseCommand) model(question bool) *parse.Model {
	if c.Model == "client" || c.Model == "auto" && question {
		return lang.English().Parser
	}
	return full.English().Parser
}

func (c *parseCommand) annotate(out *output) error {
	in := os.Stdin
	if c.CoNLLU != "-" {
		var err error
		if in, err = os.Open(c.CoNLLU); err != nil {
			return err
		}
		defer in.Close()
	}
	var annotated bytes.Buffer
	if err := conllu.Annotate(&annotated, in, c.model(false)); err != nil {
		return fmt.Errorf("%s: %w", c.CoNLLU, err)
	}
	out.lines(annotated.String())
	return nil
}

// textOrInput returns the words of the command line or, without any, standard input.
func textOrInput(words []string) (string, error) {
	text := strings.Join(words, " ")
	if len(words) == 0 && !isTerminal(os.Stdin) {
		var err error
		if text, err = readText(os.Stdin, "standard input"); err != nil {
			return "", err
		}
	}
	if text = strings.TrimSpace(text); text == "" {
		return "", errors.New("there is no text; give it as an argument or on standard input")
	}
	return text, nil
}

// readText reads a text of bounded size, in any encoding that a page may have.
func readText(in io.Reader, name string) (string, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxTextSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxTextSize {
		return "", fmt.Errorf("%s is larger than the limit of %d MB", name, maxTextSize>>20)
	}
	text, err := read.DecodeText(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

// analyse analyses the sentences of a text, in which pronouns may refer back.
func analyse(model *parse.Model, text string) []analysis {
	discourse := mlf.Discourse{Grammar: lang.English().Logic}
	var sentences []analysis
	for _, span := range token.Sentences(text, nil) {
		sentence := text[span.Start:span.End]
		tree := model.Parse(token.Tokenize(sentence, nil), nil)
		sentences = append(sentences, analysis{sentence, tree, discourse.Form(tree)})
	}
	return sentences
}

// formOf parses a result again, since a bundle keeps predicates by word and not by sentence.
func formOf(result core.Result) mlf.Form {
	text := []rune(result.Text)
	var code []token.Span
	for _, span := range result.InlineCode {
		code = append(code, token.Span{Start: len(string(text[:span[0]])), End: len(string(text[:span[1]]))})
	}
	discourse := mlf.Discourse{Grammar: lang.English().Logic}
	return discourse.Form(full.English().Parser.Parse(token.Tokenize(result.Text, code), nil))
}

func printAnalysis(out *output, sentence analysis) {
	out.line("%s\n", out.paint(bold, sentence.text))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "#\ttoken\tlemma\ttag\trelation\thead")
	governor := func(head int) string {
		return fmt.Sprintf("%d %s", head+1, printable(sentence.tree.Words[head].Text))
	}
	for i, word := range sentence.tree.Words {
		head := "0"
		if word.Head != parse.NoHead {
			head = governor(word.Head)
		}
		if word.OtherHead != parse.NoHead {
			head += ", or " + governor(word.OtherHead)
		}
		_, _ = fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", i+1, printable(word.Text), printable(word.Lemma), word.Tag, word.Rel, head)
	}
	_ = table.Flush()
	out.line("\n%s", printable(sentence.form.String()))
}
