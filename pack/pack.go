// Package pack turns a folder of documentation into a bundle. It runs the stages
// in order: source reads the files, index compiles them, site adds the scripts
// and the engine, render adds pages, and publish writes the folder.
package pack

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"quoth/core/bundle"
	"quoth/pack/config"
	"quoth/pack/internal/index"
	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/site"
)

// Options adjust a pack.
type Options struct {
	// Config is usually the result of config.Load.
	Config config.Config
	// Output is the folder to write. It defaults to quoth inside the docs folder.
	Output string
	// Render makes the output a whole site, with the bundle in its quoth folder.
	Render bool
	// Offline makes the output work from file://. It implies Render for
	// documentation that is mostly not HTML.
	Offline bool
	// Quick skips the encoder, which takes most of a first pack. Questions that
	// are not in the docs' own words are then answered less well.
	Quick bool
	// AddDialog makes Write add the dialog to the HTML pages of the docs folder itself.
	// A rendered site has it anyway.
	AddDialog bool
	// CacheDir, when set, keeps work that makes the next pack faster.
	CacheDir string
	// Progress, when set, is told how far each stage has come.
	Progress func(stage string, done, total int)
}

// Summary describes a pack.
type Summary struct {
	Pages, Sentences, Terms int
	// IndexSize is the size in bytes of the manifest and the data files.
	IndexSize int
	// TooLargeToEncode is set if the pack was quick without being asked to be.
	TooLargeToEncode bool
	Skipped          []source.Skip
	source.Losses
	// Warnings name the settings and the markup that have no effect.
	Warnings []string
	// Generator names the site generator whose rules were followed, and GeneratorFile its configuration.
	Generator, GeneratorFile string
	// Filters are the values that questions can be limited to, with their numbers of pages.
	Filters []bundle.Filter
	// Copied names the files of the docs folder that a rendered site holds.
	Copied []string

	// The rest is set when a folder was written.
	Output      string
	Rendered    bool
	Files, Size int
	// Kept names output files that were left alone because the user edited them.
	Kept []string
	// Dialogs counts the pages that have the dialog from AddDialog, by the theme whose box it replaces.
	Dialogs map[string]int
}

// Packed is a pack that is held in memory.
type Packed struct {
	Summary
	// Bundle holds the files of the bundle's folder, by their paths in it.
	Bundle map[string][]byte
	// Site is nil unless pages were rendered.
	Site *Site

	pages []string // the HTML files of the docs folder that are pages as they stand
}

// Build packs docs without writing anything but the cache.
func Build(ctx context.Context, docs string, o Options) (*Packed, error) {
	j, err := start(ctx, docs, o)
	if err == nil && o.Offline && !o.Render && mostlyRendered(j.source.Documents) {
		o.Render = true
		j, err = start(ctx, docs, o)
	}
	if err != nil {
		return nil, err
	}
	indexed, err := j.index(ctx)
	if err != nil {
		return nil, err
	}

	packed := &Packed{Summary: j.summary(indexed), pages: j.source.Pages}
	if o.Render {
		if packed.Site, err = newSite(docs, j.source, indexed.Terms, o); err != nil {
			return nil, err
		}
		packed.Copied = slices.Sorted(maps.Keys(packed.Site.public))
	}
	if packed.Bundle, err = site.Runtime(o.Offline, indexed.Manifest, indexed.Files, pagesToCache(j.source, packed.Site)); err != nil {
		return nil, err
	}
	if o.Render || o.AddDialog {
		packed.Bundle[inject.StyleFile] = inject.Styles
	}
	if o.Config.ServiceWorker && !o.Render && !o.Offline {
		packed.Warnings = append(packed.Warnings, "the service worker is turned on only with --render; a site with pages of its own needs its own sw.js")
	}
	return packed, nil
}

// Read reads the documents that a pack of docs would hold.
func Read(ctx context.Context, docs string, o Options) (*source.Site, error) {
	j, err := start(ctx, docs, o)
	if err != nil {
		return nil, err
	}
	return j.source, nil
}

// job is a pack whose documents have been read.
type job struct {
	Options
	source *source.Site
	cache  string // this site's folder in CacheDir
}

func start(ctx context.Context, docs string, o Options) (*job, error) {
	if o.Offline {
		// There is no server to find a folder's index page or to add an extension.
		o.Config.BaseURL, o.Config.URLStyle = "", config.URLFile
	}
	if err := checkCacheDir(o.CacheDir, docs); err != nil {
		return nil, err
	}
	j := &job{Options: o, cache: siteCache(o.CacheDir, docs)}
	if j.cache != "" {
		trimCache(o.CacheDir, maxCacheSize)
	}
	var err error
	j.source, err = source.Read(ctx, docs, o.Config, source.Options{
		Output:   o.Output,
		CacheDir: j.cache,
		KeepHTML: o.Render,
		Progress: j.progress("reading"),
	})
	return j, err
}

func (j *job) progress(stage string) func(done, total int) {
	if j.Progress == nil {
		return nil
	}
	return func(done, total int) { j.Progress(stage, done, total) }
}

func (j *job) index(ctx context.Context) (*index.Bundle, error) {
	var pins []index.Pin
	for _, answer := range j.Config.Answers {
		pins = append(pins, index.Pin(answer))
	}
	indexed, err := index.Build(j.source.Documents, index.Options{
		Base:     j.source.Base,
		Terms:    j.Config.Terms,
		Synonyms: j.Config.Synonyms,
		Pins:     pins,
		CacheDir: j.cache,
		Progress: j.progress("parsing"),

		Quick: j.Quick, EncodingProgress: j.progress("encoding"), Stop: ctx.Done(),
	})
	if err != nil {
		return nil, err
	}
	return indexed, ctx.Err()
}

func (j *job) summary(indexed *index.Bundle) Summary {
	return Summary{
		Pages: indexed.Pages, Sentences: indexed.Sentences, Terms: len(indexed.Terms),
		TooLargeToEncode: indexed.IsQuick && !j.Quick,
		IndexSize:        len(indexed.Manifest) + sizeOf(indexed.Files),
		Skipped:          j.source.Skipped, Losses: j.source.Losses, Warnings: slices.Concat(j.Config.Warnings, j.source.Warnings),
		Generator: j.source.Generator, GeneratorFile: j.source.GeneratorFile, Filters: indexed.Filters,
	}
}

func sizeOf(files map[string][]byte) (size int) {
	for _, data := range files {
		size += len(data)
	}
	return size
}

func mostlyRendered(documents []*read.Document) bool {
	rendered := 0
	for _, doc := range documents {
		if doc.Format != read.HTML {
			rendered++
		}
	}
	return 2*rendered > len(documents)
}

func folderName(docs string) string {
	if absolute, err := filepath.Abs(docs); err == nil {
		docs = absolute
	}
	return filepath.Base(docs)
}
