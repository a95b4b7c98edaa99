package generators

import (
	"path"
	"regexp"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

var mdbook = generator{name: "mdBook", configs: []string{"book.toml"}, load: loadMdBook}

var (
	chapterLink = regexp.MustCompile(`((?:\[[^\[\]\n]*)?)\]\(\s*<?([^\n<>#"]+?\.\w+)[>#\s)]`)
	titleMarks  = strings.NewReplacer("[", "", "`", "", "*", "", `\`, "")
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)
)

func loadMdBook(p *Project, config settings.Table) error {
	folder := textOr(config.Table("book"), "src", "src")
	contents := path.Join(folder, "SUMMARY.md")
	if !p.has(contents) {
		return nil
	}
	text, err := settings.ReadText(p.onDisk(contents))
	if err != nil {
		return err
	}
	chapters := map[string]bool{}
	p.Title, p.chapters = config.Text("book", "title"), map[string]Chapter{}
	for i, link := range chapterLink.FindAllStringSubmatch(htmlComment.ReplaceAllString(text, ""), -1) {
		name := cleanRoute(strings.ReplaceAll(link[2], "%20", " "))
		chapters[name], p.chapters[path.Join(folder, name)] = true, Chapter{i, titleMarks.Replace(link[1])}
	}
	p.Base = basePath(config.Text("output", "html", "site-url"))
	p.add(mount{
		folder:   folder,
		excludes: func(name string) bool { return read.FormatOf(name) == read.Markdown && !chapters[name] },
		address: func(page source) string {
			if strings.EqualFold(page.name, "readme") || page.name == "index" {
				return asFolder(page.folder)
			}
			return page.path() + ".html"
		},
	})
	return nil
}
