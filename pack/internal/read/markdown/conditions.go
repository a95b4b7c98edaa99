package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"quoth/pack/internal/read/plain"
)

// condition is an open {% if %}. A branch that is known not to hold is skipped.
// One that may hold is read, under a label that says when it does.
type condition struct {
	isSettled bool // a branch that is known to hold has been read
	isInDoubt bool // an earlier branch may have held
	boxes     int  // how many were open before the branch's own, or -1 if it has none
}

var (
	conditionTags = plain.WordSet(`if unless ifversion elsif elif else endif endunless`)
	conditionTag  = regexp.MustCompile(`\{%[-\s]*(/ *if|if|unless|ifversion|elsif|elif|else|endif|endunless|case|endcase|for|endfor)\b`)
	comparison    = regexp.MustCompile(`^(.+?)\s*([=!]=)\s*(.+)$`)
)

// conditionTag passes a tag that opens, parts or closes a condition. It reports false for one that belongs to none.
func (d *dialect) conditionTag(t tag, test string) bool {
	opens := !t.closes && (t.name == "if" || t.name == "unless" || t.name == "ifversion")
	if opens && len(d.conditions) < maxOpenBoxes && d.isTerminated(t.size) {
		d.conditions = append(d.conditions, condition{boxes: -1})
	} else if opens || len(d.conditions) == 0 {
		return false
	}
	c, test := &d.conditions[len(d.conditions)-1], strings.TrimSpace(test)
	d.rest = d.rest[t.size:]
	isBlock := d.startsLine() && strings.TrimSpace(d.ahead()) == "" && !d.continuesSentence()
	if c.boxes >= 0 {
		d.closeBoxes(c.boxes)
		c.boxes = -1
	}
	holds, isKnown := d.holds(test)
	switch {
	case t.closes || strings.HasPrefix(t.name, "end"):
		d.conditions = d.conditions[:len(d.conditions)-1]
		d.passLineEnd()
	case c.isSettled || isKnown && holds == (t.name == "unless"):
		d.rest = d.rest[d.branchEnd(0):]
	case isKnown && !c.isInDoubt:
		c.isSettled = true
		d.passLineEnd()
	case isBlock:
		title := "Otherwise"
		if test != "" {
			title = cmp.Or(map[string]string{"unless": "Unless ", "ifversion": "If the version is "}[t.name], "If ") + escaped(test)
		}
		c.isSettled, c.isInDoubt, c.boxes = isKnown, true, len(d.boxes)
		d.openBox(box{name: "condition"}, "condition", title)
	default:
		c.isSettled, c.isInDoubt = isKnown, true
		d.hole(0) // there is no telling which of its words the page shows
	}
	return true
}

// passLineEnd keeps a tag that is alone on its line from parting a table or a sentence.
func (d *dialect) passLineEnd() {
	if d.lastByte() == '\n' {
		d.rest = strings.TrimPrefix(d.rest, "\n")
	}
}

// branchEnd returns where, from an offset in rest, the next tag of the open condition is, or the end of rest.
func (d *dialect) branchEnd(offset int) int {
	for depth := 0; ; {
		at := conditionTag.FindStringSubmatchIndex(d.rest[offset:])
		if at == nil {
			return len(d.rest)
		}
		switch name := d.rest[offset+at[2] : offset+at[3]]; {
		case name[0] != 'e' && name[0] != '/':
			depth++
		case depth == 0:
			return offset + at[0]
		case !strings.HasPrefix(name, "el"):
			depth--
		}
		offset += at[1]
	}
}

// isTerminated tells a condition from a tag that prose only mentions.
func (d *dialect) isTerminated(offset int) bool {
	if d.budget < 0 {
		return false
	}
	end := d.branchEnd(offset)
	d.budget -= end
	return end < len(d.rest)
}

// holds evaluates a name, its negation, or a comparison of names and literals. The test of an "else" is empty.
func (d *dialect) holds(test string) (holds, isKnown bool) {
	operand := func(text string) (string, bool) {
		if text == "false" {
			return text, true
		}
		return d.value(text)
	}
	if sides := comparison.FindStringSubmatch(test); sides != nil {
		left, isLeftKnown := operand(sides[1])
		right, isRightKnown := operand(sides[3])
		areEqual := strings.TrimSuffix(left, ".0") == strings.TrimSuffix(right, ".0")
		return areEqual == (sides[2] == "=="), isLeftKnown && isRightKnown
	}
	name, isNegated := strings.CutPrefix(test, "not ")
	value, isKnown := operand(name)
	// Liquid and Jinja disagree about these two.
	return test == "" || (value != "false") != isNegated, test == "" || isKnown && value != "" && value != "0"
}
