package sim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/eval"
	"github.com/weft-hdl/weft/hdl/sim"
)

var seeds = flag.Uint64("seeds", 100, "random circuits to try")

func TestRandomCircuitsMatchTheReference(t *testing.T) {
	for seed := range *seeds {
		options := hdltest.Options{Unspecified: true}
		if seed%10 == 9 {
			options.Copies = 300 // past one word, one vector and one block of lanes
		}
		design := elaborate(t, hdltest.Random(seed, options))
		if err := compare(design, design, seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestComparisonNoticesAWrongOperator(t *testing.T) {
	noticed := 0
	for seed := range uint64(10) {
		design, faulty := elaborate(t, hdltest.Random(seed, hdltest.Options{})), elaborate(t, hdltest.Random(seed, hdltest.Options{}))
		for i, n := range faulty.Top().Nodes {
			if n.Op == ir.Xor {
				faulty.Top().Nodes[i].Op = ir.Or
			}
		}
		if compare(faulty, design, seed) != nil {
			noticed++
		}
	}
	if noticed < 8 {
		t.Errorf("noticed the fault in %d of 10 circuits", noticed)
	}
}

func elaborate(t testing.TB, cell hdl.Cell) *ir.Design {
	t.Helper()
	design, err := hdl.Elaborate("top", cell)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range design.Modules {
		if err := m.Check(); err != nil {
			t.Fatal(err)
		}
	}
	return design
}

// compare runs a design as machine code and portably against the reference.
func compare(design, reference *ir.Design, seed uint64) error {
	sims := map[string]*sim.Sim{}
	for name, compile := range map[string]func(*ir.Design) (*sim.Model, error){"native": sim.Compile, "portable": sim.CompilePortable} {
		model, err := compile(design)
		if err != nil {
			return err
		}
		sims[name] = model.New()
	}
	rng, want, ports := rand.New(rand.NewPCG(seed, 2)), eval.New(reference), design.Top().Ports
	for cycle := range 24 {
		for i, port := range ports {
			if port.Dir == ir.In {
				value := hdltest.Value(rng, port.Width)
				want.Set(i, value)
				for _, s := range sims {
					s.Bus(port.Array).SetBig(port.Index, value)
				}
			}
		}
		reset := cycle == 15
		for name, s := range sims {
			for range 10 {
				place := anywhere(rng, design.Top())
				if got, want := s.At(place), want.At(place); got != want.Uint64() {
					return fmt.Errorf("%s, cycle %d: %v is %#x, want %#x", name, cycle, place, got, want)
				}
			}
			s.SetReset(reset)
			if err := s.Step(); err != nil {
				return err
			}
			for i, port := range ports {
				if got := s.Bus(port.Array).GetBig(port.Index); got.Cmp(want.Get(i)) != 0 {
					return fmt.Errorf("%s, cycle %d: %s is %#x, want %#x", name, cycle, port.Name, got, want.Get(i))
				}
			}
		}
		want.Step(reset)
	}
	return nil
}

func anywhere(rng *rand.Rand, m *ir.Module) (place ir.Place) {
	for len(m.Instances) > 0 && rng.IntN(3) > 0 {
		i := rng.IntN(len(m.Instances))
		place.Path, m = append(place.Path, i), m.Instances[i].Module
	}
	place.Node = ir.ID(rng.IntN(len(m.Nodes)))
	return place
}
