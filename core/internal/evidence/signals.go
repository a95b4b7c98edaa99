package evidence

import (
	"math"

	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/internal/lang/mlf"
	"quoth/internal/rank"
)

// Signals that a result helps, and that the site does not cover the question.
var (
	signalBias         = Schema.Signal.Add("bias")
	signalScore        = Schema.Signal.Add("score")
	signalOdds         = Schema.Signal.Add("share beside none")
	signalAnyOdds      = Schema.Signal.Add("odds of any")
	signalShare        = Schema.Signal.Add("log share") // of the finalists' probability
	signalProbability  = Schema.Signal.Add("share")
	signalSectionShare = Schema.Signal.Add("section share")
	signalPageShare    = Schema.Signal.Add("page share")
	signalMargin       = Schema.Signal.Add("margin")
	signalEntropy      = Schema.Signal.Add("entropy")
	signalRivals       = Schema.Signal.Add("rivals")
	signalCoverage     = Schema.Signal.Add("gated coverage")
	signalExact        = Schema.Signal.Add("gated exact")
	signalPageCoverage = Schema.Signal.Add("gated page coverage")
	signalRarestMissed = Schema.Signal.Add("heaviest word missed")
	signalNameMissed   = Schema.Signal.Add("name missed")
	signalUnknown      = Schema.Signal.Add("unknown weight") // of the words that the site never uses
	signalAlien        = Schema.Signal.Add("alien weight")   // and has no relative for
	signalAlienCount   = Schema.Signal.Add("alien words")
	signalAlienName    = Schema.Signal.Add("alien name")
	signalRare         = Schema.Signal.Add("barely used weight")
	signalTopical      = Schema.Signal.Add("weight in headings")
	signalSpread       = Schema.Signal.Add("widest spread")
	signalRarity       = Schema.Signal.Add("rarity")
	signalSiteSize     = Schema.Signal.Add("site size")
	signalAsks         = Schema.Signal.AddEach("asks ", mlf.AsksNames[:])
	signalCopied       = Schema.Signal.AddEach("result: ", namesOf(copied))
)

// copied are the features of the result that are signals too.
var copied = []rank.Feature{
	firstScore, firstScoreGap, coverageOwn, coverageContext, coveragePassage, coveragePassageGap, exactOwn, wordsMatched, passageMissed,
	pageScore, sectionScore, succinctness, labelMatched, headingMatched, passageLength, passageOpensScope, passageIsScope, passageHasCode,
	passageHasAsked, lacksAskedField, underLabel, isScope, isCode, wordCount, negationDiffers,
	proofShare, proofComplete, joinsMet, joinsBroken, rolesReversed, gapFilled, eventHolds,
	meaningCosine, meaningStandard, meaningGap, meaningRank, meaningBeside, meaningPage, meaningConsensus, meaningQuick,
}

func namesOf(features []rank.Feature) (names []string) {
	for _, feature := range features {
		names = append(names, Schema.Whole.Names[feature])
	}
	return names
}

// maxMargin stops the lack of rivals, on a small site, from passing for certainty.
const maxMargin = 3

// Signals returns the evidence that one of the finalists helps. They are in order
// of score, and gates says how much each of the question's words counts.
func (c *Collector) Signals(gates []float32, finalists []Candidate, own *Candidate) *rank.Whole {
	signals := new(rank.Whole)
	signals[signalBias], signals[signalScore] = 1, (own.Score-own.Prior)/4
	signals[signalSiteSize] = numeric.LogScale(min(len(c.outline.ScopeOf), 50_000))
	signals[signalAsks+rank.Feature(c.query.Question.Asks)] = 1
	for i, feature := range copied {
		signals[signalCopied+rank.Feature(i)] = own.Evidence.Whole[feature]
	}
	c.signalShares(finalists, own, signals)
	c.signalMeaning(signals)
	c.signalWords(gates, own.Evidence.Matches, signals)
	return signals
}

func (c *Collector) signalShares(finalists []Candidate, own *Candidate, signals *rank.Whole) {
	section := func(candidate *Candidate) int32 { return c.outline.ScopeOf[candidate.Unit] }
	best, margin := max(finalists[0].Score, own.Score), float32(maxMargin)
	total, inSection, onPage, spread := 0.0, 0.0, 0.0, 0.0
	for i := range finalists {
		other := &finalists[i]
		odds := math.Exp(float64(other.Score - best))
		total, spread = total+odds, spread+float64(odds*float64(best-other.Score))
		if other.Page == own.Page {
			onPage += odds
		}
		if section(other) == section(own) {
			inSection += odds
		}
		if other.Passage != own.Passage {
			margin = min(margin, own.Score-other.Score)
		}
	}
	// The jury is trained to score "none of these" 0.
	none := math.Exp(float64(min(own.Prior-best, 20)))
	signals[signalOdds] = float32(math.Exp(float64(own.Score-best)) / (total + none))
	signals[signalAnyOdds] = float32(total / (total + none))
	logShare := float64(own.Score-best) - math.Log(total)
	signals[signalShare], signals[signalProbability], signals[signalMargin] = float32(logShare)/2, float32(math.Exp(logShare)), margin/2
	signals[signalSectionShare], signals[signalPageShare] = float32(inSection/total), float32(onPage/total)
	signals[signalEntropy], signals[signalRivals] = float32(math.Log(total)+spread/total)/2, float32(len(finalists))/rank.Finalists
}

func (c *Collector) signalWords(gates []float32, matches []rank.Match, signals *rank.Whole) {
	for i, gate := range gates {
		match, word, slot := &matches[i], &c.Words[i].Features, &c.query.Slots[i]
		matched := numeric.Larger(match[matchAnywhere], match[matchPassage])
		isName := numeric.Larger(word[wordIsName], numeric.Larger(word[wordIsCapitalised], word[wordHasNoImportance])) * numeric.Flag(slot.Kind == question.WholeWord)
		signals[signalCoverage] += float32(gate * matched)
		signals[signalExact] += float32(gate * numeric.Larger(match[matchPassageExact], numeric.Larger(match[matchLabelName], match[matchTitleExact])))
		signals[signalPageCoverage] += float32(gate * match[matchPage])
		signals[signalRarity] += float32(gate * word[wordRarity])
		signals[signalUnknown] += float32(gate * word[wordIsUnknown])
		signals[signalRare] += gate / float32(1+len(slot.Word.Units))
		signals[signalTopical] += float32(gate * numeric.Flag(word[wordInTitles]+word[wordInHeadings]+word[wordInLabels] > 0))
		signals[signalSpread] = max(signals[signalSpread], isName*word[wordSpread])
		signals[signalRarestMissed] = max(signals[signalRarestMissed], gate*(1-matched))
		signals[signalNameMissed] = max(signals[signalNameMissed], isName*(1-matched))
		if len(slot.Alternatives) == 0 || slot.IsRespelled {
			signals[signalAlien] += gate
			signals[signalAlienCount] = min(signals[signalAlienCount]+0.5, 2)
			signals[signalAlienName] = max(signals[signalAlienName], isName)
		}
	}
}
