package main

import (
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"quoth/core"
	"quoth/core/bundle"
	"quoth/core/fivew"
	"quoth/core/pipeline"
	"quoth/internal/lang/english"
	"quoth/site/internal/woven"
)

// products are the two sets of files that a build makes.
type products struct {
	embedded files // site/dist
	npm      files
}

// bundler compiles entry points of site/src and remembers the first failure.
type bundler struct {
	src string
	// defined are the constants that src/constants.d.ts declares.
	defined map[string]string
	err     error
}

func bundleScripts(root string, module []byte) (products, error) {
	b := bundler{src: filepath.Join(root, "site", "src"), defined: map[string]string{
		"MANIFEST_FILE":       strconv.Quote(bundle.ManifestName),
		"MISSING_MODELS":      strconv.Quote(pipeline.ModelsFile),
		"DEFAULT_LIMIT":       strconv.Itoa(core.DefaultLimit),
		"MAX_LIMIT":           strconv.Itoa(core.MaxLimit),
		"MAX_FIVEW_BYTES":     strconv.Itoa(fivew.MaxBytes),
		"MAX_QUESTION_LENGTH": strconv.Itoa(core.MaxQuestionLength),
	}}
	// Hosts often leave .wasm uncompressed, so the module is shipped gzipped.
	pieces, err := piecesOf(module)
	if err != nil {
		return products{}, err
	}
	engine, err := compress(woven.Split(pieces)...)
	if err != nil {
		return products{}, err
	}
	model, err := os.ReadFile(filepath.Join(root, "core", "fivew", "english", "fivew.model"))
	if err != nil {
		return products{}, err
	}
	if model, err = compress(model); err != nil {
		return products{}, err
	}
	shared := files{}
	b.define("FIVEW_FILE", shared.addHashed("fivew", ".bin", model))
	models, err := lateModels(root)
	if err != nil {
		return products{}, err
	}
	b.define("MODELS_FILE", shared.addHashed("models", ".bin", models))
	b.define("ENGINE_FILE", shared.addHashed("engine", ".bin", engine))

	embedded := maps.Clone(shared)
	b.define("WORKER_FILE", embedded.addHashed("worker", ".js", b.script("worker.ts", api.FormatIIFE)))
	b.define("REPLIES_FILE", embedded.addHashed("dialog", ".js", b.script("dialog/replies/index.ts", api.FormatESModule)))
	if err := b.addTranslations(embedded); err != nil {
		return products{}, err
	}
	embedded["quoth.js"] = b.script("quoth.ts", api.FormatESModule)
	embedded["quoth-offline.js"] = b.script("quoth-offline.ts", api.FormatIIFE)
	embedded["quoth-sw.js"] = b.script("service-worker.ts", api.FormatIIFE)
	embedded["page.js"] = b.script("rendered/page.ts", api.FormatIIFE)
	embedded["reload.js"] = b.script("rendered/reload.ts", api.FormatIIFE)
	embedded["edge.js"] = b.script("edge/worker.ts", api.FormatESModule)

	if embedded["notice.txt"], err = os.ReadFile(filepath.Join(root, "NOTICE")); err != nil {
		return products{}, err
	}

	npm := maps.Clone(shared)
	if err := b.addPlugins(npm); err != nil {
		return products{}, err
	}
	npm["quoth.js"] = b.script("npm-browser.ts", api.FormatESModule)
	npm["node.js"] = b.script("npm-node.ts", api.FormatESModule)
	npm["quoth.d.ts"], err = os.ReadFile(filepath.Join(b.src, "api.d.ts"))
	return products{embedded, npm}, errors.Join(b.err, err)
}

// lateModels returns the file that the engine's loadModels takes, gzipped.
func lateModels(root string) ([]byte, error) {
	ranker, err := os.ReadFile(filepath.Join(root, "core", "pipeline", "ranker.bin"))
	if err != nil {
		return nil, err
	}
	return compress(slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(english.Parser))), []byte(english.Parser), ranker))
}

func (b *bundler) define(name, value string) {
	b.defined[name] = strconv.Quote(value)
}

func (b *bundler) script(entry string, format api.Format) []byte {
	return b.compile(api.BuildOptions{
		EntryPoints: []string{filepath.Join(b.src, filepath.FromSlash(entry))},
		Format:      format,
		Target:      api.ES2022,
		Define:      b.defined,
		External:    []string{"node:*", "./engine.wasm", "./manifest.bin", "./models.bin", "./assets.bin"},
		Plugins:     []api.Plugin{{Name: "styles", Setup: b.loadStyles}},
	})
}

// loadStyles makes an imported style sheet a string, minified.
func (b *bundler) loadStyles(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		styles := string(b.compile(api.BuildOptions{EntryPoints: []string{args.Path}}))
		return api.OnLoadResult{Contents: &styles, Loader: api.LoaderText}, nil
	})
}

func (b *bundler) compile(options api.BuildOptions) []byte {
	options.AbsWorkingDir = b.src
	options.Bundle = true
	options.MinifyWhitespace, options.MinifySyntax, options.MinifyIdentifiers = true, true, true
	result := api.Build(options)
	if len(result.Errors) == 0 {
		return result.OutputFiles[0].Contents
	}
	if b.err == nil {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		b.err = errors.New(strings.Join(messages, ""))
	}
	return nil
}
