package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/core"
	"quoth/core/token"
	"quoth/pack/index"
)

func TestAnOperatorIsFoundWithoutBackticks(t *testing.T) {
	notes := pageOf("Use ->> for text.", "Use @> for containment.", "Use :: for casts.")
	for i, end := range []int{7, 6, 6} {
		notes.Sections[0].Blocks[i].Code = []token.Span{{Start: 4, End: end}}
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
