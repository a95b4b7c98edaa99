// Command build makes the files that package site embeds: the WebAssembly
// module and the bundled scripts. It needs Go alone, and the same sources
// always give the same bytes.
//
//	go run ./site/build [-npm DIR]
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// files maps paths, with forward slashes, to their contents.
type files map[string][]byte

func main() {
	npm := flag.String("npm", "", "also write the npm package's JavaScript and types to this `folder`")
	flag.Parse()
	if err := run(*npm); err != nil {
		fmt.Fprintln(os.Stderr, "site/build:", err)
		os.Exit(1)
	}
}

func run(npm string) error {
	listed, err := goCommand(".", nil, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	root := strings.TrimSpace(string(listed))
	module, err := compileModule(root)
	if err != nil {
		return err
	}
	built, err := bundleScripts(root, module)
	if err != nil {
		return err
	}
	dist := filepath.Join(root, "site", "dist")
	if err := built.embedded.write(dist); err != nil {
		return err
	}
	if err := built.embedded.removeOthers(dist); err != nil {
		return err
	}
	if npm == "" {
		return nil
	}
	return built.npm.write(npm)
}

// goCommand runs the go tool and returns what it prints.
func goCommand(dir string, env []string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir = dir
	command.Env = append(os.Environ(), env...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, stderr.Bytes())
	}
	return output, nil
}

// addHashed stores data in the runtime folder under a name that changes with
// its content, so that hosts and browsers may cache it for ever.
func (f files) addHashed(stem, extension string, data []byte) string {
	sum := sha256.Sum256(data)
	name := fmt.Sprintf("runtime/%s-%x%s", stem, sum[:6], extension)
	f[name] = data
	return name
}

func (f files) write(dir string) error {
	for name, data := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// removeOthers deletes what earlier builds left in dir.
func (f files) removeOthers(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || f[name] != nil || name == ".gitignore" {
			return err
		}
		return os.Remove(filepath.Join(dir, filepath.FromSlash(name)))
	})
}

// compress gzips some sections as one file, each with codes of its own.
func compress(sections ...[]byte) ([]byte, error) {
	var compressed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	for _, section := range sections {
		_, writeErr := writer.Write(section)
		err = errors.Join(err, writeErr, writer.Flush())
	}
	err = errors.Join(err, writer.Close())
	return compressed.Bytes(), err
}
