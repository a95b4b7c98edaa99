package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// addTranslations adds a file for each language of the dialog but English, which is in the script.
// They share one hash, so that the script needs only their names.
func (b *bundler) addTranslations(to files) error {
	paths, err := filepath.Glob(filepath.Join(b.src, "dialog", "strings", "*.json"))
	if err != nil {
		return err
	}
	names, texts, hash := []string{}, files{}, sha256.New()
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".json")
		if name == "en" {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var compact bytes.Buffer
		if err := json.Compact(&compact, source); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		names, texts[name] = append(names, name), compact.Bytes()
		hash.Write(compact.Bytes())
	}
	pattern := fmt.Sprintf("runtime/dialog-*-%x.bin", hash.Sum(nil)[:6])
	for name, text := range texts {
		if to[strings.Replace(pattern, "*", name, 1)], err = compress(text); err != nil {
			return err
		}
	}
	b.define("TRANSLATION_FILE", pattern)
	list, err := json.Marshal(names)
	b.defined["TRANSLATIONS"] = string(list)
	return err
}
