package rank

import "math"

// Signal is a piece of evidence that a result is right.
type Signal int

const (
	SignalBias Signal = iota
	SignalScore
	SignalShare       // its log share of the candidates' probability
	SignalProbability // the share itself
	SignalMargin
	SignalCoverage
	SignalOwnCoverage
	SignalExact
	SignalRarestMissed
	SignalUnknown // the weight of the question's words that the site never uses
	SignalPageAgreement
	SignalProof
	SignalWords
	SignalSiteSize
	SignalPage
	SignalRarity
	SignalFirstScoreGap
	Signals
)

// Calibrator turns signals into the probability that a result is right.
type Calibrator struct {
	Weights [Signals]float32
	// Threshold is the least confidence at which a question counts as answered.
	Threshold [1]float32
}

// Confidence is a logistic regression over the signals, rounded to three places.
func (c *Calibrator) Confidence(signals *[Signals]float32) float64 {
	var sum float32
	for i, value := range signals {
		sum += float32(value * c.Weights[i])
	}
	return math.Round(1000/(1+math.Exp(-float64(sum)))) / 1000
}

// Scored is a candidate with the network's score.
type Scored struct {
	Evidence *Evidence
	Score    float32
	Page     int32
}

// SignalsOf returns the signals of one of a question's candidates, which are in
// descending order of score.
func SignalsOf(words []Word, gates []float32, candidates []Scored, which, siteUnits int) *[Signals]float32 {
	own := candidates[which]
	var total, onPage float64
	for _, other := range candidates {
		odds := math.Exp(float64(other.Score - candidates[0].Score))
		total += odds
		if other.Page == own.Page {
			onPage += odds
		}
	}
	whole := &own.Evidence.Whole
	signals := &[Signals]float32{
		SignalBias:          1,
		SignalScore:         own.Score / 10,
		SignalShare:         own.Score - candidates[0].Score - float32(math.Log(total)),
		SignalPageAgreement: float32(onPage / total),
		SignalOwnCoverage:   whole[CoverageOwn],
		SignalExact:         whole[ExactOwn],
		SignalProof:         whole[ProofShare],
		SignalPage:          whole[PageScore],
		SignalFirstScoreGap: whole[FirstScoreGap],
		SignalProbability:   float32(math.Exp(float64(own.Score-candidates[0].Score)) / total),
		SignalWords:         whole[WordCount],
		SignalSiteSize:      float32(math.Log(float64(min(max(siteUnits, 500), 50_000)))) / 10,
	}
	if which == 0 {
		signals[SignalMargin] = maxMargin
		if len(candidates) > 1 {
			signals[SignalMargin] = min(own.Score-candidates[1].Score, maxMargin)
		}
	}
	for i, gate := range gates {
		match := &own.Evidence.Matches[i]
		signals[SignalCoverage] += float32(gate * match[MatchAnywhere])
		signals[SignalRarity] += float32(gate * words[i][WordRarity])
		signals[SignalUnknown] += float32(gate * words[i][WordIsUnknown])
		signals[SignalRarestMissed] = max(signals[SignalRarestMissed], gate*(1-match[MatchAnywhere]))
	}
	return signals
}

// maxMargin stops the lack of rivals, on a small site, from passing for certainty.
const maxMargin = 2
