package pack

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/render"
	"quoth/pack/internal/source"
)

// webExtensions are those of the files that HTML pages and their styles load.
var webExtensions = strings.Fields(`.css .js .mjs .json .wasm .webmanifest .svg .png .jpg .jpeg .gif .webp .avif .ico
	.woff .woff2 .ttf .otf .eot .mp4 .webm .mp3 .ogg .pdf`)

// Site is the documentation as a web site: the pages that were rendered, and the
// files of the docs folder that may be published with them.
type Site struct {
	// Rendered holds the rendered files, by their paths in the site.
	Rendered map[string][]byte

	docs    string
	public  map[string]string // from a path in the site to the one in docs
	needed  []string          // the public files that the site cannot do without
	offline bool
}

func newSite(docs string, found *source.Site, rendered *render.Output, offline bool) *Site {
	s := &Site{Rendered: rendered.Files, docs: docs, public: map[string]string{}, needed: rendered.Linked, offline: offline}
	ownPages := slices.ContainsFunc(found.Documents, func(doc *read.Document) bool { return !render.Renders(doc) })
	for _, name := range found.Files {
		s.public[name] = name
		if ownPages && (render.IsHTML(name) || slices.Contains(webExtensions, strings.ToLower(path.Ext(name)))) {
			s.needed = append(s.needed, name)
		}
	}
	for _, doc := range found.Documents {
		if render.Renders(doc) {
			delete(s.public, doc.Path) // a source has comments and front matter that its page does not show
		} else if doc.Rendered != doc.Path && render.IsHTML(doc.Path) {
			s.public[doc.Rendered] = doc.Path
			s.needed = append(s.needed, doc.Rendered)
		}
	}
	return s
}

// Has reports whether name is a file of the site.
func (s *Site) Has(name string) bool { return s.Rendered[name] != nil || s.public[name] != "" }

// Open opens a public file of the docs folder. Any other file does not exist.
func (s *Site) Open(name string) (*os.File, error) {
	if s.public[name] == "" {
		return nil, fs.ErrNotExist
	}
	// The file may have become a link since the folder was read.
	docs, err := filepath.EvalSymlinks(s.docs)
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(docs, filepath.FromSlash(s.public[name])))
	if err != nil {
		return nil, err
	}
	relative, inside := within(docs, target)
	if !inside {
		return nil, fs.ErrNotExist
	}
	return os.OpenInRoot(docs, relative)
}

// standalone returns the rendered files with copies of all that they need.
func (s *Site) standalone() (map[string][]byte, error) {
	files := maps.Clone(s.Rendered)
	for _, name := range s.needed {
		if files[name] != nil {
			continue
		}
		file, err := s.Open(name)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(file)
		_ = file.Close()
		if err != nil {
			return nil, err
		}
		if render.IsHTML(name) {
			data = render.AddDialog(data, render.RootFrom(name), s.offline)
		}
		files[name] = data
	}
	return files, nil
}
