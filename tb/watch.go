package tb

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// watched is a model that someone looks at before each clock edge.
type watched struct {
	*sim.Sim
	look func()
}

func (w watched) Step() error {
	w.look()
	return w.Sim.Step()
}

// Record is Simulate with a value change dump of every signal.
func Record(ctx context.Context, f *netlist.Fabric, t Traffic, waves io.Writer) (*Result, error) {
	model, err := sim.Compile(f.Design)
	if err != nil {
		return nil, err
	}
	s := model.New()
	vcd, err := sim.NewVCD(waves, s)
	if err != nil {
		return nil, err
	}
	result, err := Run(ctx, watched{s, vcd.Sample}, f, t)
	if err != nil {
		return nil, err
	}
	return result, vcd.Flush()
}

// maxLooks bounds the work of LinkUse, which samples fewer cycles of a large fabric.
const maxLooks = 2_000_000

// LinkUse returns, for each wire of the fabric's drawing, the share of cycles
// in which a flit crossed it in its busier direction, or NaN if the wire cannot
// be watched. It returns nil if none can.
func LinkUse(ctx context.Context, model *sim.Model, f *netlist.Fabric, t Traffic) ([]float64, error) {
	wires := f.Drawing().Wires
	places, counts, watchedPlaces := make([][]ir.Place, len(wires)), make([][]int, len(wires)), 0
	for i, wire := range wires {
		if wire.Activity != nil {
			places[i] = wire.Activity(f.Design)
			counts[i], watchedPlaces = make([]int, len(places[i])), watchedPlaces+len(places[i])
		}
	}
	if watchedPlaces == 0 {
		return nil, nil
	}
	s, samples := model.New(), 0
	stride := (t.Cycles-t.Warmup)/max(maxLooks/watchedPlaces, 1) | 1 // odd, so as not to keep time with the packets
	look := func() {
		if cycle := s.Cycle() - resetCycles; cycle < t.Warmup || cycle >= t.Cycles || (cycle-t.Warmup)%stride != 0 {
			return
		}
		samples++
		for i, directions := range places {
			for k, place := range directions {
				if s.At(place) != 0 {
					counts[i][k]++
				}
			}
		}
	}
	if _, err := Run(ctx, watched{s, look}, f, t); err != nil {
		return nil, err
	}
	use := make([]float64, len(wires))
	for i := range use {
		if use[i] = math.NaN(); len(counts[i]) > 0 {
			use[i] = float64(slices.Max(counts[i])) / float64(max(samples, 1))
		}
	}
	return use, nil
}
