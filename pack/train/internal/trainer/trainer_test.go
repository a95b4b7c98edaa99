package trainer

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/parse"
	"quoth/pack/internal/conllu"
	"quoth/pack/train/internal/grammar"
)

const seedTreebank = `1	Read	read	VERB	_	_	0	root	_	_
2	it	it	PRON	_	_	1	obj	_	_

1	We	we	PRON	_	_	2	nsubj	_	_
2	keep	keep	VERB	_	_	0	root	_	_
3	notes	note	NOUN	_	_	2	obj	_	_
4	at	at	ADP	_	_	5	case	_	_
5	home	home	NOUN	_	_	2	obl	_	_
6	.	.	PUNCT	_	_	2	punct	_	_
`

func seedTrees(t *testing.T) []parse.Tree {
	t.Helper()
	sentences, err := conllu.Read(strings.NewReader(seedTreebank))
	require.NoError(t, err)
	return conllu.Trees(sentences)
}

func generated(t *testing.T, seed uint64, count int) []parse.Tree {
	t.Helper()
	generator := grammar.New(seedTrees(t), rand.New(rand.NewPCG(seed, 0)))
	var trees []parse.Tree
	for range count / 2 {
		trees = append(trees, generator.Generate("Statement"), generator.Generate("Question"))
	}
	return trees
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	o := Client()
	o.Statements, o.Questions, o.Epochs = 0, 0, 4
	treebank := generated(t, 1, 400)
	weights := Train(treebank, WordNet{}, o)
	model, err := parse.Load(weights)
	require.NoError(t, err)
	assert.Greater(t, Score(model, generated(t, 2, 200)).LAS.Percent(), 65.0)
	repeats := weights == Train(treebank, WordNet{}, o)
	assert.True(t, repeats)
}

func TestGrammarLabelsEveryLink(t *testing.T) {
	for _, tree := range generated(t, 3, 4000) {
		for _, w := range tree.Words {
			require.NotEqual(t, parse.Dep, w.Rel, w.Text)
			require.NotEqual(t, parse.X, w.Tag, w.Text)
		}
	}
}

func TestFreeMovesRebuildTheTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var a parse.Analysis
	for _, tree := range generated(t, 4, 300) {
		a.Start(parse.NewLexicon(nil, nil), tree.Tokens())
		a.StartLinks()
		for move, last := a.Legal(); move <= last; move, last = a.Legal() {
			if move < last {
				costs := moveCosts(&a, tree.Words)
				var free []parse.Move
				for ; move <= last; move++ {
					if costs[move] == 0 {
						free = append(free, move)
					}
				}
				require.NotEmpty(t, free)
				move = free[random.IntN(len(free))]
			}
			a.Apply(move, parse.Dep)
		}
		for i, want := range tree.Words {
			_, head, _ := a.Word(i)
			require.Equal(t, want.Head, head)
		}
	}
}

func TestLaterRulesCorrectEarlierOnes(t *testing.T) {
	const common, exception = 1, 2
	var sites []attachment
	for i := range uint32(60) {
		site := attachment{belongsOnVerb: i >= 10}
		for j := range site.Conditions {
			site.Conditions[j] = 100 + i*100 + uint32(j)
		}
		site.Conditions[0] = common
		if !site.belongsOnVerb {
			site.Conditions[1] = exception
		}
		sites = append(sites, site)
	}
	ordinary, exceptional := sites[59].Site, sites[0].Site
	learned := bestRules(sites, 10)
	require.Equal(t, []uint32{parse.RuleKey(common, false), parse.RuleKey(exception, true)}, learned)
	rules := parse.Rules(encodeRules(learned))
	assert.True(t, rules.Apply(&ordinary))
	assert.False(t, rules.Apply(&exceptional))
}

func TestAsSpeech(t *testing.T) {
	spoken := AsSpeech(seedTrees(t)[1])
	assert.Len(t, spoken.Words, 5)
	assert.Equal(t, "we", spoken.Words[0].Text)
}
