package source

import (
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"quoth/pack/internal/read"
)

const reasonSwagger = "Swagger 2, which is not read; convert it to OpenAPI 3"

var specName = regexp.MustCompile(`(?i)^openapi\.(json|ya?ml)$`)

// specVersion returns the version of OpenAPI in a file, or "" for the many JSON and YAML files that are only data.
func (l *listing) specVersion(name string) string {
	file, err := os.Open(l.onDisk(name))
	var version string
	if err == nil {
		defer file.Close()
		start, _ := io.ReadAll(io.LimitReader(file, read.MaxSpecSize))
		version = read.SpecVersion(start)
	}
	if version == "" && specName.MatchString(path.Base(read.TrimGzip(name))) {
		return "3" // so that reading it says what is wrong
	}
	return version
}

// dropSpecCopies drops an API description that the site also has in another syntax.
func (s *site) dropSpecCopies() {
	byStem := map[string]*read.Page{}
	s.drop(func(page *read.Page) string {
		if page.Format != read.OpenAPI {
			return ""
		}
		name := stem(asPageName(page, page.Path))
		if first := byStem[name]; first != nil && isBuiltFrom(first, page) {
			s.aliases[page.Path] = first.Path
			return reasonSourceCopy
		}
		byStem[name] = page
		return ""
	})
}

// asPageName renames an API description as Markdown, since ".json" is not an extension that addresses drop.
func asPageName(page *read.Page, name string) string {
	if page.Format != read.OpenAPI || !read.MayBeSpec(name) {
		return name
	}
	name = read.TrimGzip(name)
	return strings.TrimSuffix(name, path.Ext(name)) + ".md"
}
