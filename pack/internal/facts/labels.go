package facts

import (
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/token"
)

// fromField reads a cell under a heading such as "Default value", or the text after such a label.
func (r *Reader) fromField(field, text string) (f fact.Fact, ok bool) {
	if field == "" {
		return f, false
	}
	name := r.words.Other("field-attribute", strings.ReplaceAll(token.Fold(strings.TrimRight(field, ": ")), " ", "+"))
	if f.Attribute = fact.Named(name); f.Attribute == fact.None || strings.Trim(text, "-–— ") == "" {
		return f, false
	}
	start := 0
	if first, _, hasMore := strings.Cut(text, " "); hasMore && r.Entry.IsCalled(first) { // "Timeout 60"
		start = len(first) + 1
	}
	f.Value = valueOfField(text, start)
	return f, true
}

// ReadLabel returns the facts in a label or heading: those of a signature's
// parameters, and of "port (integer)", "ttl (default: 30d)" and "query: string".
// field is the heading of its column, if it is the first cell of a row.
func (r *Reader) ReadLabel(label, field string) []fact.Fact {
	if f, ok := r.fromField(field, label); ok {
		return []fact.Fact{f}
	}
	open := strings.IndexAny(label, "(:")
	switch {
	case open <= 0 || label != r.Entry.Label:
		return nil
	case label[open] == ':' && !strings.Contains(label, "("):
		if name := label[:open]; strings.HasPrefix(label[open:], ": ") && r.Entry.IsCalled(name[strings.LastIndex(name, " ")+1:]) {
			return declared(label, 0, len(label), "")
		}
		return nil
	}
	open = strings.Index(label, "(")
	var facts []fact.Fact
	for start, end := range items(label, open+1) {
		if open > 0 && label[open-1] != ' ' {
			name := strings.Fields(label[start:start+strings.IndexAny(label[start:end]+"=", "=:")] + " ")
			if len(name) > 0 {
				facts = append(facts, declared(label, start, end, strings.Trim(name[len(name)-1], "*?[]"))...)
			}
		} else if f, ok := r.remark(label, start, end); ok {
			facts = append(facts, f)
		}
	}
	return facts
}

// declared reads the type and the default of "name: type = default" in label[start:end].
func declared(label string, start, end int, subject string) (facts []fact.Fact) {
	head, value, hasDefault := strings.Cut(label[start:end], "=")
	if hasDefault && !strings.HasPrefix(value, ">") {
		facts = append(facts, fact.Fact{Attribute: fact.Default, Subject: subject, Value: trimmed(label, end-len(value), end)})
	} else {
		head = label[start:end]
	}
	if name, _, hasType := strings.Cut(head, ": "); hasType {
		facts = append(facts, fact.Fact{Attribute: fact.Type, Subject: subject, Value: trimmed(label, start+len(name)+1, start+len(head))})
	}
	return facts
}

// remark reads "integer", "default: 30d" or "50" in the brackets after a name.
func (r *Reader) remark(label string, start, end int) (f fact.Fact, ok bool) {
	f.Value = trimmed(label, start, end)
	text := token.Fold(label[f.Value.Start:f.Value.End])
	switch value, isDefault := strings.CutPrefix(text, "default"); {
	case isDefault && len(value) > 1 && strings.IndexByte(":= ", value[0]) >= 0:
		// A default may hold commas, so it runs to the last bracket or a semicolon.
		end = f.Value.Start + strings.IndexByte(label[f.Value.Start:max(strings.LastIndex(label, ")"), end)]+";", ';')
		f.Attribute, f.Value = fact.Default, trimmed(label, f.Value.Start+len("default:"), end)
		if strings.HasPrefix(label[f.Value.Start:], "see ") {
			f.Value = token.Span{}
		}
	case r.words.Has("type-name", strings.ReplaceAll(text, " ", "+")):
		f.Attribute = fact.Type
	}
	return f, f.Attribute != fact.None
}

func trimmed(text string, start, end int) token.Span {
	start = end - len(strings.TrimLeft(text[start:end], " "))
	return token.Span{Start: start, End: start + len(strings.TrimRight(text[start:end], " "))}
}

// items yields the start and end of each item of the list that begins at a byte,
// up to its closing bracket. The square brackets of optional parameters part items too.
func items(label string, start int) func(yield func(int, int) bool) {
	return func(yield func(int, int) bool) {
		depth, quote := 0, byte(0)
		for i := start; i < len(label); i++ {
			isOptional := label[i] == '[' && (i == start || strings.HasPrefix(label[i:], "[,"))
			switch c := label[i]; {
			case quote != 0 && c == '\\':
				i++
			case quote != 0:
				if c == quote {
					quote = 0
				}
			case c == '\'' || c == '"':
				quote = c
			case depth == 0 && (c == ',' || c == ';' || c == ')' || c == ']' || isOptional):
				if !yield(start, i) || c == ')' {
					return
				}
				start = i + 1
			case c == '(' || c == '[' || c == '{' || c == '<':
				depth++
			case depth > 0 && (c == ')' || c == ']' || c == '}' || c == '>'):
				depth--
			}
		}
	}
}

// parameterOf recognises an item that describes a parameter, "mode <integer> The ..."
// or "mode (int) – The ...", and returns its name and its type.
func parameterOf(s Sentence) (name string, facts []fact.Fact) {
	words := s.Tree.Words
	if !s.StartsItem || len(words) < 2 || words[0].Kind == token.Punct {
		return "", nil
	}
	open := words[1].Text[:1]
	closer := map[string]string{"<": ">", "{": "}", "(": ")"}[open]
	if closer == "" {
		if words[0].Kind == token.Name && strings.Contains(": - – —", words[1].Text) {
			name = words[0].Text
		}
		return name, nil
	}
	start := words[1].Start
	end := start + strings.Index(s.Text[start:], closer)
	for end > start && strings.HasPrefix(s.Text[end+1:], " | "+open) && strings.Contains(s.Text[end+1:], closer) {
		end += 1 + strings.Index(s.Text[end+1:], closer)
	}
	if end <= start || words[0].Kind != token.Name && words[0].Text != token.Fold(words[0].Text) {
		return "", nil
	}
	value := token.Span{Start: start + 1, End: end}
	if strings.Contains(s.Text[start:end], closer) {
		value = token.Span{Start: start, End: end + 1}
	}
	return words[0].Text, []fact.Fact{{Attribute: fact.Type, Subject: words[0].Text, Value: value}}
}
