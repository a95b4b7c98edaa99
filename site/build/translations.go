package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// addTranslations adds one file with every language of the dialog but English, which is in the script.
func (b *bundler) addTranslations(to files) error {
	paths, err := filepath.Glob(filepath.Join(b.src, "dialog", "strings", "*.json"))
	if err != nil {
		return err
	}
	texts := map[string]json.RawMessage{}
	for _, path := range paths {
		if name := strings.TrimSuffix(filepath.Base(path), ".json"); name != "en" {
			if texts[name], err = os.ReadFile(path); err != nil {
				return err
			}
			if !json.Valid(texts[name]) {
				return fmt.Errorf("%s is not valid JSON", path)
			}
		}
	}
	all, _ := json.Marshal(texts) // each is valid
	names, _ := json.Marshal(slices.Sorted(maps.Keys(texts)))
	file, err := compress(all)
	b.define("TRANSLATION_FILE", to.addHashed("dialog-strings", ".bin", file))
	b.defined["TRANSLATIONS"] = string(names)
	return err
}
