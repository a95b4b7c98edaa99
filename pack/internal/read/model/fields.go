package model

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"quoth/pack/internal/read/plain"
)

// Fields holds front matter or a site's settings, flattened. A name is a
// lower-case path, as in "build.render" or "cascade.0.draft"; a list of plain
// values has several values. Dates are as written, or in RFC 3339 if from TOML.
type Fields map[string][]string

// Add flattens a decoded YAML, TOML or JSON value into the fields under name.
func (f Fields) Add(name string, value any) {
	below := func(key string) string { return strings.TrimPrefix(name+"."+strings.ToLower(key), ".") }
	switch value := value.(type) {
	case nil:
	case map[string]any:
		// Backwards, so that of two spellings the lower-case one comes first.
		for _, key := range slices.Backward(slices.Sorted(maps.Keys(value))) {
			f.Add(below(key), value[key])
		}
	case map[any]any:
		named := make(map[string]any, len(value))
		for key, item := range value {
			named[fmt.Sprint(key)] = item
		}
		f.Add(name, named)
	case []map[string]any:
		for i, item := range value {
			f.Add(below(strconv.Itoa(i)), item)
		}
	case []any:
		for i, item := range value {
			if _, isTable := item.(map[string]any); isTable {
				f.Add(below(strconv.Itoa(i)), item)
			} else {
				f.Add(name, item)
			}
		}
	case time.Time:
		f.Add(name, value.Format(time.RFC3339))
	default:
		f[name] = append(f[name], plain.Collapse(fmt.Sprint(value)))
	}
}

// First returns the value of the first of the fields that has one.
func (f Fields) First(names ...string) string {
	for _, name := range names {
		if values := f[name]; len(values) > 0 && values[0] != "" {
			return values[0]
		}
	}
	return ""
}

// List returns the values of a list, or of a text with commas.
func (f Fields) List(name string) []string {
	if len(f[name]) == 1 {
		return strings.Split(f[name][0], ",")
	}
	return f[name]
}

// Says reports whether a field is the given truth value, however it is spelled.
func (f Fields) Says(name string, want bool) bool {
	switch strings.ToLower(f.First(name)) {
	case "true", "yes", "on", "1":
		return want
	case "false", "no", "off", "0":
		return !want
	}
	return false
}
