package settings

import (
	"regexp"
	"slices"
	"strings"
)

// maxDepth bounds the nesting that is followed in a script.
const maxDepth = 100

// scriptToken matches, in this order: a comment, a string, a regular expression
// with the sign before it, a word, and any other sign.
var scriptToken = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/` +
	`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`(?:[^`\\\\]|\\\\(?s:.))*`" +
	`|[(,=:][ \t]*/(?:[^/*\\\n\[]|\\.|\[[^\]\n]*\])(?:[^/\\\n\[]|\\.|\[[^\]\n]*\])*/` +
	`|[\pL\d_$]+|\|\||\?\?|=>|\.\.\.|\S`)

// script reads the literals of a JavaScript or TypeScript file. What the file
// would have to compute is nil.
type script struct {
	tokens    []string
	constants map[string]any
	depth     int
	returned  map[string]any // the largest object that a function returns
}

// exported returns the object that a script exports. A call such as
// defineConfig({...}) stands for its argument.
func exported(text string) map[string]any {
	s := script{constants: map[string]any{}}
	for _, token := range scriptToken.FindAllString(text, -1) {
		switch {
		case strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*"):
		case len(token) > 1 && strings.Contains("(,=:", token[:1]) && strings.HasSuffix(token, "/"):
			s.tokens = append(s.tokens, token[:1], "/")
		default:
			s.tokens = append(s.tokens, token)
		}
	}
	var export any
	for len(s.tokens) > 0 {
		if s.skip("export", "default") || s.skip("exports", "=") {
			export = s.value()
		} else if !s.statement() {
			s.next()
		}
	}
	if table := AsTable(export); len(table) > 0 {
		return table
	}
	return s.returned
}

func (s *script) peek() string {
	if len(s.tokens) == 0 {
		return ";"
	}
	return s.tokens[0]
}

func (s *script) next() string {
	token := s.peek()
	s.tokens = s.tokens[min(1, len(s.tokens)):]
	return token
}

func (s *script) skip(tokens ...string) bool {
	found := len(s.tokens) >= len(tokens) && slices.Equal(s.tokens[:len(tokens)], tokens)
	if found {
		s.tokens = s.tokens[len(tokens):]
	}
	return found
}

// statement reads a declaration or a return, if one comes next.
func (s *script) statement() bool {
	switch {
	case s.skip("return"):
		s.noteReturned(s.value())
	case s.skip("const") || s.skip("let") || s.skip("var"):
		name := s.peek()
		for !s.atEnd() && s.peek() != "=" {
			s.operand() // a pattern or a type
		}
		if s.skip("=") {
			s.constants[name] = s.value()
		}
	default:
		return false
	}
	return true
}

func (s *script) noteReturned(value any) {
	if table := AsTable(value); len(table) > len(s.returned) {
		s.returned = table
	}
}

var endsValue = strings.Fields(", ; ) ] } const let var export module return")

func (s *script) atEnd() bool { return slices.Contains(endsValue, s.peek()) }

// value reads an expression. Of "a || b" it takes the first that is known.
func (s *script) value() (value any) {
	if s.atEnd() {
		return nil
	}
	for value = s.operand(); !s.atEnd(); {
		switch {
		case s.peek() == "function" || s.peek() == "async" || s.peek() == "import":
			return value // the next statement, after a line with no semicolon
		case s.skip("as") || s.skip("satisfies"):
			s.value()
		case s.skip("||") || s.skip("??"):
			if other := s.value(); value == nil {
				value = other
			}
		case s.skip("=>"):
			s.noteReturned(s.value())
			value = nil
		case s.skip("."):
			value = AsTable(value)[s.next()]
		case s.peek() == "(":
			value = s.operand()
		default:
			s.operand()
			value = nil
		}
	}
	return value
}

func (s *script) operand() any {
	token := s.next()
	if s.depth++; s.depth > maxDepth {
		s.tokens = nil
	}
	defer func() { s.depth-- }()
	switch {
	case token == "{":
		return s.object()
	case token == "[":
		return s.list()
	case token == "(":
		return append(s.list(), nil)[0]
	case len(token) > 1 && strings.Contains("\"'`", token[:1]):
		return s.text(token)
	case token == "true" || token == "false":
		return token == "true"
	}
	return s.constants[token]
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}`)

func (s *script) text(token string) any {
	known := true
	text := placeholder.ReplaceAllStringFunc(token[1:len(token)-1], func(found string) string {
		value, isText := s.constants[strings.Trim(found, "${ }")].(string)
		known = known && isText && len(value) < 1<<10
		return value
	})
	if !known {
		return nil
	}
	return text
}

// each calls item until the closing bracket, and skips what it cannot read.
func (s *script) each(item func()) {
	for len(s.tokens) > 0 && !s.skip("}") && !s.skip("]") && !s.skip(")") {
		switch {
		case s.statement():
		case s.atEnd() && (len(s.tokens) < 2 || s.tokens[1] != ":"):
			s.next()
		default:
			item()
		}
	}
}

func (s *script) list() (list []any) {
	s.each(func() {
		if s.atEnd() {
			s.next()
		} else {
			list = append(list, s.value())
		}
	})
	return list
}

func (s *script) object() map[string]any {
	object := map[string]any{}
	s.each(func() {
		switch key := strings.Trim(s.peek(), `"'`); {
		case s.skip("..."):
			for key, value := range AsTable(s.value()) {
				object[key] = value
			}
		case s.skip(s.peek(), ":"):
			object[key] = s.value()
		default:
			if value := s.value(); value != nil && s.constants[key] != nil {
				object[key] = value // the shorthand { name }
			}
		}
	})
	return object
}
