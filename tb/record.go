package tb

import (
	"context"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/emit/flow"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// Project returns a fabric's Verilog with its companions from package flow. The
// self-checking test bench replays a short run that the bench here has passed.
func Project(ctx context.Context, f *netlist.Fabric) (verilog.Files, error) {
	files, err := f.Verilog()
	if err != nil {
		return nil, err
	}
	var run *flow.Run
	if f.Ports().Protocol != netlist.Flits {
		if run, err = record(ctx, f); err != nil {
			return nil, err
		}
	}
	companions, err := flow.Files(f.Design, files, run)
	return append(files, companions...), err
}

// shortRun is rough on a small fabric, and on a large one sends a few thousand
// words in all, since every change of a port is written down.
func shortRun(f *netlist.Fabric) Traffic {
	endpoints, t := f.Ports().Endpoints, Rough()
	t.Noise, t.Reset = false, false
	if t.Cycles = max(8, min(400, 4096/endpoints)); endpoints > 64 {
		t.Load, t.MaxFlits, t.Stall, t.Pause = 0.1, 2, 0, 0
	}
	return t
}

func record(ctx context.Context, f *netlist.Fabric) (*flow.Run, error) {
	model, err := sim.Compile(f.Design)
	if err != nil {
		return nil, err
	}
	r := newRecorder(model.New(), f.Design.Top().Ports)
	result, err := Run(ctx, r, f, shortRun(f))
	if err == nil && result.Errors > 0 {
		err = fmt.Errorf("the fabric fails its own test, which is a fault in Weft: %w", result.Err())
	}
	return &r.run, err
}

// recorder is a device that writes down how its ports change.
type recorder struct {
	*sim.Sim
	watched []watchedBus
	inReset bool
	run     flow.Run
}

type watchedBus struct {
	*sim.Bus
	guard *sim.Bus // says when an output means something; nil if it always does
	ports []int    // by lane
	was   []uint64 // every word of every bit
	cared []uint64
}

func newRecorder(s *sim.Sim, ports []ir.Port) *recorder {
	lanes := map[string][]int{}
	for i, port := range ports {
		lanes[port.Array] = append(lanes[port.Array], i)
	}
	r := &recorder{Sim: s}
	for _, bus := range s.Buses() {
		w := watchedBus{Bus: bus, ports: lanes[bus.Name], was: make([]uint64, bus.Width*bus.Words()), cared: make([]uint64, bus.Words())}
		for _, name := range slices.Backward(ir.GuardNames(bus.Name)) {
			if guard := s.Bus(name); guard != nil && guard.Dir == ir.Out {
				w.guard = guard
			}
		}
		r.watched = append(r.watched, w)
	}
	return r
}

func (r *recorder) SetReset(asserted bool) {
	r.Sim.SetReset(asserted)
	r.inReset = asserted
}

func (r *recorder) Step() error {
	err := r.Sim.Step()
	cycle := flow.Cycle{Reset: r.inReset}
	for _, bus := range r.watched {
		for w := range bus.Words() {
			cycle.Changes = bus.appendChanges(cycle.Changes, w, r.inReset)
		}
	}
	r.run.Cycles = append(r.run.Cycles, cycle)
	return err
}

func (b watchedBus) appendChanges(changes []flow.Change, w int, inReset bool) []flow.Change {
	var changed uint64
	for bit := range b.Width {
		was := &b.was[w*b.Width+bit]
		changed |= *was ^ b.Word(bit, w)
		*was = b.Word(bit, w)
	}
	cares := b.All(w)
	switch {
	case b.Dir == ir.In:
		b.cared[w] = cares
	case inReset:
		cares = 0
	case b.guard != nil:
		cares &= b.guard.Word(0, w)
	}
	for lane, bit := range lanesOf(changed&cares|(cares^b.cared[w]), w) {
		change := flow.Change{Port: b.ports[lane]}
		if cares&bit != 0 {
			change.Value = b.GetBig(lane)
		}
		changes = append(changes, change)
	}
	b.cared[w] = cares
	return changes
}
