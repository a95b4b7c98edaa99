package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/html"
)

type operation struct {
	*openapi3.Operation
	item *openapi3.PathItem
	name string // "GET /pets/{id}"
}

// operations writes each operation under its first tag. Those with no tag come first.
func (w *writer) operations() {
	tags, order := map[string]*openapi3.Tag{}, []string{""}
	for _, tag := range w.spec.Tags {
		if tag != nil && tag.Name != "" && tags[tag.Name] == nil {
			tags[tag.Name], order = tag, append(order, tag.Name)
		}
	}
	byTag := map[string][]operation{}
	for _, op := range slices.Concat(w.operationsOf(w.spec.Paths.Map(), ""), w.operationsOf(w.spec.Webhooks, " (webhook)")) {
		name := cmp.Or(op.Tags...)
		if name != "" && tags[name] == nil {
			tags[name], order = &openapi3.Tag{Name: name}, append(order, name)
		}
		if !slices.ContainsFunc(op.Tags, func(name string) bool { return tags[name] != nil && w.isInternal(tags[name].Extensions) }) {
			byTag[name] = append(byTag[name], op)
		}
	}
	for _, name := range order {
		level := 2
		if tag := tags[name]; tag != nil && !w.isInternal(tag.Extensions) {
			w.heading(level, "tag/"+name, name)
			w.prose(tag.Description, level)
			level++
		}
		for _, op := range byTag[name] {
			w.operation(op, level)
		}
	}
}

func (w *writer) operationsOf(items map[string]*openapi3.PathItem, remark string) (found []operation) {
	for _, path := range sortedKeys(items) {
		item := items[path]
		if item == nil || w.isInternal(item.Extensions) {
			continue
		}
		byMethod := item.Operations()
		for _, method := range sortedKeys(byMethod) {
			if op := byMethod[method]; op != nil && !w.isInternal(op.Extensions) {
				found = append(found, operation{op, item, method + " " + path + remark})
			}
		}
	}
	return found
}

func (w *writer) operation(op operation, level int) {
	id, summary := "operation/"+cmp.Or(op.OperationID, op.name), cmp.Or(op.Summary, op.item.Summary)
	w.heading(level, id, cmp.Or(strings.TrimSuffix(summary, "."), op.name))
	w.entry("", op.name, func() {
		w.prose(cmp.Or(op.Description, summary, op.item.Description), inEntry)
		if op.Deprecated {
			w.write("<p>Deprecated.</p>")
		}
		w.line("Operation ID", code(op.OperationID))
		w.security(op.Security)
		if body := op.RequestBody; body != nil && body.Value != nil {
			w.requestBody(body.Value, id)
		}
		w.parameters(op, id)
		responses := op.Responses.Map()
		for _, status := range sortedKeys(responses) {
			if r := responses[status]; r != nil && r.Value != nil && !w.isInternal(r.Value.Extensions) {
				w.entry(id+"/"+status, "Response "+status, func() { w.response(r.Value, id+"/"+status) })
			}
		}
		for _, name := range sortedKeys(op.Callbacks) {
			if callback := op.Callbacks[name]; callback != nil && callback.Value != nil {
				for _, call := range w.operationsOf(callback.Value.Map(), " (callback)") {
					w.entry(id+"/"+name, call.name, func() { w.prose(cmp.Or(call.Description, call.Summary), inEntry) })
				}
			}
		}
	})
}

// security says where an operation differs from the rest of the API.
func (w *writer) security(requirements *openapi3.SecurityRequirements) {
	if requirements == nil {
		return
	}
	var choices []string
	for _, requirement := range *requirements {
		var needed []string
		for _, scheme := range sortedKeys(requirement) {
			text := code(scheme)
			if scopes := requirement[scheme]; len(scopes) > 0 {
				text += " (" + html.EscapeString(strings.Join(scopes, ", ")) + ")"
			}
			needed = append(needed, text)
		}
		choices = append(choices, cmp.Or(strings.Join(needed, " and "), "none"))
	}
	w.line("Authentication", cmp.Or(strings.Join(choices, " or "), "none"))
}

func (w *writer) parameters(op operation, id string) {
	seen := map[[2]string]bool{} // an operation's parameter replaces its path's
	for _, ref := range slices.Concat(op.Parameters, op.item.Parameters) {
		if ref != nil && ref.Value != nil && !seen[[2]string{ref.Value.In, ref.Value.Name}] {
			seen[[2]string{ref.Value.In, ref.Value.Name}] = true
			w.parameter(ref.Value, ref.Value.Name, ref.Value.In+" parameter", id)
		}
	}
}

func (w *writer) parameter(p *openapi3.Parameter, name, role, owner string) {
	if !w.isInternal(p.Extensions) {
		w.field(field{
			name: name, role: role, owner: owner, description: p.Description, schema: cmp.Or(p.Schema, schemaOf(p.Content)),
			need: needOf(p.Required), isDeprecated: p.Deprecated, example: p.Example,
		})
	}
}

func (w *writer) requestBody(body *openapi3.RequestBody, id string) {
	w.line("Request body", mediaTypes(body.Content))
	w.prose(body.Description, inEntry)
	s := w.shapeOf(schemaOf(body.Content), true)
	for _, name := range s.merged {
		if !w.listed[name] && w.fieldIDs { // so that mentions of the schema lead here
			w.open("span", schemaID(name))
			w.write("</span>")
		}
		w.listed[name] = true
	}
	if len(s.properties) == 0 {
		w.line("Type of the body", s.typeText())
	}
	w.fields(s, field{role: "body field", owner: id, isSent: true})
}

func (w *writer) response(r *openapi3.Response, id string) {
	if r.Description != nil {
		w.prose(*r.Description, inEntry)
	}
	s := w.shapeOf(schemaOf(r.Content), false)
	w.line("Returns", s.typeText())
	w.fields(s, field{role: "response field", owner: id})
	for _, name := range sortedKeys(r.Headers) {
		if header := r.Headers[name]; header != nil && header.Value != nil {
			w.parameter(&header.Value.Parameter, name, "response header", id)
		}
	}
}

// schemaOf returns the schema for JSON, or else the first.
func schemaOf(content openapi3.Content) *openapi3.SchemaRef {
	for _, mediaType := range slices.Insert(sortedKeys(content), 0, "application/json") {
		if media := content[mediaType]; media != nil && media.Schema != nil {
			return media.Schema
		}
	}
	return nil
}

func mediaTypes(content openapi3.Content) string {
	types := sortedKeys(content)
	for i := range types {
		types[i] = code(types[i])
	}
	return strings.Join(types, " or ")
}
