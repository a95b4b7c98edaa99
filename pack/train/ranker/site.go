package main

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"

	"quoth/core/bundle"
	"quoth/core/pipeline"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
	"quoth/pack/train/internal/manuals"
)

// site is a bundle in memory, with the text of its passages.
type site struct {
	*manuals.Site
	store *bundle.Store
	files map[string][]byte
}

func packSite(documents []*read.Document, options index.Options) (*site, error) {
	built, err := index.Build(documents, options)
	if err != nil {
		return nil, err
	}
	manifest, err := gunzip(built.Manifest)
	if err != nil {
		return nil, err
	}
	store, err := bundle.Open(manifest)
	return &site{Site: manuals.NewSite(documents), store: store, files: built.Files}, err
}

// through runs a question up to and with a stage, supplying the files that it lacks.
func (s *site) through(run *pipeline.Run, stage string) error {
	for missing := run.Through(stage); len(missing) > 0; missing = run.Through(stage) {
		for _, name := range missing {
			data, err := gunzip(s.files[name])
			if err != nil {
				return err
			}
			if err := s.store.Supply(name, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func gunzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
