package generators

import (
	"cmp"
	"path"
	"strings"

	"quoth/pack/internal/settings"
)

var starlight = generator{name: "Starlight", configs: spelled("astro.config", scriptExtensions...), load: loadStarlight}

func loadStarlight(p *Project, config settings.Table) error {
	text, err := settings.ReadText(p.Config)
	if err != nil || !strings.Contains(text, "starlight") {
		return err // other Astro sites route their content in code
	}
	p.Base, p.IncludeDirs = basePath(config.Text("base")), []string{p.onDisk(textOr(config, "srcDir", "src")), p.Dir}
	ending := "/"
	if config.Text("build", "format") == "file" {
		ending = ".html"
	} else if config.Text("trailingSlash") == "never" {
		ending = ""
	}
	p.add(mount{
		folder:   path.Join(textOr(config, "srcDir", "src"), "content/docs"),
		excludes: globs("**/_*.*"),
		address: func(page source) string {
			slug := cleanRoute(cmp.Or(page.matter.First("slug"), keeping("-_/", page.path())))
			if slug = strings.TrimSuffix("/"+slug, "/index"); slug == "" || slug == "/" {
				return ""
			}
			return slug + ending
		},
	})
	return nil
}
