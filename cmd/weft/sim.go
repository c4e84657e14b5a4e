package main

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

var simVerb = verb{
	name:    "sim",
	summary: "Run traffic on the Go model, under a scoreboard",
	examples: []string{
		"mesh --size 16x16 --load 0.12",
		"torus --size 4x4 --traffic hotspot:3,7 --packet 1-16 --stall 0.2",
		"omega --size 8 --cycles 200 --vcd waves.vcd",
		"-f fabric.yaml --trace packets.csv --log times.csv",
	},
	traffic: true,
	options: func() action { return new(simOptions) },
}

type simOptions struct {
	VCD string `key:"vcd" arg:"FILE" help:"write a waveform of every signal"`
	Log string `key:"log" arg:"FILE" help:"write each packet's times as CSV"`
}

func (o *simOptions) run(ctx context.Context, c *call) error {
	f, err := c.build(ctx)
	if err != nil {
		return err
	}
	t, err := c.workload.Over(tb.Clean(), f)
	switch {
	case err != nil:
		return err
	case o.Log != "" && f.Ports().Protocol != netlist.Packets:
		return errors.New("log means nothing for a fabric that carries no packets; remove it")
	case o.Log != "" && filepath.Clean(o.Log) == filepath.Clean(o.VCD):
		return errors.New("log and vcd name the same file; give each its own")
	}
	t.Progress = countCycles(ctx, "simulating", t.Cycles)
	var result *tb.Result
	err = c.write(o.Log, func(log io.Writer) error {
		if log != nil {
			t.Log = tb.LogTo(log)
		}
		return c.write(o.VCD, func(waves io.Writer) (err error) {
			if waves == nil {
				result, err = tb.Simulate(ctx, f, t)
			} else {
				result, err = tb.Record(ctx, f, t, waves)
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	fault := result.Err()
	if !c.JSON {
		result.Problems = nil // they follow on standard error
	}
	return errors.Join(c.print(result, result.Facts...), failed(fault))
}
