package evidence

import (
	"math"

	"quoth/internal/rank"
)

// Signals that a result is right.
var (
	signalBias          = Schema.Signal.Add("bias")
	signalScore         = Schema.Signal.Add("score")
	signalShare         = Schema.Signal.Add("share")       // its log share of the candidates' probability
	signalProbability   = Schema.Signal.Add("probability") // the share itself
	signalMargin        = Schema.Signal.Add("margin")
	signalCoverage      = Schema.Signal.Add("coverage")
	signalOwnCoverage   = Schema.Signal.Add("own coverage")
	signalExact         = Schema.Signal.Add("exact")
	signalRarestMissed  = Schema.Signal.Add("rarest missed")
	signalUnknown       = Schema.Signal.Add("unknown") // the weight of the question's words that the site never uses
	signalPageAgreement = Schema.Signal.Add("page agreement")
	signalProof         = Schema.Signal.Add("proof")
	signalWords         = Schema.Signal.Add("words")
	signalSiteSize      = Schema.Signal.Add("site size")
	signalPage          = Schema.Signal.Add("page")
	signalRarity        = Schema.Signal.Add("rarity")
	signalFirstScoreGap = Schema.Signal.Add("first score gap")
)

// Signals returns the evidence that one of the ranked candidates is right.
func (c *Collector) Signals(gates []float32, ranked []Candidate, which int) *rank.Whole {
	candidates, own, words := ranked[:min(len(ranked), max(rank.Finalists, which+1))], ranked[which], c.Words
	siteUnits := len(c.outline.ScopeOf)
	var total, onPage float64
	for _, other := range candidates {
		odds := math.Exp(float64(other.Score - candidates[0].Score))
		total += odds
		if other.Page == own.Page {
			onPage += odds
		}
	}
	whole := &own.Evidence.Whole
	signals := new(rank.Whole)
	signals[signalBias] = 1
	signals[signalScore] = own.Score / 10
	signals[signalShare] = own.Score - candidates[0].Score - float32(math.Log(total))
	signals[signalPageAgreement] = float32(onPage / total)
	signals[signalOwnCoverage] = whole[coverageOwn]
	signals[signalExact] = whole[exactOwn]
	signals[signalProof] = whole[proofShare]
	signals[signalPage] = whole[pageScore]
	signals[signalFirstScoreGap] = whole[firstScoreGap]
	signals[signalProbability] = float32(math.Exp(float64(own.Score-candidates[0].Score)) / total)
	signals[signalWords] = whole[wordCount]
	signals[signalSiteSize] = float32(math.Log(float64(min(max(siteUnits, 500), 50_000)))) / 10
	if which == 0 {
		signals[signalMargin] = maxMargin
		if len(candidates) > 1 {
			signals[signalMargin] = min(own.Score-candidates[1].Score, maxMargin)
		}
	}
	for i, gate := range gates {
		match := &own.Evidence.Matches[i]
		signals[signalCoverage] += float32(gate * match[matchAnywhere])
		signals[signalRarity] += float32(gate * words[i].Features[wordRarity])
		signals[signalUnknown] += float32(gate * words[i].Features[wordIsUnknown])
		signals[signalRarestMissed] = max(signals[signalRarestMissed], gate*(1-match[matchAnywhere]))
	}
	return signals
}

// maxMargin stops the lack of rivals, on a small site, from passing for certainty.
const maxMargin = 2
