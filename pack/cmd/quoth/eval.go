package main

import (
	"errors"
	"fmt"

	"quoth/core"
	"quoth/pack/internal/eval"
)

type evalCommand struct {
	bundleFlag
	Questions string   `arg:"" optional:"" help:"A JSON Lines file of questions with their known answers, or a plain list of logged questions. With none, only the pinned answers are checked."`
	JSON      bool     `help:"Print the report as JSON."`
	MinMRR    *float64 `name:"min-mrr" placeholder:"X" help:"Fail if the mean reciprocal rank is below X."`
	Threshold float64  `default:"${threshold}" placeholder:"X" help:"List the sentences that are at least this close to an ideal answer. The default is ${threshold}."`
}

func (c *evalCommand) Validate() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	if !isShare(c.Threshold) || c.MinMRR != nil && !isShare(*c.MinMRR) {
		return errors.New("--min-mrr and --threshold must be from 0 to 1")
	}
	if c.MinMRR != nil && c.Questions == "" {
		return errors.New("--min-mrr needs a file of questions")
	}
	return nil
}

func (c *evalCommand) Run(out *output) error {
	bundle, err := c.open()
	if err != nil {
		return err
	}
	ask := func(question string) (*core.Reply, error) {
		return bundle.Ask(question, core.Options{Limit: eval.Depth})
	}
	pins, err := eval.CheckPins(bundle.Info().Pins, ask)
	if err != nil {
		return err
	}
	report, mrr, err := c.report(pins, ask)
	if err != nil {
		return err
	}
	if !c.JSON {
		out.lines(report.Text())
	} else if err := out.json(report); err != nil {
		return err
	}

	switch {
	case pins.Broken() > 0:
		return fmt.Errorf("%d of %d pinned questions do not hold", pins.Broken(), len(pins))
	case c.MinMRR == nil:
		return nil
	case mrr == nil:
		return fmt.Errorf("%s has no question with an answer, so there is no MRR to check", c.Questions)
	case *mrr < *c.MinMRR:
		return fmt.Errorf("the MRR is %.4f, which is below the minimum of %g", *mrr, *c.MinMRR)
	}
	return nil
}

// report scores a set, or groups a log, or with no file has only the pins.
func (c *evalCommand) report(pins eval.Pins, ask eval.Asker) (report interface{ Text() string }, mrr *float64, err error) {
	if c.Questions == "" {
		if len(pins) == 0 {
			return nil, nil, errors.New("the bundle has no pinned answers to check; name a file of questions")
		}
		return eval.PinReport{Pins: pins}, nil, nil
	}
	set, log, err := eval.ReadSetOrLog(c.Questions)
	if err != nil {
		return nil, nil, err
	}
	if log != nil {
		gaps, err := eval.RunLog(log, ask)
		if err != nil {
			return nil, nil, err
		}
		gaps.Pins = pins
		return gaps, nil, nil
	}
	scores, err := eval.Run(set, ask, eval.Options{Threshold: c.Threshold})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", c.Questions, err)
	}
	scores.Pins = pins
	return scores, scores.MRR, nil
}
