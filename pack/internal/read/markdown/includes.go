package markdown

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// maxIncludes bounds the files that one page includes, however they are nested.
const maxIncludes = 2000

var errExpansion = fmt.Errorf("includes and variables expand past the limit of %d files or %d MiB", maxIncludes, maxSize>>20)

type includeLoad struct{ files, size int }

var (
	bookInclude = regexp.MustCompile(`\{\{\s*#(?:include|rustdoc_include|playground)\s+(\S+)[^}]*\}\}`)
	// MkDocs' snippets, markdown-include's "{!file!}", and VitePress's code snippets.
	lineInclude = regexp.MustCompile(`^(?:-+8<-+\s+["']([^"']+)["']|\{!\s*([^!]+?)\s*!\}|(<<<) +([^\s{]+).*)$`)
	// A file's name, then the lines or the named region to take from it.
	includeTarget = regexp.MustCompile(`^(.*?\.\w+)(?:[:#]([A-Za-z_][\w-]*))?(?:[:{](\d*)([:,]?)(\d*)\}?)?$`)
	regionMark    = regexp.MustCompile(`(?:(ANCHOR:|#region|8<-+ \[start:)|ANCHOR_END:|#endregion|8<-+ \[end:) *([\w-]*)`)
)

func isMarkdown(name string) bool { return slices.Contains(extensions, plain.ExtensionOf(name)) }

// open returns the part of a file that a target such as "../a.md:intro" names.
// Generators look beside the page, at the top of the docs, or in a folder for partials.
func (d *dialect) open(target string) (name, text string, found bool) {
	match := includeTarget.FindStringSubmatch(target)
	if match == nil {
		match = []string{target, target + ".md", "", "", "", ""}
	}
	written := strings.TrimPrefix(match[1], "@site")
	var names []string
	if rooted := strings.TrimLeft(written, "@~"); strings.HasPrefix(rooted, "/") {
		written = rooted[1:]
	} else {
		names = append(names, path.Join(path.Dir(d.name), written))
	}
	if !strings.HasPrefix(written, ".") {
		if d.options.FromProject != nil {
			names = append(names, d.options.FromProject(written)...)
		}
		names = append(names, written, "_includes/"+written, "snippets/"+written, "includes/"+written)
		// A path from the project's root begins with the docs folder's own name.
		if folder, inside, _ := strings.Cut(written, "/"); folder == "docs" || folder == "src" || folder == "content" {
			names = append(names, inside, strings.TrimPrefix(inside, "content/docs/"))
		}
	}
	if name, text, found = d.options.Open(names...); !found {
		return "", "", false
	}
	d.includes.files++
	if d.includes.size += len(text); d.includes.files > maxIncludes || d.includes.size > maxSize {
		d.err = errExpansion
		return "", "", false
	}
	var partial model.Page
	body, err := frontmatter.Read(&partial, text)
	if isDocument := isMarkdown(name) || plain.ExtensionOf(name) == ".html"; isDocument && err != nil || partial.Skip != "" {
		return "", "", false // a draft, or perhaps one
	} else if isDocument && match[4] == "" {
		text = body
	}
	d.page.Uses = append(d.page.Uses, name)
	if match[2] == "" && match[3]+match[5] == "" || strings.Contains(name, "/_") || name[0] == '_' {
		d.page.Included = append(d.page.Included, name)
	}
	return name, excerpt(text, match[2], match[3], match[4], match[5]), true
}

// excerpt returns a named region of text or a range of its lines, or else all of it, without the marks of regions.
func excerpt(text, region, from, separator, to string) string {
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if separator == "" {
		last = first
	}
	var kept strings.Builder
	inside, number := region == "", 0
	for line := range strings.Lines(text) {
		number++
		if mark := regionMark.FindStringSubmatch(line); mark == nil {
			if inside && number >= first && (last == 0 || number <= last) {
				kept.WriteString(line)
			}
		} else if region != "" && (mark[2] == region || mark[2] == "" && mark[1] == "") {
			inside = mark[1] != ""
		}
	}
	return strings.TrimRight(kept.String(), "\n")
}

// include reads another file in place of the tag just passed, with the values that the tag gives it.
func (d *dialect) include(target string, values map[string]string) {
	name, text, found := d.open(target)
	for f := &d.file; f != nil; f = f.outer {
		found = found && f.name != name
	}
	if !found {
		d.hole(0)
		return
	}
	outer, inline := d.file, !d.startsLine() || strings.TrimSpace(d.ahead()) != ""
	if text = strings.TrimLeft(text, "\n"); !inline {
		// The lines come at the tag's indentation, which may put them in a list or a box.
		indent := strings.Repeat(" ", plain.IndentOf(d.sourceLine()))
		text = "\n" + indent + strings.ReplaceAll(text, "\n", "\n"+indent) + "\n"
	}
	d.file = newFile(name, text)
	d.outer = &outer
	maps.Copy(d.values, values)
	start := d.out.Len()
	d.readFile()
	if d.fence != "" { // code that the file left open ends with it
		d.out.WriteString(d.fence + "\n\n")
		d.fence = ""
	}
	if inline && d.out.Len() > start && d.lastByte() == '\n' {
		d.out.Truncate(d.out.Len() - 1)
	}
	d.file, d.lineStart = outer, min(d.lineStart, d.out.Len())
}

// sourceLine returns the current line as far as it has been read.
func (d *dialect) sourceLine() string {
	read := d.whole[:max(len(d.whole)-len(d.rest), 0)]
	return read[strings.LastIndexByte(read, '\n')+1:]
}

// includeLine interprets a line that is nothing but an include.
func (d *dialect) includeLine(line, trimmed string) bool {
	match := lineInclude.FindStringSubmatch(trimmed)
	if match == nil {
		if strings.HasPrefix(trimmed, "--8<--") {
			d.replaceLine(line, "")
			return true
		}
		return false
	}
	d.rest = d.rest[len(line):]
	if match[3] == "" {
		d.include(match[1]+match[2], nil)
	} else if _, code, found := d.open(match[4]); found {
		d.writeCode(code)
	}
	return true
}

// includedCode fills in a line of code that names a file.
func (d *dialect) includedCode(line string) bool {
	if !strings.Contains(line, "{{") && !strings.Contains(line, "8<") {
		return false
	}
	trimmed, target := strings.TrimLeft(line, " \t>"), ""
	if match := bookInclude.FindStringSubmatch(trimmed); match != nil && match[0] == strings.TrimSpace(trimmed) {
		target = match[1]
	} else if match := lineInclude.FindStringSubmatch(strings.TrimSpace(trimmed)); match != nil && match[1] != "" {
		target = match[1]
	} else {
		return false
	}
	margin := outdent(line[:len(line)-len(trimmed)], d.fenceShift)
	name, code, found := d.open(target)
	if !found {
		code = plain.Hole
	} else if isMarkdown(name) {
		// Shown as an example, it stays a page.
		d.page.Included = slices.DeleteFunc(d.page.Included, func(included string) bool { return included == name })
	}
	code = strings.ReplaceAll(code, d.fence, "\u200b"+d.fence) // which would end the block
	d.replaceLine(line, margin+strings.ReplaceAll(code, "\n", "\n"+margin))
	return true
}
