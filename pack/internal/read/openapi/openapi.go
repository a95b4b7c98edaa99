// Package openapi reads OpenAPI 3 descriptions. It writes one as the reference
// page that a person would: an entry for each operation, parameter and field,
// with lines such as "Default: 20", from which facts are compiled.
package openapi

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/html"

	"quoth/pack/internal/read/markdown"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Reader reads OpenAPI 3.0 and 3.1, in JSON or YAML.
var Reader = model.Reader{Format: model.OpenAPI, MaxSize: MaxSize, Read: readSpec, Reads: model.Extensions(".json", ".yaml", ".yml")}

// writer writes a description as HTML.
type writer struct {
	page      *model.Page
	spec      *openapi3.T
	out       bytes.Buffer
	err       error
	fragments map[fragment]string
	// fieldIDs is set for a page that Quoth renders. Other viewers have no such ids.
	fieldIDs bool
	ids      map[string]bool
	withheld bool // something is marked as internal

	named  map[string]*openapi3.SchemaRef // the object schemas that have been mentioned
	listed map[string]bool                // and those whose fields have been written
	queue  []string                       // of the named, in order
	steps  int
}

type fragment struct {
	text string
	sink int
}

func readSpec(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	spec, err := load(page, data, o)
	if err != nil {
		return err
	}
	w := &writer{
		page: page, spec: spec, fieldIDs: o.KeepHTML, fragments: map[fragment]string{}, ids: map[string]bool{},
		named: map[string]*openapi3.SchemaRef{}, listed: map[string]bool{},
	}
	spec.Components, spec.Info = cmp.Or(spec.Components, &openapi3.Components{}), cmp.Or(spec.Info, &openapi3.Info{})
	if w.isInternal(spec.Extensions) || w.isInternal(spec.Info.Extensions) {
		page.Skip = model.ReasonDraft
		return nil
	}
	page.Title = spec.Info.Title
	if viewer, _ := spec.Extensions["x-quoth-url"].(string); viewer != "" && !o.KeepHTML && !page.SetAddress(viewer) {
		page.Warnings = append(page.Warnings, "x-quoth-url has no effect unless it is a path or an http(s) address")
	}
	w.heading(1, "", spec.Info.Title)
	w.prose(spec.Info.Description, 1)
	w.servers()
	w.authentication()
	w.operations()
	w.schemas()
	if w.err != nil {
		return w.err
	}
	return markdown.ReadHTML(page, w.out.Bytes(), o)
}

// isInternal knows the marks with which documentation tools leave something out.
func (w *writer) isInternal(extensions map[string]any) bool {
	for _, mark := range []string{"x-internal", "x-hidden", "x-excluded", "x-private", "x-scalar-ignore"} {
		if extensions[mark] == true {
			w.withheld = true
			return true
		}
	}
	return false
}

func (w *writer) servers() {
	servers := slices.DeleteFunc(w.spec.Servers, func(s *openapi3.Server) bool { return s == nil || w.isInternal(s.Extensions) })
	if len(servers) > 0 {
		w.heading(2, "servers", "Servers")
	}
	for _, server := range servers {
		w.line("Base URL", code(server.URL))
		w.prose(server.Description, inEntry)
		for _, name := range sortedKeys(server.Variables) {
			if v := server.Variables[name]; v != nil {
				schema := openapi3.NewStringSchema().WithDefault(v.Default)
				for _, value := range v.Enum {
					schema.Enum = append(schema.Enum, value)
				}
				w.field(field{name: name, role: "server variable", description: v.Description, schema: schema.NewRef(), owner: "servers"})
			}
		}
	}
}

func (w *writer) authentication() {
	schemes := w.spec.Components.SecuritySchemes
	maps.DeleteFunc(schemes, func(_ string, s *openapi3.SecuritySchemeRef) bool {
		return s == nil || s.Value == nil || w.isInternal(s.Value.Extensions)
	})
	if len(schemes) > 0 {
		w.heading(2, "section/Authentication", "Authentication")
	}
	for _, name := range sortedKeys(schemes) {
		scheme := schemes[name].Value
		w.entry("", name, func() {
			w.prose(scheme.Description, inEntry)
			w.line("Type", code(strings.TrimSpace(scheme.Type+" "+scheme.Scheme)))
			w.line("Name of the "+html.EscapeString(scheme.In)+" parameter", code(scheme.Name))
			w.line("Token format", code(scheme.BearerFormat))
			w.line("OpenID Connect URL", code(scheme.OpenIdConnectUrl))
			if flows := scheme.Flows; flows != nil {
				w.flows(flows.AuthorizationCode, flows.ClientCredentials, flows.Implicit, flows.Password)
			}
		})
	}
}

func (w *writer) flows(flows ...*openapi3.OAuthFlow) {
	scopes := map[string]string{}
	for _, flow := range flows {
		if flow != nil {
			w.line("Authorization URL", code(flow.AuthorizationURL))
			w.line("Token URL", code(flow.TokenURL))
			maps.Copy(scopes, flow.Scopes)
		}
	}
	for _, scope := range sortedKeys(scopes) {
		w.entry("", scope, func() { w.prose(scopes[scope], inEntry) })
	}
}

func (w *writer) write(markup ...string) {
	for _, piece := range markup {
		if w.err == nil {
			w.out.WriteString(piece)
		}
	}
	if err := plain.CheckSize(int64(w.out.Len()), model.MaxFileSize); err != nil {
		w.err = cmp.Or(w.err, fmt.Errorf("once its references are expanded, %w", err))
	}
}

// open writes a start tag, with an id if that is still free.
func (w *writer) open(tag, id string) {
	if id = strings.Join(strings.Fields(id), "-"); id == "" || w.ids[id] {
		w.write("<", tag, ">")
		return
	}
	w.ids[id] = true
	w.write("<", tag, ` id="`, html.EscapeString(id), `">`)
}

func (w *writer) heading(level int, id, text string) {
	if tag := fmt.Sprint("h", level); text != "" {
		w.open(tag, id)
		w.write(html.EscapeString(text), "</", tag, ">")
	}
}

func (w *writer) entry(id, term string, body func()) {
	if !w.fieldIDs {
		id = ""
	}
	w.write("<dl>")
	w.open("dt", id)
	w.write(code(term), "</dt><dd>")
	body()
	w.write("</dd></dl>")
}

// line states one fact, if there is a value. Both arguments are HTML.
func (w *writer) line(name, value string) {
	if value != "" {
		w.write("<p>", name, ": ", value, "</p>")
	}
}

// inEntry sinks a description's headings to paragraphs, as a heading would end the entry.
const inEntry = 6

// prose writes a description, which is Markdown.
func (w *writer) prose(text string, sink int) {
	if text == "" || w.err != nil {
		return
	}
	key := fragment{text, sink}
	if _, known := w.fragments[key]; !known {
		w.fragments[key], w.err = markdown.Fragment(w.page, text, sink)
	}
	w.write("<div>", w.fragments[key], "</div>")
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "<code>" + html.EscapeString(text) + "</code>"
}

func sortedKeys[M ~map[string]V, V any](m M) []string { return slices.Sorted(maps.Keys(m)) }
