// Package trainer learns the models that package parse loads.
package trainer

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"quoth/internal/lang/parse"
)

// folds is the number of parts that the data is cut into, so that each stage
// can learn from the mistakes that the one before makes on unseen text.
const folds = 4

// Options are the settings of a training run.
type Options struct {
	Seed                  uint64
	Epochs                int
	Statements, Questions int     // how many sentences to generate
	Varied                float64 // the share of real sentences that also get an altered copy
	MinCount              int     // how common a word must be in WordNet's texts to enter the lexicon
	MaxRules              int     // rules of attachment; with none, training is almost twice as fast

	Tags, Retags, Moves, Rels Size
}

// Full returns the settings of the packer's model.
func Full() Options {
	return Options{
		Seed: 1, Epochs: 12, Statements: 9000, Questions: 3000, Varied: 0.2, MaxRules: 200,
		Tags:   Size{Rows: 1 << 16, Features: 40000, Unit: 48},
		Retags: Size{Rows: 1 << 12, Features: 3000, Unit: 48},
		Moves:  Size{Rows: 1 << 18, Features: 200000, Unit: 96},
		Rels:   Size{Rows: 24000, Features: 16000, Unit: 32},
	}
}

// Client returns the settings of the model that ships to the browser.
func Client() Options {
	return Options{
		Seed: 1, Epochs: 12, Statements: 6000, Questions: 7000, Varied: 0.2, MinCount: 1, MaxRules: 60,
		Tags:   Size{Rows: 9000, Features: 5500, Unit: 16},
		Retags: Size{Rows: 1000, Features: 500, Unit: 10},
		Moves:  Size{Rows: 40000, Features: 24000, Unit: 32},
		Rels:   Size{Rows: 4500, Features: 2800, Unit: 12},
	}
}

// run is one training run.
type run struct {
	Options
	lexicon  parse.Lexicon
	random   *rand.Rand
	analysis parse.Analysis
}

// Train learns a model from treebank, and returns it in the form that parse.Load takes.
func Train(treebank []parse.Tree, wordNet WordNet, o Options) string {
	r := &run{Options: o, lexicon: wordNet.lexicon(treebank, o.MinCount), random: rand.New(rand.NewPCG(o.Seed, 0))}
	all := examples(treebank, o, r.random)
	r.crossTag(all)

	tagger := r.newTagger()
	r.teachTagger(tagger, all, o.Epochs/2)
	tagger.prune(o.Tags)
	r.teachTagger(tagger, all, o.Epochs*2/3)

	linker := r.newLinker()
	r.teachLinker(linker, all, o.Epochs/2)
	linker.moves.prune(o.Moves)
	linker.rels.prune(o.Rels)
	linker.retags.prune(o.Retags)
	r.teachLinker(linker, all, o.Epochs)

	model := []byte(parse.Magic)
	for _, section := range [][]byte{
		[]byte(r.lexicon), r.learnRules(all),
		tagger.table(o.Tags), linker.retags.table(o.Retags), linker.moves.table(o.Moves), linker.rels.table(o.Rels),
	} {
		model = append(binary.LittleEndian.AppendUint32(model, uint32(len(section))), section...)
	}
	return string(model)
}

// split returns the examples outside a fold and those in it.
func split(all []*example, fold int) (rest, held []*example) {
	for _, e := range all {
		if e.fold == fold {
			held = append(held, e)
		} else {
			rest = append(rest, e)
		}
	}
	return rest, held
}

func (r *run) shuffled(all []*example) []*example {
	all = slices.Clone(all)
	r.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

func (r *run) newTagger() *learner { return newLearner(parse.TagClasses, 0.2, 1<<20, r.random) }

func (r *run) teachTagger(tagger *learner, all []*example, epochs int) {
	for range epochs {
		for _, e := range r.shuffled(all) {
			r.tag(tagger, e, true)
		}
	}
}

// tag tags an example, and returns each word's tag and runner-up.
func (r *run) tag(tagger *learner, e *example, training bool) [][2]parse.Tag {
	a := &r.analysis
	a.Start(r.lexicon, e.tokens)
	tags := make([][2]parse.Tag, len(e.tokens))
	for i := range tags {
		tag, sure := a.SureTag(i)
		other := tag
		if !sure {
			right := -1
			if training {
				right = int(e.gold[i].Tag) - 1
			}
			best, second, lead := tagger.classify(a.TagFeatures(i), right)
			tag, other = parse.TagChoice(best, second, lead)
		}
		a.SetTag(i, tag, other)
		tags[i] = [2]parse.Tag{tag, other}
	}
	return tags
}

// crossTag tags each fold with a tagger that has learned only from the others.
func (r *run) crossTag(all []*example) {
	for fold := range folds {
		rest, held := split(all, fold)
		tagger := r.newTagger()
		r.teachTagger(tagger, rest, max(r.Epochs/3, 1))
		tagger.settle()
		for _, e := range held {
			e.tags = r.tag(tagger, e, false)
		}
	}
}
