package barrier

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
)

// rig drives a medium by hand.
type rig struct {
	*sim.Sim
	t      *rapid.T
	medium *Medium
}

// newRig starts a medium with noise in the registers that have no reset.
func newRig(t *rapid.T, c Config) *rig {
	m := NewMedium(c)
	design, err := hdl.Elaborate("top", m)
	if err != nil {
		t.Fatal(err)
	}
	cell := design.Modules[0]
	for i, reg := range cell.Regs {
		if reg.Reset == nil {
			cell.Regs[i].Reset = new(big.Int).SetUint64(^rapid.Uint64().Draw(t, reg.Name) >> (64 - cell.Nodes[reg.Q].Width))
		}
	}
	model, err := sim.Compile(design)
	if err != nil {
		t.Fatal(err)
	}
	return &rig{model.New(), t, m}
}

func (r *rig) step() {
	if err := r.Step(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) all(of func(Port) hdl.Signal, nodes []int) bool {
	return !slices.ContainsFunc(nodes, func(node int) bool { return r.Get(of(r.medium.N[node])) == 0 })
}

func ready(p Port) hdl.Signal   { return p.Ready }
func done(p Port) hdl.Signal    { return p.Done }
func refused(p Port) hdl.Signal { return p.Error }

// await returns the cycles until a signal is set at all of some nodes.
func (r *rig) await(of func(Port) hdl.Signal, nodes ...int) int {
	cycles := 0
	for ; !r.all(of, nodes); cycles++ {
		if r.step(); cycles > 1000 {
			r.t.Fatalf("nodes %v hang", nodes)
		}
	}
	return cycles
}

// give has nodes give a command in the same cycle, and ends in the next.
func (r *rig) give(op Op, id int, nodes ...int) {
	r.await(ready, nodes...)
	for _, node := range nodes {
		r.Set(r.medium.N[node].Valid, 1)
		r.Set(r.medium.N[node].Op, uint64(op))
		r.Set(r.medium.N[node].ID, uint64(id))
	}
	r.step()
	for _, node := range nodes {
		r.Set(r.medium.N[node].Valid, 0)
	}
}

var configs = rapid.Custom(func(t *rapid.T) Config {
	return Config{
		Shape:   rapid.SliceOfN(rapid.IntRange(1, 4), 1, 3).Draw(t, "shape"),
		Layers:  rapid.IntRange(1, 5).Draw(t, "layers"),
		Virtual: rapid.IntRange(1, 12).Draw(t, "virtual"),
		Corner:  rapid.Bool().Draw(t, "corner"),
	}
})

func farthest(c Config) int {
	return slices.MaxFunc(Span(0, c.Nodes()-1, 1), func(a, b int) int { return c.Distance(a) - c.Distance(b) })
}

func TestGeometry(t *testing.T) {
	for _, c := range []struct {
		Config
		root, radius int
	}{
		{Config{Shape: []int{8, 8}}, 36, 8},
		{Config{Shape: []int{8, 8}, Corner: true}, 0, 14},
		{Config{Shape: []int{3, 5}}, 7, 3},
		{Config{Shape: []int{2, 2, 2, 2}}, 15, 4},
		{Config{Shape: []int{1}}, 0, 0},
	} {
		if c.Root() != c.root || c.Radius() != c.radius || c.Distance(farthest(c.Config)) != c.radius {
			t.Errorf("%+v: root %d, radius %d", c, c.Root(), c.Radius())
		}
	}
}

func TestCheckRefuses(t *testing.T) {
	for _, c := range []Config{
		{Layers: 1, Virtual: 1},
		{Shape: []int{-2, -2}, Layers: 1, Virtual: 1},
		{Shape: []int{65, 64}, Layers: 1, Virtual: 1},
		{Shape: []int{2}, Layers: 1},
		{Shape: []int{2}, Layers: 65, Virtual: 64},
	} {
		if err := c.Check(); err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestCellsAreOneModuleWiredToNeighbours(t *testing.T) {
	c := Config{Shape: []int{4, 3, 2}, Layers: 2, Virtual: 3}
	design, err := hdl.Elaborate("top", NewMedium(c))
	if err != nil {
		t.Fatal(err)
	}
	if len(design.Modules) != 2 || len(design.Top().Regs) != 0 {
		t.Errorf("got %d modules, and %d registers in the top one", len(design.Modules), len(design.Top().Regs))
	}
	top := design.Top()
	for node, inst := range top.Instances {
		for _, id := range inst.Ports {
			if n := top.Nodes[id]; n.Op == ir.InstOut && n.Ref != node {
				dx, dy, dz := n.Ref%4-node%4, n.Ref/4%3-node/4%3, n.Ref/12-node/12
				if dx*dx+dy*dy+dz*dz != 1 {
					t.Errorf("node %d hears from node %d", node, n.Ref)
				}
			}
		}
	}
}

// The farthest node alone is the slowest group; it arrives at every phase in turn.
func TestWorstTimeIsLatency(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := configs.Draw(t, "config")
		r, node, id := newRig(t, c), farthest(c), rapid.IntRange(0, c.Barriers()-1).Draw(t, "id")
		r.give(Join, id, node)
		if join := 1 + r.await(done, node); join != c.Latency()+1 {
			t.Errorf("a join took %d cycles, want %d", join, c.Latency()+1)
		}
		worst := 0
		for phase := range c.Virtual {
			for r.step(); r.Cycle()%c.Virtual != phase; {
				r.step()
			}
			r.give(Arrive, id, node)
			worst = max(worst, 1+r.await(done, node))
		}
		if worst != c.Latency() || worst > 2*c.Radius()+c.Virtual+4 {
			t.Errorf("the worst time is %d cycles, want %d", worst, c.Latency())
		}
	})
}

// A node joins every group and leaves one.
func TestEveryIDIsItsOwnBarrier(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := configs.Draw(t, "config")
		c.Shape = []int{2}
		r, gone := newRig(t, c), rapid.IntRange(0, c.Barriers()-1).Draw(t, "gone")
		for id := range c.Barriers() {
			r.give(Join, id, 0)
		}
		r.give(Leave, gone, 0)
		for id := range 1 << r.medium.N[0].ID.Width() {
			r.give(Arrive, id, 0)
			if r.await(done, 0); r.all(refused, []int{0}) != (id == gone || id >= c.Barriers()) {
				t.Fatalf("after leaving %d, arrival at %d has the wrong error", gone, id)
			}
		}
	})
}

func TestResetEmptiesEveryGroupInTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := configs.Draw(t, "config")
		r, nodes, id := newRig(t, c), Span(0, c.Nodes()-1, 1), rapid.IntRange(0, c.Barriers()-1).Draw(t, "id")
		r.give(Join, id, nodes...)
		r.give(Arrive, id, nodes[1:]...)
		for range rapid.IntRange(0, 20).Draw(t, "wait") {
			r.step()
		}
		r.SetReset(true)
		r.step()
		r.step()
		r.SetReset(false)
		if wait, most := r.await(ready, nodes...), c.Virtual+4*c.Radius(); wait > most {
			t.Errorf("ready after %d cycles, want at most %d", wait, most)
		}
		r.give(Arrive, id, 0)
		if r.await(done, 0); !r.all(refused, nodes[:1]) {
			t.Error("node 0 is still a member")
		}
		r.give(Join, id, 0)
		r.give(Arrive, id, 0)
		if r.await(ready, 0); r.all(refused, nodes[:1]) {
			t.Error("node 0 is no member")
		}
	})
}

// A cell whose pulses are cut, in either direction, drifts out of phase and says so.
func TestPulsesKeepThePhase(t *testing.T) {
	for _, pulse := range []string{"farther0_pulse", "nearer0_pulse"} {
		design, err := hdl.Elaborate("top", NewMedium(Config{Shape: []int{3}, Layers: 1, Virtual: 4, Corner: true}))
		if err != nil {
			t.Fatal(err)
		}
		top := design.Top()
		top.Nodes = append(top.Nodes, ir.Node{Op: ir.Const, Width: 1, Value: new(big.Int)})
		middle := top.Instances[1]
		middle.Ports[slices.IndexFunc(middle.Module.Ports, func(p ir.Port) bool { return p.Name == pulse })] = ir.ID(len(top.Nodes) - 1)
		model, err := sim.Compile(design)
		if err != nil {
			t.Fatal(err)
		}
		for s := model.New(); err == nil && s.Cycle() < 30; {
			err = s.Step()
		}
		if err == nil || !strings.Contains(err.Error(), "phase_kept") {
			t.Errorf("%s cut: got %v", pulse, err)
		}
	}
}
