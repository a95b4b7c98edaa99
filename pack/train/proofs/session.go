package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"quoth/core"
	"quoth/core/bundle"
	"quoth/core/pipeline"
)

// session asks questions of the bundles in one folder.
type session struct {
	folder      string
	out, misses io.Writer

	manual string
	store  *bundle.Store
	run    pipeline.Run
}

// ask returns a reply with its checks. Unless isChecked, they change nothing in it.
func (s *session) ask(manual, question string, isChecked bool) (*core.Reply, error) {
	model, err := pipeline.Shipped()
	if err != nil {
		return nil, err
	}
	if manual != s.manual {
		manifest, err := s.load(manual, bundle.ManifestName)
		if err != nil {
			return nil, err
		}
		if s.store, err = bundle.Open(manifest); err != nil {
			return nil, err
		}
		s.manual = manual
	}
	s.run.Start(s.store, model, pipeline.Request{Question: question, Limit: 1, Explain: true, LookUps: true, IgnoresCheck: !isChecked})
	for missing := s.run.Through(pipeline.LastStage); len(missing) > 0; missing = s.run.Through(pipeline.LastStage) {
		for _, name := range missing {
			data, err := s.load(manual, name)
			if err == nil {
				err = s.store.Supply(name, data)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return s.run.Reply, nil
}

func (s *session) load(manual, name string) ([]byte, error) {
	file, err := os.Open(filepath.Join(s.folder, manual, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return io.ReadAll(reader)
}

// miss lists a reply that went wrong.
func (s *session) miss(what, question string, reply *core.Reply) {
	fmt.Fprintf(s.misses, "%s: %s\n", what, question)
	if len(reply.Results) == 0 {
		return
	}
	first := &reply.Results[0]
	fmt.Fprintf(s.misses, "    %s [%.50s] %.220q -> %q\n", first.Page, first.Label, first.Text, first.Short+first.YesNo)
	for _, check := range first.Checks {
		if !check.Passed {
			fmt.Fprintf(s.misses, "    %s: %s\n", check.Check, check.Detail)
		}
	}
}
