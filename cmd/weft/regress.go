package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/weft-hdl/weft/verilator/regress"
)

var regressVerb = verb{
	name:    "regress",
	summary: "Co-simulate a matrix of fabrics, traffic and seeds",
	examples: []string{
		"matrix.yaml --junit results.xml",
		"matrix.yaml --shard 2/8 --artifacts failures",
		"matrix.yaml --seed 20270102 --coverage",
	},
	operand: "FILE",
	options: func() action { return new(regressOptions) },
}

type regressOptions struct {
	regress.Options
	JUnit string `key:"junit" arg:"FILE" help:"write the results as JUnit XML"`
}

func (o *regressOptions) run(ctx context.Context, c *call) error {
	matrix, err := regress.Read(c.operand)
	if err != nil {
		return err
	}
	for _, origin := range matrix.Idle {
		fmt.Fprintf(os.Stderr, "weft: %vthis exclusion takes no case away\n", origin)
	}
	o.Finished = func(outcome regress.Outcome, done, total int) {
		fmt.Fprintf(os.Stderr, "[%d/%d] %-7s %s\n", done, total, outcome.Verdict(), outcome.Name)
	}
	var report *regress.Report
	err = c.write(o.JUnit, func(junit io.Writer) error {
		if report, err = regress.Run(ctx, matrix, o.Options); err != nil || junit == nil {
			return err
		}
		return report.WriteJUnit(junit)
	})
	if err != nil {
		return err
	}
	if c.JSON {
		err = c.print(report)
	} else {
		err = printRegression(c.stdout, report)
	}
	if err == nil && report.Failed > 0 {
		err = failed(fmt.Errorf("%d of %d cases failed", report.Failed, len(report.Outcomes)))
	}
	return err
}

func printRegression(w io.Writer, report *regress.Report) error {
	coverage := newTable(w)
	var last string
	for _, o := range report.Outcomes {
		if o.Failure != "" {
			fmt.Fprintf(w, "FAILED %s\n%s\n\n", o.Name, o.Explain())
		}
		if fabric := o.Case.Fabric(); o.Coverage != nil && fabric != last {
			fmt.Fprintf(coverage, "%s\tlines %v\ttoggles %v\n", fabric, o.Coverage.Lines, o.Coverage.Toggles)
			last = fabric
		}
	}
	fmt.Fprintf(coverage, "%d passed, %d failed\n", report.Passed, report.Failed)
	return coverage.Flush()
}
