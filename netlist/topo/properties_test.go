package topo_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-hdl/weft/netlist/topo"
)

func TestTextbookValues(t *testing.T) {
	const unknown = -1
	for _, c := range []struct {
		g                                  *topo.Graph
		links, degree, diameter, bisection int
		symmetric                          bool
	}{
		{must(topo.Mesh(1, 1)), 0, 0, 0, 0, true},
		{must(topo.Line(100)), 99, 2, 99, 1, false},
		{must(topo.Ring(101)), 101, 2, 50, 2, true},
		{must(topo.Ring(2)), 1, 1, 1, 1, true},
		{must(topo.OneWayRing(100)), 100, 2, 99, 2, true},
		{must(topo.Chordal(16, 3)), 24, 3, 5, unknown, true},
		{must(topo.Chordal(16, 5)), 24, 3, 4, unknown, true},
		{must(topo.Chordal(16, 0)), 24, 3, 4, unknown, true},
		{must(topo.Barrel(16)), 56, 7, 2, unknown, true},
		{must(topo.Barrel(128)), 832, 13, 4, unknown, true},
		{must(topo.Star(101)), 100, 100, 2, 50, false},
		{must(topo.Tree(255)), 254, 3, 14, 1, false},
		{must(topo.Mesh(4, 4)), 24, 4, 6, 4, false},
		{must(topo.Mesh(9, 9)), 144, 4, 16, 10, false},
		{must(topo.Mesh(32, 8)), 472, 4, 38, 8, false},
		{must(topo.Mesh(6, 6, 6)), 540, 6, 15, 36, false},
		{must(topo.Torus(4, 4)), 32, 4, 4, 8, true},
		{must(topo.Torus(16, 16)), 512, 4, 16, 32, true},
		{must(topo.Torus(2, 2, 2)), 12, 3, 3, 4, true},
		{must(topo.Torus(1, 5)), 5, 2, 2, 2, true},
		{must(topo.OneWayTorus(10, 10)), 200, 4, 18, 20, true},
		{must(topo.Illiac(4, 4)), 32, 4, 3, 8, true},
		{must(topo.Illiac(8, 8)), 128, 4, 7, unknown, true},
		{must(topo.Systolic(4, 4)), 33, 6, 6, 7, false},
		{must(topo.Hypercube(1024)), 5120, 10, 10, 512, true},
		{must(topo.CubeConnectedCycles(24)), 36, 3, 6, 4, true},
		{must(topo.CubeConnectedCycles(64)), 96, 3, 8, 8, true},
		{must(topo.CubeConnectedCycles(160)), 240, 3, 10, unknown, true},
		{must(topo.Shuffle(32)), 46, 3, 9, unknown, false},
		{must(topo.FatTree(16, 0)), 32, 8, 4, 8, true},
		{must(topo.FatTree(64, 2)), 384, 4, 12, 32, true},
		{must(topo.FatTree(4, 4)), 4, 4, 2, 2, true},
	} {
		p := c.g.Properties()
		if p.Links != c.links || p.Degree != c.degree || p.Diameter != c.diameter || p.Symmetric != c.symmetric ||
			c.bisection != unknown && (p.Bisection != c.bisection || !p.BisectionExact) {
			t.Errorf("%s: got %+v, want %v", c.g.Name, p, []any{c.links, c.degree, c.diameter, c.bisection, c.symmetric})
		}
	}
}

func TestMeanDistanceAndLongestWire(t *testing.T) {
	for _, c := range []struct {
		g          *topo.Graph
		mean, wire float64
	}{
		{must(topo.Mesh(8, 8)), 2 * 8 / 3.0, 1},
		{must(topo.Torus(8, 8)), 4 * 64 / 63.0, 7},
		{must(topo.Torus(8, 8)).Folded(), 4 * 64 / 63.0, 2},
		{must(topo.Torus(5)).Folded(), 1.5, 2},
		{must(topo.OneWayRing(9)), 4.5, 1},
		{must(topo.FatTree(4, 2)), (2 + 4 + 4) / 3.0, 1.41},
		{must(topo.Line(1)), 0, 0},
	} {
		if p := c.g.Properties(); math.Abs(p.MeanDistance-c.mean) > 1e-9 || p.LongestWire != c.wire {
			t.Errorf("%s: mean distance %v, longest wire %v, want %v and %v", c.g.Name, p.MeanDistance, p.LongestWire, c.mean, c.wire)
		}
	}
}

func bruteBisection(g *topo.Graph) int {
	links, best := g.Links(), math.MaxInt
	for half := range uint(1) << g.Routers() {
		if bits.OnesCount(half) == g.Routers()/2 {
			width := uint(0)
			for _, l := range links {
				width += (half>>l.From.Router ^ half>>l.To.Router) & 1
			}
			best = min(best, int(width))
		}
	}
	return best
}

// extends reports whether the images of the first routers extend to an automorphism.
func extends(g *topo.Graph, image []int) bool {
	linked := func(a, b int) bool { return g.PortTo(a, b) >= 0 }
	last := len(image) - 1
	for r, to := range image[:last] {
		if to == image[last] || linked(r, last) != linked(to, image[last]) || linked(last, r) != linked(image[last], to) {
			return false
		}
	}
	for next := range g.Routers() {
		if len(image) == g.Routers() || extends(g, append(image, next)) {
			return true
		}
	}
	return false
}

func TestAgainstBruteForce(t *testing.T) {
	graphs, random := everySmallGraph(14), rand.New(rand.NewPCG(1, 2))
	for len(graphs) < 900 {
		// Unions of cycles are regular, so that degrees alone do not decide their symmetry.
		n, links := 3+random.IntN(10), [2][][2]int{}
		for range 1 + random.IntN(3) {
			order, way := random.Perm(n), random.IntN(2)
			for i, r := range order {
				links[way] = append(links[way], [2]int{r, order[(i+1)%n]})
			}
		}
		g := must(topo.Custom(n, links[0], links[1]))
		checkWellFormed(t, g)
		graphs = append(graphs, g)
	}
	for _, g := range slices.DeleteFunc(graphs, func(g *topo.Graph) bool { return g.Levels != nil }) {
		symmetric := true
		for r := range g.Routers() {
			symmetric = symmetric && extends(g, []int{r})
		}
		if p, width := g.Properties(), bruteBisection(g); p.Bisection != width || !p.BisectionExact || p.Symmetric != symmetric {
			t.Errorf("%s %v: got %+v, want bisection %d and symmetric %v", g.Name, g.Links(), p, width, symmetric)
		}
	}
}

func TestAnUnprovedBisectionIsABound(t *testing.T) {
	if p := must(topo.Shuffle(256)).Properties(); p.BisectionExact || p.BisectionAtLeast >= p.Bisection {
		t.Errorf("got %+v", p)
	}
}

func BenchmarkProperties(b *testing.B) {
	const n = topo.MaxEndpoints
	for _, g := range []*topo.Graph{
		must(topo.Ring(n)), must(topo.Chordal(n, 0)), must(topo.Barrel(n)), must(topo.Star(n)), must(topo.Tree(n - 1)),
		must(topo.FatTree(n, 2)), must(topo.Mesh(64, 64)), must(topo.Torus(16, 16, 16)), must(topo.Illiac(64, 64)),
		must(topo.Systolic(64, 64)), must(topo.Hypercube(n)), must(topo.CubeConnectedCycles(2048)), must(topo.Shuffle(n)),
	} {
		b.Run(g.Name, func(b *testing.B) {
			var p topo.Properties
			for b.Loop() {
				p = g.Properties()
			}
			b.ReportMetric(float64(p.BisectionAtLeast), "at-least")
			b.ReportMetric(float64(p.Bisection), "bisection")
		})
	}
}
