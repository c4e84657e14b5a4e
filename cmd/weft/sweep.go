package main

import (
	"context"
	"fmt"
	"io"

	"github.com/weft-hdl/weft/emit/report"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/survey"
	"github.com/weft-hdl/weft/tb/sweep"
)

var sweepVerb = verb{
	name:    "sweep",
	summary: "Measure latency against load, and the saturation point",
	examples: []string{
		"mesh --size 8x8",
		"mesh --size 8x8 --traffic transpose --routing adaptive --svg curve.svg",
		"crossbar --size 16 --packet 1 --loads 0.1,0.3,0.5 --csv",
	},
	traffic: true,
	options: func() action { return new(sweepOptions) },
}

type sweepOptions struct {
	Loads []float64 `key:"loads" arg:"RATE,..." min:"0" max:"1" help:"the loads to run, to which --load adds one (default: a dozen, up to saturation)"`
	CSV   string    `key:"csv" arg:"[FILE]" help:"write the points as CSV"`
	SVG   string    `key:"svg" arg:"[FILE]" help:"plot the curve"`
}

func (o *sweepOptions) run(ctx context.Context, c *call) error {
	f, err := c.build(ctx)
	if err != nil {
		return err
	}
	t, err := c.workload.Over(tb.Clean(), f)
	if err != nil {
		return err
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		return err
	}
	options := sweep.Options{Loads: o.Loads}
	if c.flagged("load") {
		options.Also = []float64{t.Load}
	}
	var curve *sweep.Curve
	err = c.write(o.SVG, func(svg io.Writer) error {
		return c.write(o.CSV, func(csv io.Writer) (err error) {
			if curve, err = sweep.Run(ctx, model, f, t, options); err != nil {
				return err
			}
			if csv != nil {
				printPoints(csv, curve, "load,offered,accepted,latency_mean,latency_ci95,latency_p99,packets,saturated\n",
					"%v,%.4f,%.4f,%.2f,%.2f,%d,%d,%v\n")
			}
			if svg != nil {
				return report.WriteLatencyChart(svg, []report.Fabric{{Title: survey.Title(f), Curve: survey.Plot(curve)}})
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return c.print(curve)
	}
	table := newTable(c.stdout)
	printPoints(table, curve, "load\toffered\taccepted\tlatency\t±95%\tp99\tpackets\tsaturated\n", "%v\t%.3f\t%.3f\t%.1f\t%.1f\t%d\t%d\t%v\n")
	fmt.Fprintf(table, "\nzero-load latency\t%.2f\nsaturation\t%.2f\naccepted at full load\t%.3f\n", curve.ZeroLoadLatency, curve.Saturation, curve.Capacity)
	return table.Flush()
}

func printPoints(w io.Writer, curve *sweep.Curve, header, row string) {
	_, _ = io.WriteString(w, header)
	for _, p := range curve.Points {
		fmt.Fprintf(w, row, p.Load, p.Offered, p.Accepted, p.LatencyMean, p.LatencyMargin, p.LatencyP99, p.Packets, p.Saturated)
	}
}
