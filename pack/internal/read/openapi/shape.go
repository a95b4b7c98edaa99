package openapi

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/html"
)

// maxSteps bounds the schemas that are visited, since references can multiply them.
const maxSteps = 2_000_000

// shape is a schema with its allOf, oneOf, anyOf and items folded in.
type shape struct {
	openapi3.Schema          // its description, default and limits
	types           []string // as HTML
	properties      openapi3.Schemas
	needs           map[string]need
	merged          []string // the named schemas that it is the whole of
	isInternal      bool
}

// need says whether a field must be there.
type need uint8

const (
	optional need = iota
	depends       // on which of several choices is made
	required
)

func needOf(isRequired bool) need {
	if isRequired {
		return required
	}
	return optional
}

func (s *shape) typeText() string { return strings.Join(s.types, " or ") }

func (s *shape) addTypes(types ...string) {
	for _, name := range types {
		if !slices.Contains(s.types, name) {
			s.types = append(s.types, name)
		}
	}
}

// shapeOf folds a schema. A named object in it is only mentioned, unless expand is set.
func (w *writer) shapeOf(ref *openapi3.SchemaRef, expand bool) *shape {
	return w.fold(ref, expand, nil)
}

func (w *writer) fold(ref *openapi3.SchemaRef, expand bool, outer []*openapi3.Schema) *shape {
	s := &shape{}
	if w.steps++; w.steps > maxSteps {
		w.err = cmp.Or(w.err, fmt.Errorf("its references expand to more than %d schemas, which is the limit", maxSteps))
	}
	if ref == nil || ref.Value == nil || w.err != nil || slices.Contains(outer, ref.Value) || len(outer) > maxDepth {
		return s
	}
	schema, name := ref.Value, nameOf(ref)
	if s.isInternal = w.isInternal(schema.Extensions) || w.isInternal(ref.Extensions); s.isInternal {
		return s
	}
	s.Schema = *schema
	if s.Enum = slices.Clip(s.Enum); s.Const != nil {
		s.Enum = []any{s.Const}
	}
	if name != "" && !expand && isObject(schema) {
		w.mention(name, ref)
		s.addTypes(`<a href="#` + url.PathEscape(schemaID(name)) + `">` + code(name) + "</a>")
		return s
	}
	outer = append(outer, schema)
	s.properties, s.needs = openapi3.Schemas{}, map[string]need{}
	s.takeFields(schema.Properties, false)
	for _, property := range schema.Required {
		s.needs[property] = required
	}
	if name != "" {
		s.merged = []string{name}
	}
	for _, typeName := range schema.Type.Slice() {
		s.addTypes(html.EscapeString(typeName))
	}
	// A lone object among the parts is how OpenAPI 3.0 gives a reference a description of its own.
	isBlend := len(schema.Properties) > 0 || objectsAmong(schema.AllOf) > 1
	for _, part := range schema.AllOf {
		s.merge(w.fold(part, expand || isBlend, outer))
	}
	w.foldChoices(s, slices.Concat(schema.OneOf, schema.AnyOf), expand, outer)
	w.foldElements(s, "array", "array of ", schema.Items, expand, outer)
	w.foldElements(s, "object", "map of ", schema.AdditionalProperties.Schema, false, outer)
	if schema.Nullable && len(s.types) > 0 {
		s.addTypes("null")
	}
	return s
}

// foldElements folds in what an array or a map holds.
func (w *writer) foldElements(s *shape, typeName, phrase string, ref *openapi3.SchemaRef, expand bool, outer []*openapi3.Schema) {
	element := w.fold(ref, expand, outer)
	if at := slices.Index(s.types, typeName); at >= 0 && len(element.types) > 0 && len(s.properties) == 0 {
		if s.types[at] = phrase + element.typeText(); len(element.types) > 1 {
			s.types[at] = phrase + "(" + element.typeText() + ")"
		}
		s.takeFields(element.properties, false)
		maps.Copy(s.needs, element.needs)
		s.merged = append(s.merged, element.merged...)
		if len(s.Enum) == 0 {
			s.Enum = element.Enum
		}
	}
}

func (w *writer) foldChoices(s *shape, refs openapi3.SchemaRefs, expand bool, outer []*openapi3.Schema) {
	var choices []*shape
	isNullable := false
	for _, ref := range refs {
		if choice := w.fold(ref, expand, outer); choice.typeText() == "null" {
			isNullable = true
		} else if !choice.isInternal {
			choices = append(choices, choice)
		}
	}
	if len(choices) == 1 {
		s.merge(choices[0])
	} else {
		// The values are a closed list only if those of every choice are.
		isClosed := len(s.Enum) == 0 && !slices.ContainsFunc(choices, func(c *shape) bool { return len(c.Enum) == 0 })
		var accounts []string
		for _, choice := range choices {
			s.addTypes(choice.types...)
			if text := choice.Description; s.Description == "" && text != "" && !slices.Contains(accounts, text) {
				accounts = append(accounts, text)
			}
			s.takeFields(choice.properties, true)
			for property := range choice.needs {
				s.needs[property] = max(s.needs[property], depends)
			}
			if isClosed {
				s.Enum = append(s.Enum, choice.Enum...)
			}
		}
		s.Description = cmp.Or(s.Description, strings.Join(accounts, "\n\n"))
	}
	if isNullable {
		s.addTypes("null")
	}
}

// merge takes from a part of the schema all that the schema does not say itself.
func (s *shape) merge(part *shape) {
	s.addTypes(part.types...)
	s.takeFields(part.properties, false)
	for property, need := range part.needs {
		s.needs[property] = max(s.needs[property], need)
	}
	s.merged, s.isInternal = append(s.merged, part.merged...), s.isInternal || part.isInternal
	s.Description, s.Format, s.Pattern = cmp.Or(s.Description, part.Description), cmp.Or(s.Format, part.Format), cmp.Or(s.Pattern, part.Pattern)
	s.Min, s.ExclusiveMin = cmp.Or(s.Min, part.Min), cmp.Or(s.ExclusiveMin, part.ExclusiveMin)
	s.Max, s.ExclusiveMax = cmp.Or(s.Max, part.Max), cmp.Or(s.ExclusiveMax, part.ExclusiveMax)
	s.MinLength, s.MaxLength = cmp.Or(s.MinLength, part.MinLength), cmp.Or(s.MaxLength, part.MaxLength)
	s.MinItems, s.MaxItems = cmp.Or(s.MinItems, part.MinItems), cmp.Or(s.MaxItems, part.MaxItems)
	s.ReadOnly, s.Deprecated = s.ReadOnly || part.ReadOnly, s.Deprecated || part.Deprecated
	if s.Default == nil {
		s.Default = part.Default
	}
	if len(s.Enum) == 0 {
		s.Enum = part.Enum
	}
}

// takeFields adds properties. Of one that is there already, the shape has both
// accounts as parts or, if they come from different choices, as choices.
func (s *shape) takeFields(properties openapi3.Schemas, areChoices bool) {
	for name, ref := range properties {
		switch had := s.properties[name]; {
		case had == nil || ref == nil || had.Value == ref.Value:
			s.properties[name] = cmp.Or(had, ref)
		case areChoices:
			s.properties[name] = (&openapi3.Schema{OneOf: openapi3.SchemaRefs{had, ref}}).NewRef()
		default:
			s.properties[name] = (&openapi3.Schema{AllOf: openapi3.SchemaRefs{had, ref}}).NewRef()
		}
	}
}

// mention has a named schema described under "Schemas".
func (w *writer) mention(name string, ref *openapi3.SchemaRef) {
	if w.named[name] == nil {
		w.named[name], w.queue = ref, append(w.queue, name)
	}
}

// nameOf returns "Pet" for "#/components/schemas/Pet" and for "schemas/Pet.yaml".
func nameOf(ref *openapi3.SchemaRef) string {
	file, pointer, _ := strings.Cut(ref.Ref, "#")
	switch {
	case strings.Trim(pointer, "/") != "":
		return path.Base(pointer)
	case file != "":
		return strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	return ""
}

// isObject reports whether a schema has fields of its own, or from its parts.
func isObject(schema *openapi3.Schema) bool {
	return len(schema.Properties) > 0 || objectsAmong(slices.Concat(schema.AllOf, schema.OneOf, schema.AnyOf)) > 0
}

func objectsAmong(parts openapi3.SchemaRefs) (count int) {
	for _, part := range parts {
		if part != nil && part.Value != nil && len(part.Value.Properties)+len(part.Value.AllOf) > 0 {
			count++
		}
	}
	return count
}
