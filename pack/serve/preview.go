package serve

import (
	"bytes"
	"context"
	"html"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"quoth/pack"
	"quoth/pack/internal/inject"
	"quoth/pack/internal/render"
	"quoth/pack/local"
	"quoth/site"
)

// Preview serves a docs folder as a site with the dialog on every page, its
// bundle at quoth/, and the API. It keeps all that in memory and writes nothing
// into the folder. Load it before it serves.
type Preview struct {
	current atomic.Pointer[snapshot]
}

// The files in the bundle's folder by which an open tab notices a new pack.
const (
	reloadFile  = "reload.js"
	versionFile = "version.txt"
)

// snapshot is one pack of the folder.
type snapshot struct {
	*pack.Packed
	api http.Handler
	// root is the path of the site's root, with both slashes. It follows the
	// base URL, since pages built for /docs/ look for their styles there.
	root string
}

// Load packs docs and starts serving the result. If it fails, the last pack stays.
func (p *Preview) Load(ctx context.Context, docs string, o pack.Options) (pack.Summary, error) {
	base, err := url.Parse(o.Config.BaseURL)
	if err != nil {
		return pack.Summary{}, err
	}
	root := strings.TrimSuffix(path.Join("/", base.Path), "/") + "/"
	o.Config.BaseURL = (&url.URL{Path: root}).EscapedPath() // links stay on this server
	o.Render = true
	o.Config.ServiceWorker = false // it would outlive this server, and answer for the next one on its port
	packed, err := pack.Build(ctx, docs, o)
	if err != nil {
		return pack.Summary{}, err
	}
	bundle, err := local.OpenFiles(packed.Bundle)
	if err != nil {
		return pack.Summary{}, err
	}
	packed.Bundle[reloadFile], packed.Bundle[versionFile] = site.ReloadScript(), []byte(packed.Site.Version)
	p.current.Store(&snapshot{Packed: packed, root: root, api: &api{bundle: bundle, cacheControl: "no-cache"}})
	return packed.Summary, nil
}

func (p *Preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s := p.current.Load()
	name := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, s.root), "/")
	file := s.find(name)
	// A site may have a page of its own at /ask or /info, which a browser asks for as HTML.
	wantsPage := file != "" && strings.Contains(r.Header.Get("Accept"), "text/html") && !r.URL.Query().Has("q")
	if isAPI(r.URL.Path) && !wantsPage {
		s.api.ServeHTTP(w, r)
		return
	}

	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Use GET.", http.StatusMethodNotAllowed)
	case r.URL.Path == "/" && s.root != "/":
		s.redirect(w, r, "")
	case file != "":
		s.serveFile(w, r, file)
	case s.has(name + "/index.html"):
		s.redirect(w, r, name+"/")
	default:
		s.notFound(w)
	}
}

func (s *snapshot) redirect(w http.ResponseWriter, r *http.Request, name string) {
	target := url.URL{Path: s.root + name, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, target.String(), http.StatusFound)
}

// find returns the file that an address means in any URL style, or "". Only
// names that the pack listed are ever found, so no address can leave the folder.
func (s *snapshot) find(name string) string {
	candidates := []string{name, name + ".html"}
	if name == "" || strings.HasSuffix(name, "/") {
		candidates = []string{name + "index.html", name + "index.htm", strings.TrimSuffix(name, "/") + ".html"}
	}
	for _, candidate := range candidates {
		if s.has(candidate) {
			return candidate
		}
	}
	return ""
}

func (s *snapshot) has(name string) bool { return s.inMemory(name) != nil || s.Site.Has(name) }

func (s *snapshot) inMemory(name string) []byte {
	if inBundle, ok := strings.CutPrefix(name, render.BundleDir+"/"); ok && s.Bundle[inBundle] != nil {
		return s.Bundle[inBundle]
	}
	return s.Site.Rendered[name]
}

func (s *snapshot) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	// Windows lets installed programs change the types that it reports for these.
	switch path.Ext(name) {
	case ".js", ".mjs":
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	case ".css":
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
	}
	if inject.IsHTML(name) {
		s.servePage(w, r, name)
		return
	}
	if data := s.inMemory(name); data != nil {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	file, err := s.Site.Open(name)
	if err != nil {
		s.notFound(w)
		return
	}
	defer file.Close()
	http.ServeContent(w, r, name, time.Time{}, file)
}

func (s *snapshot) servePage(w http.ResponseWriter, r *http.Request, name string) {
	page := s.inMemory(name)
	if page == nil {
		var err error
		if page, err = s.Site.Page(name, s.escapedRoot()); err != nil {
			s.notFound(w)
			return
		}
	}
	w.Header().Set("Content-Type", "text/html") // a page in another encoding declares it itself
	if utf8.Valid(page) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(s.reloading(page)))
}

func (s *snapshot) notFound(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(s.reloading(s.Site.NotFound)) // the reader has gone
}

// reloading adds the script that reloads a page when this snapshot has been replaced.
func (s *snapshot) reloading(page []byte) []byte {
	address := html.EscapeString(s.escapedRoot() + render.BundleDir + "/" + reloadFile)
	return inject.AddToBody(page, `<script defer="" src="`+address+`" data-version="`+s.Site.Version+`"></script>`)
}

func (s *snapshot) escapedRoot() string { return (&url.URL{Path: s.root}).EscapedPath() }
