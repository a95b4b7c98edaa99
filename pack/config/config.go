// Package config reads quoth.toml, the maintainer's choices about what is
// packed and how it is linked. The zero Config is a good one.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"quoth/pack/internal/settings"
)

// FileName is the configuration file that is looked for in the docs folder.
const FileName = "quoth.toml"

// NoGenerator is the value of Config.Generator that makes Quoth follow no generator's rules.
const NoGenerator = "none"

// URLStyle says how a page's file name becomes its address.
type URLStyle string

// The URL styles, with the addresses of guide/index.html and guide/setup.html.
const (
	URLAuto      URLStyle = "auto"      // /guide/ and /guide/setup.html
	URLFile      URLStyle = "file"      // /guide/index.html and /guide/setup.html
	URLClean     URLStyle = "clean"     // /guide/ and /guide/setup
	URLDirectory URLStyle = "directory" // /guide/ and /guide/setup/
	URLBare      URLStyle = "bare"      // /guide and /guide/setup
)

// Config is the content of quoth.toml. docs/configuration.md explains each key.
type Config struct {
	BaseURL  string   `toml:"base_url"`
	URLStyle URLStyle `toml:"url_style"`
	Include  []string `toml:"include"` // globs; empty for every file
	Exclude  []string `toml:"exclude"` // globs
	Root     string   `toml:"root"`    // a CSS selector
	Ignore   []string `toml:"ignore"`  // CSS selectors
	Strict   bool     `toml:"strict"`
	// Publish are globs of files that a rendered site holds although no page refers to them.
	Publish []string `toml:"publish"`
	// Suggestions are the questions that the dialog offers before the reader types.
	Suggestions []string `toml:"suggestions"`
	// ServiceWorker makes a rendered site keep working with the network off.
	ServiceWorker bool `toml:"service_worker"`
	// Generator is NoGenerator, or else "auto" or empty to recognise one by its configuration.
	Generator string `toml:"generator"`
	// Load adds the content of TermsFile and SynonymsFile to Terms and Synonyms.
	Terms        []string   `toml:"terms"`
	TermsFile    string     `toml:"terms_file"`
	Synonyms     [][]string `toml:"synonyms"`
	SynonymsFile string     `toml:"synonyms_file"`
	Pages        []PageRule `toml:"pages"`
	Answers      []Answer   `toml:"answers"`
	// XML lists the element names that play each read.Role.
	XML map[string][]string `toml:"xml"`

	// Files are the paths that Load read. They are settings, not documents.
	Files []string `toml:"-"`
	// Warnings name the settings that Load could not follow.
	Warnings []string `toml:"-"`

	pagefindGlob string
}

// PageRule applies to the pages whose path matches. Later rules win.
type PageRule struct {
	Match    string   `toml:"match"`
	Weight   *float64 `toml:"weight"`
	Version  string   `toml:"version"`
	Language string   `toml:"language"`
	Tags     []string `toml:"tags"`
	// PublishedAs replaces the folders that Match begins with in a page's address.
	PublishedAs *string `toml:"published_as"`
}

// Load reads the file at explicitPath or, if that is "", quoth.toml in the docs
// folder, which need not have one. It adds Pagefind's settings for the folder.
func Load(docs, explicitPath string) (Config, error) {
	var c Config
	if path := cmp.Or(explicitPath, findIn(docs)); path != "" {
		if err := c.load(path); err != nil {
			return Config{}, err
		}
	}
	if err := c.adoptPagefind(docs); err != nil {
		return Config{}, err
	}
	return c, nil
}

func (c *Config) load(path string) error {
	text, err := c.readFile(path)
	if err != nil {
		return err
	}
	if err := c.parse(text); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return c.loadLists(filepath.Dir(path))
}

// findIn finds the configuration file in any letter case.
func findIn(docs string) string {
	entries, _ := os.ReadDir(docs) // reading the documents reports a bad folder
	found := ""
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), FileName) {
			found = filepath.Join(docs, entry.Name()) // lower case sorts last, and wins
		}
	}
	return found
}

func (c *Config) readFile(path string) (string, error) {
	c.Files = append(c.Files, path)
	return settings.ReadText(path)
}

func (c *Config) parse(text string) error {
	meta, err := toml.Decode(text, c)
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return unknownKey(unknown[0])
	}
	return c.Validate()
}

// loadLists reads the term and synonym files, whose paths start from dir.
func (c *Config) loadLists(dir string) error {
	terms, err := c.readList(dir, c.TermsFile)
	if err != nil {
		return err
	}
	for _, line := range terms {
		c.Terms = append(c.Terms, line.text)
	}
	groups, err := c.readList(dir, c.SynonymsFile)
	if err != nil {
		return err
	}
	for _, line := range groups {
		group := splitGroup(line.text)
		if len(group) < 2 {
			return fmt.Errorf("%s: line %d: %q has no synonym; separate the words of a group with commas",
				c.Files[len(c.Files)-1], line.number, line.text)
		}
		c.Synonyms = append(c.Synonyms, group)
	}
	return nil
}

type listLine struct {
	number int
	text   string
}

// readList returns the lines of a file that are neither blank nor comments.
func (c *Config) readList(dir, name string) ([]listLine, error) {
	if name == "" {
		return nil, nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, filepath.FromSlash(slashed(name)))
	}
	text, err := c.readFile(name)
	if err != nil {
		return nil, err
	}
	var lines []listLine
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if strings.Trim(line, groupSeparators) != "" && line != "#" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, listLine{i + 1, line})
		}
	}
	return lines, nil
}

// groupSeparators are what people and spreadsheets put between the words of a group.
const groupSeparators = ",;\t"

var groupField = regexp.MustCompile(`\s*"[^"]*"|[^` + groupSeparators + `]+`)

func splitGroup(line string) []string {
	var group []string
	for _, word := range groupField.FindAllString(line, -1) {
		if word = strings.Trim(strings.TrimSpace(word), `"`); word != "" {
			group = append(group, word)
		}
	}
	return group
}
