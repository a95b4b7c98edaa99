package openapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/html"
)

// field is a parameter, a header or a property.
type field struct {
	name, description string
	role              string // "query parameter"
	owner             string // the id of what it belongs to
	schema            *openapi3.SchemaRef
	example           any
	need              need
	isDeprecated      bool
	isSent            bool               // it is in a request's body, which has no read-only fields
	outer             []*openapi3.Schema // of the fields that it is in
}

func (w *writer) field(f field) {
	s := w.shapeOf(f.schema, false)
	if s.isInternal || f.isSent && s.ReadOnly || w.err != nil {
		return
	}
	w.entry(f.owner+"/"+f.name, f.name, func() {
		w.prose(cmp.Or(f.description, s.Description), inEntry)
		if f.isDeprecated || s.Deprecated {
			w.write("<p>Deprecated.</p>")
		}
		w.limits(s)
		w.line("Type", s.typeText())
		if f.example == nil {
			f.example = s.Example
		}
		w.line("Example", literal(f.example))
		w.write("<p>", html.EscapeString(f.status(s)), "</p>")
	})
	if f.schema != nil && !slices.Contains(f.outer, f.schema.Value) && len(f.outer) < maxDepth {
		f.name, f.outer = f.name+".", append(slices.Clip(f.outer), f.schema.Value)
		w.fields(s, f)
	}
}

func (f *field) status(s *shape) string {
	switch {
	case s.ReadOnly:
		return "Read-only " + f.role + "."
	case f.need == required:
		return "Required " + f.role + "."
	case f.need == depends:
		return "Required " + f.role + " in some variants."
	}
	return "Optional " + f.role + "."
}

// fields writes the properties of a shape. They take their role, and the start of their names, from parent.
func (w *writer) fields(s *shape, parent field) {
	for _, name := range sortedKeys(s.properties) {
		w.field(field{
			name: parent.name + name, schema: s.properties[name], need: s.needs[name],
			role: parent.role, owner: parent.owner, isSent: parent.isSent, outer: parent.outer,
		})
	}
}

// limits writes the default, and what a value must keep to.
func (w *writer) limits(s *shape) {
	w.line("Default", literal(s.Default))
	values := make([]string, len(s.Enum))
	for i, value := range s.Enum {
		values[i] = cmp.Or(literal(value), code("null"))
	}
	w.line("Allowed values", strings.Join(slices.Compact(values), ", "))
	w.bound(s.Min, s.ExclusiveMin, "Minimum", "greater")
	w.bound(s.Max, s.ExclusiveMax, "Maximum", "less")
	w.line("Minimum length", count(nonZero(s.MinLength), "character"))
	w.line("Maximum length", count(s.MaxLength, "character"))
	w.line("Minimum size", count(nonZero(s.MinItems), "item"))
	w.line("Maximum size", count(s.MaxItems, "item"))
	w.line("Format", code(s.Format))
	w.line("Pattern", code(s.Pattern))
}

func (w *writer) bound(limit *float64, exclusive openapi3.ExclusiveBound, name, comparison string) {
	if exclusive.IsTrue() {
		limit, exclusive.Value = nil, limit
	}
	if limit != nil {
		w.line(name, number(*limit))
	}
	if exclusive.Value != nil {
		w.write("<p>Must be ", comparison, " than ", number(*exclusive.Value), ".</p>")
	}
}

// schemas describes, once, each named object whose fields no request has listed.
func (w *writer) schemas() {
	// A schema that nothing public mentions may belong to what is internal.
	if all := w.spec.Components.Schemas; !w.withheld {
		for _, name := range sortedKeys(all) {
			if all[name] != nil && all[name].Value != nil && !w.isInternal(all[name].Value.Extensions) {
				w.mention(name, all[name])
			}
		}
	}
	heading := "Schemas"
	for i := 0; i < len(w.queue) && w.err == nil; i++ { // which grows meanwhile
		name := w.queue[i]
		s := w.shapeOf(w.named[name], true)
		if w.listed[name] || s.isInternal || len(s.properties) == 0 && s.Description == "" {
			continue
		}
		w.heading(2, "schemas", heading)
		heading = ""
		w.heading(3, schemaID(name), name)
		w.prose(s.Description, inEntry)
		w.limits(s)
		w.fields(s, field{role: "field", owner: schemaID(name)})
	}
}

func schemaID(name string) string { return "schema/" + name }

// literal shows a value as JSON does, but a word without its quotes.
func literal(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return code(number(value))
	case string:
		if value != "" && value == strings.TrimSpace(value) {
			return code(value)
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return code(fmt.Sprint(value))
	}
	return code(strings.TrimSpace(text.String()))
}

func number(x float64) string {
	if math.Abs(x) > 1<<53 { // whose last digits the library has lost
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func nonZero(n uint64) *uint64 {
	if n == 0 {
		return nil
	}
	return &n
}

func count(n *uint64, noun string) string {
	switch {
	case n == nil:
		return ""
	case *n == 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", *n, noun)
}
