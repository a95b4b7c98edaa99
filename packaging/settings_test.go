package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheToolchainIsThatOfTheBuildScript(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOEXPERIMENT", "")
	require.NoError(t, pinToolchain("../build.sh"))
	assert.Regexp(t, `^go1\.\d+\.\d+$`, os.Getenv("GOTOOLCHAIN"))
	assert.NotEmpty(t, os.Getenv("GOEXPERIMENT"))
}

func TestTheTarballRunsNoScripts(t *testing.T) {
	released := filepath.Join(t.TempDir(), "package.json")
	version, err := writeManifest("../package.json", released)
	require.NoError(t, err)
	assert.NotEmpty(t, version)
	data, err := os.ReadFile(released)
	require.NoError(t, err)
	assert.NotContains(t, string(data), `"scripts"`)
	assert.Regexp(t, `(?s)"\.": \{\s*"types":[^}]*"node":[^}]*"default":`, string(data))
}
