package enginetest

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/core"
	"quoth/internal/lang/token"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
)

func TestAnOperatorIsFoundWithoutBackticks(t *testing.T) {
	notes := pageOf("Use ->> for text.", "Use @> for containment.", "Use :: for casts.")
	for i, end := range []int{7, 6, 6} {
		notes.Sections[i].Blocks[0].Code = []token.Span{{Start: 4, End: end}}
	}
	site := packed(t, index.Options{}, notes)
	for question, want := range map[string]string{
		"->>": "Use ->> for text.", "what is @>?": "Use @> for containment.", "when do I use :: here": "Use :: for casts.",
	} {
		assert.Equal(t, want, first(t, site, question).Text, question)
	}
	assert.Empty(t, token.Operators("help !!! File -> Open -- why ??? ..."))
}

func TestAKoreanWordIsFoundBeforeItsParticle(t *testing.T) {
	notes := pageOf("포트를 변경하려면 설정 파일을 편집하세요.", "로그는 매일 삭제됩니다.")
	notes.Lang = "ko"
	site := packed(t, index.Options{}, notes)
	assert.Equal(t, []string{"로그는 매일 삭제됩니다."}, texts(ask(t, site, "로그", core.Options{})))
}

func TestAnOperatorIsFoundInALabel(t *testing.T) {
	entry := func(label, text string) read.Section {
		blocks := append([]read.Block{{Kind: read.Label, Text: label, Weight: 1}}, paragraphs(text)...)
		return read.Section{Labels: []string{label}, Blocks: blocks}
	}
	site := packed(t, index.Options{}, page("json.html", entry("json #> text", "Follows a path."), entry("json ->> text", "Extracts a field.")))
	assert.Equal(t, "json ->> text", first(t, site, "->>").Label)
}

func TestTheOppositeRanksBelowASynonym(t *testing.T) {
	site := siteOf(t, "The red switch disables the alarm.", "The green switch activates the alarm.")
	assert.Equal(t, "The green switch activates the alarm.", first(t, site, "Which switch enables the alarm?").Text)
}

func TestAnAnswerIsFoundAmongMorePagesThanAreSearched(t *testing.T) {
	filler := slices.Repeat([]string{"The pump hums.", "The valve is shut."}, 100)
	var pages []*read.Document
	for number := range 100 {
		pages = append(pages, page(strconv.Itoa(number)+".html", read.Section{Blocks: paragraphs(filler...)}))
	}
	const answer = "The pump drains the cistern at noon."
	pages = append(pages, page("last.html", read.Section{Blocks: paragraphs(append(filler, answer)...)}))
	assert.Equal(t, answer, first(t, packed(t, index.Options{}, pages...), "When does the pump drain the cistern?").Text)
}
