package main

import (
	"errors"
	"fmt"

	"quoth/core"
	"quoth/pack/internal/eval"
	"quoth/pack/local"
)

type evalCommand struct {
	bundleFlag
	Questions string   `arg:"" help:"A JSON Lines file of questions with their known answers."`
	JSON      bool     `help:"Print the report as JSON."`
	MinMRR    *float64 `name:"min-mrr" placeholder:"X" help:"Fail if the mean reciprocal rank is below X."`
	Threshold float64  `default:"${threshold}" placeholder:"X" help:"List the sentences that are at least this close to an ideal answer. The default is ${threshold}."`
}

func (c *evalCommand) Validate() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	if !isShare(c.Threshold) || c.MinMRR != nil && !isShare(*c.MinMRR) {
		return errors.New("--min-mrr and --threshold must be from 0 to 1")
	}
	return nil
}

func (c *evalCommand) Run(out *output) error {
	bundle, err := local.Open(c.Bundle)
	if err != nil {
		return err
	}
	questions, err := eval.ReadSet(c.Questions)
	if err != nil {
		return err
	}
	report, err := eval.Run(questions, func(question string) (*core.Reply, error) {
		return bundle.Ask(question, core.Options{Limit: eval.Depth})
	}, eval.Options{Threshold: c.Threshold})
	if err != nil {
		return fmt.Errorf("%s: %w", c.Questions, err)
	}
	if !c.JSON {
		out.lines(report.Text())
	} else if err := out.json(report); err != nil {
		return err
	}

	switch {
	case c.MinMRR == nil:
		return nil
	case report.MRR == nil:
		return fmt.Errorf("%s has no question with an answer, so there is no MRR to check", c.Questions)
	case *report.MRR < *c.MinMRR:
		return fmt.Errorf("the MRR is %.4f, which is below the minimum of %g", *report.MRR, *c.MinMRR)
	}
	return nil
}
