// Package index compiles documents into a bundle: it cuts them into sentences,
// parses those into logical forms, and files each predicate under its word.
package index

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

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
	b := newBuild(documents)
	pins, err := placePins(options.Pins, b.pages)
	if err != nil {
		return nil, err
	}
	b.cache = memo.Open(options.CacheDir, "analyses", fmt.Sprint(options.Without))
	var found []terms.Term
	if !options.Without.Terms {
		found = b.findTerms(withSynonymPhrases(options.Terms, options.Synonyms))
	}
	b.analyse(found, options)
	var saving sync.WaitGroup
	defer saving.Wait()
	saving.Go(b.cache.Save)
	b.cache, b.analysers = nil, nil
	countLinks(b.pages)
	var units []*unit
	for _, p := range b.pages {
		for i := range p.units {
			units = append(units, &p.units[i])
		}
	}

	w := writer{
		files: map[string][]byte{}, cache: memo.Open(options.CacheDir, "files", ""),
		manifest: bundle.Manifest{Base: options.Base, Pages: len(documents), Parts: len(b.pages), Units: len(units), Pins: pins},
	}
	// Gathering the entries uses one core, so the texts are written meanwhile.
	var texts sync.WaitGroup
	texts.Go(func() {
		markRepeats(units)
		w.addOutline(units)
	})
	texts.Go(func() {
		markFragments(b.pages)
		w.addTexts(units)
	})
	texts.Go(func() { w.addNames(b.pages) })
	texts.Go(func() { w.addPairs(units) })
	entries, vectors := b.entries(found, options)
	w.manifest.Vectors = w.addNoise(vectors.Encode())
	w.manifest.HasStems = b.hasStems
	w.addWords(entries)
	w.addMeanings(entries)
	w.addSpelling(entries)
	texts.Wait()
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
	return newBuild(documents).findTerms(own)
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
	for _, p := range newBuild(documents).pages {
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

func newBuild(documents []*read.Document) *build {
	b := &build{pages: partsOf(documents), analysers: make([]analyser, runtime.GOMAXPROCS(0))}
	for i := range b.analysers {
		b.analysers[i].lexicon = &b.lexicon
	}
	inParallel(len(b.pages), func(_, i int) {
		p := &b.pages[i]
		p.units = splitUnits(p.document, p.sections)
		if p.continues {
			p.units[0].Shape |= bundle.Continues
		}
	})
	return b
}

func (b *build) findTerms(own []string) []terms.Term {
	counters := make([]terms.Counter, len(b.analysers))
	inParallel(len(b.pages), func(worker, i int) {
		a, p := &b.analysers[worker], &b.pages[i]
		a.pairs = a.pairs[:0]
		for j := range p.units {
			if u := &p.units[j]; u.isProse() && p.isEnglish() {
				a.load(u)
				counters[worker].Add(a.tokens, a.keys, u.marked)
				if b.cache != nil {
					a.pairs = a.appendPairs(a.pairs)
				}
			}
		}
		p.pairs = slices.Clone(a.pairs)
	})
	for i := 1; i < len(counters); i++ {
		counters[0].Merge(&counters[i])
	}
	return counters[0].Terms(own)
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
	termsOf := termsByPair(found)
	chooseKeywords(b.pages)
	done := counter(options.Progress, len(b.pages))
	inParallel(len(b.pages), func(worker, i int) {
		b.analysers[worker].analyseOrRestore(&b.pages[i], b.cache, termsOf)
		b.analysers[worker].addKeywordRows(&b.pages[i])
		done()
	})
}

// counter returns a function that tells progress, which may be nil, of one more item done.
func counter(progress func(done, total int), total int) func() {
	var mutex sync.Mutex
	done := 0
	return func() {
		if progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			progress(done, total)
		}
	}
}

// inParallel calls work for each of n items, on as many workers as there are cores.
func inParallel(n int, work func(worker, item int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for item := int(next.Add(1)) - 1; item < n; item = int(next.Add(1)) - 1 {
				work(worker, item)
			}
		})
	}
	group.Wait()
}
