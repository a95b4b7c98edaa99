package markdown

import (
	"path"
	"regexp"
	"strings"

	"quoth/pack/internal/read/model"
)

var (
	moduleStatement = regexp.MustCompile(`^(import\s+(['"{*]|[\w$]+\s*(,|from\s))|export\s+(const|let|var|default|function|async|class|\{|\*))`)
	importedName    = regexp.MustCompile(`(?m)^import\s+([\w$]*)[\s,]*(?:\{([^{}]*)\})?\s*from\s*['"]([^'"]+)['"]`)
	exportedValue   = regexp.MustCompile(`(?m)^export\s+(?:const|let|var)\s+(.*?);?\s*$`)
	literalValue    = regexp.MustCompile("^(?:\"([^\"]*)\"|'([^']*)'|`([^`$]*)`|(-?[0-9][0-9.]*|true))$")
	variableName    = regexp.MustCompile(`^[$.]*[A-Za-z_][\w.-]*$`)
	// The prefixes that name the page's front matter, and what was passed to an included file.
	pageScope   = regexp.MustCompile(`^(frontmatter|page\.meta|page\.params|page|params|meta|myst\.substitutions)\.`)
	passedScope = regexp.MustCompile(`^(props|include)\.`)
	codeValue   = regexp.MustCompile(`\{\{-?\s*([\w.-]+)\s*-?\}\}|\{\{<\s*param\s+"?([\w.-]+)"?\s*>\}\}`)
)

// isModuleStatement recognises MDX's imports and exports. Docusaurus allows
// them in .md files too, where only an import from a quoted path is certain.
func (d *dialect) isModuleStatement(line string) bool {
	return moduleStatement.MatchString(line) &&
		(d.mdx || strings.Contains(line, " from '") || strings.Contains(line, ` from "`) || strings.HasPrefix(line, "export const "))
}

// statement passes JavaScript, which ends at a blank line outside brackets, and notes the names that it defines.
func (d *dialect) statement() {
	code := d.rest
	for d.rest != "" && !strings.HasPrefix(d.rest, "\n\n") {
		size := 1
		if strings.ContainsAny(d.rest[:1], "{([") {
			size = max(d.bracketed(d.rest), 1)
		}
		d.rest = d.rest[size:]
	}
	code = code[:len(code)-len(d.rest)]
	for _, match := range importedName.FindAllStringSubmatch(code, -1) {
		d.importNames(match[1], match[2], match[3])
	}
	d.assignExports(code)
}

// assign takes "name = value", if the value can be known.
func (d *dialect) assign(text string) {
	if match := assignment.FindStringSubmatch(text); match != nil {
		name := strings.ToLower(match[1])
		if value, known := d.value(match[2]); known {
			d.values[name] = value
		} else {
			delete(d.values, name)
		}
	}
}

// value evaluates a literal, or a name that the file, the page or the site's config sets.
func (d *dialect) value(expression string) (string, bool) {
	expression = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(expression, "- "), " -"))
	if match := literalValue.FindStringSubmatch(expression); match != nil {
		return strings.Join(match[1:], ""), true
	}
	if !variableName.MatchString(expression) {
		return "", false
	}
	name := strings.ToLower(strings.TrimLeft(expression, "$."))
	for f := &d.file; f != nil; f = f.outer {
		if value, set := f.values[passedScope.ReplaceAllString(name, "")]; set {
			return value, true
		}
	}
	own := pageScope.ReplaceAllString(name, "")
	for _, field := range []string{own, "params." + own, "myst.substitutions." + own, "substitutions." + own} {
		if values := d.page.FrontMatter[field]; len(values) == 1 {
			return values[0], true
		}
	}
	if d.options.Variables != nil {
		if values := d.options.Variables()[name]; len(values) == 1 {
			return values[0], true
		}
	}
	return "", false
}

// fillCode fills in the variables of templates, which are applied to code too.
// Code is full of other templates' names, so only those of the site and the page count.
func (d *dialect) fillCode(code string) string {
	if strings.Contains(code, "raw") && rawMark.MatchString(code) {
		return code
	}
	if d.raw || d.mdx || !strings.Contains(code, "{{") {
		return code
	}
	return codeValue.ReplaceAllStringFunc(code, func(written string) string {
		match := codeValue.FindStringSubmatch(written)
		_, onPage := d.page.FrontMatter[strings.ToLower(match[1])]
		if value, known := d.value(match[1] + match[2]); known && !onPage && !strings.HasPrefix(match[1], ".") {
			return value
		}
		return written
	})
}

var rawMark = regexp.MustCompile(`\{%-?\s*raw\s*-?%\}`)

// isJSX reports whether the file is MDX, by its name or by having imports.
func (d *dialect) isJSX() bool { return d.mdx || len(d.imports) > 0 }

// importNames notes the components that stand for a file's content, and the values that it exports.
func (d *dialect) importNames(whole, named, from string) {
	if whole != "" {
		d.imports[whole] = from
	}
	var exported map[string]string
	for item := range strings.SplitSeq(named, ",") {
		words := strings.Fields(item)
		if len(words) == 0 {
			continue
		}
		original, name := words[0], words[len(words)-1]
		if original == "Content" || original == "default" {
			d.imports[name] = from
			continue
		}
		if exported == nil {
			exported = d.exportsOf(from)
		}
		d.imports[name] = "{" + original + "}"
		if value, known := exported[strings.ToLower(original)]; known {
			d.values[strings.ToLower(name)] = value
		}
	}
}

func (d *dialect) exportsOf(target string) map[string]string {
	module := dialect{file: newFile("", ""), page: &model.Page{}}
	if path.Ext(target) != "" {
		_, text, _ := d.open(target)
		module.assignExports(text)
	}
	return module.values
}

func (d *dialect) assignExports(code string) {
	for _, match := range exportedValue.FindAllStringSubmatch(code, -1) {
		d.assign(match[1])
	}
}
