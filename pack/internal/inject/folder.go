package inject

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"quoth/pack/internal/publish"
	"quoth/pack/internal/read"
)

// Site is a built site on disk.
type Site struct {
	Dir string
	// Pages are the files that are known to be pages. Any other HTML file, which may be
	// a fragment or a demo, gets the dialog only in place of a theme's search box.
	Pages []string
	// Base is the path of the site's root on its host, with a final slash, if a setting gives it.
	Base string
	// Bare says that a folder's page is served without the final slash.
	Bare bool
	// Bundle, Offline and Dialog are as in Options.
	Bundle  string
	Offline bool
	Dialog  Dialog
}

// Report says what AddTo did.
type Report struct {
	// Places counts the pages by where their dialog is.
	Places map[string]int
	// Outdated names the compressed copies of pages that were changed.
	Outdated []string
}

// AddTo adds the dialog to the site's pages, where they lie.
func (s Site) AddTo() (Report, error) {
	files, err := s.list()
	if err != nil {
		return Report{}, err
	}
	var names []string
	for name := range files {
		if IsHTML(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	pages := slices.Sorted(slices.Values(s.Pages))

	report := Report{Places: map[string]int{}}
	var mutex sync.Mutex
	changed, err := publish.Edit(s.Dir, names, func(name string, page []byte) []byte {
		_, isPage := slices.BinarySearch(pages, name)
		o := Options{Root: RootFrom(name), Bundle: s.Bundle, Offline: s.Offline, Dialog: s.Dialog, themedOnly: !isPage}
		if !s.Offline && (s.Bare || strings.TrimSuffix(name, "/index.html") == "404" || path.Base(name) == "404.html") {
			o.findRoot = func(assets []string) string { return s.root(assets, files) }
		}
		page, place := Add(page, o)
		if place != "" {
			mutex.Lock()
			defer mutex.Unlock()
			report.Places[place]++
		}
		return page
	})
	for _, name := range changed {
		for _, suffix := range []string{".gz", ".br", ".zst"} {
			if files[name+suffix] {
				report.Outdated = append(report.Outdated, name+suffix)
			}
		}
	}
	return report, err
}

// list returns the site's regular files. It follows no symbolic link.
func (s Site) list() (map[string]bool, error) {
	files := map[string]bool{}
	err := fs.WalkDir(os.DirFS(s.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", s.Dir, err)
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "."):
			files[name] = true
		}
		return nil
	})
	return files, err
}

// root works out the root's path from an asset: /docs/css/a.css gives /docs/ if the site has css/a.css.
func (s Site) root(assets []string, files map[string]bool) string {
	if s.Base != "" {
		return s.Base
	}
	for _, asset := range assets {
		asset, _, _ = strings.Cut(asset, "?")
		if !strings.HasPrefix(asset, "/") || strings.HasPrefix(asset, "//") {
			continue
		}
		for i := range len(asset) {
			if asset[i] == '/' && files[asset[i+1:]] {
				return asset[:i+1]
			}
		}
	}
	return ""
}

// RootFrom returns the relative URL of the site's root from the file at name.
func RootFrom(name string) string {
	return cmp.Or(strings.Repeat("../", strings.Count(name, "/")), "./")
}

// IsHTML reports whether a file's name says that it is a plain HTML page.
func IsHTML(name string) bool { return read.FormatOf(name) == read.HTML && read.TrimGzip(name) == name }
