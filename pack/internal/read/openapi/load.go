package openapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Limits on what one description may make the library parse.
const (
	MaxSize   = 16 << 20
	maxLoaded = 4 * MaxSize // bytes of the files that it refers to, each time that one is parsed
	maxValues = 2_000_000   // once YAML's aliases are expanded
	maxDepth  = 100
)

var (
	yamlVersion = regexp.MustCompile(`(?m)^["']?(?:openapi|swagger)["']? *:[ \t\x{a0}]*["']?(\d[\d.]*)`)
	jsonVersion = regexp.MustCompile(`"(?:openapi|swagger)"\s*:\s*"?(\d[\d.]*)`)
)

// Version returns the version of OpenAPI or Swagger that a JSON or YAML file declares
// at its top level, or "". The file may be damaged, or only the start of one.
func Version(data []byte) string {
	data, err := plain.Unpack(data, model.MaxFileSize)
	if err == nil {
		data, _, err = plain.Decode(data)
	}
	if err != nil || !bytes.Contains(data, []byte("openapi")) && !bytes.Contains(data, []byte("swagger")) {
		return ""
	}
	pattern := yamlVersion
	if isJSON(data) {
		pattern = jsonVersion
		var top struct{ OpenAPI, Swagger json.RawMessage }
		if json.Unmarshal(data, &top) == nil { // a package.json may name a version of "openapi" further down
			data = slices.Concat([]byte(`"openapi":`), top.OpenAPI, top.Swagger)
		}
	}
	if match := pattern.FindSubmatch(data); match != nil {
		return string(match[1])
	}
	return ""
}

var preamble = strings.NewReplacer("failed to unmarshal data: ", "", "yaml error: ", "", "yaml: construct errors:", "")

// jsonStart also matches JSON that a comment or a pasted fence has spoilt, so that it is reported.
var jsonStart = regexp.MustCompile("^\\s*(\\{|//|/\\*|```json)")

func isJSON(data []byte) bool { return jsonStart.Match(data[:min(len(data), 1024)]) }

// load parses a description and resolves its references, which may lead only to files of the docs folder.
func load(page *model.Page, data []byte, o model.Options) (spec *openapi3.T, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts parts of its input not to be null
			err = fmt.Errorf("invalid OpenAPI: %v", cause)
		}
	}()
	if data, err = prepare(data); err != nil {
		return nil, err
	}
	loader, loaded := openapi3.NewLoader(), 0
	files := map[string][]byte{page.Path: data}
	loader.ReadFromURIFunc = func(_ *openapi3.Loader, at *url.URL) (_ []byte, err error) {
		if at.Scheme != "" || at.Host != "" || !fs.ValidPath(at.Path) {
			return nil, fmt.Errorf("a reference leads to %.200q, and nothing outside the docs folder is read; copy it there", at)
		}
		if files[at.Path] == nil {
			if files[at.Path], err = loadPart(page, at.Path, o); err != nil {
				return nil, fmt.Errorf("%.200q, which it refers to: %w", at.Path, err)
			}
		}
		if loaded += len(files[at.Path]); loaded > maxLoaded {
			return nil, fmt.Errorf("its references load more than the limit of %d MiB; bundle them into one file", maxLoaded>>20)
		}
		return files[at.Path], nil
	}
	spec, err = loader.LoadFromDataWithPath(data, &url.URL{Path: page.Path})
	switch {
	case err != nil:
		return nil, fmt.Errorf("invalid OpenAPI: %.500s", plain.Collapse(preamble.Replace(err.Error())))
	case spec.OpenAPI == "":
		return nil, errors.New(`invalid OpenAPI: it has no "openapi" field with the version`)
	case !strings.HasPrefix(spec.OpenAPI, "3"):
		return nil, fmt.Errorf("it is OpenAPI %.20s, and only version 3 is read", spec.OpenAPI)
	case spec.Paths == nil && spec.Webhooks == nil && spec.Components == nil:
		return nil, errors.New(`invalid OpenAPI: it has no "paths", "webhooks" or "components"`)
	}
	return spec, nil
}

func loadPart(page *model.Page, name string, o model.Options) ([]byte, error) {
	_, text, found := o.Open(name)
	if !found {
		return nil, errors.New("missing, hidden or excluded")
	}
	page.Uses = append(page.Uses, name)
	if err := plain.CheckSize(int64(len(text)), MaxSize); err != nil {
		return nil, err
	}
	return prepare([]byte(text))
}

// prepare names a fault of syntax by its line, and refuses what would take the library too long.
func prepare(data []byte) ([]byte, error) {
	var root yaml.Node
	err := yaml.Unmarshal(data, &root)
	if err != nil && isJSON(data) { // not all JSON is YAML
		var value any
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, plain.JSONError(data, err)
		}
		root = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
		err = root.Content[0].Encode(value)
	}
	if err != nil {
		return nil, fmt.Errorf("invalid YAML: %s", plain.Collapse(err.Error()))
	}
	values := 0
	if err := weigh(&root, 0, &values); err != nil {
		return nil, err
	}
	// Many write "version: 1.0", which YAML takes for a number and the library refuses.
	isChanged := false
	for _, top := range root.Content {
		for _, version := range []*yaml.Node{valueOf(top, "openapi"), valueOf(valueOf(top, "info"), "version")} {
			if version.Kind == yaml.ScalarNode && version.ShortTag() != "!!str" {
				version.Tag, version.Style, isChanged = "!!str", yaml.DoubleQuotedStyle, true
			}
		}
	}
	if isChanged {
		return yaml.Marshal(&root)
	}
	return data, nil
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}

func weigh(n *yaml.Node, depth int, values *int) error {
	*values++
	switch {
	case *values > maxValues:
		return fmt.Errorf("has more than %d values, which is the limit; split it into several files", maxValues)
	case depth > maxDepth:
		return fmt.Errorf("values are nested more than %d deep, which is the limit", maxDepth)
	case n.Alias != nil:
		return weigh(n.Alias, depth+1, values)
	}
	for _, child := range n.Content {
		if err := weigh(child, depth+1, values); err != nil {
			return err
		}
	}
	return nil
}
