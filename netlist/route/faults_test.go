package route_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/netlist/topo"
)

// Each fault is planted in the circuit, for one destination at one router of an 8x8 mesh.
func TestTheCheckReadsTheCircuit(t *testing.T) {
	const east, west, north, local = 1 << 0, 1 << 1, 1 << 2, 1 << 4
	for _, c := range []struct {
		router, destination, ports int
		want                       string
	}{
		{9, 47, 0, "endpoint 47: at router 9 its packets have no way on"},
		{9, 47, local, "are delivered to endpoint 9"},
		{8, 47, west, "leave by port 1, which has no link"},
		{9, 47, east | north, "several ways on"},
		{9, 47, west, "link 9 -> 8"}, // and back, for ever
	} {
		a := route.DimensionOrder(must(topo.Mesh(8, 8))).With(2)
		sound := a.Route
		a.Route = func(q route.Query) route.Choice {
			q.From.Port = 4
			choice := sound(q)
			choice.Ports = hdl.Mux(q.Position.Is(c.router).And(q.Address.Is(c.destination)), hdl.Const(5, c.ports), choice.Ports)
			return choice
		}
		p, err := route.NewPlan(t.Context(), a)
		if err == nil {
			err = p.Check(nil)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestFaultsAtInjectionAreFound(t *testing.T) {
	inject := func(vcs hdl.Signal) func(*route.Algorithm) {
		return func(a *route.Algorithm) { a.Inject = func(_, _ hdl.Signal) hdl.Signal { return vcs } }
	}
	for want, plant := range map[string]func(*route.Algorithm){
		"on no VC":       inject(hdl.Const(2, 0)),
		"on several VCs": inject(hdl.Const(2, 3)),
		"has 3 bits":     inject(hdl.Const(3, 1)),
		"endpoints 0 and 8 the same address": func(a *route.Algorithm) {
			a.Address = func(number hdl.Signal) hdl.Signal { return number.Resize(3).Resize(4) }
		},
	} {
		a := route.DimensionOrder(must(topo.Mesh(4, 4))).With(2)
		plant(&a)
		if _, err := route.NewPlan(t.Context(), a); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A wrong quotient would send some endpoint's packets to another, which a plan refuses.
func TestCoordinatesOfLargeAwkwardMeshes(t *testing.T) {
	for _, shape := range [][]int{{3, 300}, {33, 7}, {100, 3}, {7, 5, 11}, {17, 17}, {129, 2}} {
		if _, err := route.DimensionOrder(must(topo.Mesh(shape...))).Fit(t.Context(), 3, nil); err != nil {
			t.Errorf("%v: %v", shape, err)
		}
	}
}

func TestForwards(t *testing.T) {
	line := route.DimensionOrder(must(topo.Line(4)))
	// Packets from 0 for 2 fill link 1 -> 2, which 1 needs to send on to 3, and 2 waits for 1.
	crossing := [][2]int{{2, 1}, {1, 3}}
	for _, c := range []struct {
		forwards [][2]int
		vcs      int
		safe     bool
	}{
		{[][2]int{{0, 1}, {1, 2}, {2, 3}}, 1, true},
		{crossing, 1, false},
		{crossing, 2, true},
		{[][2]int{{1, 1}}, 0, false},
		{[][2]int{{0, 3}, {3, 0}}, 0, false},
	} {
		_, err := line.Fit(t.Context(), c.vcs, c.forwards)
		if deadlock, _ := errors.AsType[*route.DeadlockError](err); c.safe && err != nil || !c.safe && (deadlock == nil || !deadlock.Forwarded()) {
			t.Errorf("%v on %d VCs: %v", c.forwards, c.vcs, err)
		}
	}
}

func TestAnyShortChainIsSeparated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, e := range examples() {
		s, chain := e.scheme(e.graph), random.Perm(len(e.graph.Endpoints))
		var forwards [][2]int
		for i := 1; i < min(len(chain), route.MaxVCs/s.Needs, 6); i++ {
			forwards = append(forwards, [2]int{chain[i-1], chain[i]})
		}
		if _, err := s.Fit(t.Context(), 0, forwards); err != nil {
			t.Errorf("%s, %v: %v", e.name, forwards, err)
		}
	}
}
