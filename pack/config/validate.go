package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/andybalholm/cascadia"
	"github.com/bmatcuk/doublestar/v4"

	"quoth/pack/internal/read"
)

const maxPageWeight = 100

// Validate reports the first value that cannot be used.
func (c *Config) Validate() error {
	if err := checkBaseURL(c.BaseURL); err != nil {
		return err
	}
	styles := []URLStyle{URLAuto, URLFile, URLClean, URLDirectory, URLBare}
	if c.URLStyle != "" && !slices.Contains(styles, URLStyle(strings.ToLower(string(c.URLStyle)))) {
		return fmt.Errorf("url_style %q is not one of %v", c.URLStyle, styles)
	}
	if !slices.Contains([]string{"", "auto", NoGenerator}, strings.ToLower(c.Generator)) {
		return fmt.Errorf(`generator %q is neither "auto" nor %q`, c.Generator, NoGenerator)
	}
	for _, glob := range slices.Concat(c.Include, c.Exclude, c.Publish) {
		if err := checkGlob(glob); err != nil {
			return err
		}
	}
	for _, group := range c.Synonyms {
		if len(group) < 2 {
			return fmt.Errorf("the synonym group %q needs at least two words", group)
		}
	}
	if slices.ContainsFunc(c.Suggestions, func(question string) bool { return strings.TrimSpace(question) == "" }) {
		return errors.New("suggestions has an empty question")
	}
	for i, rule := range c.Pages {
		if err := rule.validate(); err != nil {
			return fmt.Errorf("[[pages]] number %d: %w", i+1, err)
		}
	}
	if err := checkAnswers(c.Answers); err != nil {
		return err
	}
	_, err := c.ReadOptions()
	return err
}

func checkBaseURL(base string) error {
	u, err := url.Parse(base)
	if err == nil && !strings.ContainsAny(base, "?#\\") && u.User == nil {
		isWeb := (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
		isPath := u.Scheme == "" && u.Host == "" && !strings.HasPrefix(base, "//")
		firstFolder, _, _ := strings.Cut(base, "/")
		if isWeb || isPath && !strings.Contains(firstFolder, ".") {
			return nil
		}
	}
	return fmt.Errorf(`base_url %q must be a path such as "/docs/" or an address such as "https://example.com/docs/"`, base)
}

func checkGlob(glob string) error {
	if glob == "" || !doublestar.ValidatePattern(slashed(glob)) {
		return fmt.Errorf("%q is not a valid glob", glob)
	}
	return nil
}

func (r PageRule) validate() error {
	switch {
	case r.Match == "":
		return errors.New(`"match" is missing`)
	case r.Weight != nil && (!(*r.Weight > 0) || *r.Weight > maxPageWeight):
		return fmt.Errorf("weight %v must be above 0 and at most %d; use exclude to leave pages out", *r.Weight, maxPageWeight)
	case r.Language != "" && read.PrimaryLanguage(r.Language) == "":
		return fmt.Errorf(`language %q is not a tag such as "en" or "pt-BR"`, r.Language)
	}
	return checkGlob(r.Match)
}

// ReadOptions compiles the selectors and the XML mapping.
func (c *Config) ReadOptions() (read.Options, error) {
	var o read.Options
	if c.Root != "" {
		root, err := cascadia.ParseGroup(c.Root)
		if err != nil {
			return o, fmt.Errorf("root %q is not a CSS selector: %w", c.Root, err)
		}
		o.Root = root
	}
	var ignore cascadia.SelectorGroup
	for _, selector := range c.Ignore {
		group, err := cascadia.ParseGroup(selector)
		if err != nil {
			return o, fmt.Errorf("ignore %q is not a CSS selector: %w", selector, err)
		}
		ignore = append(ignore, group...)
		o.Ignore = ignore
	}
	o.Elements = map[string]read.Role{}
	for _, key := range slices.Sorted(maps.Keys(c.XML)) {
		role := read.Role(strings.ToLower(key))
		if !slices.Contains(read.Roles, role) {
			return o, fmt.Errorf("unknown key %q; the nearest valid key is %q", "xml."+key, "xml."+nearest(key, read.Roles))
		}
		for _, element := range c.XML[key] {
			element = element[strings.LastIndex(element, ":")+1:] // namespaces are not compared
			if other := o.Elements[element]; other != "" && other != role {
				return o, fmt.Errorf("the XML element %q is listed as both %s and %s", element, other, role)
			}
			o.Elements[element] = role
		}
	}
	return o, nil
}

func unknownKey(key toml.Key) error {
	topLevel := keysOf(reflect.TypeFor[Config]())
	table := strings.ToLower(key[0])
	fields := map[string]reflect.Type{"pages": reflect.TypeFor[PageRule](), "answers": reflect.TypeFor[Answer]()}[table]
	if len(key) < 2 || fields == nil {
		return fmt.Errorf("unknown key %q; the nearest valid key is %q", key[0], nearest(key[0], topLevel))
	}
	if slices.Contains(topLevel, key[1]) && key[1] != "pages" {
		return fmt.Errorf("the key %q must come before the first [[%s]]", key[1], table)
	}
	valid := nearest(key[1], keysOf(fields))
	return fmt.Errorf("unknown key %q; the nearest valid key is %q", table+"."+key[1], table+"."+valid)
}

func keysOf(table reflect.Type) []string {
	var keys []string
	for field := range table.Fields() {
		if key := field.Tag.Get("toml"); key != "-" && key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// nearest returns the candidate with the most pairs of neighbouring letters in
// common with word, which finds both misspellings and longer or shorter forms.
func nearest[S ~string](word string, candidates []S) S {
	word = " " + strings.ToLower(word) + " "
	best, bestScore := candidates[0], 0.0
	for _, candidate := range candidates {
		padded := " " + string(candidate) + " "
		shared := 0
		for i := range len(padded) - 1 {
			if strings.Contains(word, padded[i:i+2]) {
				shared++
			}
		}
		if score := float64(shared) / float64(len(padded)+len(word)); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}
