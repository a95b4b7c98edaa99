package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"

	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/internal/index"
	"quoth/pack/internal/source"
)

// packFlags are shared by every command that reads a docs folder. A flag adds
// to a list in quoth.toml, and replaces any other setting.
type packFlags struct {
	Docs      string   `arg:"" help:"The folder of documentation."`
	Config    string   `placeholder:"FILE" help:"The configuration file. The default is quoth.toml in the docs folder."`
	BaseURL   string   `name:"base-url" placeholder:"URL" help:"Where the site's root is published, such as /docs/."`
	URLStyle  string   `name:"url-style" placeholder:"STYLE" help:"How file names become addresses: auto, file, clean, directory or bare."`
	Include   []string `sep:"none" placeholder:"GLOB" help:"Read only the files that match. May be repeated."`
	Exclude   []string `sep:"none" placeholder:"GLOB" help:"Leave out the files that match. May be repeated."`
	Root      string   `placeholder:"SELECTOR" help:"The element that holds a page's main text."`
	Ignore    []string `sep:"none" placeholder:"SELECTOR" help:"Leave out the elements that match. May be repeated."`
	Pages     []string `sep:"none" placeholder:"GLOB:KEY=VALUE" help:"Give the pages that match a weight, version, language or tag. May be repeated."`
	Term      []string `sep:"none" placeholder:"PHRASE" help:"Treat a phrase as one term, or with a leading ! do not. May be repeated."`
	Synonym   []string `sep:"none" placeholder:"A,B" help:"Let words stand for each other. May be repeated."`
	Publish   []string `sep:"none" placeholder:"GLOB" help:"Serve or copy the files that match, although no page refers to them. May be repeated."`
	Generator string   `placeholder:"auto|none" help:"Whether to follow the rules of a site generator whose configuration is found."`
	Strict    bool     `help:"Fail if any document is not read, or text may be lost."`
	Quick     bool     `help:"Skip the encoder: a much faster first pack, and weaker answers to questions in other words."`
	Cache     string   `placeholder:"DIR" env:"QUOTH_CACHE" help:"Where to keep work that speeds up the next pack. The default is in the user's cache folder."`
	NoCache   bool     `help:"Neither read nor write the cache."`
	Verbose   bool     `short:"v" help:"Name every skipped and copied file."`
	Quiet     bool     `short:"q" help:"Print only warnings and errors."`
}

func (f *packFlags) options() (pack.Options, error) {
	c, err := config.Load(f.Docs, f.Config)
	if err != nil {
		return pack.Options{}, err
	}
	c.BaseURL = cmp.Or(f.BaseURL, c.BaseURL)
	c.URLStyle = cmp.Or(config.URLStyle(f.URLStyle), c.URLStyle)
	c.Root = cmp.Or(f.Root, c.Root)
	c.Generator = cmp.Or(f.Generator, c.Generator)
	c.Publish = append(c.Publish, f.Publish...)
	c.Strict = c.Strict || f.Strict
	c.Include = append(c.Include, f.Include...)
	c.Exclude = append(c.Exclude, f.Exclude...)
	c.Ignore = append(c.Ignore, f.Ignore...)
	c.Terms = append(c.Terms, f.Term...)
	for _, group := range f.Synonym {
		c.Synonyms = append(c.Synonyms, strings.Split(group, ","))
	}
	for _, written := range f.Pages {
		rule, err := pageRule(written)
		if err != nil {
			return pack.Options{}, fmt.Errorf("--pages %s: %w", written, err)
		}
		c.Pages = append(c.Pages, rule)
	}
	o := pack.Options{Config: c, Quick: f.Quick}
	if !f.NoCache {
		o.CacheDir = cmp.Or(f.Cache, pack.DefaultCacheDir())
	}
	return o, c.Validate()
}

func pageRule(written string) (config.PageRule, error) {
	match, setting, _ := strings.Cut(written, ":")
	key, value, _ := strings.Cut(setting, "=")
	rule := config.PageRule{Match: match}
	switch {
	case value == "":
		return rule, errors.New("write it as GLOB:KEY=VALUE, such as old/**:weight=0.5")
	case key == "weight":
		weight, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return rule, errors.New("the weight must be a number")
		}
		rule.Weight = &weight
	case key == "version":
		rule.Version = value
	case key == "language":
		rule.Language = value
	case key == "tag":
		rule.Tags = []string{value}
	default:
		return rule, errors.New("the key must be weight, version, language or tag")
	}
	return rule, nil
}

// packer is pack.Write, or something like it.
type packer func(ctx context.Context, docs string, o pack.Options) (pack.Summary, error)

// run packs with a progress bar and a closing summary.
func (f *packFlags) run(out *output, packDocs packer) error {
	// The collector counts these untouched bytes, and so runs seldom while the heap is small.
	defer runtime.KeepAlive(make([]byte, 48<<20))
	o, err := f.options()
	if err != nil {
		return err
	}
	bar := newProgress()
	if !f.Quiet && isTerminal(os.Stderr) {
		o.Progress = bar.update
	}
	summary, err := packDocs(context.Background(), f.Docs, o)
	elapsed := bar.finish()
	if err != nil {
		return err
	}
	warnUnreadable(summary.Skipped)
	for _, warning := range summary.Warnings {
		warn("%s", warning)
	}
	for _, name := range summary.Kept {
		warn("kept %s, which you have edited", name)
	}
	if !f.Quiet {
		printSummary(out, summary, elapsed, f.Verbose)
	}
	return out.Flush()
}

// read reads the documents for a command that only lists what is in them.
func (f *packFlags) read() (*source.Site, config.Config, error) {
	o, err := f.options()
	if err != nil {
		return nil, o.Config, err
	}
	site, err := pack.Read(context.Background(), f.Docs, o)
	if err == nil {
		warnUnreadable(site.Skipped)
	}
	return site, o.Config, err
}

type packCommand struct {
	packFlags
	Output        string `short:"o" placeholder:"DIR" help:"The folder to write. The default is DOCS/quoth."`
	Render        bool   `help:"Write a browsable site too, with the bundle in its quoth folder."`
	Offline       bool   `help:"Make the output work from file://, with no server."`
	AddDialog     bool   `help:"Add the dialog to the built site's own pages, in place of the theme's search box."`
	ServiceWorker bool   `help:"Let a rendered site work with the network off, once a reader has visited it."`
}

func (c *packCommand) Run(out *output) error {
	return c.run(out, func(ctx context.Context, docs string, o pack.Options) (pack.Summary, error) {
		o.Output, o.Render, o.Offline, o.AddDialog = c.Output, c.Render, c.Offline, c.AddDialog
		o.Config.ServiceWorker = o.Config.ServiceWorker || c.ServiceWorker
		return pack.Write(ctx, docs, o)
	})
}

type workerCommand struct {
	packFlags
	Output string `short:"o" required:"" placeholder:"PROJECT" help:"The folder to write the project to."`
}

func (c *workerCommand) Run(out *output) error {
	return c.run(out, func(ctx context.Context, docs string, o pack.Options) (pack.Summary, error) {
		o.Output = c.Output
		return pack.WriteWorker(ctx, docs, o)
	})
}

type termsCommand struct {
	packFlags
	JSON bool `help:"Print a line of JSON for each term."`
}

func (c *termsCommand) Run(out *output) error {
	site, settings, err := c.read()
	if err != nil {
		return err
	}
	for _, term := range index.Terms(site.Documents, settings.Terms) {
		if !c.JSON {
			out.line("%6d  %s%s%s", term.Count, out.paint(bold, term.Text),
				printable(listed(" (", term.Acronyms, ")")), out.paint(faint, listed("  also: ", term.Variants, "")))
		} else if err := out.json(term); err != nil {
			return err
		}
	}
	return nil
}

// listed joins items between two strings, or is empty if there are none.
func listed(before string, items []string, after string) string {
	if len(items) == 0 {
		return ""
	}
	return before + strings.Join(items, ", ") + after
}

type sentencesCommand struct{ packFlags }

func (c *sentencesCommand) Run(out *output) error {
	site, _, err := c.read()
	if err != nil {
		return err
	}
	for _, sentence := range index.Sentences(site.Documents) {
		if sentence.Headings == nil {
			sentence.Headings = []string{}
		}
		if err := out.json(sentence); err != nil {
			return err
		}
	}
	return nil
}
