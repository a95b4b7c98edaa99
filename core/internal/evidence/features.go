package evidence

import (
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// Schema names every feature. Weights are stored under these names, so their order is free.
var Schema rank.Schema

// Features of a word of the question, whatever the candidate.
var (
	wordRarity          = Schema.Word.Add("rarity")
	wordWeight          = Schema.Word.Add("weight")
	wordImportance      = Schema.Word.Add("importance")
	wordHasNoImportance = Schema.Word.Add("has no importance")
	wordIsName          = Schema.Word.Add("is name")
	wordIsNumber        = Schema.Word.Add("is number")
	wordIsCapitalised   = Schema.Word.Add("is capitalised")
	wordIsVerb          = Schema.Word.Add("is verb")
	wordIsNoun          = Schema.Word.Add("is noun")
	wordIsModifier      = Schema.Word.Add("is modifier")
	wordIsFunction      = Schema.Word.Add("is function")
	wordIsRoot          = Schema.Word.Add("is root")
	wordIsObject        = Schema.Word.Add("is object")
	wordIsCompound      = Schema.Word.Add("is compound")
	wordIsOblique       = Schema.Word.Add("is oblique")
	wordIsSubordinate   = Schema.Word.Add("is subordinate")
	wordIsFraming       = Schema.Word.Add("is framing")
	wordIsFocus         = Schema.Word.Add("is focus")
	wordIsPhrase        = Schema.Word.Add("is phrase")
	wordIsPart          = Schema.Word.Add("is part")
	wordIsRewording     = Schema.Word.Add("is rewording")
	wordIsUnknown       = Schema.Word.Add("is unknown")
	wordIsFirst         = Schema.Word.Add("is first")
	wordIsLast          = Schema.Word.Add("is last")
	wordInTitles        = Schema.Word.Add("in titles") // how often the site uses it in a title
	wordInLabels        = Schema.Word.Add("in labels")
	wordInHeadings      = Schema.Word.Add("in headings")
	wordSpread          = Schema.Word.Add("spread")    // the share of pages that use it
	wordInRivals        = Schema.Word.Add("in rivals") // the share of the likeliest candidates that match it
	wordInRivalsOwn     = Schema.Word.Add("in rivals own")
	wordIsDefault       = Schema.Word.Add("is default")
)

// Features of how a candidate matches one word of the question.
var (
	matchExact        = Schema.Match.Add("exact")
	matchOwn          = Schema.Match.Add("own")
	matchLabel        = Schema.Match.Add("label")
	matchLabelName    = Schema.Match.Add("label name")
	matchOuterLabel   = Schema.Match.Add("outer label")
	matchHeading      = Schema.Match.Add("heading")
	matchOuterHeading = Schema.Match.Add("outer heading")
	matchTitle        = Schema.Match.Add("title")
	matchTitleExact   = Schema.Match.Add("title exact")
	matchBefore       = Schema.Match.Add("before")
	matchAfter        = Schema.Match.Add("after")
	matchBlockBefore  = Schema.Match.Add("block before") // earlier in the paragraph
	matchBlockAfter   = Schema.Match.Add("block after")
	matchIntroduced   = Schema.Match.Add("introduced") // in the code that it introduces, or the lead-in of its list
	matchScopeLead    = Schema.Match.Add("scope lead")
	matchPageLead     = Schema.Match.Add("page lead")
	matchScope        = Schema.Match.Add("scope")
	matchSection      = Schema.Match.Add("section")
	matchPage         = Schema.Match.Add("page")
	matchPageDensity  = Schema.Match.Add("page density")
	matchAnywhere     = Schema.Match.Add("anywhere")
	matchNowhere      = Schema.Match.Add("nowhere")

	// Only finalists have the rest, which take a look at the unit's rows.
	matchSameLemma    = Schema.Match.Add("same lemma")
	matchPart         = Schema.Match.Add("part")
	matchSynonym      = Schema.Match.Add("synonym")
	matchSimilar      = Schema.Match.Add("similar")
	matchRareRelative = Schema.Match.Add("rare relative") // by a word that is rarer on the site than the asked one
	matchRelatives    = Schema.Match.Add("relatives")     // how many different relatives match
	matchOpposite     = Schema.Match.Add("opposite")
	matchSpelledAlike = Schema.Match.Add("spelled alike")
	matchBorrowed     = Schema.Match.Add("borrowed")
	matchTwice        = Schema.Match.Add("twice")
	matchEarly        = Schema.Match.Add("early")
	matchAdjacent     = Schema.Match.Add("adjacent") // next to the match of a neighbouring word of the question
	matchNear         = Schema.Match.Add("near")

	// The rest come from logical forms.
	matchMain      = Schema.Match.Add("logic: main")
	matchSameKind  = Schema.Match.Add("logic: same kind")
	matchUnified   = Schema.Match.Add("logic: unified")
	matchJoined    = Schema.Match.Add("logic: joined")
	matchClashes   = Schema.Match.Add("logic: clashes")
	matchDescribed = Schema.Match.Add("logic: described")
)

// Features of a candidate as a whole.
var (
	firstScore        = Schema.Whole.Add("first score")
	firstScoreGap     = Schema.Whole.Add("first score gap")
	coverageOwn       = Schema.Whole.Add("coverage own")
	coverageContext   = Schema.Whole.Add("coverage context")
	coverageAll       = Schema.Whole.Add("coverage all")
	coverageBlock     = Schema.Whole.Add("coverage block")
	coverageDistinct  = Schema.Whole.Add("coverage distinct") // of the words that other candidates lack
	coverageGap       = Schema.Whole.Add("coverage gap")
	exactOwn          = Schema.Whole.Add("exact own")
	wordsMatched      = Schema.Whole.Add("words matched")
	wordsMissed       = Schema.Whole.Add("words missed")
	wordsDistinct     = Schema.Whole.Add("words distinct")
	pageScore         = Schema.Whole.Add("page score")
	pageScoreGap      = Schema.Whole.Add("page score gap")
	sectionScore      = Schema.Whole.Add("section score")
	sectionScoreGap   = Schema.Whole.Add("section score gap")
	succinctness      = Schema.Whole.Add("succinctness")
	labelMatched      = Schema.Whole.Add("label matched")
	headingMatched    = Schema.Whole.Add("heading matched")
	titleMatched      = Schema.Whole.Add("title matched")
	unitLength        = Schema.Whole.Add("length")
	isShort           = Schema.Whole.Add("is short")
	isItem            = Schema.Whole.Add("is item")
	isCell            = Schema.Whole.Add("is cell")
	isCode            = Schema.Whole.Add("is code")
	isScope           = Schema.Whole.Add("is scope")
	startsBlock       = Schema.Whole.Add("starts block")
	leadsIn           = Schema.Whole.Add("leads in")
	hasCode           = Schema.Whole.Add("has code")
	copyCount         = Schema.Whole.Add("copies")
	underLabel        = Schema.Whole.Add("under label")
	firstUnderLabel   = Schema.Whole.Add("first under label")
	firstUnderHeading = Schema.Whole.Add("first under heading")
	firstOnPage       = Schema.Whole.Add("first on page")
	inLaterPart       = Schema.Whole.Add("in later part")
	placeInScope      = Schema.Whole.Add("place in scope")
	placeOnPage       = Schema.Whole.Add("place on page")
	scopeSize         = Schema.Whole.Add("scope size")
	pageSize          = Schema.Whole.Add("page size")
	headingDepth      = Schema.Whole.Add("depth")
	pageLinks         = Schema.Whole.Add("page links")
	scopeLinks        = Schema.Whole.Add("scope links")
	wordCount         = Schema.Whole.Add("word count")
	asksKind          = Schema.Whole.AddEach("asks ", mlf.AsksNames[:])

	// The rest come from logical forms.
	negationDiffers = Schema.Whole.Add("logic: negation differs")
	sharesLimit     = Schema.Whole.Add("logic: shares limit")
	hasAskedField   = Schema.Whole.Add("logic: has asked field")
	lacksAskedField = Schema.Whole.Add("logic: lacks asked field")
	trait           = Schema.Whole.AddEach("logic: states ", mlf.TraitNames[:])

	// Only finalists are proved.
	proofShare      = Schema.Whole.Add("logic: proof share")
	proofComplete   = Schema.Whole.Add("logic: proof complete")
	proofExact      = Schema.Whole.Add("logic: proof exact")
	joinsMet        = Schema.Whole.Add("logic: joins met")
	joinsCount      = Schema.Whole.Add("logic: joins count")
	joinsBroken     = Schema.Whole.Add("logic: joins broken")
	rolesReversed   = Schema.Whole.Add("logic: roles reversed")
	gapFilled       = Schema.Whole.Add("logic: gap filled")
	gapEmpty        = Schema.Whole.Add("logic: gap empty")
	eventHolds      = Schema.Whole.Add("logic: event holds")
	eventUnasserted = Schema.Whole.Add("logic: event unasserted")
)
