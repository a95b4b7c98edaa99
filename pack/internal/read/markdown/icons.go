package markdown

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
)

// iconCode matches codes such as ":material-check:" and ":tada:", one or several in a row.
var iconCode = regexp.MustCompile(`(^|[\s(\[“"])((?::(?:[a-z][a-z0-9_+-]*|[+-]1|100):)+)`)

// In a table, these icons are the answer.
var (
	yesIcon = regexp.MustCompile(`check|tick\b|\+1|thumbsup`)
	noIcon  = regexp.MustCompile(`^:x:$|close|cross|xmark|-x\b|no_entry|multiplication_x|cancel|-1:`)
)

// dropIcons takes the codes of icons out of a text. One that stands for a word of a sentence leaves a hole.
func dropIcons(n *html.Node) {
	if strings.Count(n.Data, ":") < 2 || dom.Is(n.Parent, atom.Code) || dom.Is(n.Parent, atom.Pre) || dom.Is(n.Parent, atom.Kbd) {
		return
	}
	var text strings.Builder
	end := 0
	for _, at := range iconCode.FindAllStringSubmatchIndex(n.Data, -1) {
		code, before, after := n.Data[at[4]:at[5]], n.Data[end:at[4]], n.Data[at[5]:]
		if strings.IndexFunc(after[:min(len(after), 1)], plain.IsAlphanumeric) == 0 || strings.HasPrefix(after, ":") {
			continue
		}
		text.WriteString(before)
		end = at[5]
		switch inCell := dom.Is(n.Parent, atom.Td); {
		case inCell && noIcon.MatchString(code):
			text.WriteString("✗")
		case inCell && yesIcon.MatchString(code):
			text.WriteString("✓")
		case plain.HasLetter(before) && plain.StartsLowerCase(strings.TrimLeft(after, " ")):
			text.WriteString(plain.Hole)
		}
	}
	n.Data = text.String() + n.Data[end:]
}
