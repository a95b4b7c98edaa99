package mlf_test

import (
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/english/full"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

func keysOf(tokens []token.Token) []string {
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = token.Key(t.Text)
	}
	return keys
}

func termSet(phrases ...string) *mlf.TermSet {
	var keys [][]string
	for _, phrase := range phrases {
		keys = append(keys, keysOf(token.Tokenize(phrase, nil)))
	}
	return lang.English().Logic.TermSet(keys)
}

func parseWith(model *parse.Model, text string, terms ...string) parse.Tree {
	tokens := token.Tokenize(text, nil)
	return model.Parse(tokens, termSet(terms...).Find(tokens, keysOf(tokens)))
}

func formOf(text string, terms ...string) mlf.Form {
	return lang.English().Form(parseWith(full.English().Parser, text, terms...))
}

func ask(text string, terms ...string) mlf.Question {
	return lang.English().Logic.Ask(parseWith(lang.English().Parser, text, terms...), mlf.Options{})
}

// sketch writes a form with words for variables, as "file", "remove(rm,file)",
// "large(file)" or "of[size,file]". A leading ! marks what holds.
func sketch(form mlf.Form) []string {
	name := func(v mlf.Var) string {
		for _, p := range form.Predicates {
			if p.Self == v && v > mlf.None {
				return strings.Replace(p.Word, mlf.Anonymous, "?", 1)
			}
		}
		return v.String()
	}
	var parts []string
	for _, p := range form.Predicates {
		part := strings.Replace(p.Word, mlf.Anonymous, "?", 1)
		switch p.Kind {
		case mlf.Event:
			part += "(" + name(p.Args[0]) + "," + name(p.Args[1]) + ")"
		case mlf.Property:
			part += "(" + name(p.Args[0]) + ")"
		case mlf.Link:
			part += "[" + name(p.Args[0]) + "," + name(p.Args[1]) + "]"
		default:
		}
		if p.Holds {
			part = "!" + part
		}
		parts = append(parts, part)
	}
	return parts
}
