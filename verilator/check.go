package verilator

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
)

// Check co-simulates a new cell, for use in a test:
//
//	if err := verilator.Check(t.Context(), NewCounter(8), verilator.Random(1000)); err != nil {
//		t.Fatal(err)
//	}
//
// It elaborates the cell, lints and builds its Verilog, resets both models and
// runs the bench. The error of a failed run names a file with its waveform.
func Check(ctx context.Context, cell hdl.Cell, bench Bench) error {
	d, err := hdl.Elaborate("dut", cell)
	if err != nil {
		return err
	}
	m, err := Build(ctx, d, Options{Lint: true, Cycles: ShortRun})
	if err != nil {
		return err
	}
	defer m.Close()
	waveform, failure := m.Run(ctx, 1, AfterReset(bench))
	if failure == nil || waveform == nil {
		return failure
	}
	dir, err := os.MkdirTemp("", "weft-")
	if err != nil {
		return errors.Join(failure, err)
	}
	return waveform.Attach(failure, filepath.Join(dir, "failure.vcd"))
}

// AfterReset returns a bench that resets the models, and then runs another.
func AfterReset(bench Bench) Bench {
	return func(p *Pair) error {
		p.SetReset(true)
		for range resetCycles {
			if err := p.Step(); err != nil {
				return err
			}
		}
		p.SetReset(false)
		return bench(p)
	}
}

// Random returns a bench that gives every input random values for some cycles.
// It keeps the handshake of streams into the cell: an offer holds until taken.
func Random(cycles int) Bench {
	return func(p *Pair) error {
		random := rand.New(rand.NewPCG(1, 2))
		inputs := p.model.inputs.slots
		offers := p.model.offers()
		held := make([]bool, len(inputs))
		get := func(s *slot) bool { return p.Buses()[s.bus].Get(s.Index) != 0 }
		for range cycles {
			for i, in := range inputs {
				if held[i] {
					continue
				}
				bus := p.Buses()[in.bus]
				for bit := range in.Width {
					lane := uint64(1) << (in.Index % 64)
					bus.SetWord(bit, in.Index/64, bus.Word(bit, in.Index/64)&^lane|random.Uint64()&lane)
				}
			}
			if err := p.Step(); err != nil {
				return fmt.Errorf("under random inputs: %w", err)
			}
			for i, o := range offers {
				held[i] = get(o.valid) && !get(o.ready)
			}
		}
		return nil
	}
}

type handshake struct{ valid, ready *slot }

// offers returns the handshake of each input that is the valid or the payload of a stream.
func (m *Model) offers() map[int]handshake {
	ins, outs := m.inputs.flags(), m.outputs.flags()
	offers := map[int]handshake{}
	for i, in := range m.inputs.slots {
		for _, name := range append(ir.GuardNames(in.Name), in.Name) {
			stem, isValid := strings.CutSuffix(name, "valid")
			if valid, ready := ins[name], outs[stem+"ready"]; isValid && valid != nil && ready != nil {
				offers[i] = handshake{valid, ready}
				break
			}
		}
	}
	return offers
}
