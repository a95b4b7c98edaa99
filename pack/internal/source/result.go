package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"quoth/pack/internal/read"
)

func (s *site) result(found *listing, o Options) (*Site, error) {
	slices.SortFunc(s.skipped, func(a, b Skip) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(s.unlisted, func(a, b *read.Page) int { return cmp.Compare(a.Path, b.Path) })
	failure, losses := firstFailure(s.skipped, s.cfg.Strict), s.losses()
	switch {
	case failure != nil && (s.cfg.Strict || len(s.pages) == 0):
		return nil, failure
	case len(s.pages) == 0 && len(s.skipped) > 0:
		return nil, fmt.Errorf("no documents to pack: %d skipped, most as %q", len(s.skipped), commonestReason(s.skipped))
	case len(s.pages) == 0:
		return nil, errors.New("no documents found; Quoth reads HTML, Markdown, man pages, XML, plain text, OpenAPI, notebooks and PDF")
	case s.cfg.Strict && losses.first() != nil:
		return nil, losses.first()
	}
	files := s.publicFiles(found)
	chapters, positions := s.order()
	return &Site{
		Documents: documentsOf(s.pages), Unlisted: documentsOf(s.unlisted), Skipped: s.skipped, Losses: losses, Warnings: s.warnings(),
		Files: files, Pages: s.ownPages(files),
		Title: s.project.Title, Chapters: chapters, Positions: positions, Aliases: s.aliasTargets(),
		Generator: s.project.Name, GeneratorFile: s.project.Config, Base: s.base(o.KeepHTML), resolver: s.resolver,
	}, nil
}

func documentsOf(pages []*read.Page) []*read.Document {
	documents := make([]*read.Document, len(pages))
	for i, page := range pages {
		documents[i] = &page.Document
	}
	return documents
}

// warnings gives each of the pages' warnings once, with the first page that has it.
func (s *site) warnings() (warnings []string) {
	seen := map[string]bool{}
	for _, page := range s.pages {
		for _, warning := range page.Warnings {
			if !seen[warning] {
				seen[warning], warnings = true, append(warnings, page.Path+": "+warning)
			}
		}
	}
	return warnings
}

func commonestReason(skipped []Skip) string {
	counts := map[string]int{}
	for _, skip := range skipped {
		counts[skip.Reason]++
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}
