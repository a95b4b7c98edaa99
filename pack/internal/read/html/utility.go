package html

import (
	"path"
	"regexp"
	"strings"

	"quoth/pack/internal/read/model"
)

var doxygenIndex = regexp.MustCompile(`^((globals|functions|namespacemembers)(_.+)?|classes|annotated|files|hierarchy|inherits|dir_[0-9a-f_]+|.+-members)$`)

// doxygenUtility goes by names that only Doxygen reserves: elsewhere, "functions" is a real page.
func doxygenUtility(name string) string {
	switch {
	case strings.HasSuffix(name, "_source") && strings.Contains(name, "_8"): // "_8" stands for the dot in a file's name
		return "source copy"
	case doxygenIndex.MatchString(name):
		return "index page"
	}
	return ""
}

// utilityPage recognises the pages that a generator adds to a site. Each has a
// name that a real page could have too, so its content must agree.
func utilityPage(page *model.Page) string {
	name := strings.ToLower(strings.TrimSuffix(page.Path, path.Ext(page.Path)))
	name = strings.TrimSuffix(name, "/index")
	base, title := path.Base(name), strings.ToLower(page.Title)
	const shortPage = 600
	short := sizeOf(&page.Document) < shortPage
	switch {
	case base == "404" && (name == base || short && !strings.Contains(name, "error") && !strings.Contains(name, "status")):
		return "404 page"
	case short && (title == "page not found" || title == "404 page not found"):
		return "404 page"
	case base == "search" && short && (name == base || strings.HasPrefix(title, "search")) && len(page.Sections) <= 1:
		return "search page"
	case title == "index" && base != "index" && strings.Contains(base, "index") && len(page.Links) > 20:
		return "index page"
	}
	return ""
}

func sizeOf(d *model.Document) int {
	size := 0
	for block := range d.Blocks() {
		size += len(block.Text)
	}
	return size
}

var javadocIndex = regexp.MustCompile(`^javadoc/(AllClassesIndex|AllPackagesIndex|Help|Index|Tree|PackageTree|ClassUse|PackageUse)Writer`)
