package tb

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
)

func medium(root netlist.Root, layers, virtual int, size ...int) netlist.Description {
	return netlist.Description{Kind: "barrier", Size: size, Layers: layers, Virtual: virtual, Root: root}
}

func buildMedium(t rapid.TB, d netlist.Description) *netlist.Fabric {
	f, err := netlist.Build(context.Background(), d)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func runMedium(t rapid.TB, f *netlist.Fabric, traffic Traffic) *Result {
	r, err := Simulate(context.Background(), f, traffic)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func barrierFact(r *Result, key string) int {
	return r.Facts[slices.IndexFunc(r.Facts, func(f netlist.Fact) bool { return f.Key == key })].Value.(int)
}

func TestBarrierAnyShapeUnderRoughTraffic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := medium(rapid.SampledFrom([]netlist.Root{netlist.Center, netlist.Corner}).Draw(t, "root"),
			rapid.IntRange(1, 5).Draw(t, "layers"), rapid.IntRange(1, 9).Draw(t, "virtual"),
			rapid.OneOf(rapid.SliceOfN(rapid.IntRange(1, 5), 1, 3),
				rapid.SampledFrom([][]int{{1, 17}, {3, 5}, {4, 4, 4}, {2, 2, 2, 2}, {9, 8}})).Draw(t, "size")...)
		traffic := Rough()
		traffic.Seed, traffic.Groups = rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, d.Layers*d.Virtual).Draw(t, "groups")
		if r := runMedium(t, buildMedium(t, d), traffic); r.Err() != nil || r.Packets < 5 {
			t.Fatalf("%d barriers: %v", r.Packets, r.Err())
		}
	})
}

// With R = 8 from the center of 8x8 and 14 from its corner, and p = 8.
func TestBarrierTimeBounds(t *testing.T) {
	for root, bound := range map[netlist.Root]int{netlist.Center: 2*8 + 8 + 4, netlist.Corner: 2*14 + 8 + 4} {
		f := buildMedium(t, medium(root, 4, 8, 8, 8))
		for _, groups := range []int{1, 5, 32} {
			traffic := Clean()
			traffic.Groups = groups
			r := runMedium(t, f, traffic)
			backToBack := barrierFact(r, "barrier_time_from_offer")
			if r.Err() != nil || r.LatencyMax > bound || r.LatencyMax < bound/2 || backToBack > 2*bound || r.Packets < 100*groups {
				t.Errorf("%s, %d groups: %d barriers, worst %d, back to back %d, bound %d: %v",
					root, groups, r.Packets, r.LatencyMax, backToBack, bound, r.Err())
			}
		}
	}
}

func TestBarrierProgramNeedsItsOrdering(t *testing.T) {
	d := medium(netlist.Corner, 2, 1, 8)
	d.Program = barrier.Program{
		{Barrier: "low", Group: barrier.Group{0, 1}}, {Barrier: "all"},
		{If: "x", Then: barrier.Program{{Barrier: "ends", Group: barrier.Group{0, 7}}}}, {Barrier: "last"},
	}
	f := buildMedium(t, d)
	if r := runMedium(t, f, Rough()); r.Err() != nil || r.Packets < 50 {
		t.Errorf("%d barriers: %v", r.Packets, r.Err())
	}
	mapping := f.Ports().Medium.Mapping
	repeat := 1 + slices.IndexFunc(mapping.Actions, func(a barrier.Action) bool { return a.Op == barrier.Join })
	mapping.Actions = slices.Delete(mapping.Actions, repeat, repeat+1)
	if err := runMedium(t, f, Clean()).Err(); err == nil || !strings.Contains(err.Error(), "early release") {
		t.Errorf("with no barrier after the joins: got %v", err)
	}
}

func TestBarrierBadTraffic(t *testing.T) {
	d := medium(netlist.Center, 2, 2, 4)
	for _, c := range []struct {
		program barrier.Program
		want    string
	}{{nil, "give 1 to 4"}, {barrier.Program{{Barrier: "a"}}, "groups means nothing with a program"}} {
		d.Program = c.program
		f := buildMedium(t, d)
		traffic, err := Workload{Groups: 5}.Over(Clean(), f)
		if err == nil {
			_, err = Simulate(t.Context(), f, traffic)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// Each fault leaves the cells' own assertions true, so that only the reference can see it.
func TestBarrierReferenceSeesFaults(t *testing.T) {
	for _, c := range []struct {
		register string
		value    int64
		want     string
	}{
		{"out_layers", 0, "missed release"},
		{"out_layers", 3, "early release"},
		{"resting", 0, "release"},
		{"refused", 0, "error is false"},
		{"finished", 1, "done with no command"},
		{"finished", 0, "never completed"},
		{"clearing", 1, "cmd_ready stays low"},
	} {
		f := buildMedium(t, medium(netlist.Corner, 2, 2, 6))
		stick(c.register, c.value)(f.Design.Modules[0])
		if err := runMedium(t, f, Rough()).Err(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s stuck at %d: got %v, want %q", c.register, c.value, err, c.want)
		}
	}
}

// cellFault damages the module of a barrier cell.
type cellFault func(*ir.Module)

func register(m *ir.Module, name string) *ir.Reg {
	return &m.Regs[slices.IndexFunc(m.Regs, func(r ir.Reg) bool { return r.Name == name })]
}

func addNode(m *ir.Module, n ir.Node) ir.ID {
	m.Nodes = append(m.Nodes, n)
	return ir.ID(len(m.Nodes) - 1)
}

// stick makes a register take a constant in every cycle.
func stick(name string, value int64) cellFault {
	return func(m *ir.Module) {
		reg := register(m, name)
		reg.Next = addNode(m, ir.Node{Op: ir.Const, Width: m.Nodes[reg.Q].Width, Value: big.NewInt(value)})
	}
}

func BenchmarkBarrier32x32(b *testing.B) {
	for _, side := range []int{4, 32} {
		b.Run(fmt.Sprintf("%dx%d_layers", side, side), func(b *testing.B) {
			f, traffic := buildMedium(b, medium(netlist.Center, side, side, 32, 32)), Clean()
			traffic.Cycles, traffic.Warmup, traffic.Groups = b.N, 0, 16
			b.ReportMetric(runMedium(b, f, traffic).CyclesPerSecond, "cycles/s")
		})
	}
}

func TestBarrierBesideAMesh(t *testing.T) {
	d := netlist.Description{Kind: "mesh", Size: netlist.Size{3, 2}, Barrier: true, Layers: 2, Virtual: 3}
	f := buildMedium(t, d)
	if r := runMedium(t, f, Rough()); r.Err() != nil || r.Packets < 100 || barrierFact(r, "barriers") < 100 {
		t.Errorf("%d packets, %v: %v", r.Packets, r.Facts, r.Err())
	}
	cell := slices.IndexFunc(f.Design.Modules, func(m *ir.Module) bool { return m.Name == "weft_mesh_barrier_cell" })
	noHoldOff(f.Design.Modules[cell])
	if err := runMedium(t, f, Rough()).Err(); err == nil || !strings.Contains(err.Error(), "release") {
		t.Errorf("with a fault in the medium: got %v", err)
	}
}

func TestBarrierShortRunStillMeets(t *testing.T) {
	traffic := Clean()
	traffic.Cycles, traffic.Warmup = 1, 0
	if r := runMedium(t, buildMedium(t, medium(netlist.Center, 1, 2, 3)), traffic); r.Err() != nil || r.Packets != 1 {
		t.Errorf("%d barriers: %v", r.Packets, r.Err())
	}
}
