package pack

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"quoth/pack/internal/publish"
	"quoth/pack/internal/read"
	"quoth/pack/internal/render"
	"quoth/site"
)

// Write packs docs and replaces the output folder's bundle. If it fails, or is
// killed, the folder still holds a whole bundle.
func Write(ctx context.Context, docs string, o Options) (Summary, error) {
	if err := o.chooseOutput(docs); err != nil {
		return Summary{}, err
	}
	packed, err := Build(ctx, docs, o)
	if err != nil {
		return Summary{}, err
	}
	if o.AddDialog && packed.Site == nil {
		return writeWithDialog(docs, packed, o)
	}
	files := packed.Bundle
	if packed.Rendered = packed.Site != nil; packed.Rendered {
		if files, err = packed.Site.standalone(); err != nil {
			return Summary{}, err
		}
		for name, data := range packed.Bundle {
			files[render.BundleDir+"/"+name] = data
		}
	}
	return writeFiles(packed.Summary, o.Output, files, publish.Options{})
}

// WriteWorker packs docs into a Cloudflare Workers project in the output folder.
// The settings files at the top of the project keep any edits made to them.
func WriteWorker(ctx context.Context, docs string, o Options) (Summary, error) {
	if err := o.chooseOutput(docs); err != nil {
		return Summary{}, err
	}
	j, err := start(ctx, docs, o)
	if err != nil {
		return Summary{}, err
	}
	indexed, err := j.index(ctx)
	if err != nil {
		return Summary{}, err
	}
	files, err := site.WorkerProject(indexed.Manifest, indexed.Files)
	if err != nil {
		return Summary{}, err
	}
	atTop := func(name string) bool { return !strings.Contains(name, "/") }
	return writeFiles(j.summary(indexed), o.Output, files, publish.Options{Editable: atTop})
}

func writeFiles(summary Summary, dir string, files map[string][]byte, o publish.Options) (Summary, error) {
	report, err := publish.Write(dir, files, o)
	if err != nil {
		return Summary{}, err
	}
	summary.Output, summary.Kept = dir, report.Kept
	summary.Files, summary.Size = len(files), sizeOf(files)
	return summary, nil
}

// chooseOutput sets the output folder, and refuses one that would do harm.
func (o *Options) chooseOutput(docs string) error {
	o.Output = cmp.Or(o.Output, filepath.Join(docs, render.BundleDir))
	docsInfo, docsErr := os.Stat(docs)
	outputInfo, outputErr := os.Stat(o.Output)
	if docsErr == nil && outputErr == nil && os.SameFile(docsInfo, outputInfo) {
		return fmt.Errorf("the output folder is the docs folder itself; choose another, such as %s", filepath.Join(docs, render.BundleDir))
	}
	if _, inside := within(docs, o.Output); inside {
		if page := foreignDocument(o.Output); page != "" {
			return fmt.Errorf("the output folder holds %s, which would be left out of the pack; choose another folder", filepath.Join(o.Output, page))
		}
	}
	if _, inside := within(o.Output, o.CacheDir); inside && o.CacheDir != "" {
		return fmt.Errorf("the cache %s would be published with the output folder; keep it elsewhere", o.CacheDir)
	}
	return nil
}

// foreignDocument returns a document in a folder that has never been an output, or "".
func foreignDocument(dir string) (found string) {
	if _, err := os.Stat(filepath.Join(dir, publish.LedgerName)); err == nil {
		return ""
	}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && read.FormatOf(name) != "" {
			found = name
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// within returns name as seen from dir, and whether it is inside dir.
func within(dir, name string) (relative string, inside bool) {
	dir, dirErr := filepath.Abs(dir)
	name, nameErr := filepath.Abs(name)
	relative, err := filepath.Rel(dir, name)
	return relative, cmp.Or(dirErr, nameErr, err) == nil && filepath.IsLocal(relative)
}
