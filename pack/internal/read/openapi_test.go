package read_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
)

const petSpec = `openapi: 3.0.3
info: {title: Pets, version: 1.0}
x-quoth-url: reference/
paths:
  /pets:
    parameters:
      - {name: limit, in: query, description: Replaced below., schema: {type: string}}
    post:
      operationId: addPet
      summary: Add a pet
      description: "# Remarks\nStores a <textarea> pet."
      parameters:
        - {name: limit, in: query, description: How many to keep., schema: {type: integer, default: 20, maximum: 1000000}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
      responses:
        "201": {description: The pet., content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
    delete: {summary: Wipe all, x-internal: true}
components:
  schemas:
    Unmentioned: {description: Perhaps internal.}
    Size: {type: string, enum: [small, large], default: small}
    Owner: {properties: {adult: {type: boolean, default: false}, pets: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
    Pet:
      required: [size]
      properties:
        id: {type: integer, readOnly: true}
        owner: {$ref: "#/components/schemas/Owner"}
        size: {description: How big it is., allOf: [$ref: "#/components/schemas/Size"]}
`

// entries joins each section's blocks on one line.
func entries(page *read.Page) (lines []string) {
	for _, section := range page.Sections {
		var texts []string
		for _, block := range section.Blocks {
			texts = append(texts, block.Text)
		}
		lines = append(lines, strings.Join(texts, " | "))
	}
	return lines
}

func TestOpenAPI(t *testing.T) {
	page := mustRead(t, "pets.yaml", strings.Replace(petSpec, "<textarea>", "<b>", 1))
	assert.Equal(t, "Pets", page.Title)
	assert.Equal(t, "/reference/", page.Address)
	assert.Equal(t, []string{
		"Pets",
		"Add a pet",
		"POST /pets | Remarks | Stores a pet. | Operation ID: addPet | Request body: application/json",
		"owner | Type: Owner | Optional body field.",
		"size | How big it is. | Default: small | Allowed values: small, large | Type: string | Required body field.",
		"limit | How many to keep. | Default: 20 | Maximum: 1000000 | Type: integer | Optional query parameter.",
		"Response 201 | The pet. | Returns: Pet",
		"Schemas",
		"Owner",
		"adult | Default: false | Type: boolean | Optional field.",
		"pets | Type: array of Pet | Optional field.",
	}, entries(page))
	assert.Contains(t, outline(page), "P [POST /pets > limit] #operation/addPet Default: `20`")
	assert.Len(t, mustRead(t, "pets.yaml", petSpec).Sections, len(page.Sections), "an open tag ends with its description")
}

func TestOpenAPIChoices(t *testing.T) {
	for schema, want := range map[string]string{
		`{"anyOf": [{"type": "integer", "exclusiveMinimum": 0}, {"type": "null"}], "default": 5}`: "Default: 5 | Must be greater than 0. | Type: integer or null",
		`{"oneOf": [{"const": "a"}, {"const": "b"}]}`:                                             "Allowed values: a, b",
		`{"oneOf": [{"type": "string", "enum": ["auto"]}, {"type": "integer"}]}`:                  "Type: string or integer",
		`{"type": "array", "items": {"type": "string"}, "default": ["<a>"], "maxItems": 3}`:       `Default: ["<a>"] | Maximum size: 3 items | Type: array of string`,
	} {
		page := mustRead(t, "a.json", `{"openapi": 3.1, "info": {"title": "\ud83d\udc15"}, "paths": {"/a": {"get": {"parameters": [{"name": "n", "in": "query", "schema": `+schema+`}]}}}}`)
		assert.Contains(t, entries(page), "n | "+want+" | Optional query parameter.")
	}
}

func TestOpenAPIReferencesStayInTheFolder(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a reference was fetched") }))
	defer server.Close()
	var asked []string
	o := read.Options{FromProject: func(string) []string { return nil }, File: func(name string) []byte {
		asked = append(asked, name)
		return map[string][]byte{"parts/n.yaml": []byte("{name: n, in: query, description: A number.}")}[name]
	}}
	refer := func(ref string) (*read.Page, error) {
		return tryRead(t, "api/a.yaml", fmt.Sprintf("openapi: 3.0.0\npaths: {/a: {get: {parameters: [$ref: %q]}}}", ref), o)
	}
	page, err := refer("../parts/n.yaml")
	require.NoError(t, err)
	assert.Contains(t, entries(page), "n | A number. | Optional query parameter.")
	for _, ref := range []string{server.URL + "/n.yaml", "../../n.yaml", "/parts/n.yaml", "file:///parts/n.yaml"} {
		_, err = refer(ref)
		require.ErrorContains(t, err, "nothing outside the docs folder is read", ref)
	}
	_, err = refer("gone.yaml")
	require.ErrorContains(t, err, `"api/gone.yaml", which it refers to: missing`)
	assert.Equal(t, []string{"parts/n.yaml", "api/gone.yaml"}, asked)
}

func TestBadSpecs(t *testing.T) {
	aliases, references := "openapi: 3.0.0\na0: &a0 [x, x]\n", "openapi: 3.0.0\ncomponents:\n  schemas:\n    s40: {type: string}\n"
	for i := range 40 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
		references += fmt.Sprintf("    s%d: {oneOf: [$ref: '#/components/schemas/s%d', $ref: '#/components/schemas/s%[2]d']}\n", i, i+1)
	}
	for content, want := range map[string]string{
		"{\"openapi\": \"3.0.0\",\n\"paths\": {": "invalid JSON on line 2",
		"openapi: 3.0.0\npaths: [":               "invalid YAML",
		"openapi: 3.0.0\npaths: 7":               "invalid OpenAPI",
		"openapi: 3.0.0":                         `no "paths"`,
		"paths: {}":                              `no "openapi" field`,
		"openapi: 3.0.0\npaths: {/a: {get: {parameters: [$ref: '#/components/parameters/Gone']}}}": "Gone",
		aliases: "values, which is the limit", references: "schemas, which is the limit",
	} {
		_, err := tryRead(t, "a.yaml", content, read.Options{})
		assert.ErrorContains(t, err, want)
	}
}
