package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestScriptsGiveTheirLiterals(t *testing.T) {
	for _, script := range []string{
		`module.exports={base:'/a/',on:true}`,
		"import x from 'y'\nconst side = [{ base: '/no/' }]\nconst base = \"/a/\"\nexport default defineConfig({ side, base, on: true })",
		"const name = 'a';\nconst config: Config = {\n// base: '/no/',\nbase: `/${name}/`, /* on: false */ on: true } satisfies Config;\nexport default config;",
		`export default wrap(defineConfig({ test: /['{]/, url: 'http://x', hook(a) { return {a} }, base: process.env.BASE ?? '/a/', on: true }))`,
		`export default async function create() { const shared = {on: true}; return { ...shared, title: 'T', base: '/a/' }; }`,
		`export default defineConfig(() => ({ module: 1, base: '/a/', on: true }))`,
	} {
		table := Table(exported(script))
		assert.Equal(t, "/a/", table.Text("base"), script)
		assert.True(t, table.Says(true, "on"), script)
	}
	assert.Nil(t, exported(`export default { base: live ? '/a/' : '/b/' }`)["base"], "what must be computed is unknown")
	assert.Empty(t, exported("export default "+strings.Repeat("[", 1<<16)))
}

func TestAnyScriptIsReadToItsEnd(t *testing.T) {
	signs := strings.Fields(`{ } [ ] ( ) , ; : = => . ... a 'b' const return export default module function as || /`)
	rapid.Check(t, func(t *rapid.T) {
		script := strings.Join(rapid.SliceOf(rapid.SampledFrom(signs)).Draw(t, "script"), " ")
		require.NotPanics(t, func() { exported(script) })
	})
}

func TestYAMLAsOtherLanguagesWriteIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.yml")
	text := "\ufeffa: 1\r\na: 2\r\nURL: !ENV [SITE, /x/]\r\nf: !!python/name:m.f\r\n404: x\r\n"
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	table, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, []string{"2", "/x/", "!!python/name:m.f", "x"}, []string{table.Text("a"), table.Text("url"), table.Text("f"), table.Text("404")})

	require.NoError(t, os.WriteFile(path, []byte("a: [\n"), 0o600))
	_, err = Load(path)
	assert.ErrorContains(t, err, "a.yml")
}

func FuzzScript(f *testing.F) {
	f.Add("const base = `/docs/`; /* note */ export default defineConfig({ base, ...rest, list: [1, 'a', { b: true }] })")
	f.Fuzz(func(t *testing.T, text string) {
		assert.NotPanics(t, func() { exported(text) })
	})
}
