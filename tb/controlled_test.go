package tb_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

func controlledShapes() []string {
	shapes := []string{"benes 2", "benes 16"}
	for _, kind := range []string{"omega", "baseline", "cube"} {
		for _, control := range []string{"unit", "stage", "partial"} {
			shapes = append(shapes, kind+" 2 control="+control, kind+" 16 control="+control, kind+" 32 inverse control="+control)
		}
	}
	return shapes
}

func TestControlledNetworksMatchTheTextbook(t *testing.T) {
	traffic := tb.Rough()
	traffic.Cycles = 500
	for _, shape := range append(controlledShapes(), "omega 128 control=unit width=70", "benes 8 pipeline=0 width=1") {
		soundRun(t, indirect(t, shape), traffic)
	}
}

func TestTheControlledBenchSeesWrongWiring(t *testing.T) {
	f := indirect(t, "omega 8 control=unit")
	f.Design = indirect(t, "baseline 8 control=unit").Design
	if r, err := tb.Simulate(t.Context(), f, tb.Clean()); err != nil || r.Errors == 0 {
		t.Errorf("a baseline network passes for an Omega: %v", err)
	}
}

// numbered is a network without registers whose inputs carry their own numbers.
type numbered struct {
	*netlist.Fabric
	model *sim.Sim
}

func newNumbered(t *testing.T, shape string) numbered {
	f := indirect(t, shape+" pipeline=0 width=8")
	n := numbered{f, modelOf(t, f)}
	for i := range f.Ports().Endpoints {
		n.model.Bus("in%d_data").Set(i, uint64(i))
	}
	return n
}

// passes routes pairs, checks each pass on the hardware, and returns their number.
func (n numbered) passes(t *testing.T, pairs []netlist.Pair) int {
	routes, err := n.Route(netlist.RouteRequest{Pairs: pairs})
	if err != nil {
		t.Fatal(err)
	}
	served := 0
	for _, pass := range routes.Passes {
		ctrl, _ := new(big.Int).SetString(pass.Ctrl, 0)
		n.model.Bus("ctrl").SetBig(0, ctrl)
		n.model.Settle()
		for _, pair := range pass.Pairs {
			if served++; n.model.Bus("out%d_data").Get(pair[1]) != uint64(pair[0]) {
				t.Fatalf("%s: ctrl %s does not connect %v of %v", n.Command("route"), pass.Ctrl, pair, pairs)
			}
		}
	}
	if served != len(pairs) {
		t.Fatalf("%s: %d of %v are in a pass", n.Command("route"), served, pairs)
	}
	return len(routes.Passes)
}

func TestRoutesWorkOnTheHardware(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range controlledShapes() {
		n := newNumbered(t, shape)
		lines := n.Ports().Endpoints
		for range 20 {
			var pairs, broadcast []netlist.Pair
			source := random.IntN(lines)
			for range 1 + random.IntN(lines) {
				pairs = append(pairs, netlist.Pair{random.IntN(lines), random.IntN(lines)})
				broadcast = append(broadcast, netlist.Pair{source, random.IntN(lines)})
			}
			n.passes(t, pairs)
			if passes := n.passes(t, broadcast); passes > 1 && (strings.Contains(shape, "unit") || strings.Contains(shape, "benes")) {
				t.Errorf("%s: the broadcast %v takes %d passes", shape, broadcast, passes)
			}
		}
	}
}

func permutations(pairs []netlist.Pair, fixed int, visit func()) {
	if fixed == len(pairs) {
		visit()
	}
	for i := fixed; i < len(pairs); i++ {
		pairs[fixed][1], pairs[i][1] = pairs[i][1], pairs[fixed][1]
		permutations(pairs, fixed+1, visit)
		pairs[fixed][1], pairs[i][1] = pairs[i][1], pairs[fixed][1]
	}
}

func TestPermutationsOfEightThatPassAtOnce(t *testing.T) {
	for shape, want := range map[string]int{"omega 8 control=unit": 4096, "benes 8": 40320} {
		n, pairs, count := newNumbered(t, shape), make([]netlist.Pair, 8), 0
		for i := range pairs {
			pairs[i] = netlist.Pair{i, i}
		}
		permutations(pairs, 0, func() {
			if n.passes(t, pairs) == 1 {
				count++
			}
		})
		if count != want {
			t.Errorf("%d permutations pass %s at once, want %d", count, shape, want)
		}
	}
}

// With no help from Route: every setting without a broadcast gives another permutation, and there are 2^12.
func TestOmegaSettingsGiveDistinctPermutations(t *testing.T) {
	n, seen := newNumbered(t, "omega 8 control=unit"), map[[8]uint64]bool{}
	for exchanges := range 1 << 12 {
		var ctrl uint64
		for i := range 12 {
			ctrl |= uint64(exchanges>>i&1) << (2 * i)
		}
		n.model.Bus("ctrl").Set(0, ctrl)
		n.model.Settle()
		var sources [8]uint64
		for i := range sources {
			sources[i] = n.model.Bus("out%d_data").Get(i)
		}
		seen[sources] = true
	}
	if len(seen) != 4096 {
		t.Errorf("the settings give %d permutations, want 4096", len(seen))
	}
}
