// Package source reads a folder of documentation into Documents. It decides
// which files are pages, reads them in parallel, and then settles what depends
// on the whole site: copies, repeated text, addresses and links.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"quoth/pack/config"
	"quoth/pack/internal/generators"
	"quoth/pack/internal/memo"
	"quoth/pack/internal/read"
)

// Skip is a file or folder that gave no Document.
type Skip struct {
	Path, Reason string
	Unreadable   bool // it should have been a page, but reading it failed
	Unread       bool // it is a document of a kind that Quoth does not read
}

// Site is a docs folder's content. Every list is sorted by path.
type Site struct {
	Documents []*read.Document
	// Unlisted are the sources that are rendered but not searched.
	Unlisted []*read.Document
	Skipped  []Skip
	Losses
	Warnings []string // of markup that has no effect
	// Files are those that may be published if something refers to them: nothing
	// hidden, excluded, drafted, rendered, outside the folder or written by Quoth.
	Files []string
	// Pages are the Files that are HTML pages of the site.
	Pages []string
	// Generator names the generator whose rules were followed, and GeneratorFile its configuration.
	Generator, GeneratorFile string
	// Base is the address of the site's root, if a setting or the generator gives one.
	Base string
	// Title is the site's name, if its generator gives one.
	Title string
	// Chapters holds each page's place in the generator's contents, and Positions the one that its front matter asks for.
	Chapters, Positions map[string]float64
	// Aliases holds pages by their other paths.
	Aliases map[string]*read.Document

	resolver *resolver
}

// Options are the settings of one run.
type Options struct {
	Output   string                // a folder not to read, as the run writes it
	CacheDir string                // where pages are kept between runs; "" for nowhere
	KeepHTML bool                  // fill in Document.HTML, and link to the pages rendered from it
	Progress func(done, total int) // never called by two goroutines at once
}

// Read reads every document in the docs folder. What could not be read, or may
// have been lost, is listed in the Site, or is an error if cfg.Strict is set.
func Read(ctx context.Context, docs string, cfg config.Config, o Options) (*Site, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	found, err := scan(ctx, docs, &cfg, o)
	if err != nil {
		return nil, err
	}
	s := &site{
		cfg: &cfg, skipped: found.skipped, aliases: maps.Clone(found.links), withheld: map[string]bool{},
		places: map[*read.Page]generators.Place{}, locales: map[*read.Page]string{}, repeated: map[string][]string{},
	}
	if s.project, err = findProject(found); err != nil {
		return nil, err
	}
	found.project = s.project
	if err := s.readFiles(ctx, found, o); err != nil {
		return nil, err
	}
	s.placePages()
	s.nameChapters()
	s.settleIncludes(ctx, found)
	s.dropUnsearched()
	s.dropSourceCopies()
	s.dropSpecCopies()
	s.dropUnmarked()
	s.markLocales()
	s.applyRules()
	s.markVersions()
	s.dropCanonicalCopies()
	s.dropCompilations()
	s.dropRepeatedText()
	s.dropUntranslated()
	s.dropSiteName()
	s.trimSiteName()
	s.markDated()
	s.dropUnlinked()
	s.assignAddresses(o.KeepHTML)
	if !o.KeepHTML {
		s.followGenerator()
	}
	s.takeOwnAddresses()
	s.resolveLinks()
	result, err := s.result(found, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", docs, err)
	}
	return result, nil
}

// site is the state of one Read.
type site struct {
	cfg          *config.Config
	readOptions  read.Options
	project      *generators.Project
	pages        []*read.Page
	unlisted     []*read.Page // rendered, but not searched
	skipped      []Skip
	withheld     map[string]bool     // the paths of files that must reach no output
	privateParts []string            // the files that withheld and unlisted pages include
	aliases      map[string]string   // other paths of pages, from links and .so stubs
	repeated     map[string][]string // each text dropped as repeated, and from where
	places       map[*read.Page]generators.Place
	locales      map[*read.Page]string
	resolver     *resolver
}

func (s *site) readFiles(ctx context.Context, found *listing, o Options) error {
	options, err := s.cfg.ReadOptions()
	if err != nil {
		return err
	}
	options.KeepHTML = o.KeepHTML
	options.HeadingID, options.RepeatMark = s.project.Anchors.ID, s.project.Anchors.RepeatMark
	cache := openCache(o, found.root, s.cfg, s.project.Anchors.Name)
	s.readOptions = options
	files := s.pageFiles(found)
	if slices.ContainsFunc(files, func(f file) bool { return read.FormatOf(f.name) == read.Man }) {
		if options.EmptyDir, err = os.MkdirTemp("", "quoth-man-"); err != nil {
			return err
		}
		defer func() { _ = os.Remove(options.EmptyDir) }()
	}
	pages, failures := make([]*read.Page, len(files)), make([]error, len(files))
	var next atomic.Int64
	var progress sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			var buffer bytes.Buffer
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				pages[i], failures[i] = found.readFile(ctx, files[i], &buffer, options, cache)
				if errors.Is(failures[i], read.ErrNoMandoc) {
					return failures[i]
				}
				if o.Progress != nil {
					progress.Lock()
					done++
					o.Progress(done, len(files))
					progress.Unlock()
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	cache.Save()
	for i, page := range pages {
		if failures[i] != nil {
			s.skipped = append(s.skipped, unreadable(files[i].name, failures[i]))
		} else {
			s.pages = append(s.pages, page)
		}
	}
	return nil
}

// dropUnsearched drops the pages that are not to be searched, whatever the rest of the site holds.
func (s *site) dropUnsearched() {
	s.drop(func(page *read.Page) string {
		switch {
		case page.AliasOf != "":
			s.aliases[page.Path] = page.AliasOf
			return reasonAlias
		case page.Skip != "":
			return page.Skip
		case page.NotSearchable:
			return reasonUnlisted
		case !s.cfg.Searches(page.Path):
			return reasonOutsideGlob
		}
		return ""
	})
}

func (l *listing) readFile(ctx context.Context, f file, buffer *bytes.Buffer, o read.Options, cache *memo.File) (*read.Page, error) {
	if err := f.load(buffer); err != nil {
		return nil, err
	}
	key := cache.Key([]byte(f.name), buffer.Bytes())
	kept := cache.Get(key) // which never changes, so the page's strings can share it
	if page := decodePage(unsafe.String(unsafe.SliceData(kept), len(kept))); page != nil {
		return page, nil
	}
	selfContained := true
	o.Include = func(name string) []byte {
		selfContained = false
		return l.included(f, name)
	}
	l.letInclude(&o, func() { selfContained = false })
	page, err := read.Read(ctx, f.name, buffer.Bytes(), o)
	if err == nil && selfContained {
		cache.Put(key, func(out []byte) []byte { return appendPage(out, page) })
	}
	return page, err
}

// load puts the file's content in buffer.
func (f file) load(buffer *bytes.Buffer) error {
	if err := read.CheckSize(f.name, f.size); err != nil {
		return err
	}
	opened, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	buffer.Reset()
	buffer.Grow(int(f.size) + bytes.MinRead)
	_, err = buffer.ReadFrom(io.LimitReader(opened, read.MaxXMLSize+1))
	return err
}

// included returns the content of the man page that another includes by name,
// from the top of the manual or from its own folder. Only listed files count.
func (l *listing) included(by file, name string) []byte {
	folder := path.Dir(by.name)
	for _, candidate := range []string{path.Join(path.Dir(folder), name), path.Join(folder, name)} {
		for _, name := range []string{candidate, candidate + ".gz"} {
			name = cmp.Or(l.links[name], name)
			i, found := slices.BinarySearchFunc(l.files, name, func(f file, name string) int { return cmp.Compare(f.name, name) })
			var content bytes.Buffer
			if found && read.FormatOf(name) == read.Man && l.files[i].load(&content) == nil {
				return content.Bytes()
			}
		}
	}
	return nil
}

func unreadable(name string, err error) Skip {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // the Skip names the file already
	}
	return Skip{Path: name, Reason: err.Error(), Unreadable: true}
}

// drop skips each page for which reasonFor gives a reason.
func (s *site) drop(reasonFor func(*read.Page) string) {
	kept := make([]*read.Page, 0, len(s.pages))
	for _, page := range s.pages {
		if reason := reasonFor(page); reason != "" {
			s.skip(page, reason)
		} else {
			kept = append(kept, page)
		}
	}
	s.pages = kept
}

// applyRules gives pages the weights and filters of quoth.toml, and their language as a filter.
func (s *site) applyRules() {
	for _, page := range s.pages {
		for _, rule := range s.cfg.Pages {
			if !config.Matches(rule.Match, page.Path) {
				continue
			}
			if rule.Weight != nil {
				page.Weight = *rule.Weight
			}
			if rule.Language != "" {
				page.Lang = read.PrimaryLanguage(rule.Language)
				s.locales[page] = page.Lang
			}
			if rule.Version != "" {
				delete(page.Filters, versionFilter)
				page.AddFilter(versionFilter, rule.Version)
			}
			for _, tag := range rule.Tags {
				page.AddFilter("tag", tag)
			}
		}
		page.AddFilter(languageFilter, s.localeOf(page))
	}
}
