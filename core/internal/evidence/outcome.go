package evidence

import (
	"quoth/core/internal/check"
	"quoth/core/internal/numeric"
	"quoth/internal/rank"
)

// Signals from the check on a passage.
var (
	signalChecked   = Schema.Signal.Add("check: done")
	signalProved    = Schema.Signal.Add("check: share proved")
	signalComplete  = Schema.Signal.Add("check: complete proof")
	signalStated    = Schema.Signal.Add("check: fact")
	signalNamed     = Schema.Signal.Add("check: fact of the named entry")
	signalFailed    = Schema.Signal.Add("check: failed")
	signalDoubted   = Schema.Signal.Add("check: doubts")
	signalConfirmed = Schema.Signal.Add("check: passed")
	signalBound     = Schema.Signal.Add("check: gap bound")
)

// SignalOutcome adds what the check made of a result, if it has read it.
func SignalOutcome(outcome *check.Outcome, signals *rank.Whole) {
	if outcome == nil {
		return
	}
	signals[signalChecked], signals[signalProved] = 1, outcome.Share
	signals[signalComplete], signals[signalStated] = numeric.Flag(outcome.IsProved), numeric.Flag(outcome.IsStated)
	signals[signalNamed], signals[signalFailed] = numeric.Flag(outcome.IsNamed), numeric.Flag(outcome.Failure != check.Passed)
	signals[signalBound] = numeric.Flag(outcome.Short != "" || outcome.YesNo != "")
	signals[signalDoubted] = float32(min(outcome.Doubts, 2)) / 2
	signals[signalConfirmed] = float32(min(len(outcome.Reports), 3)) / 3
}
