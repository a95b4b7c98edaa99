// Package rank scores candidate sentences with a small learned network, and
// says how far the best of them can be trusted.
package rank

// WordFeature describes a word of the question, whatever the candidate.
type WordFeature int

const (
	WordRarity WordFeature = iota
	WordWeight
	WordImportance
	WordHasNoImportance
	WordIsName
	WordIsNumber
	WordIsCapitalised
	WordIsVerb
	WordIsNoun
	WordIsModifier
	WordIsFunction
	WordIsRoot
	WordIsObject
	WordIsCompound
	WordIsOblique
	WordIsSubordinate
	WordIsFraming
	WordIsFocus
	WordIsPhrase
	WordIsPart
	WordIsRewording
	WordIsUnknown
	WordIsFirst
	WordIsLast
	WordInTitles // how often the site uses it in a title
	WordInLabels
	WordInHeadings
	WordSpread   // the share of pages that use it
	WordInRivals // the share of the likeliest candidates that match it
	WordInRivalsOwn
	WordIsDefault
	WordFeatures
)

// MatchFeature describes how a candidate matches one word of the question.
type MatchFeature int

const (
	MatchExact MatchFeature = iota
	MatchOwn
	MatchLabel
	MatchLabelName
	MatchOuterLabel
	MatchHeading
	MatchOuterHeading
	MatchTitle
	MatchTitleExact
	MatchBefore
	MatchAfter
	MatchBlockBefore // earlier in the paragraph
	MatchBlockAfter
	MatchIntroduced // in the code that it introduces, or the lead-in of its list
	MatchScopeLead
	MatchPageLead
	MatchScope
	MatchSection
	MatchPage
	MatchPageDensity
	MatchAnywhere
	MatchNowhere

	// Only finalists have the rest, which take a look at the unit's rows.
	MatchSameLemma
	MatchPart
	MatchSynonym
	MatchSimilar
	MatchRareRelative // by a word that is rarer on the site than the asked one
	MatchRelatives    // how many different relatives match
	MatchOpposite
	MatchSpelledAlike
	MatchBorrowed
	MatchTwice
	MatchEarly
	MatchAdjacent // next to the match of a neighbouring word of the question
	MatchNear

	// The rest come from logical forms.
	MatchMain
	MatchSameKind
	MatchUnified
	MatchJoined
	MatchClashes
	MatchDescribed
	MatchFeatures

	FirstFinalistMatch = MatchSameLemma
	FirstLogicMatch    = MatchMain
)

// Feature describes a candidate as a whole.
type Feature int

const (
	FirstScore Feature = iota
	FirstScoreGap
	CoverageOwn
	CoverageContext
	CoverageAll
	CoverageBlock
	CoverageDistinct // of the words that other candidates lack
	CoverageGap
	ExactOwn
	WordsMatched
	WordsMissed
	WordsDistinct
	PageScore
	PageScoreGap
	SectionScore
	SectionScoreGap
	Succinctness
	LabelMatched
	HeadingMatched
	TitleMatched
	Length
	IsShort
	IsItem
	IsCell
	IsCode
	IsScope
	StartsBlock
	LeadsIn
	HasCode
	Copies
	UnderLabel
	FirstUnderLabel
	FirstUnderHeading
	FirstOnPage
	InLaterPart
	PlaceInScope
	PlaceOnPage
	ScopeSize
	PageSize
	Depth
	PageLinks
	ScopeLinks
	WordCount
	AsksKind // one for each mlf.Asks

	// The rest come from logical forms.
	NegationDiffers Feature = iota + asksKinds - 1
	SharesLimit
	HasAskedField
	LacksAskedField
	Trait // one for each of mlf.Traits

	// Only finalists are proved.
	ProofShare Feature = iota + asksKinds + traitKinds - 2
	ProofComplete
	ProofExact
	JoinsMet
	JoinsCount
	JoinsBroken
	RolesReversed
	GapFilled
	GapEmpty
	EventHolds
	EventUnasserted
	Features

	FirstFinalistFeature = ProofShare
	FirstLogicFeature    = NegationDiffers
)

const (
	asksKinds  = 13
	traitKinds = 16
)

// Word, Match and Whole are the three kinds of feature vector.
type (
	Word  [WordFeatures]float32
	Match [MatchFeatures]float32
	Whole [Features]float32
)

// Evidence is all that the ranker knows about one candidate.
type Evidence struct {
	Whole   Whole
	Matches []Match // one for each word of the question
}
