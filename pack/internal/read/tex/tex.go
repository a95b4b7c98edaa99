// Package tex writes a formula in TeX as people would type it on one line.
package tex

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quoth/pack/internal/read/plain"
)

var symbols = map[string]string{
	"times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠",
	"approx": "≈", "sim": "~", "infty": "∞", "to": "→", "rightarrow": "→", "in": "∈", "sum": "∑", "prod": "∏", "int": "∫",
	"ldots": "...", "dots": "...", "cdots": "...", "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε",
	"theta": "θ", "lambda": "λ", "mu": "μ", "pi": "π", "sigma": "σ", "omega": "ω", "Delta": "Δ",
	",": " ", ";": " ", ":": " ", "quad": " ", "qquad": " ", `\`: "; ",
}

// styles change only how their argument looks.
var styles = plain.WordSet(`text textrm textbf textit texttt mathrm mathbf mathit mathtt mathsf mathcal mathbb
	operatorname boldsymbol left right big Big displaystyle ! ( ) [ ]`)

// maxDepth bounds the groups inside one another.
const maxDepth = 32

// Plain converts a formula, with or without its delimiters.
func Plain(formula string) string {
	p := parser{rest: strings.Trim(strings.TrimSpace(formula), "$")}
	var text strings.Builder
	for p.rest != "" {
		text.WriteString(p.next(0))
	}
	return plain.Collapse(text.String())
}

var oneTerm = regexp.MustCompile(`^(-?[\d.,]+|-?\pL+|.|\([^()]*\))$`)

// Group puts brackets around an exponent, numerator or the like that has several terms.
func Group(text string) string {
	if text = strings.TrimSpace(text); text == "" || oneTerm.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}

type parser struct{ rest string }

// next converts one character, command or group.
func (p *parser) next(depth int) string {
	_, size := utf8.DecodeRuneInString(p.rest)
	first := p.rest[:size]
	if p.rest = p.rest[size:]; depth > maxDepth {
		return first
	}
	switch first {
	case "{":
		var text strings.Builder
		for p.rest != "" && p.rest[0] != '}' {
			text.WriteString(p.next(depth + 1))
		}
		p.rest = strings.TrimPrefix(p.rest, "}")
		return text.String()
	case "^", "_":
		return first + p.argument(depth)
	case "&", "~":
		return " "
	case `\`:
		return p.command(depth)
	}
	if unicode.IsDigit(rune(cmp.Or(first, " ")[0])) && strings.HasPrefix(p.rest, `\frac`) {
		return first + " " // a mixed number
	}
	return first
}

func (p *parser) argument(depth int) string {
	p.rest = strings.TrimLeft(p.rest, " ")
	return Group(p.next(depth + 1))
}

func (p *parser) command(depth int) string {
	size := len(p.rest) - len(strings.TrimLeftFunc(p.rest, unicode.IsLetter))
	if size == 0 {
		_, size = utf8.DecodeRuneInString(p.rest)
	}
	name := p.rest[:size]
	p.rest = p.rest[size:]
	switch {
	case name == "frac" || name == "dfrac" || name == "tfrac":
		return p.argument(depth) + "/" + p.argument(depth)
	case name == "sqrt":
		return "√" + p.argument(depth)
	case name == "begin" || name == "end":
		p.argument(depth)
		return " "
	case styles[name]:
		return ""
	}
	return cmp.Or(symbols[name], name)
}
