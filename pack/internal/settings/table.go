// Package settings reads the configuration files of other tools, written in
// YAML, TOML, JSON or JavaScript, into one loosely typed shape.
package settings

import (
	"fmt"
	"strings"

	"quoth/pack/internal/read"
)

// Table maps names to scalars, lists ([]any) and further tables (map[string]any).
// Its methods take a path of names, ignore letter case, and give the zero value
// for whatever is missing or has another shape.
type Table map[string]any

// Get returns the value at a path of names, or nil.
func (t Table) Get(names ...string) any {
	var value any = map[string]any(t)
	for _, name := range names {
		table := AsTable(value)
		if value = table[name]; value != nil {
			continue
		}
		chosen := ""
		for key := range table {
			if strings.EqualFold(key, name) && key > chosen {
				chosen, value = key, table[key]
			}
		}
	}
	return value
}

// Table returns the table at a path of names.
func (t Table) Table(names ...string) Table { return AsTable(t.Get(names...)) }

// Text returns the scalar at a path of names, as text.
func (t Table) Text(names ...string) string { return AsText(t.Get(names...)) }

// List returns the list at a path of names. A lone value is a list of one.
func (t Table) List(names ...string) []any {
	switch value := t.Get(names...).(type) {
	case nil:
		return nil
	case []any:
		return value
	case []map[string]any:
		list := make([]any, len(value))
		for i, table := range value {
			list[i] = table
		}
		return list
	default:
		return []any{value}
	}
}

// Texts returns the scalars of the list at a path of names.
func (t Table) Texts(names ...string) []string {
	var texts []string
	for _, item := range t.List(names...) {
		if text := AsText(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Says reports whether a field is the given truth value, however it is spelled.
func (t Table) Says(want bool, names ...string) bool {
	return read.Fields{"": {t.Text(names...)}}.Says("", want)
}

// AsTable returns value if it is a table, or else nil.
func AsTable(value any) Table {
	table, _ := value.(map[string]any)
	return table
}

// AsText returns a scalar as text, and "" for anything else.
func AsText(value any) string {
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value)
	case bool, int, int64, float64:
		return fmt.Sprint(value)
	}
	return ""
}
