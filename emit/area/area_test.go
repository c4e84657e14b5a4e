package area

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/eval"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

type formula = hdltest.Formula

var newFormula = hdltest.NewFormula

func delayed(c *formula) hdl.Signal {
	r := hdl.NewDataReg(c.X)
	r.Next(c.X)
	return r.Q
}

// stored writes the input to a memory of 8 words, under its own low bits.
func stored(c *formula) hdl.Signal {
	m := hdl.NewMem(c.X.Slice(7, c.X.Width()), 8)
	m.Write(c.X.Bit(6), c.X.Slice(0, 3), c.X.Slice(7, c.X.Width()))
	return hdl.Cat(c.X.Slice(0, 7), m.Read(c.X.Slice(3, 6)))
}

func elaborate(t *testing.T, cell hdl.Cell) *ir.Design {
	t.Helper()
	design, err := hdl.Elaborate("top", cell)
	if err != nil {
		t.Fatal(err)
	}
	return design
}

// bothWays estimates a design as one piece, and with its children apart.
func bothWays(t *testing.T, design *ir.Design) (flat, apart *Report) {
	t.Helper()
	flat, err := estimate(t.Context(), design, math.MaxInt)
	if err != nil {
		t.Fatal(err)
	}
	if apart, err = estimate(t.Context(), design, 0); err != nil {
		t.Fatal(err)
	}
	return flat, apart
}

func TestGatesOfSmallCircuits(t *testing.T) {
	for name, c := range map[string]struct {
		cell *formula
		want int
	}{
		"wires":       {newFormula(4, 4, func(c *formula) hdl.Signal { return c.X }), 0},
		"inverters":   {newFormula(4, 4, func(c *formula) hdl.Signal { return c.X.Not() }), 4},
		"a NOR of 8":  {newFormula(8, 1, func(c *formula) hdl.Signal { return c.X.None() }), 7},
		"an XOR of 2": {newFormula(2, 1, func(c *formula) hdl.Signal { return c.X.Parity() }), 3},
		"flip-flops":  {newFormula(5, 5, delayed), 5 * 8},
		"multiplexers and one inverter": {newFormula(21, 10, func(c *formula) hdl.Signal {
			return hdl.Mux(c.X.Bit(20), c.X.Slice(0, 10), c.X.Slice(10, 20))
		}), 10*3 + 1},
		"majorities, written as multiplexers": {newFormula(21, 10, func(c *formula) hdl.Signal {
			a, b := c.X.Slice(0, 10), c.X.Slice(10, 20)
			return hdl.Mux(c.X.Bit(20), a.Or(b), a.And(b))
		}), 10 * 4},
		"flip-flops with a reset": {newFormula(5, 5, func(c *formula) hdl.Signal { return hdl.Past(c.X) }), 5 * (8 + 1)},
	} {
		if got, _ := bothWays(t, elaborate(t, c.cell)); got.Gates != c.want {
			t.Errorf("%s: got %d gates, want %d", name, got.Gates, c.want)
		}
	}
}

func TestPruningCrossesInstancesRegistersAndMemories(t *testing.T) {
	const n, width = 5, 47
	for name, c := range map[string]struct {
		child                 func(*formula) hdl.Signal
		in                    func(hdl.Signal) hdl.Signal
		outputs               int
		flipFlops, memoryBits int
	}{
		"all registers":      {delayed, same, width, n * width, 0},
		"constant registers": {delayed, constantAbove(10), width, n * 10, 0},
		"unread registers":   {delayed, same, 3, n * 3, 0},
		"all lanes":          {stored, same, width, 0, n * 40 * 8},
		"constant lanes":     {stored, constantAbove(17), width, 0, n * 10 * 8},
		"unread lanes":       {stored, same, 9, 0, n * 2 * 8},
		"unwritten words": {stored, func(x hdl.Signal) hdl.Signal {
			return hdl.Cat(hdl.Bool(true), x.Slice(1, width))
		}, width, 0, n * 40 * 4},
		"no writes": {stored, func(x hdl.Signal) hdl.Signal { return x.AndNot(hdl.Const(width, 1<<6)) }, width, 0, 0},
	} {
		flat, apart := bothWays(t, elaborate(t, newFormula(width, c.outputs, func(top *formula) hdl.Signal {
			return top.Through(c.in(top.X), n, c.child).Slice(0, c.outputs)
		})))
		for _, got := range []*Report{flat, apart} {
			if got.FlipFlops != c.flipFlops || got.MemoryBits != c.memoryBits {
				t.Errorf("%s: got %+v, want %d flip-flops and %d memory bits", name, got.Size, c.flipFlops, c.memoryBits)
			}
		}
	}
}

func TestEachOfManyInstancesIsPrunedByItsOwnConstants(t *testing.T) {
	const n, width = 2*cohortSize + 3, 47
	want := 0
	_, got := bothWays(t, elaborate(t, newFormula(n*width, n*width, func(top *formula) hdl.Signal {
		return hdl.Cat(hdl.Each(n, func(i int) hdl.Signal {
			live := 1 + i%30
			want += 2 * live
			return top.Through(constantAbove(live)(top.X.Slice(i*width, (i+1)*width)), 2, delayed)
		})...)
	})))
	if got.FlipFlops != want {
		t.Errorf("got %d flip-flops, want %d", got.FlipFlops, want)
	}
}

func TestLongDelaysTakeALUTForEach32Cycles(t *testing.T) {
	for cycles, want := range map[int]int{2: 0, 3: 5, 32: 5, 40: 10} {
		got, _ := bothWays(t, elaborate(t, newFormula(5, 5, func(top *formula) hdl.Signal { return top.Through(top.X, cycles, delayed) })))
		if got.LUT6 != want || got.LUT4 != 0 {
			t.Errorf("%d cycles: got %+v, want %d LUT6", cycles, got.Size, want)
		}
	}
}

func TestAHugeMemoryIsCountedByFormula(t *testing.T) {
	const addr, width = 25, 32
	got, _ := bothWays(t, elaborate(t, newFormula(addr+width, width, func(c *formula) hdl.Signal {
		m, at := hdl.NewMem(c.Y, 1<<addr), c.X.Slice(0, addr)
		m.Write(at.Parity(), at, c.X.Slice(addr, addr+width))
		return m.Read(at.Not())
	})))
	// Each bit has a multiplexer for its enable, and about one towards the output.
	if bits := width << addr; got.MemoryBits != bits || got.Gates/bits != GatesPerBit+3+3 {
		t.Errorf("got %+v", got.Size)
	}
}

func same(x hdl.Signal) hdl.Signal { return x }

func constantAbove(bits int) func(hdl.Signal) hdl.Signal {
	return func(x hdl.Signal) hdl.Signal { return hdl.Cat(x.Slice(0, bits), hdl.Const(x.Width()-bits, 0x555)) }
}

func TestEachModuleHasItsOwnGates(t *testing.T) {
	flat, apart := bothWays(t, elaborate(t, newFormula(40, 1, func(top *formula) hdl.Signal {
		return top.Through(top.X, 3, delayed).All()
	})))
	for _, got := range []*Report{flat, apart} {
		var gates [][2]int
		for _, m := range got.Modules {
			gates = append(gates, [2]int{m.Instances, m.Gates})
		}
		if diff := cmp.Diff([][2]int{{3, 3 * 40 * 8}, {1, 39}}, gates); diff != "" {
			t.Error(diff)
		}
	}
}

func TestRandomCircuitsAddUpAndRepeat(t *testing.T) {
	for seed := range uint64(12) {
		design := elaborate(t, hdltest.Random(seed, hdltest.Options{Unspecified: true}))
		flat, apart := bothWays(t, design)
		for _, report := range []*Report{flat, apart} {
			var sum Size
			for _, m := range report.Modules {
				sum.add(m.Size)
			}
			if sum != report.Size || sum.Gates < GatesPerBit*(sum.FlipFlops+sum.MemoryBits) {
				t.Errorf("seed %d: the modules come to %+v, the total is %+v", seed, sum, report.Size)
			}
		}
		if again, _ := estimate(t.Context(), design, 0); !cmp.Equal(again, apart) {
			t.Errorf("seed %d gave two estimates", seed)
		}
	}
}

func TestConstantOutputsAreConstantInTheReference(t *testing.T) {
	checked := 0
	for seed := range uint64(40) {
		design := elaborate(t, hdltest.Random(seed, hdltest.Options{}))
		all, cohorts := unfold(newLibrary(design, 0).piece(design.Top()))
		if err := propagate(t.Context(), cohorts); err != nil {
			t.Fatal(err)
		}
		reference, rng := eval.New(design), rand.New(rand.NewPCG(seed, 0))
		for cycle := range 20 {
			for i, p := range design.Top().Ports {
				if p.Dir == ir.In {
					reference.Set(i, hdltest.Value(rng, p.Width))
				}
			}
			outputs := all[0].outputs
			for i, p := range design.Top().Ports {
				for bit := 0; p.Dir == ir.Out && bit < p.Width; bit, outputs = bit+1, outputs[1:] {
					// A register without reset takes some cycles to get its one value.
					if claimed := all[0].value(outputs[0]); claimed.IsConst() && cycle >= 10 {
						if checked++; gate.Lit(reference.Get(i).Bit(bit)) != claimed {
							t.Fatalf("seed %d, cycle %d: %s[%d] is not %d", seed, cycle, p.Name, bit, claimed)
						}
					}
				}
			}
			reference.Step(false)
		}
	}
	if checked == 0 {
		t.Error("no output was constant")
	}
}

func TestCopyingKeepsWhatLogicComputes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		from := &circuit{Graph: gate.NewGraph()}
		from.reset = from.Leaves(1)[0]
		lits := from.Leaves(4)
		pick := func() gate.Lit { return lits[rng.IntN(len(lits))] ^ gate.Lit(rng.IntN(2)) }
		for range 10 {
			x := pick()
			lits = append(lits, from.Mux(pick(), from.And(x, pick())^gate.Lit(rng.IntN(2)), from.And(x.Not(), pick())^gate.Lit(rng.IntN(2))))
		}
		from.claim(0)
		c := newCopier(from, itself)
		c.leaf = func(gate.Lit) gate.Lit { return c.to.Leaves(1)[0] }
		copies := c.copyAll(lits)
		want, got := make([]uint64, len(from.Gates)), make([]uint64, len(c.to.Gates))
		for i, column := range []uint64{0xaaaa, 0xcccc, 0xf0f0, 0xff00} {
			want[lits[i].Gate()], got[copies[i].Gate()] = column, column
		}
		from.Eval(want)
		c.to.Eval(got)
		for i, l := range lits {
			if l.In(want) != copies[i].In(got) {
				t.Fatalf("the truth table %x became %x", l.In(want), copies[i].In(got))
			}
		}
	}
}

func TestACancelledEstimateStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Estimate(ctx, elaborate(t, newFormula(1, 1, delayed))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
