// Package conllu reads and writes CoNLL-U, the file format of Universal
// Dependencies, and converts its sentences to and from parse trees.
package conllu

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The columns of a Row.
const (
	ID = iota
	Form
	Lemma
	UPOS
	XPOS
	Feats
	Head
	Deprel
	Deps
	Misc
	columns
)

const maxLine = 1 << 20

// Row is a line of a sentence: a word, a range of words, or an empty node.
type Row [columns]string

// IsWord reports whether the row is a word of the basic tree.
func (r *Row) IsWord() bool { return !strings.ContainsAny(r[ID], "-.") }

// Sentence is a block of a file.
type Sentence struct {
	Comments []string // whole lines
	Rows     []Row
}

// ReadFile reads a file, which is gzipped if its name ends in .gz.
func ReadFile(path string) ([]Sentence, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	sentences, err := Read(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sentences, nil
}

// Read reads sentences. Columns after FORM may be left out.
func Read(r io.Reader) ([]Sentence, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, maxLine)
	var sentences []Sentence
	inSentence, words, number := false, 0, 1
	for ; lines.Scan(); number++ {
		line := lines.Text()
		if strings.TrimSpace(line) == "" {
			inSentence = false
			continue
		}
		if !inSentence {
			sentences, inSentence, words = append(sentences, Sentence{}), true, 0
		}
		s := &sentences[len(sentences)-1]
		if line[0] == '#' {
			s.Comments = append(s.Comments, line)
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < 2 || len(fields) > columns || fields[Form] == "" {
			return nil, fmt.Errorf("line %d: not CoNLL-U: want an ID, a word and up to 8 more columns, between tabs", number)
		}
		row := Row{"_", "_", "_", "_", "_", "_", "_", "_", "_", "_"}
		copy(row[:], fields)
		if row.IsWord() {
			if words++; row[ID] != strconv.Itoa(words) {
				return nil, fmt.Errorf("line %d: the ID is %q where %d is due", number, row[ID], words)
			}
		}
		s.Rows = append(s.Rows, row)
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	return sentences, nil
}

// Write writes sentences.
func Write(w io.Writer, sentences []Sentence) error {
	var text strings.Builder
	for _, s := range sentences {
		for _, comment := range s.Comments {
			text.WriteString(comment + "\n")
		}
		for _, row := range s.Rows {
			text.WriteString(strings.Join(row[:], "\t") + "\n")
		}
		text.WriteByte('\n')
	}
	_, err := io.WriteString(w, text.String())
	return err
}
