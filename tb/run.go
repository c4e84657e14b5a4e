package tb

import (
	"context"
	"errors"
	"time"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// Device is what a bench drives. A *sim.Sim is one, and its methods say what
// these mean.
type Device interface {
	Bus(array string) *sim.Bus
	Step() error
	SetReset(asserted bool)
}

// Simulate runs traffic on the Go model of a fabric.
func Simulate(ctx context.Context, f *netlist.Fabric, t Traffic) (*Result, error) {
	model, err := sim.Compile(f.Design)
	if err != nil {
		return nil, err
	}
	return Run(ctx, model.New(), f, t)
}

// Run resets a device, runs traffic on it and lets it drain. What the fabric did
// wrong, failed assertions included, is in the result. The error is for bad
// traffic, cancellation, and any other error of the device's Step.
func Run(ctx context.Context, dev Device, f *netlist.Fabric, t Traffic) (*Result, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	c := &clock{ctx: ctx, dev: dev, progress: t.Progress, halt: t.Halt, result: &Result{Cycles: t.Cycles}}
	start := time.Now()
	var err error
	switch f.Ports().Protocol {
	case netlist.Packets:
		if f.Ports().Medium != nil {
			err = runBarriers(c, f, t)
		} else {
			err = runPackets(c, f, t)
		}
	case netlist.Controlled:
		err = runControlled(c, f, t)
	case netlist.Combining:
		err = runCombining(c, f, t)
	case netlist.Barriers:
		err = runBarriers(c, f, t)
	default:
		err = errors.New("a router alone has no bench; leave out router to simulate its fabric")
	}
	if failed := new(sim.AssertionError); errors.As(err, &failed) {
		c.result.problem("%v", failed)
	} else if err != nil && !errors.Is(err, errHalted) {
		return nil, err
	}
	c.result.DrainCycles = max(0, c.now-c.result.Cycles)
	c.result.CyclesPerSecond = float64(c.now) / max(time.Since(start).Seconds(), 1e-9)
	return c.result, nil
}

// clock steps the device for a bench.
type clock struct {
	ctx      context.Context
	dev      Device
	now      int // cycles since the first reset
	progress func(cycle int)
	halt     bool
	result   *Result
}

var errHalted = errors.New("halted at the first error")

// resetCycles is what every fabric promises to be enough.
const resetCycles = 2

// reset takes no time on the bench's clock.
func (c *clock) reset() error {
	c.dev.SetReset(true)
	defer c.dev.SetReset(false)
	for range resetCycles {
		if err := c.dev.Step(); err != nil {
			return err
		}
	}
	return nil
}

// tick ends the cycle c.now. A bench calls it once it has looked at the outputs.
func (c *clock) tick() error {
	if c.halt && c.result.Errors > 0 {
		return errHalted
	}
	if c.now++; c.now%256 != 0 {
		return nil
	}
	if c.progress != nil {
		c.progress(c.now)
	}
	return c.ctx.Err()
}
