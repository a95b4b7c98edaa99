package generators

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/settings"
)

var vitepress = generator{
	name:    "VitePress",
	configs: append(spelled(".vitepress/config", scriptExtensions...), spelled(".vitepress/config/index", scriptExtensions...)...),
	anchors: Anchors{Name: "vue", ID: vueID},
	load:    loadVitePress,
}

func loadVitePress(p *Project, config settings.Table) error {
	folder := textOr(config, "srcDir", ".")
	p.Base, p.IncludeDirs = basePath(config.Text("base")), []string{p.onDisk(folder)}
	rewrites := rewritesOf(config.Table("rewrites"))
	extension := ".html"
	if config.Says(true, "cleanUrls") {
		extension = ""
	}
	p.add(mount{
		folder: folder,
		// A name in brackets is the template of a dynamic route.
		excludes: globs(append(config.Texts("srcExclude"), ".vitepress", "**/dist", `**/*\[*\]*`)...),
		address: func(page source) string {
			name := strings.TrimSuffix(rewritten(rewrites, page.path()+".md"), ".md")
			if folder, base := path.Split(name); base == "index" {
				return folder
			}
			return name + extension
		},
	})
	p.add(mount{folder: path.Join(folder, "public"), excludes: globs("**/*.md"), address: func(page source) string { return page.path() + ".html" }})
	return nil
}

// rewrite moves the sources that match a route, such as packages/:name/src/:rest*.
type rewrite struct {
	from *regexp.Regexp
	to   string
}

var routeParameter = regexp.MustCompile(`:(\w+)([*+]?)|\(\.\*\)`)

func rewritesOf(table settings.Table) (rewrites []rewrite) {
	// Backwards, a name comes before a parameter that also matches it.
	for _, from := range slices.Backward(slices.Sorted(maps.Keys(table))) {
		pattern, end := "^", 0
		for _, at := range routeParameter.FindAllStringSubmatchIndex(from, -1) {
			name, matches := "rest", ".*"
			if at[2] >= 0 {
				if name = from[at[2]:at[3]]; at[4] == at[5] {
					matches = "[^/]+?"
				}
			}
			group := "(?P<" + name + ">" + matches + ")"
			pattern, end = pattern+regexp.QuoteMeta(from[end:at[0]])+group, at[1]
		}
		compiled, err := regexp.Compile(pattern + regexp.QuoteMeta(from[end:]) + "$")
		if to := strings.ReplaceAll(settings.AsText(table[from]), "(.*)", ":rest"); err == nil && to != "" {
			rewrites = append(rewrites, rewrite{compiled, routeParameter.ReplaceAllString(to, "$${$1}")})
		}
	}
	return rewrites
}

func rewritten(rewrites []rewrite, name string) string {
	for _, r := range rewrites {
		if r.from.MatchString(name) {
			return r.from.ReplaceAllString(name, r.to)
		}
	}
	return name
}
