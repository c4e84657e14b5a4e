package tb

import (
	"errors"
	"fmt"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/netlist"
)

// barrierStream keeps the barrier bench's dice apart from the packet bench's.
const barrierStream = 1 << 32

// runBarriers exercises a medium, and at the same time the mesh beside it, if any.
func runBarriers(c *clock, f *netlist.Fabric, t Traffic) error {
	ports := f.Ports()
	b := newBarrierBench(c.dev, ports.Medium.Config, t)
	if err := errors.Join(b.chooseSoftware(ports.Medium, t), b.connect()); err != nil {
		return err
	}
	c.dev = b
	alone := ports.Protocol == netlist.Barriers
	var err error
	switch {
	case !alone:
		err = runPackets(c, f, t)
		b.stopAt = min(b.stopAt, b.cycle)
	case t.Trace != nil:
		return errors.New("a trace holds packets, which a barrier medium does not carry; give it a program instead")
	default:
		err = b.start(c, t)
	}
	if err == nil && c.result.Errors == 0 {
		err = b.runUntil(c, endless)
	}
	b.report(c.result, alone)
	return err
}

func newBarrierBench(dev Device, config barrier.Config, t Traffic) *barrierBench {
	b := &barrierBench{Device: dev, config: config, dice: newDice(t.Seed, barrierStream), noise: t.Noise, stopAt: t.Cycles}
	if t.Cycles == 0 {
		b.stopAt = endless
	}
	b.tally.from = t.Warmup
	return b
}

func (b *barrierBench) chooseSoftware(medium *netlist.Medium, t Traffic) error {
	groups := t.Groups
	switch {
	case medium.Mapping != nil:
		b.newSoftware = func(*barrierReference) barrierSoftware {
			return &programRuns{dice: &b.dice, mapping: medium.Mapping, scripts: make([][]*barrier.Action, medium.Nodes())}
		}
		return nil
	case groups < 0 || groups > medium.Barriers():
		return fmt.Errorf("groups %d is out of range: the medium has %d × %d barriers; give 1 to %d, or raise layers or virtual",
			groups, medium.Layers, medium.Virtual, medium.Barriers())
	case groups == 0 && t.Churn > 0:
		groups = min(medium.Barriers(), medium.Nodes())
	}
	b.tally.groups = max(groups, 1)
	b.newSoftware = func(reference *barrierReference) barrierSoftware {
		return newRandomGroups(&b.dice, reference, b.tally.groups, t)
	}
	return nil
}

// start resets a medium that is alone, and runs it up to the reset in mid-run.
func (b *barrierBench) start(c *clock, t Traffic) error {
	if err := c.reset(); err != nil || !t.Reset {
		return err
	}
	if err := b.runUntil(c, t.Cycles/2); err != nil {
		return err
	}
	return c.reset()
}

// runUntil steps up to a cycle, the software's end or the first problem.
func (b *barrierBench) runUntil(c *clock, end int) error {
	for b.cycle < end && !b.finished && b.problem == nil {
		if err := b.Step(); err != nil {
			return err
		}
		if err := c.tick(); err != nil {
			return err
		}
	}
	return nil
}

// barrierTally holds the statistics. A barrier's time runs from the cycle in
// which its last arrival is taken to its last done.
type barrierTally struct {
	groups, from     int
	commands, rounds int // in the whole run
	times            latencies
	sinceOffer       int // the worst time from the last arrival's offer
}

func (b *barrierBench) record(sinceOffer, sinceTaken int) {
	if b.tally.rounds++; b.cycle >= b.tally.from {
		b.tally.times.add(sinceTaken)
		b.tally.sinceOffer = max(b.tally.sinceOffer, sinceOffer)
	}
}

// report adds facts to a result. With no packets, barriers and commands take their place.
func (b *barrierBench) report(r *Result, alone bool) {
	if b.problem != nil {
		r.problem("%v", b.problem)
	}
	times := &Result{}
	if alone {
		times, r.Packets = r, b.tally.rounds
		r.Accepted = float64(b.tally.commands) / float64(b.config.Nodes()*max(b.cycle, 1))
		r.Offered = r.Accepted
	}
	b.tally.times.report(times)
	if b.tally.groups > 0 {
		r.Facts = append(r.Facts, netlist.Fact{Key: "groups", Value: b.tally.groups})
	}
	r.Facts = append(r.Facts,
		netlist.Fact{Key: "barriers", Value: b.tally.rounds},
		netlist.Fact{Key: "barrier_time_mean", Value: times.LatencyMean},
		netlist.Fact{Key: "barrier_time_worst", Value: times.LatencyMax},
		netlist.Fact{Key: "barrier_time_from_offer", Value: b.tally.sinceOffer},
		netlist.Fact{Key: "barrier_time_limit", Value: b.config.Latency()})
}
