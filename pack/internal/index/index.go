// Package index compiles documents into a bundle: it cuts them into sentences,
// parses those into logical forms, and files each predicate under its word.
package index

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"quoth/core/bundle"
	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/pack/internal/encode"
	"quoth/pack/internal/memo"
	"quoth/pack/internal/read"
	"quoth/pack/internal/terms"
)

// Options adjust a build.
type Options struct {
	Base     string
	Terms    []string
	Synonyms [][]string
	Pins     []Pin
	// CacheDir, when set, keeps each page's analysis, and compressed files, for the next build.
	CacheDir string
	Progress func(done, total int)
	// Quick makes the passages' vectors with a table, in place of the encoder.
	Quick bool
	// Encoder, when set, replaces the built-in model.
	Encoder          *encode.Model
	EncodingProgress func(done, total int)
	// Stop, once it is closed, ends the encoding early. The bundle must then be thrown away.
	Stop <-chan struct{}
	// Without switches parts off, to measure what they add.
	Without Without
}

// Without names the parts of the analysis that can be switched off.
type Without struct {
	Terms, Synonyms, Hyponyms, Similar, Attachment bool
	Logic                                          mlf.Options
}

// Bundle is a packed site. Every file is gzipped.
type Bundle struct {
	Manifest []byte
	Files    map[string][]byte
	Pages    int
	// Sentences counts the sentences, cells and blocks of code.
	Sentences int
	Terms     []terms.Term
	Filters   []bundle.Filter
	// IsQuick is set if Options.Quick was, or if the site is too large for the encoder.
	IsQuick bool
}

// Build compiles documents into a bundle. The same documents give the same bytes.
func Build(documents []*read.Document, options Options) (*Bundle, error) {
	if len(documents) == 0 {
		return nil, errors.New("there are no documents to index")
	}
	b := newBuild(documents, memo.Open(options.CacheDir, "analyses", fmt.Sprint(options.Without)))
	pins, err := placePins(options.Pins, b.pages)
	if err != nil {
		return nil, err
	}
	chooseKeywords(b.pages)
	units := b.units()
	w := writer{
		files: map[string][]byte{}, cache: memo.Open(options.CacheDir, "files", ""),
		manifest: bundle.Manifest{Base: options.Base, Pages: len(documents), Parts: len(b.pages), Units: len(units), Pins: pins},
	}
	// Several steps of the main work use one core, so whatever does not depend on it runs meanwhile.
	var surface, others sync.WaitGroup
	var sequences []sequence
	surface.Go(func() {
		sequences = b.readSequences()
		others.Go(func() { w.addPairs(sequences) })
	})
	surface.Go(func() {
		countLinks(b.pages)
		others.Go(func() { w.addNames(b.pages) })
		markRepeats(units)
	})
	var found []terms.Term
	if !options.Without.Terms {
		found = b.findTerms(withSynonymPhrases(options.Terms, options.Synonyms))
	}
	b.analyse(found, options)
	surface.Wait()
	eachUnit(sequences, func(unit int32, fragment bundle.Fragment, _ []byte) { units[unit].text.Fragment = fragment })
	others.Go(b.cache.Save)
	b.cache, b.analysers = nil, nil
	others.Go(func() { w.addOutline(units) })
	others.Go(func() { w.addTexts(units) })
	entries, vectors := b.entries(found, options)
	w.manifest.Vectors = w.addNoise(vectors.Encode())
	w.manifest.HasStems = b.hasStems
	w.addWords(entries)
	w.addMeanings(entries)
	w.addSpelling(entries)
	others.Wait()
	facets, filters := facetsOf(b.pages)
	addAreas(filters, documents)
	w.manifest.Facets, w.manifest.Filters = w.add(bundle.EncodeFacets(facets)), filters
	w.cache.Save()
	return &Bundle{
		Manifest: thorough.compress(w.manifest.Encode()), Files: w.files,
		Pages: len(documents), Sentences: w.manifest.Sentences, Terms: found, Filters: w.manifest.Filters,
		IsQuick: vectors.IsQuick,
	}, nil
}

// Terms returns the site's multi-word terms, adjusted by the maintainer's list.
func Terms(documents []*read.Document, own []string) []terms.Term {
	return newBuild(documents, nil).findTerms(own)
}

// Sentence is a text that a bundle can return, with its context.
type Sentence struct {
	Page     string   `json:"page"`
	Text     string   `json:"text"`
	Title    string   `json:"title"`
	Headings []string `json:"headings"`
	Label    string   `json:"label"`
	Kind     string   `json:"kind"`
	URL      string   `json:"url"`
}

// Sentences returns the sentences, cells and blocks of code of the documents.
func Sentences(documents []*read.Document) []Sentence {
	var sentences []Sentence
	for _, p := range newBuild(documents, nil).pages {
		for _, u := range p.units {
			if place := u.text.Place; !u.Shape.Kind().OpensScope() {
				sentences = append(sentences, Sentence{
					Page: place.Page.Path, Text: u.text.Text, Title: place.Page.Title, Headings: place.Headings,
					Label: place.Label, Kind: u.Shape.Kind().String(), URL: place.Page.URL,
				})
			}
		}
	}
	return sentences
}

// build is the state of one Build.
type build struct {
	pages     []page
	lexicon   lexicon
	cache     *memo.File
	analysers []analyser // one for each worker
	hasStems  bool
}

func newBuild(documents []*read.Document, cache *memo.File) *build {
	b := &build{pages: partsOf(documents), cache: cache, analysers: make([]analyser, runtime.GOMAXPROCS(0))}
	// Growing the lexicon would cost more than filling it.
	likelyKeys := outsideWords + 24*len(b.pages)
	b.lexicon = lexicon{ids: make(map[string]keyID, likelyKeys), keys: make([]string, 0, likelyKeys)}
	for i := range b.analysers {
		a := &b.analysers[i]
		a.lexicon, a.hasCache, a.ids = &b.lexicon, cache != nil, map[string]keyID{}
	}
	inParallel(len(b.pages), func(worker, i int) {
		p := &b.pages[i]
		p.units = splitUnits(p.document, p.sections)
		if p.continues {
			p.units[0].Shape |= bundle.Continues
		}
		if cache != nil {
			b.analysers[worker].sumUp(p, cache)
		}
	})
	return b
}

func (b *build) unitCount() (count int) {
	for i := range b.pages {
		count += len(b.pages[i].units)
	}
	return count
}

// units lists those of the whole site.
func (b *build) units() []*unit {
	units := make([]*unit, 0, b.unitCount())
	for i := range b.pages {
		for k := range b.pages[i].units {
			units = append(units, &b.pages[i].units[k])
		}
	}
	return units
}

func (b *build) findTerms(own []string) []terms.Term {
	counters, evidence := make([]terms.Counter, len(b.analysers)), make([]terms.Evidence, len(b.pages))
	inParallel(len(b.pages), func(worker, i int) {
		a, p := &b.analysers[worker], &b.pages[i]
		evidence[i] = b.cache.Value(b.cache.Key([]byte("terms"), p.digest[:]), func() []byte {
			a.readProse(p, func(u *unit) { counters[worker].Add(a.tokens, a.keys, u.marked) })
			return counters[worker].Take()
		})
	})
	return terms.Find(evidence, own)
}

func (b *build) analyse(found []terms.Term, options Options) {
	keys := make([][]string, len(found))
	for i, term := range found {
		keys[i] = term.Keys
	}
	termSet := lang.English().Logic.TermSet(keys)
	model := full.English().Parser
	if options.Without.Attachment {
		model = model.WithoutRules()
	}
	for i := range b.analysers {
		a := &b.analysers[i]
		a.model, a.terms, a.logic = model, termSet, options.Without.Logic
	}
	index := indexTerms(found, b.cache)
	done := counter(options.Progress, len(b.pages))
	inParallel(len(b.pages), func(worker, i int) {
		b.analysers[worker].analyseOrRestore(&b.pages[i], b.cache, index)
		b.analysers[worker].addKeywordRows(&b.pages[i])
		done()
	})
}
