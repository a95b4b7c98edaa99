package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"quoth/core"
	"quoth/pack/internal/eval"
	"quoth/pack/local"
	"quoth/pack/serve"
)

// bundleFlag names the bundle to ask.
type bundleFlag struct {
	Bundle string `short:"b" default:"." placeholder:"DIR" env:"QUOTH_BUNDLE" help:"The folder that \"quoth pack\" wrote, or its http(s) address on a published site."`
}

func (f *bundleFlag) open() (*local.Bundle, error) {
	if local.IsURL(f.Bundle) {
		return local.OpenURL(context.Background(), f.Bundle)
	}
	return local.Open(f.Bundle)
}

type askCommand struct {
	bundleFlag
	Question []string `arg:"" optional:"" help:"The question. Put -- before one that starts with a dash."`
	Limit    *int     `short:"n" placeholder:"N" help:"The most results to give, up to ${max_limit}. The default is 5, or 10 with --batch."`
	Filter   []string `sep:"none" placeholder:"NAME:VALUE" help:"Keep only pages with this path, version, language or tag. May be repeated."`
	JSON     bool     `help:"Print the reply as JSON."`
	Explain  bool     `help:"Show the logical forms, the bindings and each substitution."`
	Batch    string   `placeholder:"FILE" help:"Answer each {\"id\", \"question\"} line of FILE (- for standard input) with a line of JSON."`
}

func (c *askCommand) Validate() error {
	switch {
	case c.Limit != nil && (*c.Limit < 1 || *c.Limit > core.MaxLimit):
		return fmt.Errorf("-n must be from 1 to %d", core.MaxLimit)
	case c.Batch != "" && len(c.Question) > 0:
		return errors.New("give a question or --batch, not both")
	}
	return nil
}

func (c *askCommand) Run(out *output) error {
	bundle, err := c.open()
	if err != nil {
		return err
	}
	options := core.Options{Explain: c.Explain}
	if c.Limit != nil {
		options.Limit = *c.Limit
	}
	if options.Filters, err = serve.ParseFilters(c.Filter); err != nil {
		return err
	}
	if err := bundle.CheckFilters(options.Filters); err != nil {
		return err
	}
	if c.Batch != "" {
		options.Limit = cmp.Or(options.Limit, eval.Depth)
		return runBatch(out, c.Batch, "question", func(question string) ([]byte, error) {
			reply, err := bundle.Ask(question, options)
			if err != nil {
				return nil, err
			}
			return reply.AppendJSON(nil), nil
		})
	}

	debug.SetGCPercent(-1) // one question allocates a few megabytes, and then the program ends
	reply, err := bundle.Ask(strings.Join(c.Question, " "), options)
	if err != nil {
		return err
	}
	if c.JSON {
		out.rawJSON(reply.AppendJSON(nil))
	} else {
		printReply(out, reply, c.Explain)
	}
	return nil
}
