package conllu

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang"
	"quoth/internal/lang/token"
)

const sample = `# text = It doesn't stop.
1	It	it	PRON	_	_	4	nsubj	_	_
2-3	doesn't	_	_	_	_	_	_	_	_
2	does	do	AUX	_	_	4	aux	_	_
3	n't	not	PART	_	_	4	advmod	_	_
4	stop	stop	VERB	_	_	0	root	_	SpaceAfter=No
5	.	.	PUNCT	_	_	4	punct	_	_

`

func TestFilesAsSavedReadAlike(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00"
	for _, saved := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), strings.TrimSpace(sample), utf16} {
		sentences, err := Read(strings.NewReader(saved))
		require.NoError(t, err)
		var written strings.Builder
		require.NoError(t, Write(&written, sentences))
		assert.Equal(t, sample, written.String())
	}
}

func TestAnnotateNeedsOnlyTheForms(t *testing.T) {
	const forms = "# text = It doesn't stop.\n1\tIt\n2-3\tdoesn't\n2\tdoes\n3\tn't\n4\tstop\n4.1\tnow\n5\t.\n"
	var written strings.Builder
	require.NoError(t, Annotate(&written, strings.NewReader(forms), lang.English().Parser))
	assert.Equal(t, strings.Replace(sample, "SpaceAfter=No", "_", 1), written.String())
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"1\ta\njust words\n": "line 2: not CoNLL-U",
		"1\ta\n3\tb\n":       `line 2: the ID is "3" where 2 is due`,
	} {
		_, err := Read(strings.NewReader(text))
		require.ErrorContains(t, err, want)
	}
}

func TestKindOf(t *testing.T) {
	for form, want := range map[string]token.Kind{"n't": token.Word, "555-0100": token.Number, ":)": token.Punct, "a.out": token.Name} {
		assert.Equal(t, want, KindOf(form), form)
	}
}
