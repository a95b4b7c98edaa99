package pack

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
	"quoth/pack/internal/refs"
	"quoth/pack/internal/render"
	"quoth/pack/internal/source"
	"quoth/pack/internal/terms"
)

// Site is the documentation as a web site. It holds the published pages, the files that they,
// their styles and their scripts refer to, and those that the settings name.
type Site struct {
	// Rendered holds the rendered files, by their paths in the site.
	Rendered map[string][]byte
	// NotFound is the page for any address that has no file.
	NotFound []byte
	// Version changes when what a reader can see or find does.
	Version string

	docs    string
	public  map[string]string // from a path in the site to the one in docs
	offline bool
	dialog  inject.Dialog
}

func newSite(docs string, found *source.Site, siteTerms []terms.Term, o Options) (*Site, error) {
	base, err := url.Parse(o.Config.BaseURL)
	if err != nil {
		return nil, err
	}
	s := &Site{docs: docs, public: map[string]string{}, offline: o.Offline, dialog: o.dialog()}
	layout := render.Options{Offline: o.Offline, Dialog: s.dialog, Root: (&url.URL{Path: rootOf(base)}).EscapedPath()}
	rendered, err := render.New(folderName(docs), found, layout).Render(siteTerms)
	if err != nil {
		return nil, err
	}
	s.Rendered, s.NotFound = rendered.Files, rendered.NotFound
	roots := slices.Concat(rendered.Linked, found.Pages)
	for _, name := range found.Files {
		if o.Config.Publishes(name) || name == "favicon.ico" { // which browsers ask for unprompted
			roots = append(roots, name)
		}
	}
	version := sha256.New()
	load := func(name string) ([]byte, error) {
		data, err := s.load(name)
		version.Write(data)
		return data, err
	}
	reached, err := refs.Site{Files: found.Files, Load: load, Base: rootOf(base), Host: base.Host}.Reach(roots)
	if err != nil {
		return nil, err
	}
	for _, name := range reached {
		if s.Rendered[name] == nil {
			s.public[name] = name
		}
	}
	for _, doc := range found.Documents {
		if doc.Rendered != doc.Path && inject.IsHTML(doc.Path) || doc.Format == read.PDF {
			s.public[doc.Rendered] = doc.Path
		}
	}
	if name := s.dialog.ServiceWorker; name != "" && !s.Has(name) { // a site's own may do more
		s.Rendered[name] = []byte(serviceWorkerSource)
	}
	s.describe(version, found, o)
	s.Version = hex.EncodeToString(version.Sum(nil)[:8])
	return s, nil
}

// describe writes what the site shows and answers from, but for the copied files that have been loaded.
func (s *Site) describe(to io.Writer, found *source.Site, o Options) {
	for _, name := range slices.Sorted(maps.Keys(s.Rendered)) {
		_, _ = fmt.Fprintf(to, "%q %s", name, s.Rendered[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.public)) {
		if info, err := os.Stat(filepath.Join(s.docs, s.public[name])); err == nil && !refs.MayRefer(name) {
			_, _ = fmt.Fprintln(to, name, info.Size())
		}
	}
	_, _ = fmt.Fprintln(to, o.Config.Terms, o.Config.Synonyms)
	for _, doc := range found.Documents {
		_, _ = fmt.Fprintln(to, doc.URL, doc.Weight, doc.Filters, doc.Keywords)
		for block := range doc.Blocks() {
			_, _ = io.WriteString(to, block.Text)
		}
	}
}

// rootOf returns the path of a base URL, with both slashes.
func rootOf(base *url.URL) string { return strings.TrimSuffix(path.Join("/", base.Path), "/") + "/" }

// Has reports whether name is a file of the site.
func (s *Site) Has(name string) bool { return s.Rendered[name] != nil || s.public[name] != "" }

// Open opens a public file of the docs folder. Any other file does not exist.
func (s *Site) Open(name string) (*os.File, error) {
	if s.public[name] == "" {
		return nil, fs.ErrNotExist
	}
	return s.open(s.public[name])
}

// Page returns a public HTML file as it is published: with the dialog, whose
// scripts are under root, and without its comments.
func (s *Site) Page(name, root string) ([]byte, error) {
	if s.public[name] == "" {
		return nil, fs.ErrNotExist
	}
	page, err := s.load(s.public[name])
	if err != nil {
		return nil, err
	}
	page, _ = inject.Add(page, inject.Options{Root: root, Bundle: render.BundleDir, Offline: s.offline, Dialog: s.dialog})
	return page, nil
}

func (s *Site) load(name string) ([]byte, error) {
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err == nil && inject.IsHTML(name) {
		if data, err = render.AsPublished(data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return data, err
}

func (s *Site) open(name string) (*os.File, error) {
	// The file may have become a link since the folder was read.
	docs, err := filepath.EvalSymlinks(s.docs)
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(docs, filepath.FromSlash(name)))
	if err != nil {
		return nil, err
	}
	relative, inside := within(docs, target)
	if !inside {
		return nil, fs.ErrNotExist
	}
	return os.OpenInRoot(docs, relative)
}

// standalone returns every file of the site.
func (s *Site) standalone() (files map[string][]byte, err error) {
	files = maps.Clone(s.Rendered)
	for name, inDocs := range s.public {
		if inject.IsHTML(name) {
			files[name], err = s.Page(name, inject.RootFrom(name))
		} else {
			files[name], err = s.load(inDocs)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
