package render

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/internal/lang/parse"
)

// The measures of a drawn tree, in pixels. The font is monospaced, so the width
// of a word is known without measuring it.
const (
	margin      = 20
	letterWidth = 9
	wordGap     = 34
	arcStep     = 26 // between an arc and the one above it
	wordsHeight = 62 // a word, its tag and the space under them
)

const treeStyle = `text{font:15px monospace;text-anchor:middle;fill:#1d2129}` +
	`.tag{font-size:11px;fill:#596170}` +
	`.rel{font-size:11px;fill:#3b4bc8;stroke:#fff;stroke-width:4px;paint-order:stroke}` +
	`.arc{fill:none;stroke:#596170;marker-end:url(#arrow)}.other{stroke-dasharray:3 3}.term{fill:#eceefc}`

// arc is a dependency between two words, by their positions.
type arc struct {
	head, dependent int
	label, class    string
	level           int
}

func (a arc) ends() (left, right int) { return min(a.head, a.dependent), max(a.head, a.dependent) }

func (a arc) length() int { return max(a.head-a.dependent, a.dependent-a.head) }

// Trees draws parse trees, one under another, as an SVG image. Terms are shaded,
// and a word's second possible governor has a dashed arc.
func Trees(trees []parse.Tree) []byte {
	var body bytes.Buffer
	width, height := 2*margin, margin
	for _, tree := range trees {
		right, bottom := drawTree(&body, tree, height)
		width, height = max(width, right+margin), bottom
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<style>%s</style>
<marker id="arrow" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto"><path d="M0 0L6 3L0 6z" fill="#596170"/></marker>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, width, height, treeStyle, body.Bytes())
}

func drawTree(out *bytes.Buffer, tree parse.Tree, top int) (right, bottom int) {
	arcs, levels := stackArcs(tree)
	base := top + (levels+1)*arcStep // where the arcs meet the words

	edges := []int{margin}
	for i, word := range tree.Words {
		letters := max(utf8.RuneCountInString(word.Text), 4)
		edges = append(edges, edges[i]+letters*letterWidth+wordGap)
	}
	centre := func(word int) int { return (edges[word] + edges[word+1]) / 2 }

	for _, term := range tree.Terms {
		fmt.Fprintf(out, `<rect class="term" x="%d" y="%d" width="%d" height="42" rx="6"/>`+"\n",
			edges[term.Start]+4, base+3, edges[term.End]-edges[term.Start]-8)
	}
	for _, a := range arcs {
		y := base - a.level*arcStep
		direction := cmp.Compare(a.dependent, a.head)
		// Taller arcs leave their head nearer its middle, so arcs from one word do not cross.
		from, to := centre(a.head)+direction*max(5, 20-3*a.level), centre(a.dependent)
		fmt.Fprintf(out, `<path class="%s" d="M%d %dV%dq0 -8 %d -8H%dq%[5]d 0 %[5]d 8V%[3]d"/>`+"\n",
			a.class, from, base, y+8, 8*direction, to-8*direction)
		drawText(out, "rel", (from+to)/2, y-4, a.label)
	}
	for i, word := range tree.Words {
		if word.Head == parse.NoHead {
			fmt.Fprintf(out, `<path class="arc" d="M%d %dV%d"/>`+"\n", centre(i), top+6, base)
			drawText(out, "rel", centre(i), top+2, word.Rel.String())
		}
		drawText(out, "word", centre(i), base+21, word.Text)
		drawText(out, "tag", centre(i), base+38, word.Tag.String())
	}
	return edges[len(edges)-1], base + wordsHeight + margin
}

// stackArcs puts each arc one level above the highest of the shorter arcs that it spans.
func stackArcs(tree parse.Tree) (arcs []arc, levels int) {
	for i, word := range tree.Words {
		if word.Head != parse.NoHead {
			arcs = append(arcs, arc{head: word.Head, dependent: i, label: word.Rel.String(), class: "arc"})
		}
		if word.OtherHead != parse.NoHead {
			arcs = append(arcs, arc{head: word.OtherHead, dependent: i, label: "or", class: "arc other"})
		}
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return a.length() - b.length() })
	heights := make([]int, len(tree.Words)) // over the gap that follows each word
	for i := range arcs {
		left, right := arcs[i].ends()
		for _, height := range heights[left:right] {
			arcs[i].level = max(arcs[i].level, height+1)
		}
		for gap := left; gap < right; gap++ {
			heights[gap] = arcs[i].level
		}
		levels = max(levels, arcs[i].level)
	}
	return arcs, levels
}

func drawText(out *bytes.Buffer, class string, x, y int, text string) {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	fmt.Fprintf(out, `<text class="%s" x="%d" y="%d">%s</text>`+"\n", class, x, y, escaped.String())
}
