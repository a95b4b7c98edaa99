package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const runModule = `
const wasi = new (require("node:wasi").WASI)({ version: "preview1" });
const compiled = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
wasi.start(new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: wasi.wasiImport }));`

func TestARewrittenProgramDoesTheSame(t *testing.T) {
	want, err := goCommand(".", nil, "run", "./testdata/jumps")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "jumps.wasm")
	_, err = goCommand(".", wasmTarget, "build", "-o", file, "./testdata/jumps")
	require.NoError(t, err)
	module, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Greater(t, functionsWithATable(module), 500)

	module, err = shrink(module)
	require.NoError(t, err)
	assert.Zero(t, functionsWithATable(module))
	require.NoError(t, os.WriteFile(file, module, 0o600))
	got, err := exec.Command("node", "-e", runModule, file).Output()
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}

func functionsWithATable(module []byte) (count int) {
	sections := reader{rest: module[headerSize:]}
	for sections.number() != codeSection {
		sections.bytes(sections.number())
	}
	code := reader{rest: sections.bytes(sections.number())}
	for range code.number() {
		if parseFunction(code.bytes(code.number())) != nil {
			count++
		}
	}
	return count
}
