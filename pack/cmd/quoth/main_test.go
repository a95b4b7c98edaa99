package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sample is a docs folder of three pages.
const sample = "../../testdata/docs"

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"quoth": main}) }

// TestScripts runs the scripts in testdata. Each starts with the sample in docs.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("QUOTH_CACHE", filepath.Join(env.WorkDir, "cache"))
			return os.CopyFS(filepath.Join(env.WorkDir, "docs"), os.DirFS(sample))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"get": get, "unescape": unescape},
	})
}

// get LOG PATH PATTERN waits until the server whose address is in LOG answers
// PATH with a body that matches PATTERN.
func get(ts *testscript.TestScript, _ bool, args []string) {
	var body []byte
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		log, _ := os.ReadFile(ts.MkAbs(args[0]))
		address := regexp.MustCompile(`(http://127\.0\.0\.1:\d+)/`).FindSubmatch(log)
		if address == nil {
			continue
		}
		response, err := http.Get(string(address[1]) + args[1])
		ts.Check(err)
		body, err = io.ReadAll(response.Body)
		ts.Check(err)
		ts.Check(response.Body.Close())
		if regexp.MustCompile(args[2]).Match(body) {
			return
		}
	}
	ts.Fatalf("no match for %s in %q", args[2], body)
}

// unescape FILE replaces \uXXXX in a file with the character, which a script cannot hold.
func unescape(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(`\\u[0-9a-f]{4}`).ReplaceAllStringFunc(ts.ReadFile(args[0]), func(escape string) string {
		var r rune
		_, err := fmt.Sscanf(escape, `\u%x`, &r)
		ts.Check(err)
		return string(r)
	})
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

func TestTheNpmPackageAndTheChangelogHaveThisVersion(t *testing.T) {
	data, err := os.ReadFile("../../../package.json")
	require.NoError(t, err)
	var manifest struct{ Version string }
	require.NoError(t, json.Unmarshal(data, &manifest))
	assert.Equal(t, version, manifest.Version)

	changelog, err := os.ReadFile("../../../CHANGELOG.md")
	require.NoError(t, err)
	assert.True(t, strings.Contains(string(changelog), "\n## "+version))
}
