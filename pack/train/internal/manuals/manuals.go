// Package manuals lists the manuals and question sets that the ranker and the
// encoder are trained and measured on, and reads them.
package manuals

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/config"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/train/internal/questions"
)

// Folds deals the manuals into three groups. Each is scored by models that were
// trained on the other two. The last manuals of each have only dev questions.
var Folds = [][]string{
	{"man", "sqlite", "sphinx", "squad", "astro", "navidrome", "logseq", "polars", "poetry"},
	{"postgres", "nodejs", "handbook", "selqa", "openrefine", "openebs", "gopass", "prettier"},
	{"python", "apache", "postfix", "debref", "meilisearch", "hono", "rust-book", "foam", "material", "aws", "emanual-s10"},
}

// FoldOf returns the number of a manual's fold.
func FoldOf(manual string) int {
	return slices.IndexFunc(Folds, func(fold []string) bool { return slices.Contains(fold, manual) })
}

// Set is a list of questions over one manual.
type Set struct {
	Name, Manual string
	// File is inside the folder of public question sets; our own sets have none.
	File  string
	IsDev bool
}

// own ends the names of our own sets.
const own = "-own"

// Sets returns the question sets of a manual.
func Sets(manual string) []Set {
	var sets []Set
	for _, name := range questions.Sets(manual) {
		sets = append(sets, Set{Name: name + own, Manual: manual})
	}
	for _, set := range publicSets {
		if set.Manual == manual {
			sets = append(sets, set)
		}
	}
	return sets
}

var publicSets = []Set{
	{"tldr-train", "man", "tldr-man/train.jsonl", false},
	{"squad-train", "squad", "squad/train.jsonl.gz", false},
	{"selqa-train", "selqa", "selqa/train.jsonl.gz", false},
	{"man", "man", "man/dev.jsonl", true},
	{"postgres", "postgres", "postgres/dev.jsonl", true},
	{"python", "python", "python/dev.jsonl", true},
	{"poetry", "poetry", "poetry/dev.jsonl", true},
	{"prettier", "prettier", "prettier/dev.jsonl", true},
	{"material", "material", "material/dev.jsonl", true},
	{"tldr-man", "man", "tldr-man/dev.jsonl", true},
	{"aws", "aws", "aws/dev.jsonl", true},
	{"squad", "squad", "squad/dev.jsonl", true},
	{"selqa", "selqa", "selqa/dev.jsonl.gz", true},
	{"emanual-s10", "emanual-s10", "emanual-s10/dev.jsonl", true},
}

// Questions returns a set's questions, given its manual and the folder of public sets.
func (s Set) Questions(documents []*read.Document, data string) ([]eval.Question, error) {
	if s.File == "" {
		return questions.Load(strings.TrimSuffix(s.Name, own), documents)
	}
	return eval.ReadSet(filepath.Join(data, s.File))
}

// Read reads one manual of the folder that pack/train/manuals.sh fills.
func Read(folder, manual string) ([]*read.Document, error) {
	docs, err := filepath.EvalSymlinks(filepath.Join(folder, manual))
	if err != nil {
		return nil, err
	}
	settings, err := config.Load(docs, "")
	if err != nil {
		return nil, err
	}
	site, err := source.Read(context.Background(), docs, settings, source.Options{})
	if err != nil {
		return nil, err
	}
	return site.Documents, nil
}
