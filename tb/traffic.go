package tb

import (
	"fmt"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/tb/trace"
)

// Traffic says how to exercise a fabric. Start from Clean or Rough.
type Traffic struct {
	Pattern            string  // see package traffic; a multicast fabric also takes broadcast
	Load               float64 // offered flits per endpoint per cycle
	MinFlits, MaxFlits int
	Cycles             int // the warm-up included, the drain not; with a Trace, 0 runs to its end
	Warmup             int
	Seed               uint64

	Stall   float64 // share of cycles in which a sink is not ready
	Pause   float64 // share of cycles in which a sender waits within a packet
	BadDest float64 // share of packets to no endpoint, where tdest can name one
	Noise   bool    // put junk on inputs whenever the fabric must ignore them
	Reset   bool    // reset the fabric in mid-run

	Groups int     // of a barrier medium with no program; 0 means one, or under Churn one for each node
	Churn  float64 // share of barrier commands that join or leave a group

	Trace    Source         // replaces Pattern, Load and the lengths
	Log      func(Delivery) // called for each packet that arrives
	Progress func(cycle int)
	Halt     bool // end the run in the cycle of its first error
}

// Clean returns steady traffic, for measuring.
func Clean() Traffic {
	return Traffic{Pattern: "uniform", Load: 0.1, MinFlits: 4, MaxFlits: 4, Cycles: 10000, Warmup: 1000, Seed: 1}
}

// Rough returns traffic for finding faults: mixed lengths, stalls, pauses, bad
// destinations and a reset in mid-run.
func Rough() Traffic {
	t := Clean()
	t.Load, t.MinFlits, t.MaxFlits, t.Cycles, t.Warmup = 0.3, 1, 12, 5000, 0
	t.Stall, t.Pause, t.BadDest, t.Noise, t.Reset = 0.2, 0.1, 0.02, true, true
	t.Churn = 0.3
	return t
}

// Entry is one packet of a trace.
type Entry = trace.Packet

// Source yields a trace in the order of its cycles, and then io.EOF.
type Source interface{ Next() (Entry, error) }

// Delivery is the history of a packet, in cycles.
type Delivery struct {
	Src, Dst, Flits int
	Created         int
	Entered         int // when its first beat was offered
	Delivered       int // when its last beat was taken
}

// Check returns all that is wrong with the traffic, whatever the fabric.
func (t Traffic) Check() error {
	var errs *multierror.Error
	need := func(ok bool, format string, args ...any) {
		if !ok {
			errs = multierror.Append(errs, fmt.Errorf(format, args...))
		}
	}
	need(t.Load >= 0 && t.Load <= 1, "load %v is out of range; give 0 to 1", t.Load)
	need(t.BadDest >= 0 && t.BadDest <= 1, "bad-dest %v is out of range; give 0 to 1", t.BadDest)
	need(t.Churn >= 0 && t.Churn <= 1, "churn %v is out of range; give 0 to 1", t.Churn)
	need(t.Stall >= 0 && t.Stall <= 0.999, "stall %v is out of range; a sink must sometimes be ready, so give 0 to 0.999", t.Stall)
	need(t.Pause >= 0 && t.Pause <= 0.999, "pause %v is out of range; a sender must finish its packets, so give 0 to 0.999", t.Pause)
	need(t.MinFlits >= 1 && t.MinFlits <= t.MaxFlits && t.MaxFlits <= MaxFlits,
		"packets of %d to %d flits are out of range; give 1 to %d", t.MinFlits, t.MaxFlits, MaxFlits)
	need(t.Warmup >= 0 && (t.Warmup < t.Cycles || t.Cycles == 0 && t.Trace != nil),
		"a warm-up of %d cycles leaves nothing of %d to measure; lower warmup or raise cycles", t.Warmup, t.Cycles)
	return errs.ErrorOrNil()
}
