package index

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/internal/facts"
	"quoth/pack/internal/read"
)

// keyedRow is a predicate of one of a page's units, with the key it is filed under.
type keyedRow struct {
	key  keyID
	unit int32
	row  bundle.Row
}

// analyser turns units into rows. Each worker has its own.
type analyser struct {
	speller
	model     *parse.Model
	terms     *mlf.TermSet
	logic     mlf.Options
	discourse mlf.Discourse
	facts     facts.Reader
	section   *read.Section // that facts reads

	// The unit in hand.
	unit      int32
	tokens    []token.Token
	spellings []*spelling
	keys      []string
	words     []parse.Word
	// rowOf holds, for each token, one more than the index of its first row.
	rowOf    []int
	rows     []keyedRow
	firstRow int
	seen     map[keyID]struct{}

	// Working memory of the cache.
	hasCache bool
	scratch  []byte
	pairs    []uint64
	numbers  []int32
	pageKeys []keyID
	ids      map[string]keyID
}

// load tokenizes a unit and looks its tokens up.
func (a *analyser) load(u *unit) {
	a.tokens, a.spellings, a.keys = u.text.AppendTokens(a.tokens[:0], u.Shape.Kind()), a.spellings[:0], a.keys[:0]
	for _, t := range a.tokens {
		spelling := a.spell(t)
		a.spellings, a.keys = append(a.spellings, spelling), append(a.keys, spelling.key)
	}
}

// readProse loads each unit that may have terms in turn, and notes the page's pairs of words for the cache.
func (a *analyser) readProse(p *page, visit func(*unit)) {
	a.pairs = a.pairs[:0]
	for i := range p.units {
		if u := &p.units[i]; u.isProse() && p.isEnglish() {
			a.load(u)
			if a.hasCache {
				a.pairs = a.appendPairs(a.pairs)
			}
			visit(u)
		}
	}
	p.pairs = slices.Clone(a.pairs)
}

func (a *analyser) analyse(p *page) {
	a.rows = a.rows[:0]
	for i := range p.units {
		u := &p.units[i]
		a.load(u)
		a.unit, a.firstRow = int32(i), len(a.rows)
		a.rowOf = append(a.rowOf[:0], make([]int, len(a.tokens))...)
		if u.Shape.Kind().OpensScope() {
			a.discourse = mlf.Discourse{Grammar: lang.English().Logic, Options: a.logic}
			a.addScopeFacts(u)
		}
		switch {
		case u.Shape.Kind() == bundle.Code:
			a.addCode()
		case u.Shape.Kind() == bundle.Label:
			a.addLabel()
		case p.isEnglish() && !u.Shape.Kind().OpensScope():
			u.Traits = a.addSentence(u)
		default:
			a.addKeywords()
			for i := 0; p.isEnglish() && i < len(a.tokens); i++ {
				a.addGlued(i, keyword)
			}
		}
		u.Length = coarseLength(a.contentWords())
		if u.Shape.Kind() == bundle.Cell {
			a.addBorrowed(u.text.Place.ColumnHeading, bundle.NewRow(keyword|bundle.Borrowed, mlf.None, noArgs))
		}
	}
	p.rows = slices.Clone(a.rows)
}

const (
	keyword = bundle.Role(mlf.Keyword)
	object  = bundle.Role(mlf.Object)
)

var noArgs [2]mlf.Var

func varOf(tokenIndex int) mlf.Var { return mlf.Var(tokenIndex + 1) }

func (a *analyser) add(key keyID, row bundle.Row) {
	if key != noKey {
		a.rows = append(a.rows, keyedRow{key, a.unit, row})
	}
}

// addToken files a row under a token's keys. A name's pieces and parts share
// its variable, so that they can stand in its place in a proof.
func (a *analyser) addToken(i int, row bundle.Row) {
	spelling, before := a.spellings[i], len(a.rows)
	a.add(spelling.whole, row)
	if a.rowOf[i] != 0 {
		return
	}
	for _, key := range spelling.pieces {
		a.add(key, row)
	}
	row.Role |= bundle.Part
	for _, key := range spelling.parts {
		a.add(key, row)
	}
	if len(a.rows) > before {
		a.rowOf[i] = before + 1
	}
}

// addGlued files a row under each word that a name in a label, heading or title runs together.
func (a *analyser) addGlued(i int, role bundle.Role) {
	for _, key := range a.glued(a.tokens[i], a.spellings[i]) {
		a.add(key, bundle.NewRow(role|bundle.Part, varOf(i), noArgs))
	}
}

// isContent reports whether a token is worth a row. A common word is, where it
// is being talked about: in code, or as in "the if statement".
func (a *analyser) isContent(i int) bool {
	if !a.spellings[i].isStop {
		return a.tokens[i].Kind != token.Punct
	}
	return a.tokens[i].Kind == token.Name || token.IsMentioned(a.tokens, i)
}

// addKeywords gives a row to every content word that has none.
func (a *analyser) addKeywords() {
	for i := range a.tokens {
		if a.rowOf[i] == 0 && a.isContent(i) {
			a.addToken(i, bundle.NewRow(keyword, varOf(i), noArgs))
		}
	}
}

// addLabel marks as Main the words outside brackets: a signature's name rather
// than its parameters.
func (a *analyser) addLabel() {
	depth := 0
	for i, t := range a.tokens {
		switch {
		case t.Text == "(" || t.Text == "[":
			depth++
		case t.Text == ")" || t.Text == "]":
			depth = max(depth-1, 0)
		case depth == 0 && (a.isContent(i) || len(a.tokens) == 1):
			a.addToken(i, bundle.NewRow(keyword|bundle.Main, varOf(i), noArgs))
			a.addGlued(i, keyword|bundle.Main)
		}
	}
	a.addKeywords()
}

// addCode keeps one row for each distinct word of a block of code, with no position.
func (a *analyser) addCode() {
	for i, t := range a.tokens {
		if len(t.Text) > 1 && a.isContent(i) {
			a.addToken(i, bundle.NewRow(keyword, mlf.None, noArgs))
		}
	}
	if a.seen == nil || len(a.seen) > 1000 {
		a.seen = map[keyID]struct{}{}
	}
	clear(a.seen)
	distinct := slices.DeleteFunc(a.rows[a.firstRow:], func(r keyedRow) bool {
		_, isRepeat := a.seen[r.key]
		a.seen[r.key] = struct{}{}
		return isRepeat
	})
	a.rows = a.rows[:a.firstRow+len(distinct)]
}

// addBorrowed files a row under the words of a text that the unit refers to.
func (a *analyser) addBorrowed(text string, row bundle.Row) {
	for _, t := range token.Tokenize(text, nil) {
		if spelling := a.spell(t); !spelling.isStop {
			a.add(spelling.whole, row)
		}
	}
}

func (a *analyser) addSentence(u *unit) mlf.Traits {
	tree := a.model.ParseInto(a.words, a.tokens, a.terms.Find(a.tokens, a.keys))
	a.words = tree.Words
	form := a.discourse.Form(tree)
	a.addSentenceFacts(u, tree, form)
	for _, p := range form.Predicates {
		if p.Kind != mlf.Link {
			a.addPredicate(p, roleOf(p, form, tree), tree)
		}
	}
	for _, p := range form.Predicates {
		if p.Kind == mlf.Link {
			a.addLink(p)
		}
	}
	a.addKeywords()
	return form.Traits
}

func roleOf(p mlf.Predicate, form mlf.Form, tree parse.Tree) bundle.Role {
	role := bundle.Role(p.Kind)
	isDescribed := func(other mlf.Predicate) bool {
		return other.Kind == mlf.Link && other.Args[0] == p.Self && other.Word == "be"
	}
	if p.Holds || (p.Kind == mlf.Object && slices.ContainsFunc(form.Predicates, isDescribed)) {
		role |= bundle.Asserted
	}
	switch word := &tree.Words[p.End-1]; {
	case word.Head == parse.NoHead:
		role |= bundle.Main
	case tree.Words[word.Head].Head == parse.NoHead && (word.Rel == parse.Nsubj || word.Rel == parse.NsubjPass || word.Rel == parse.Obj):
		role |= bundle.Main
	}
	return role
}

func (a *analyser) addPredicate(p mlf.Predicate, role bundle.Role, tree parse.Tree) {
	if p.Resolved {
		a.addBorrowed(p.Word, bundle.NewRow(role|bundle.Borrowed, p.Self, p.Args))
		return
	}
	if p.Reworded {
		a.add(a.spell(token.Token{Text: p.Word}).whole, bundle.NewRow(role, p.Self, p.Args))
		return
	}
	head := p.HeadToken()
	if !a.isContent(head) {
		return
	}
	if a.tokens[head].Kind == token.Word && bundle.IsDerived(tree.Words[head].Lemma, a.keys[head]) {
		role |= bundle.Derived
	}
	a.addToken(head, bundle.NewRow(role, p.Self, p.Args))
	if head > p.Start {
		a.addTerm(p)
	}
}

// addTerm files a term under its own key, and its first words as modifiers of
// its last, so that a question that has only some of them still finds it.
func (a *analyser) addTerm(p mlf.Predicate) {
	var keys []string
	for i := p.Start; i < p.End; i++ {
		if a.tokens[i].Kind == token.Punct {
			continue
		}
		keys = append(keys, a.keys[i])
		if i < p.End-1 && a.isContent(i) {
			a.addToken(i, bundle.NewRow(object, varOf(i), noArgs).WithLink(p.Self, bundle.LinkWordOf("of")))
		}
	}
	a.add(a.lexicon.id(strings.Join(keys, " ")), bundle.NewRow(object, p.Self, noArgs))
}

// addLink stores a link with the word of its dependent.
func (a *analyser) addLink(p mlf.Predicate) {
	governor, dependent := p.Args[0], int(p.Args[1])-1
	if governor == mlf.None || dependent < 0 || dependent >= min(len(a.rowOf), bundle.MaxVar) || a.rowOf[dependent] == 0 {
		return
	}
	word, first := bundle.LinkWordOf(p.Word), a.rowOf[dependent]-1
	own := a.rows[first]
	if linked, _ := own.row.Link(); own.row.Role.Kind() != mlf.Object || linked != mlf.None {
		a.add(own.key, bundle.NewRow(bundle.Role(mlf.Link), p.Args[1], noArgs).WithLink(governor, word))
		return
	}
	// The rows of a name's parts follow its own.
	for i := first; i < len(a.rows) && a.rows[i].row.Self() == own.row.Self() && a.rows[i].row.Role.Kind() == mlf.Object; i++ {
		a.rows[i].row = a.rows[i].row.WithLink(governor, word)
	}
}

func (a *analyser) contentWords() int {
	words := 0
	for i, row := range a.rowOf {
		if row != 0 {
			words += max(1, len(a.spellings[i].pieces)/2)
		}
	}
	return words
}

// lengthSteps are the lengths that the outline tells apart.
var lengthSteps = []int{0, 1, 2, 3, 5, 8, 13, 22, 40, 80}

func coarseLength(words int) uint8 {
	above, _ := slices.BinarySearch(lengthSteps, words+1)
	return uint8(lengthSteps[above-1])
}
