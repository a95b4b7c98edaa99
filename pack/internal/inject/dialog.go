package inject

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// Dialog holds the settings that reach the element as attributes.
type Dialog struct {
	Suggestions []string
	// ServiceWorker is the name of a script at the site's root, or "".
	ServiceWorker string
}

// Attributes returns them in ASCII, for a page that sees the site's root at root.
func (d Dialog) Attributes(root string) string {
	var out strings.Builder
	write := func(name, value string) {
		out.WriteString(" " + name + `="`)
		for _, r := range html.EscapeString(value) {
			if r > unicode.MaxASCII {
				fmt.Fprintf(&out, "&#%d;", r)
			} else {
				out.WriteRune(r)
			}
		}
		out.WriteString(`"`)
	}
	if len(d.Suggestions) > 0 {
		list, _ := json.Marshal(d.Suggestions) // strings never fail
		write("suggestions", string(list))
	}
	if d.ServiceWorker != "" {
		write("service-worker", root+d.ServiceWorker)
	}
	return out.String()
}
