package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// pluginScripts maps the npm package's plugins to their entry points in src/plugins. Those
// at the top run in Node; those in a generator's folder are compiled again by the site's bundler.
var pluginScripts = map[string]string{
	"docusaurus.js": "docusaurus/plugin.ts", "docusaurus/SearchBar.js": "docusaurus/SearchBar.ts",
	"vitepress.js": "vitepress/plugin.ts", "vitepress/Search.js": "vitepress/Search.ts",
	"starlight.js": "starlight/plugin.ts", "starlight/client.js": "starlight/client.ts",
}

var pluginCopies = strings.Fields(`box.css options.d.ts starlight/Search.astro
	docusaurus/types.d.ts vitepress/types.d.ts starlight/types.d.ts`)

// addPlugins adds the site generators' plugins to the npm package.
func (b *bundler) addPlugins(npm files) (err error) {
	src := filepath.Join(b.src, "plugins")
	for name, entry := range pluginScripts {
		npm["plugins/"+name] = b.compile(api.BuildOptions{
			EntryPoints: []string{filepath.Join(src, filepath.FromSlash(entry))},
			Format:      api.FormatESModule,
			Target:      api.ES2022,
			Packages:    api.PackagesExternal,
			External:    []string{"*.css"},
		})
	}
	for _, name := range pluginCopies {
		if npm["plugins/"+name], err = os.ReadFile(filepath.Join(src, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	return nil
}
