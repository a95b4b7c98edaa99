package pack

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/source"
	"quoth/site"
)

// A service worker can answer only for its own folder, so a rendered site has this one at its root.
const (
	serviceWorkerFile   = "sw.js"
	serviceWorkerSource = "importScripts(\"quoth/quoth-sw.js\");\nquothOffline({ pages: true });\nskipWaiting();\n"
)

// dialog returns what the settings ask of every dialog that Quoth puts in a page.
func (o *Options) dialog() inject.Dialog {
	d := inject.Dialog{Suggestions: o.Config.Suggestions}
	if o.Config.ServiceWorker && o.Render && !o.Offline {
		d.ServiceWorker = serviceWorkerFile
	}
	return d
}

// pagesToCache lists every page of a rendered site, or else those that answers link to.
func pagesToCache(found *source.Site, rendered *Site) (pages site.Pages) {
	if rendered != nil {
		for _, name := range slices.Concat(slices.Collect(maps.Keys(rendered.Rendered)), slices.Collect(maps.Keys(rendered.public))) {
			if inject.IsHTML(name) {
				pages.Paths = append(pages.Paths, (&url.URL{Path: "/" + name}).EscapedPath())
			}
		}
		slices.Sort(pages.Paths)
		pages.Version = rendered.Version
		return pages
	}
	base, _ := url.Parse(found.Base) // the settings have been validated
	if found.Base != "" {
		pages.Root = (&url.URL{Path: rootOf(base)}).EscapedPath()
	}
	for _, doc := range found.Documents {
		if address, err := url.Parse(doc.URL); err == nil && (address.Host == "" || address.Host == base.Host) {
			if inside, isInside := strings.CutPrefix(address.Path, rootOf(base)); isInside {
				pages.Paths = append(pages.Paths, (&url.URL{Path: "/" + inside}).EscapedPath())
			}
		}
	}
	return pages
}
