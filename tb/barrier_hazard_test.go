package tb

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

// The hazards play on a line whose root is node near, with one barrier in use.
const (
	near, far   = 0, 7
	hazardWaves = 2

	arrive, join, leave = barrier.Arrive, barrier.Join, barrier.Leave
)

// act gives some nodes their commands. An act begins when the one before has ended.
type act map[int][]barrier.Op

// play repeats its acts, under the bench's random timing.
type play struct {
	acts  []act
	begun int
	given [far + 1]int
}

func (p *play) phase(stopping bool) bool {
	p.begun, p.given = p.begun+1, [far + 1]int{}
	return !stopping
}

func (p *play) next(node int, _ bool) (barrierCommand, bool) {
	ops := p.acts[(p.begun-1)%len(p.acts)][node]
	if p.given[node] == len(ops) {
		return barrierCommand{}, false
	}
	p.given[node]++
	return barrierCommand{op: ops[p.given[node]-1]}, true
}

func perform(t *testing.T, acts []act, fault cellFault) error {
	f := buildMedium(t, medium(netlist.Corner, 1, hazardWaves, far+1))
	fault(f.Design.Modules[0])
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	b := newBarrierBench(model.New(), f.Ports().Medium.Config, Clean())
	b.newSoftware = func(*barrierReference) barrierSoftware { return &play{acts: acts} }
	c := &clock{ctx: t.Context(), dev: b}
	for _, err := range []error{b.connect(), c.reset(), b.runUntil(c, endless)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return b.problem
}

func named(m *ir.Module, name string) ir.ID {
	return ir.ID(slices.IndexFunc(m.Nodes, func(n ir.Node) bool { return n.Name == name }))
}

func gateOf(m *ir.Module, op ir.Op, args ...ir.ID) ir.ID {
	return addNode(m, ir.Node{Op: op, Width: 1, Args: args})
}

// noHoldOff lets a node arrive again, and listen, as soon as it is released.
func noHoldOff(m *ir.Module) {
	stick("deaf", 0)(m)
	stick("resting", 0)(m)
}

// joinEndsWhen replaces the time that a join waits.
func joinEndsWhen(m *ir.Module, condition ir.ID) {
	joining := gateOf(m, ir.And, register(m, "stays").Q, gateOf(m, ir.Not, register(m, "yields").Q))
	m.Nodes[named(m, "joined")] = ir.Node{Op: ir.And, Width: 1, Args: []ir.ID{joining, condition}}
}

// hastyJoin is done as soon as its bit is written.
func hastyJoin(m *ir.Module) { joinEndsWhen(m, named(m, "passing")) }

// localJoin waits for the cell's own round trip to the root, not the longest.
func localJoin(m *ir.Module) {
	timer := register(m, "timer").Q
	width := m.Nodes[timer].Width
	rest := m.Ports[slices.IndexFunc(m.Ports, func(p ir.Port) bool { return p.Name == "place_rest" })].Node
	joinEndsWhen(m, gateOf(m, ir.Eq,
		addNode(m, ir.Node{Op: ir.Add, Width: width, Args: []ir.ID{timer, rest}}),
		addNode(m, ir.Node{Op: ir.Const, Width: width, Value: big.NewInt(2*far + hazardWaves + 1)})))
}

// idleLeave does not clear its bit.
func idleLeave(m *ir.Module) {
	m.Nodes[named(m, "leaving")] = ir.Node{Op: ir.Repeat, Width: 1, Args: []ir.ID{register(m, "clearing").Q}}
}

func TestBarrierHazards(t *testing.T) {
	thrice := []barrier.Op{arrive, arrive, arrive, leave}
	backToBack := []act{{near: {join}, far: {join}}, {near: thrice, far: thrice}}
	farPair := []act{{far - 1: {join}, far: {join}}, {far - 1: thrice, far: thrice}}
	emptyLayer := []act{{far - 1: {join}, far: {join}}, {far - 1: {arrive, leave}, far: {arrive, leave}}}
	reuse := []act{{far: {join}}, {far: {arrive, leave}, near: {join, arrive, leave, join, arrive, leave}}}
	lastLeaves := []act{{near: {join}}, {far: {join}}, {near: {arrive, leave}, far: {leave}}}

	for _, hazard := range []struct {
		name    string
		acts    []act
		unguard cellFault
		want    string
	}{
		{"1 stale waves are heard", farPair, stick("deaf", 0), "early release"},
		{"1 stale waves carry an arrival", backToBack, noHoldOff, "early release"},
		{"2 an empty layer is all ones", emptyLayer, hastyJoin, "early release"},
		{"3 another group reuses the layer", reuse, localJoin, "early release"},
		{"4 a join is done before it counts", lastLeaves, hastyJoin, "early release"},
		{"4 a leave releases nobody", lastLeaves, idleLeave, "missed release"},
	} {
		t.Run(hazard.name, func(t *testing.T) {
			if err := perform(t, hazard.acts, func(*ir.Module) {}); err != nil {
				t.Errorf("with the guard: %v", err)
			}
			err := perform(t, hazard.acts, hazard.unguard)
			if err == nil || !strings.Contains(err.Error(), hazard.want) {
				t.Errorf("without the guard: got %v, want %q", err, hazard.want)
			}
		})
	}
}
