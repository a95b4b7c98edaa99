// Package refs finds the files that a site's pages, styles and scripts refer to.
package refs

import (
	"bytes"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read"
)

// Site is the files that may be referred to.
type Site struct {
	Files []string // sorted
	Load  func(name string) ([]byte, error)
	// Base is the path of the site's root on its host, and Host that host, where they are known.
	Base, Host string
}

// kinds holds, for each extension of a file that can refer to others, how to find its addresses.
var kinds = map[string]func(text []byte, found func(address string)){
	".html": inMarkup, ".htm": inMarkup, ".xhtml": inMarkup, ".svg": inMarkup,
	".css": inStyle,
	".js":  inScript, ".mjs": inScript, ".webmanifest": inScript,
}

// MayRefer reports whether a change to the file can change what is referred to.
func MayRefer(name string) bool { return kindOf(name) != nil }

func kindOf(name string) func([]byte, func(string)) {
	if path.Base(name) == "manifest.json" {
		return inScript
	}
	return kinds[strings.ToLower(path.Ext(name))]
}

// Reach returns the given files and all that they refer to, directly or not, in order.
func (s Site) Reach(roots []string) ([]string, error) {
	var reached []string
	seen, chunked := map[string]bool{}, map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], reached = true, append(reached, name)
		}
	}
	for _, name := range roots {
		add(name)
	}
	for i := 0; i < len(reached); i++ {
		from := reached[i]
		find := kindOf(from)
		if find == nil {
			continue
		}
		data, err := s.Load(from)
		if err != nil {
			return nil, err
		}
		if text, err := read.DecodeText(data); err == nil {
			data = []byte(text)
		}
		find(data, func(address string) { s.resolve(from, address, add) })
		if folder := path.Dir(from); isChunk(from) && !chunked[folder] {
			chunked[folder] = true
			for _, name := range s.Files {
				if path.Dir(name) == folder && isChunk(name) {
					add(name)
				}
			}
		}
	}
	slices.Sort(reached)
	return reached, nil
}

var chunkName = regexp.MustCompile(`(?:^|[-.])([\w-]{8}|[0-9a-f]{9,64})(?:\.lean|\.min|\.chunk)?\.m?js$`)

// isChunk recognises a bundler's script by the hash in its name. Such scripts
// compute each other's names, so to refer to one is to refer to its siblings.
func isChunk(name string) bool {
	match := chunkName.FindStringSubmatch(path.Base(name))
	return match != nil && (strings.ContainsAny(match[1], "0123456789") || match[1][1:] != strings.ToLower(match[1][1:]))
}

// resolve finds the file that an address in a file means.
func (s Site) resolve(from, address string, found func(name string)) {
	target, err := url.Parse(strings.ReplaceAll(strings.TrimSpace(address), `\/`, "/"))
	if err != nil || target.Path == "" || target.Host != "" && target.Host != s.Host || target.Opaque != "" {
		return
	}
	names := []string{path.Join(path.Dir(from), target.Path)}
	switch {
	case strings.HasPrefix(target.Path, "/"):
		// A site may have been built for a path that it is not packed for.
		_, withoutFirst, _ := strings.Cut(target.Path[1:], "/")
		names = []string{strings.TrimPrefix(strings.TrimPrefix(target.Path, s.Base), "/")}
		if strings.Contains(withoutFirst, "/") && s.Base == "/" {
			names = append(names, withoutFirst)
		}
	case strings.HasSuffix(from, "js"):
		names = append(names, path.Clean(target.Path)) // a script's addresses start from its page
	}
	for _, name := range names {
		for _, name := range []string{name, path.Join(name, "index.html"), name + ".html"} {
			if _, exists := slices.BinarySearch(s.Files, name); exists {
				found(name)
				return
			}
		}
	}
}

var addressAttributes = strings.Fields("href xlink:href src srcset imagesrcset poster data action background component-url renderer-url")

// inMarkup looks at attributes, styles and scripts, and neither at text nor at comments.
func inMarkup(text []byte, found func(string)) {
	tokens := html.NewTokenizer(bytes.NewReader(text))
	element := ""
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return
		case html.StartTagToken, html.SelfClosingTagToken:
			name, more := tokens.TagName()
			for element = string(name); more; {
				var key, value []byte
				key, value, more = tokens.TagAttr()
				inAttribute(string(key), value, found)
			}
		case html.TextToken:
			switch element {
			case "style":
				inStyle(tokens.Text(), found)
			case "script":
				inScript(tokens.Text(), found)
			case "noscript":
				inNoscript(tokens.Text(), found)
			}
			element = ""
		default:
			element = ""
		}
	}
}

// inNoscript reads what the tokenizer takes for text. Nested ones would make that quadratic.
func inNoscript(text []byte, found func(string)) {
	if !bytes.Contains(bytes.ToLower(text), []byte("<noscript")) {
		inMarkup(text, found)
	}
}

func inAttribute(key string, value []byte, found func(string)) {
	switch {
	case key == "style":
		inStyle(value, found)
	case strings.HasPrefix(key, "on"):
		inScript(value, found)
	case strings.HasSuffix(key, "srcset"):
		for candidate := range strings.SplitSeq(string(value), ",") {
			address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
			found(address)
		}
	case slices.Contains(addressAttributes, key), strings.HasPrefix(key, "data-") && bytes.ContainsRune(value, '.'),
		key == "content" && bytes.ContainsRune(value, '/'): // which is otherwise a description
		found(string(value))
	}
}

const quoted = `"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`

var (
	// A string in a selector, or one that is shown, is no address.
	styleAddress = regexp.MustCompile(`/\*(?s:.*?)\*/|(?:content\s*:|=)\s*(?:"[^"\n]*"|'[^'\n]*')|(?i:url)\(\s*([^\s"')]+)\s*\)|` + quoted)
	// In minified code a quote in a regular expression upsets any pairing of quotes, so
	// only strings that look like a file's name are matched, and comments that start a line or end a short one.
	scriptAddress = regexp.MustCompile(`(?m:^[ \t]*(?://.*|/\*(?s:.*?)\*/)|[ \t;]// .{0,160}$)| /\* [^*\n]*\*/|["'` + "`" + `}]([\pL\d_./@~%+\\ -]+\.[A-Za-z]\w{0,10})[?#"'` + "`]")
)

func inStyle(text []byte, found func(string))  { eachGroup(styleAddress, text, found) }
func inScript(text []byte, found func(string)) { eachGroup(scriptAddress, text, found) }

func eachGroup(pattern *regexp.Regexp, text []byte, found func(string)) {
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		for _, group := range match[1:] {
			if len(group) > 0 {
				found(string(group))
			}
		}
	}
}
