// Package verilator co-simulates: it builds a design's Verilog with Verilator,
// starts it from random register contents, drives it and the Go model with the
// same stimulus, and compares every output in every cycle.
//
// [Check] does that for a cell in one call, and [Cosim] for a fabric. [Build]
// gives a [Model] that many runs can share.
package verilator

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/verilator/verilate"
)

// Options say how to build a model. The zero value suits most uses.
type Options struct {
	// RTL is Verilog to use in place of the emitted one.
	RTL *verilate.Source
	// Lint refuses Verilog of which `verilator -Wall` warns.
	Lint bool
	// Coverage has runs count the lines and toggles that they reach.
	Coverage bool
	// Trace, if set, gets every signal of the Verilog in every run, as VCD.
	Trace io.Writer
	// Cycles is how long the runs will be in all, or 0 if that is not known.
	// Short ones are over sooner with a quick build than with a quick model.
	Cycles int
}

// A Model is a design, compiled both for the Go model and by Verilator. Its
// runs may overlap. Close it when done.
type Model struct {
	top             string
	compiled        *sim.Model
	program         *verilate.Program
	inputs, outputs frame
	guards          []*slot
	trace           io.Writer
	coverage        *Coverage
}

// ShortRun is about the most cycles that do not repay an optimised build.
const ShortRun = 20_000

//go:embed native/driver.cpp
var driver string

// Build compiles a design. Verilator's part comes from the cache if it can.
func Build(ctx context.Context, d *ir.Design, o Options) (*Model, error) {
	top := d.Top()
	compiled, err := sim.Compile(d)
	if err != nil {
		return nil, err
	}
	buses := compiled.New().Buses()
	m := &Model{
		top: top.Name, compiled: compiled, trace: o.Trace,
		inputs: newFrame(top.Ports, buses, ir.In), outputs: newFrame(top.Ports, buses, ir.Out),
	}
	m.guards = m.outputs.guards()
	recipe := verilate.Recipe{
		Ports:    top.Ports,
		Driver:   m.inputs.macros("INPUT", resetSlot) + m.outputs.macros("OUTPUT") + driver,
		Flags:    []string{"--x-assign", "unique", "--x-initial", "unique"},
		Optimize: "-O2",
	}
	tuning := verilate.Tuning(d)
	if 0 < o.Cycles && o.Cycles <= ShortRun {
		recipe.Optimize, tuning = "-O0", verilate.Compact()
	}
	if o.Trace != nil {
		recipe.Flags = append(recipe.Flags, "--trace", "--timescale", "1ns/1ns")
	}
	if o.Coverage {
		recipe.Flags = append(recipe.Flags, "--coverage-line", "--coverage-toggle")
		m.coverage = &Coverage{counts: map[string]uint64{}}
	}
	cache, err := verilate.DefaultCache()
	if err != nil {
		return nil, err
	}
	if recipe.Source, err = o.source(d); err != nil {
		return nil, err
	}
	if len(recipe.Modules()) > 1 { // a netlist in one file is likely flat, with nothing to share
		recipe.Flags = append(recipe.Flags, tuning...)
	}
	if o.Lint {
		if err := recipe.Lint(ctx); err != nil {
			return nil, fmt.Errorf("lint: %w", err)
		}
	}
	if m.program, err = cache.Build(ctx, recipe); err != nil {
		return nil, err
	}
	return m, nil
}

func (o Options) source(d *ir.Design) (verilate.Source, error) {
	if o.RTL != nil {
		return *o.RTL, nil
	}
	files, err := verilog.Emit(d, verilog.Options{})
	return verilate.Source{Top: d.Top().Name, Files: files}, err
}

// Close releases the model's files.
func (m *Model) Close() error { return m.program.Close() }

// Coverage returns what the runs so far have reached, or nil without [Options.Coverage].
func (m *Model) Coverage() *Coverage { return m.coverage }

// A Bench drives a pair of models, and returns the error of a failed Step or of its own checks.
type Bench func(*Pair) error

// Run starts both models, the Verilated one from register contents drawn from
// seed, and hands them to a bench. Outputs are compared once the bench has held
// reset for two cycles. If the models disagree, the error is a [*Mismatch]. The
// waveform ends where the run did; it is nil if no cycle ran.
func (m *Model) Run(ctx context.Context, seed uint64, bench Bench) (*Waveform, error) {
	dir, err := os.MkdirTemp(filepath.Dir(m.program.Name), "run-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	p := newPair(m)
	// Verilator takes positive 32-bit seeds.
	p.child, err = startChild(ctx, m.program.Program, dir, p.batchCycles,
		"+verilator+rand+reset+2", fmt.Sprint("+verilator+seed+", seed%(math.MaxInt32-1)+1))
	if err != nil {
		return nil, err
	}
	err = p.run(ctx, bench)
	if m.trace != nil && ctx.Err() == nil {
		err = cmp.Or(err, copyFile(m.trace, filepath.Join(dir, "trace.vcd")))
	}
	if m.coverage != nil {
		err = cmp.Or(err, m.coverage.add(filepath.Join(dir, "coverage.dat")))
	}
	return p.waveform(), err
}

func copyFile(to io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(to, f)
	return err
}
