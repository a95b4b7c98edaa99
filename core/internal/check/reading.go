package check

import (
	"slices"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// The places where a word of a passage can stand, as the reply names them.
const (
	inSentence = "sentence"
	inPassage  = "passage"
	inLabel    = "label"
	inHeading  = "heading"
	inTitle    = "title"
)

// match is a word of a text that stands for a goal's.
type match struct {
	sense
	at   int // its token
	text string
	// isPart marks a word inside a name, and isUndone one that the name denies, as --no-color does.
	isPart, isUndone bool
	where            string
}

// statement is a sentence of a passage, with its logical form and its proof.
type statement struct {
	*Sentence
	number  int
	matches []match
	// mayDeny marks a sentence whose words' polarities take a parse to tell.
	mayDeny bool
	// The rest is worked out only for the sentences that a check turns to.
	isAnalysed bool
	parsed     parse.Tree
	// tree is nil for code, and for a sentence that is too long to parse here.
	tree   *phrase.Tree
	form   mlf.Form
	scopes []phrase.Scope
	proof  *proof
}

// reading is a passage on its way through the checks.
type reading struct {
	*Checker
	*Passage
	stated     *Stated
	statements []statement
	// context holds the matches in the labels, headings and title.
	context []match
	best    *statement
	doubts  int
	// discourse has been told of the first few sentences.
	discourse mlf.Discourse
	told      int
}

// Limits on the work for one passage, which the packer keeps far smaller than this unless one sentence is huge.
const (
	maxTokens    = 120
	maxSentences = 24
	maxMatched   = 400 // tokens of one text
)

func (c *Checker) read(p *Passage, stated *Stated) *reading {
	r := &reading{Checker: c, Passage: p, stated: stated, statements: make([]statement, len(p.Sentences))}
	for _, label := range p.Labels {
		r.context = c.matchText(r.context, label, inLabel)
	}
	for _, heading := range slices.Backward(p.Headings) {
		r.context = c.matchText(r.context, heading, inHeading)
	}
	r.context = c.matchText(r.context, p.Title, inTitle)
	r.discourse.Grammar = c.language.Logic
	for i := range p.Sentences {
		s := &r.statements[i]
		s.Sentence, s.number = &p.Sentences[i], i
		s.matches, s.mayDeny = c.matchTokens(nil, s.Tokens, inSentence)
	}
	// What a pronoun stands for may take a side too.
	for i := 0; i < len(p.Sentences) && c.TakesSides(); i++ {
		r.analyse(&r.statements[i])
	}
	r.best = r.choose()
	r.proofOf(r.best)
	return r
}

// isProse reports whether a sentence is one that gets a tree.
func (r *reading) isProse(s *statement) bool {
	return !s.IsCode && len(s.Tokens) > 0 && len(s.Tokens) <= maxTokens && (s.number < maxSentences || s.number == r.Key)
}

func (r *reading) parse(s *statement) parse.Tree {
	if s.parsed.Words == nil {
		s.parsed = r.language.Parser.Parse(s.Tokens, nil)
	}
	return s.parsed
}

// analyse gives a sentence its tree, its form and its scopes.
func (r *reading) analyse(s *statement) *statement {
	if s.isAnalysed || !r.isProse(s) {
		return s
	}
	switch tree := r.parse(s); {
	case s.number < r.told:
	case s.number == r.told || r.language.Logic.RefersBack(s.Tokens):
		for ; r.told <= s.number; r.told++ {
			if next := &r.statements[r.told]; r.isProse(next) {
				if form := r.discourse.Form(r.parse(next)); !next.isAnalysed {
					next.form = form
				}
			}
		}
	default:
		s.form = r.language.Form(tree)
	}
	s.isAnalysed, s.tree = true, r.language.Phrases.Read(s.parsed)
	s.scopes, s.matches = s.tree.Scopes(), r.matchPronouns(s.matches, s.form)
	return s
}

// proofOf proves the question from a sentence, once.
func (r *reading) proofOf(s *statement) *proof {
	if s.proof == nil {
		s.proof = r.prove(s, r.goals)
	}
	return s.proof
}

// choose returns the sentence that answers. The ranker's choice stands unless
// another states the fact, or proves a condition or a whole question that it does not.
func (r *reading) choose() *statement {
	if r.stated != nil && r.stated.Sentence >= 0 {
		return &r.statements[r.stated.Sentence]
	}
	if r.stated != nil {
		// The fact is in the label, so the key is what the entry says of its subject, or else its first words.
		isAbout := func(s statement) bool {
			return slices.ContainsFunc(s.Tokens, func(t token.Token) bool { return !s.IsCode && t.Text == r.stated.Subject })
		}
		return &r.statements[max(slices.IndexFunc(r.statements, isAbout), 0)]
	}
	best := &r.statements[r.Key]
	for i := range r.statements {
		s := &r.statements[i]
		if r.IsKeyFixed || s == best || !r.isProse(s) || s.HasHole {
			continue
		}
		switch own, other := r.provesCondition(s), r.provesCondition(best); {
		case other && !own:
		case own && !other, r.mayComplete(s) && !r.proofOf(best).isComplete && r.proofOf(s).isComplete && s.proof.gain > best.proof.gain*clearLead:
			best = s
		}
	}
	return best
}

// mayComplete is a quick test of whether a sentence and its context have every word of
// the question. A thing that an earlier sentence names may be there as a pronoun.
func (r *reading) mayComplete(s *statement) bool {
	needsPronoun := false
	for number := range r.goals {
		g := &r.goals[number]
		isThere, isEarlier := g.Kind == mlf.Link || g.slot.IsFraming, false
		for other, m := range r.eachMatch(number) {
			isThere = isThere || other == s || other == nil && g.Kind != mlf.Event
			isEarlier = isEarlier || other != nil && other.number < s.number && g.Kind != mlf.Event && !m.isPart
		}
		if !isThere && !isEarlier {
			return false
		}
		needsPronoun = needsPronoun || !isThere
	}
	return !needsPronoun || r.language.Logic.RefersBack(s.Tokens)
}

// clearLead is how much more a sentence must prove than the ranker's choice, to replace it.
const clearLead = 1.3

func (a *asked) matchText(matches []match, text, where string) []match {
	matches, _ = a.matchTokens(matches, token.Tokenize(text, nil), where)
	return matches
}

// matchPronouns lets a pronoun stand for its antecedent in an earlier sentence.
func (a *asked) matchPronouns(matches []match, form mlf.Form) []match {
	for _, p := range form.Predicates {
		if !p.Resolved {
			continue
		}
		for _, s := range a.standsFor.Get(token.Key(p.Word)) {
			matches = append(matches, match{sense: s, at: p.HeadToken(), text: p.Word, where: inSentence})
		}
	}
	return matches
}

// partStrength is how well a word inside a name stands for that word.
const partStrength = 0.8

func (a *asked) matchTokens(matches []match, tokens []token.Token, where string) (_ []match, mayDeny bool) {
	for i := range min(len(tokens), maxMatched) {
		t := &tokens[i]
		if t.Kind == token.Punct {
			continue
		}
		keys := token.Keys(*t)
		mayDeny = mayDeny || t.Kind == token.Word && a.language.Phrases.MayDeny(keys.Whole)
		for k := range len(keys.Pieces) + 1 {
			key := keys.Whole
			if k < len(keys.Pieces) {
				key = keys.Pieces[k]
			}
			for _, s := range a.standsFor.Get(key) {
				matches = append(matches, match{sense: s, at: i, text: t.Text, where: where})
			}
		}
		for k, key := range keys.Parts {
			for _, s := range a.standsFor.Get(key) {
				s.strength *= partStrength
				isUndone := k > 0 && a.language.Words.Has("denying-part", keys.Parts[k-1])
				matches = append(matches, match{sense: s, at: i, text: t.Text, isPart: true, isUndone: isUndone, where: where})
			}
		}
	}
	return matches, mayDeny
}

// eachMatch yields the matches of a goal in the sentences, and then with a nil statement those in the context.
func (r *reading) eachMatch(number int) func(yield func(*statement, *match) bool) {
	return func(yield func(*statement, *match) bool) {
		for i := range len(r.statements) + 1 {
			s, matches := (*statement)(nil), r.context
			if i < len(r.statements) {
				s = &r.statements[i]
				matches = s.matches
			}
			for k := range matches {
				if matches[k].goal == number && !yield(s, &matches[k]) {
					return
				}
			}
		}
	}
}

// anyWord reports whether a word of the parsed sentences passes a test.
func (r *reading) anyWord(test func(s *statement, i int) bool) bool {
	for k := range r.statements {
		s := r.analyse(&r.statements[k])
		for i := 0; s.tree != nil && i < len(s.Tokens); i++ {
			if test(s, i) {
				return true
			}
		}
	}
	return false
}

// repeats reports whether a word stands for one of the question's.
func (s *statement) repeats(i int) bool {
	return slices.ContainsFunc(s.matches, func(m match) bool { return m.at == i && !m.isPart && m.strength == 1 })
}
