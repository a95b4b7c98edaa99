package check

import (
	"slices"
	"strings"

	"quoth/internal/fact"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// Stated is a fact that may answer the question, with where it stands.
type Stated struct {
	fact.Fact
	// Text is what the fact's spans lie in.
	Text      string
	IsInLabel bool
	Entry     fact.Entry
	// Above are the title, the headings and the labels over it, and About is the text of its passage or item.
	Above []string
	About string
	// Rank is its passage's among the results, or Unranked.
	Rank int
	// Unit is for the caller. Sentence is the number of Text in its passage, or -1 for a label.
	Unit     int32
	Sentence int
	// IsNamed is set by ChooseFact if the question names the fact's subject and says nothing else.
	IsNamed bool
}

// Unranked is the Rank of a fact that only its entry's name led to.
const Unranked = 99

// How firmly a word of the question ties it to a fact.
const (
	byName    = 3
	bySubject = 2
	byLabel   = 1.5
	byContext = 1
	byAbout   = 0.5
)

// ChooseFact proves the question from some facts, and returns the one that answers, or nil.
// The goals are attribute(F) and, for each other word of the question, describes(word, F).
func (c *Checker) ChooseFact(facts []Stated) *Stated {
	const theFact mlf.Var = 1
	words := c.subjectGoals()
	goals := make([]prove.Goal, 1+len(words))
	for i := range goals {
		goals[i].Terms[0] = theFact
	}
	for number := range facts {
		f := &facts[number]
		if f.Attribute != c.Question.Attribute {
			continue
		}
		ties := c.tie(f, words)
		worth, fits := c.fitCondition(f)
		if !fits || !c.accepts(f, words, ties) {
			continue
		}
		terms := prove.Terms{mlf.Var(number + 1)}
		// The first goal outweighs the rest, so no proof does without it. The ranker's order, then the page's, settles a tie.
		goals[0].Facts = append(goals[0].Facts, prove.Fact{Terms: terms, Gain: 100 + worth + 0.2/float32(1+f.Rank), ID: -1})
		for i, tie := range ties {
			if tie > 0 {
				goals[1+i].Facts = append(goals[1+i].Facts, prove.Fact{Terms: terms, Gain: tie, ID: int32(i)})
			}
		}
	}
	choice := c.prover.Best(goals, 10*searchBound).Choice[0]
	if choice == prove.Unproved {
		return nil
	}
	return &facts[goals[0].Facts[choice].Terms[0]-1]
}

// subjectGoals lists the goals that say what the attribute is asked of.
func (a *asked) subjectGoals() (numbers []int) {
	at := a.Question.AttributeAt
	for number := range a.goals {
		g := &a.goals[number]
		isIdle := a.words.In(g.at, "asks-nothing") || a.words.In(g.at, "switch-on") || a.words.In(g.at, "switch-off") || a.words.Lemma(g.at) == "default"
		if g.Kind != mlf.Link && !g.inCondition && (g.at < at[0] || g.at >= at[1]) && (!isIdle || a.isName(g.at) || a.words.Lemma(g.at-1) == "of") {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// tie says how firmly each of some goals describes a fact.
func (a *asked) tie(f *Stated, numbers []int) []float32 {
	ties := make([]float32, len(numbers))
	note := func(text string, tie float32) {
		for _, m := range a.matchText(nil, text, "") {
			if i := slices.Index(numbers, m.goal); i >= 0 && !m.isOpposite && (!m.isPart || !a.isCode(a.goals[m.goal].at)) {
				ties[i] = max(ties[i], tie*m.strength)
			}
		}
	}
	note(f.Subject, bySubject)
	note(strings.Join(f.Entry.Names, " "), byLabel)
	note(strings.Join(f.Above, "\n"), byContext)
	note(f.About+"\n"+f.Text, byAbout)
	for i, number := range numbers {
		g := &a.goals[number]
		switch key := g.slot.Word.Key; {
		case f.Subject != "" && fact.SameName(f.Subject, a.text(g)):
			ties[i] = byName
			if f.Subject == a.text(g) {
				ties[i] += 0.25
			}
		case a.isAlias(f, g):
			ties[i] = byName
		case f.Entry.IsCalled(a.text(g)) && a.qualifiersFit(f, a.text(g)):
			ties[i] = byName
			if slices.Contains(f.Entry.Names, a.text(g)) {
				ties[i] += 0.25
			}
		case len(key) > 3 && !strings.Contains(f.Subject, " ") && strings.Contains(f.Subject, key): // "compresslevel"
			ties[i] = max(ties[i], bySubject)
		}
	}
	return ties
}

// isAlias recognises another name of the entry that has a cell or a line of its own: "Variable: APP_PORT".
func (a *asked) isAlias(f *Stated, g *goal) bool {
	line := a.text(g) + "\n"
	return a.isCode(g.at) && f.Subject == "" && (strings.Contains("\n"+f.About, "\n"+line) || strings.Contains(f.About, ": "+line))
}

// qualifiersFit reports whether the "Lock" of an asked "Lock.release" is above an entry that is only called "release".
func (a *asked) qualifiersFit(f *Stated, name string) bool {
	above := token.Fold(strings.Join(f.Above, " "))
	parts := strings.FieldsFunc(token.Fold(name), func(r rune) bool { return r == '.' || r == ':' })
	return len(parts) < 2 || !slices.ContainsFunc(parts[:len(parts)-1], func(part string) bool { return !strings.Contains(above, part) })
}

// accepts reports whether a fact is about what the question names, and sets IsNamed.
func (a *asked) accepts(f *Stated, numbers []int, ties []float32) bool {
	isEntryNamed, isSubjectTied, isAllTied, isOtherNamed, hasLoose := false, false, true, false, false
	for i, number := range numbers {
		g := &a.goals[number]
		if a.isCode(g.at) && ties[i] < byContext*partStrength && (ties[i] == 0 || len(numbers) == 1 || f.Entry.IsCallable()) {
			return false
		}
		isOwn := ties[i] >= byName && (f.Entry.IsCalled(a.text(g)) || a.isAlias(f, g))
		// Outside any entry, "the default of MAX_SIZE is 9" names its subject itself.
		isEntryNamed = isEntryNamed || f.Entry.Label == "" && a.isCode(g.at) && f.Subject == a.text(g)
		isEntryNamed = isEntryNamed || isOwn && (f.Rank != Unranked || a.isName(g.at) || a.isAskedOf(g.at))
		isSubjectTied = isSubjectTied || f.Subject != "" && (ties[i] >= bySubject*partStrength && !isOwn || fact.SameName(f.Subject, a.text(g)))
		isAllTied, hasLoose = isAllTied && ties[i] > 0, hasLoose || ties[i] < byContext*partStrength
		// In "the default of mode in open", a mention of the mode nearby does not make the fact the mode's.
		isOtherNamed = isOtherNamed || ties[i] < byContext*partStrength && a.words.Lemma(g.at-1) == "of"
	}
	// "The default timeout is 60" in the entry of a setting is that setting's default.
	isOwnByOtherWords := !f.Entry.IsCallable() && !f.IsInLabel && f.Entry.Label != "" &&
		!strings.ContainsAny(f.Subject, "_.-") && !strings.HasPrefix(f.Text, f.Subject) && strings.Contains(f.Text, "efault "+f.Subject)
	if (f.Subject != "" || f.Entry.IsCallable() && f.Attribute <= fact.Range) && !isSubjectTied && !isOwnByOtherWords {
		return false
	}
	// A word that only stands nearby, such as the "retries" of "the wait between retries", may be another fact's.
	f.IsNamed = isEntryNamed && (isSubjectTied || !hasLoose) && isAllTied && !isOtherNamed
	if f.IsNamed {
		return true
	}
	isAboutOther := a.HasEntry && (!isEntryNamed && !isSubjectTied || isOtherNamed)
	return f.Rank == 0 && !isAboutOther && (isAllTied || f.Attribute == fact.Default && f.Subject == "" && f.Entry.Label != "") && (f.Attribute <= fact.Range || isEntryNamed)
}

// briefBytes is the length of a text that does nothing but state a value.
const briefBytes = 40

// fitCondition compares the condition of a fact with the question's.
func (c *Checker) fitCondition(f *Stated) (worth float32, fits bool) {
	hasOwn := f.Condition.End > 0 || f.IsOtherwise
	if !c.hasCondition() {
		// What always holds comes first, and then what is about the entry itself or in its signature.
		if !hasOwn {
			worth += 0.3
		}
		if f.Value.End > 0 && !strings.HasPrefix(f.Text[f.Value.Start:], "<") { // a value says more than a type
			worth += 0.05
		}
		if f.Subject == "" {
			worth += 0.3
		}
		if f.IsInLabel || len(f.Text) < briefBytes {
			worth += 0.3
		}
		return worth, true
	}
	if f.Condition.End == 0 {
		return 0, false
	}
	sentence := Sentence{Text: f.Text[f.Condition.Start:f.Condition.End]}
	sentence.Tokens = token.Tokenize(sentence.Text, nil)
	r := c.read(&Passage{Sentences: []Sentence{sentence}}, nil)
	if f.IsOtherwise {
		return 1, r.refutesCondition()
	}
	return r.best.proof.gain, r.provesCondition(r.best)
}

// checkFact reports the fact that answers, and fails a passage that is about another entry than the one asked about.
func (r *reading) checkFact() (detail string, passed bool) {
	attribute := r.Question.Attribute
	switch f := r.stated; {
	case f != nil:
		subject := strings.TrimSpace(f.Subject + " " + strings.Join(f.Entry.Names[:min(len(f.Entry.Names), 1)], ""))
		if subject == "" {
			return "The passage states " + attributeWords[attribute] + ".", true
		}
		if f.Subject != "" && len(f.Entry.Names) > 0 {
			subject = f.Subject + "” in “" + f.Entry.Names[0]
		}
		return "The passage states " + attributeWords[attribute] + " of " + quoted(subject) + ".", true
	case attribute == fact.None || !r.HasEntry:
		return "", true
	}
	for _, number := range r.subjectGoals() {
		name, with := r.text(&r.goals[number]), r.best.proof.supports[number]
		isAbout := with != nil && !with.isPart && (with.where == inSentence && r.Entry.Label == "" || with.where == inTitle || attribute > fact.Raises)
		if !r.Entry.IsCalled(name) && !isAbout {
			continue
		}
		// Any description may tell a type or a result, but the rest have words of their own.
		cues := "asks-" + attribute.String()
		isCued := r.anyWord(func(s *statement, i int) bool {
			return s.tree.Opens(i, cues) > 0 || attribute == fact.Since && s.tree.Is(i, phrase.Number)
		})
		if (attribute == fact.Default || attribute > fact.Raises) && !isCued {
			return "The passage does not state " + attributeWords[attribute] + " of " + quoted(name) + ".", false
		}
		return "", true
	}
	return "The question names an entry, and this passage is about another.", false
}

var attributeWords = [fact.Count]string{
	fact.Default: "the default", fact.Type: "the type", fact.Values: "the allowed values", fact.Unit: "the unit",
	fact.Maximum: "the maximum", fact.Minimum: "the minimum", fact.Range: "the range", fact.Returns: "the result",
	fact.Raises: "an exception", fact.Since: "the first version", fact.Deprecated: "the deprecation", fact.ReplacedBy: "the replacement",
}

// Name is a word of a question that may name an entry.
type Name struct {
	Text string
	// IsCode is false for a word that may be meant in its common sense. IsSubject is set if the
	// attribute is asked of this very thing, and not of a part: "the buffer size of sftp".
	IsCode, IsSubject bool
}

// Names returns the words that a question about an attribute may name an entry by.
func (c *Checker) Names() (names []Name) {
	subjects := c.subjectGoals()
	for _, number := range subjects {
		at := c.goals[number].at
		if c.isName(at) || c.isAskedOf(at) || len(subjects) == 1 {
			names = append(names, Name{c.words.Words[at].Text, c.isCode(at), len(subjects) == 1 && (c.isName(at) || c.words.IsOneOf(at-1, "of for"))})
		}
	}
	return names
}

// isAskedOf recognises the X of "the default of X" and "What does X return?"
func (a *asked) isAskedOf(i int) bool { return a.words.IsOneOf(i-1, "of for do be in") }
