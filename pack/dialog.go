package pack

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"quoth/pack/config"
	"quoth/pack/internal/inject"
	"quoth/pack/internal/publish"
	"quoth/pack/internal/source"
)

// writeWithDialog writes the bundle, and only then the pages that will load it.
func writeWithDialog(docs string, packed *Packed, o Options) (Summary, error) {
	bundle, inside := within(source.RealPath(docs), source.RealPath(o.Output))
	if !inside {
		return Summary{}, fmt.Errorf("the pages of %s could not load the dialog from %s; choose an output folder inside the site", docs, o.Output)
	}
	if len(packed.pages) == 0 {
		return Summary{}, fmt.Errorf("%s has no HTML pages to add the dialog to; pack the built site, or pass --render", docs)
	}
	base, err := url.Parse(o.Config.BaseURL)
	if err != nil {
		return Summary{}, err
	}
	site := inject.Site{
		Dir: docs, Pages: packed.pages, Offline: o.Offline, Dialog: o.dialog(),
		Bundle: (&url.URL{Path: filepath.ToSlash(bundle)}).EscapedPath(),
		Bare:   strings.EqualFold(string(o.Config.URLStyle), string(config.URLBare)),
	}
	if o.Config.BaseURL != "" {
		site.Base = strings.TrimSuffix("/"+strings.Trim(base.EscapedPath(), "/"), "/") + "/"
	}

	summary, err := writeFiles(packed.Summary, o.Output, packed.Bundle, publish.Options{})
	if err != nil {
		return Summary{}, err
	}
	report, err := site.AddTo()
	summary.Dialogs = report.Places
	if stale := report.Outdated; len(stale) > 0 {
		summary.Warnings = append(summary.Warnings, fmt.Sprintf("compressed copies such as %s lack the dialog; compress the pages after packing", stale[0]))
	}
	return summary, err
}
