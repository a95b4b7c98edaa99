package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const runModule = `
const wasi = new (require("node:wasi").WASI)({ version: "preview1", args: process.argv.slice(1), env: { GOGC: "off" } });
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

	refusesOtherLayouts(t, module)
	module, err = shrink(module)
	require.NoError(t, err)
	assert.Zero(t, functionsWithATable(module))
	assert.False(t, bytes.Contains(module, []byte("runtime.mallocgc")) || bytes.Contains(module, []byte("malloc.go")), "names and files are blanked")
	require.NoError(t, os.WriteFile(file, module, 0o600))
	got, err := exec.Command("node", "--no-warnings", "-e", runModule, file).CombinedOutput()
	require.NoError(t, err, string(got))
	assert.Equal(t, string(want), string(got))

	for _, fault := range []string{"nil", "index", "stack", "pause"} {
		output, err := exec.Command("node", "--stack-size=4000", "-e", runModule, file, fault).CombinedOutput()
		require.Error(t, err, fault)
		assert.Contains(t, string(output), "RuntimeError: unreachable", fault)
	}
}

// refusesOtherLayouts checks that no step passes over what it does not recognise.
func refusesOtherLayouts(t *testing.T, module []byte) {
	t.Helper()
	for complaint, change := range map[string][2][]byte{
		"signature":                {tableSignature[:4], {0xf2, 0xff, 0xff, 0xff}},
		"table of jumps":           {{opGet, 0, opBranchTable}, {opGet, 1, opBranchTable}},
		"unknown instruction":      {{opGet, 1, opConst, 8, opSubtract}, {opGet, 1, opConst, 8, 0xfe}},
		"no function runtime.malg": {[]byte("runtime.malg"), []byte("runtime.make")},
		"name of the runtime":      {[]byte("\x00runtime."), []byte("\x00RUNTIME.")},
	} {
		_, err := shrink(bytes.ReplaceAll(module, change[0], change[1]))
		assert.ErrorContains(t, err, complaint)
	}
	_, err := shrink(module[:headerSize])
	assert.ErrorContains(t, err, "lacks code")
}

func functionsWithATable(module []byte) (count int) {
	sections := reader{rest: module[headerSize:]}
	for sections.number() != codeSection {
		sections.bytes(sections.number())
	}
	code := reader{rest: sections.bytes(sections.number())}
	for range code.number() {
		if f, _ := parseFunction(code.bytes(code.number())); f != nil {
			count++
		}
	}
	return count
}
