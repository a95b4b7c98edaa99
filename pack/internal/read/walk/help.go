package walk

import (
	"bytes"
	"regexp"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// A flag with its other names and its argument, then perhaps a gap and its description.
var helpLine = regexp.MustCompile(`^[ \t]*(--?[A-Za-z0-9?][\w.-]*(?:[=\[,|]\S*)?(?:(?: |, +)\S+){0,6}?)(?:(?: {2,}|\t+)([\pL(\["'].*))?$`)

var helpCaption = regexp.MustCompile(`(?i)^([\w -]+ )?(options|flags|arguments):?$`)

// helpPart is a flag and its description, or else lines that stay code.
type helpPart struct {
	flag  string
	lines []string
}

// helpListing reads the code just gathered as the output of --help, if that is
// what it is. Each flag becomes an entry, and the other lines stay code.
func (w *Walker) helpListing(title string) bool {
	if bytes.IndexByte(w.Bytes, '-') < 0 {
		return false
	}
	parts := splitHelp(string(w.Bytes))
	if parts == nil {
		return false
	}
	w.Bytes = w.Bytes[:0]
	for _, part := range parts {
		text := strings.Join(part.lines, "\n")
		if part.flag == "" {
			if !helpCaption.MatchString(strings.TrimSpace(text)) {
				w.AddVerbatim(text)
				w.flushCode(title)
			}
			continue
		}
		outer := w.Enter()
		w.kind = model.Label
		w.write(part.flag)
		flag := w.take()
		flag.Code = []token.Span{{End: len(flag.Text)}}
		w.openEntry([]model.Block{flag})
		w.kind = model.Paragraph
		w.write(text)
		w.Leave(outer)
	}
	return true
}

// splitHelp returns nil unless the code describes flags in words.
func splitHelp(code string) []helpPart {
	if strings.Contains(code, ">>> ") || strings.Count("\n"+code, "\n$ ") > 1 {
		return nil // a session, whose program is an example
	}
	var parts []helpPart
	lines := strings.Split(code, "\n")
	described := 0
	for i := 0; i < len(lines); i++ {
		trimmed := strings.TrimSpace(lines[i])
		if strings.HasPrefix(lines[i], "+") || strings.HasPrefix(trimmed, "@@") {
			return nil // a diff
		}
		continues := strings.HasSuffix(trimmed, `\`) || i > 0 && strings.HasSuffix(lines[i-1], `\`)
		if strings.HasPrefix(trimmed, "-") && !continues {
			if entry, size := helpEntry(lines[i:]); size > 0 {
				parts, i = append(parts, entry), i+size-1
				if strings.Contains(strings.Join(entry.lines, " "), " ") {
					described++
				}
				continue
			}
		}
		if len(parts) == 0 || parts[len(parts)-1].flag != "" {
			parts = append(parts, helpPart{})
		}
		parts[len(parts)-1].lines = append(parts[len(parts)-1].lines, lines[i])
	}
	if described < 2 && (described == 0 || !strings.Contains(code, "--help")) {
		return nil
	}
	return parts
}

// helpEntry reads the flag that lines begin with, and returns how many lines it takes, or 0.
func helpEntry(lines []string) (helpPart, int) {
	match := helpLine.FindStringSubmatch(lines[0])
	if match == nil {
		return helpPart{}, 0
	}
	entry, size := helpPart{flag: match[1]}, 1
	if match[2] != "" {
		entry.lines = []string{match[2]}
	}
	for i := 1; i < len(lines); i++ {
		text, depth := strings.TrimSpace(lines[i]), plain.IndentOf(lines[i])-plain.IndentOf(lines[0])
		if text == "" {
			continue
		}
		// A long flag without a short one is indented by as much as "-x, ".
		if depth < 2 || text[0] == '-' && depth <= len("-x, ") && helpLine.MatchString(lines[i]) {
			break
		}
		entry.lines, size = append(entry.lines, text), i+1
	}
	if len(entry.lines) == 0 || entry.lines[0][0] == '-' {
		return helpPart{}, 0
	}
	return entry, size
}
