package verilator

import (
	"context"
	"errors"
	"slices"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator/verilate"
)

// Source says where a fabric's Verilog comes from.
type Source struct {
	RTL string `key:"rtl" arg:"DIR" help:"use the Verilog in this folder or file, such as a synthesised netlist"`
}

// Read returns that Verilog, or the emitted one if none is named.
func (s Source) Read(f *netlist.Fabric) (*verilate.Source, error) {
	if s.RTL != "" {
		return verilate.Read(s.RTL, f.Description.Name)
	}
	files, err := f.Verilog()
	return &verilate.Source{Top: f.Description.Name, Files: files}, err
}

// Traffic returns rough traffic with what a workload sets. It also finds what
// the fabric's bench would refuse, so that nobody waits for a build to hear of it.
func Traffic(ctx context.Context, f *netlist.Fabric, w tb.Workload) (tb.Traffic, error) {
	t, err := w.Over(tb.Rough(), f)
	if err != nil || t.Trace != nil { // a trace can be read only once
		return t, err
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		return t, err
	}
	if _, err := tb.Run(ctx, unclocked{model.New()}, f, t); !errors.Is(err, errUnclocked) {
		return t, err
	}
	return t, nil
}

// unclocked ends a bench at its first step.
type unclocked struct{ *sim.Sim }

var errUnclocked = errors.New("no clock")

func (unclocked) Step() error { return errUnclocked }

// Result is what the co-simulation of a fabric found.
type Result struct {
	// Cycles is the length of the traffic, or after a mismatch the cycles up to it.
	Cycles int `json:"cycles"`
	// Compared counts the cycles of reset and of the drain too.
	Compared int `json:"cycles_compared"`
	// Packets is how many both models delivered.
	Packets int `json:"packets"`
	// Mismatches is the number of outputs that differed in the first cycle in which any did.
	Mismatches int `json:"mismatches"`
	// Errors is the number of faults that the scoreboard and the assertions found.
	Errors int `json:"errors"`

	// Err says why the co-simulation failed, and is nil if it passed.
	Err      error     `json:"-"`
	Waveform *Waveform `json:"-"`
}

// Cosim builds a fabric and co-simulates it once.
func Cosim(ctx context.Context, f *netlist.Fabric, t tb.Traffic, o Options) (*Result, error) {
	o.Cycles = t.Cycles
	m, err := Build(ctx, f.Design, o)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	return m.Cosim(ctx, f, t)
}

// Cosim runs traffic on the model of a fabric. Two equally broken models would
// agree, so the fabric's scoreboard and assertions run too, the fabric must
// drain, and something must be delivered. What they find is in the result. The
// error is for bad traffic, a crash of the Verilated model, and the end of ctx.
func (m *Model) Cosim(ctx context.Context, f *netlist.Fabric, t tb.Traffic) (*Result, error) {
	r := new(Result)
	t.Halt = true       // so that the waveform ends at the fault
	var delivered int   // by the end of the run, or whatever else the fabric's bench counts
	var unchecked []int // the cycles of the deliveries that only the Go model has made so far
	waveform, err := m.Run(ctx, t.Seed, func(p *Pair) error {
		log := t.Log
		t.Log = func(d tb.Delivery) {
			checked, _ := slices.BinarySearch(unchecked, p.checked)
			r.Packets, unchecked = r.Packets+checked, append(unchecked[checked:], p.cycles)
			if log != nil {
				log(d)
			}
		}
		scored, err := tb.Run(ctx, p, f, t)
		if err == nil {
			r.Cycles, r.Errors, r.Err, delivered = scored.Cycles, scored.Errors, scored.Err(), scored.Packets
		}
		return err
	})
	r.Waveform, r.Compared = waveform, waveform.Cycles()
	if mismatch, ok := errors.AsType[*Mismatch](err); ok {
		checked, _ := slices.BinarySearch(unchecked, r.Compared)
		r.Cycles, r.Packets, r.Mismatches = r.Compared, r.Packets+checked, len(mismatch.Differences)
		r.Err = errors.Join(mismatch, r.Err)
		return r, nil
	}
	if err != nil {
		return nil, err
	}
	if r.Packets = delivered; r.Err == nil && delivered == 0 {
		r.Errors, r.Err = 1, errors.New("nothing was delivered, so the run shows nothing; raise the load or the cycles")
	}
	return r, nil
}
