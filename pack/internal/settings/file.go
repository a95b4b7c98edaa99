package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"

	"quoth/pack/internal/read"
)

const (
	maxFileSize = 16 << 20
	// maxLevels is how far above a docs folder its project may start.
	maxLevels = 8
)

// Folders yields dir and the folders above it, up to the top of its repository.
func Folders(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for range maxLevels {
			if !yield(dir) || Exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) {
				return
			}
			dir = filepath.Dir(dir)
		}
	}
}

// Exists reports whether there is a file or folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ReadText returns the text of a file of settings. Its errors name the file.
func ReadText(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: no such file", path)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s: not a file", path)
	case info.Size() > maxFileSize:
		return "", fmt.Errorf("%s: larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := read.DecodeText(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Load reads a file in the language that its extension names. A script is never
// run, so the table holds only what it exports as literals.
func Load(path string) (Table, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	var table map[string]any
	switch strings.ToLower(filepath.Ext(path)) {
	case ".toml":
		_, err = toml.Decode(text, &table)
	case ".yml", ".yaml", ".json":
		table, err = parseYAML(text)
	default:
		table = exported(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.Join(strings.Fields(err.Error()), " "))
	}
	return table, nil
}

func parseYAML(text string) (table map[string]any, err error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return nil, err
	}
	loosen(&root)
	err = root.Decode(&table)
	return table, err
}

// loosen accepts what Python's and Ruby's parsers do: tags for code, whose names
// become the value, and a repeated key, of which the last counts.
func loosen(n *yaml.Node) {
	switch {
	case n.Tag == "!ENV" && n.Kind == yaml.SequenceNode && len(n.Content) > 1:
		*n = *n.Content[len(n.Content)-1] // the default, after the variables' names
	case n.Tag == "!ENV":
		*n = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	case strings.HasPrefix(n.Tag, "!!python/"):
		*n = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Tag}
	case n.Kind == yaml.MappingNode:
		var pairs []*yaml.Node
		places := map[string]int{}
		for i := 0; i+1 < len(n.Content); i += 2 {
			key, value := n.Content[i], n.Content[i+1]
			if key.Tag != "!!merge" {
				key.Tag = "!!str"
			}
			if place, repeated := places[key.Value]; repeated {
				pairs[place+1] = value
			} else {
				places[key.Value], pairs = len(pairs), append(pairs, key, value)
			}
		}
		n.Content = pairs
	}
	for _, child := range n.Content {
		loosen(child)
	}
}
