package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"quoth/core"
)

// The edge worker reads requests in site/src/edge. testdata/requests.json holds both to the same rules.

// request is a question, from a query string or a JSON body.
type request struct {
	question string
	options  core.Options
}

var (
	errBadLimit = &refusal{http.StatusBadRequest, fmt.Sprintf("n must be a whole number from 1 to %d", core.MaxLimit)}
	errBadBody  = &refusal{http.StatusBadRequest, `the body must be JSON such as {"q": "a question", "n": 5}`}
)

func readRequest(r *http.Request) (request, error) {
	if r.Method != http.MethodPost {
		return readQuery(r.URL.RawQuery)
	}
	body, err := io.ReadAll(r.Body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return request{}, &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d kB", MaxBodySize>>10)}
	} else if err != nil {
		return request{}, errBadBody
	}
	return readBody(bytes.TrimPrefix(body, []byte("\ufeff")))
}

// escapeOrLiteral also matches what browsers take as it stands and net/url refuses.
var escapeOrLiteral = regexp.MustCompile(`%[[:xdigit:]]{2}|[%;]`)

func readQuery(raw string) (asked request, err error) {
	query, err := url.ParseQuery(escapeOrLiteral.ReplaceAllStringFunc(raw, func(found string) string {
		if len(found) > 1 {
			return found
		}
		return url.QueryEscape(found)
	}))
	if err != nil {
		return asked, &refusal{http.StatusBadRequest, err.Error()}
	}
	isSet := func(name string) bool { return query.Get(name) == "1" || query.Get(name) == "true" }
	asked = request{query.Get("q"), core.Options{Explain: isSet("explain"), Typing: isSet("typing")}}
	if written := query.Get("n"); written != "" { // a form sends its empty fields too
		limit, _ := strconv.ParseUint(written, 10, 64)
		if err := asked.setLimit(float64(limit)); err != nil {
			return asked, err
		}
	}
	if asked.options.Filters, err = ParseFilters(query["filter"]); err != nil {
		return asked, &refusal{http.StatusBadRequest, err.Error()}
	}
	return asked, nil
}

func readBody(body []byte) (asked request, err error) {
	// A map, because the names of a struct's fields would match in any letter case.
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil {
		return asked, errBadBody
	}
	var limit *float64
	var filters map[string]any
	for name, value := range map[string]any{
		"q": &asked.question, "n": &limit, "filters": &filters, "typing": &asked.options.Typing, "explain": &asked.options.Explain,
	} {
		if fields[name] != nil && json.Unmarshal(fields[name], value) != nil {
			return asked, errBadBody
		}
	}
	asked.options.Filters = map[string][]string{}
	for name, values := range filters {
		list, isList := values.([]any)
		if !isList {
			list = []any{values}
		}
		for _, value := range list {
			text, isText := value.(string)
			if !isText {
				return asked, &refusal{http.StatusBadRequest, fmt.Sprintf("the filter %q must have text values", name)}
			}
			asked.options.Filters[name] = append(asked.options.Filters[name], text)
		}
	}
	if limit != nil {
		err = asked.setLimit(*limit)
	}
	return asked, err
}

func (r *request) setLimit(limit float64) error {
	if limit < 1 || limit > core.MaxLimit || limit != math.Trunc(limit) {
		return errBadLimit
	}
	r.options.Limit = int(limit)
	return nil
}

// ParseFilters groups filters that are written as name:value.
func ParseFilters(written []string) (map[string][]string, error) {
	filters := map[string][]string{}
	for _, filter := range written {
		name, value, ok := strings.Cut(filter, ":")
		if !ok || name == "" {
			return nil, fmt.Errorf("the filter %q is not of the form name:value", filter)
		}
		filters[name] = append(filters[name], value)
	}
	return filters, nil
}
