package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/verilator"
)

var cosimVerb = verb{
	name:    "cosim",
	summary: "Run the Verilog under Verilator in lock step with the Go model",
	examples: []string{
		"omega --size 16",
		"mesh --size 4x4 --cycles 1e6 --seed 7",
		"crossbar --size 8 --rtl netlist --vcd waves.vcd",
	},
	traffic: true,
	options: func() action { return new(cosimOptions) },
}

type cosimOptions struct {
	verilator.Source
	VCD string `key:"vcd" arg:"FILE" help:"write a waveform of every signal of the Verilog"`
}

func (o *cosimOptions) run(ctx context.Context, c *call) error {
	f, err := c.build(ctx)
	if err != nil {
		return err
	}
	t, err := verilator.Traffic(ctx, f, c.workload)
	if err != nil {
		return err
	}
	source, err := o.Read(f)
	if err != nil {
		return err
	}
	t.Progress = countCycles(ctx, "co-simulating", t.Cycles)
	var result *verilator.Result
	err = c.write(o.VCD, func(waves io.Writer) error {
		stop := spin(ctx, "building with Verilator")
		model, err := verilator.Build(ctx, f.Design, verilator.Options{RTL: source, Trace: waves, Cycles: t.Cycles})
		if stop(); err != nil {
			return err
		}
		defer model.Close()
		result, err = model.Cosim(ctx, f, t)
		return err
	})
	if err != nil {
		return err
	}
	var facts []netlist.Fact
	if result.Err != nil {
		result.Err = result.Waveform.Attach(result.Err, f.Description.Name+".failure.vcd")
		if c.JSON {
			facts = append(facts, netlist.Fact{Key: "failure", Value: result.Err.Error()})
		}
	}
	if o.RTL != "" {
		facts = append(facts, netlist.Fact{Key: "rtl", Value: strings.Join(source.Modules(), " ")})
	}
	return errors.Join(c.print(result, facts...), failed(result.Err))
}
