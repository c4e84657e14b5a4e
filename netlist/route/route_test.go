package route_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/netlist/topo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type example struct {
	name   string
	scheme func(*topo.Graph) route.Scheme
	graph  *topo.Graph
}

// randomGraph returns a shuffled ring with further links.
func randomGraph(seed uint64, n, further int, oneWay bool) *topo.Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	order := random.Perm(n)
	var links [][2]int
	for i, a := range order {
		links = append(links, [2]int{a, order[(i+1)%n]})
	}
	for range further {
		a := random.IntN(n)
		links = append(links, [2]int{a, (a + 1 + random.IntN(n-1)) % n})
	}
	if oneWay {
		return must(topo.Custom(n, nil, links))
	}
	return must(topo.Custom(n, links, nil)).Padded()
}

// examples returns every scheme at small and awkward sizes.
func examples() []example {
	var all []example
	add := func(name string, scheme func(*topo.Graph) route.Scheme, graphs ...*topo.Graph) {
		for _, g := range graphs {
			all = append(all, example{name + " on the " + g.Name, scheme, g})
		}
	}
	for _, shape := range [][]int{{1}, {2}, {9}, {1, 5}, {5, 1}, {2, 2}, {3, 2}, {4, 4}, {6, 5}, {3, 1, 4}, {3, 4, 2}} {
		mesh := must(topo.Mesh(shape...))
		grids := []*topo.Graph{mesh, must(topo.Torus(shape...)), must(topo.OneWayTorus(shape...))}
		add("dor", route.DimensionOrder, grids...)
		add("yx", route.ReverseOrder, grids...)
		add("table", route.Table, grids...)
		add("adaptive", route.DoubleY, mesh)
		add("quadrant", route.Quadrant, mesh)
		if len(shape) == 2 {
			add("dor", route.Systolic, must(topo.Systolic(shape...)))
			add("table", route.Table, must(topo.Illiac(shape...)))
		}
	}
	for _, shape := range [][]int{{3, 3}, {4, 4}, {4, 3}, {3, 6}, {6, 5}, {8, 4}} {
		add("dor", route.Illiac, must(topo.Illiac(shape...)))
	}
	for _, n := range []int{1, 2, 4, 8, 32} {
		add("dor", route.DimensionOrder, must(topo.Hypercube(n)))
		add("dor", route.Barrel, must(topo.Barrel(n)))
		add("table", route.Table, must(topo.Shuffle(n)))
	}
	for _, n := range []int{1, 2, 3, 4, 7, 8, 21} {
		add("nca", route.Star, must(topo.Star(n)))
		add("nca", route.Tree, must(topo.Tree(n)))
	}
	for _, size := range [][2]int{{2, 2}, {3, 3}, {16, 2}, {16, 4}, {27, 3}} {
		g := must(topo.FatTree(size[0], size[1]))
		add("nca", route.FatTree, g)
		add("adaptive", route.AdaptiveFatTree, g)
		add("table", route.Table, g)
	}
	add("table", route.Table, must(topo.Chordal(16, 3)), must(topo.CubeConnectedCycles(24)), must(topo.Star(5)))
	for seed := range uint64(6) {
		add("table", route.Table, randomGraph(seed, 20+int(seed), 10, seed%2 == 1))
	}
	return all
}

func routersOn(p *route.Plan, source, destination int) []int {
	routers := []int{p.Graph.Endpoints[source].Router}
	for _, hop := range p.Path(source, destination) {
		routers = append(routers, hop.To.Router)
	}
	return routers
}

func TestEverySchemeIsSafeAndShortestOnTheVCsItWants(t *testing.T) {
	for _, e := range examples() {
		s, distances := e.scheme(e.graph), e.graph.Distances()
		for vcs := s.Wants; vcs <= s.Wants+2; vcs++ {
			p, err := s.Fit(t.Context(), vcs, nil)
			if err != nil {
				t.Fatalf("%s, %d VCs: %v", e.name, vcs, err)
			}
			total := 0
			for from, source := range e.graph.Endpoints {
				for to, sink := range e.graph.Endpoints {
					want := distances.Between(source.Router, sink.Router)
					if total += want; vcs > s.Wants {
						continue
					}
					if path := routersOn(p, from, to); len(path)-1 != want || path[want] != sink.Router {
						t.Fatalf("%s: %d to %d goes %v, want %d hops", e.name, from, to, path, want)
					}
				}
			}
			n := len(e.graph.Endpoints)
			if got, want := p.Load(uniform(n)).MeanHops, float64(total)/float64(n*n); math.Abs(got-want) > 1e-4 {
				t.Fatalf("%s, %d VCs: %g hops on average, want %g", e.name, vcs, got, want)
			}
		}
	}
}

func TestEverySchemeIsSafeOnTheVCsItNeeds(t *testing.T) {
	for _, e := range examples() {
		for _, s := range []route.Scheme{e.scheme(e.graph), route.Detouring(e.scheme(e.graph))} {
			if _, err := s.Fit(t.Context(), s.Needs, nil); err != nil {
				t.Fatalf("%s, %d VCs: %v", e.name, s.Needs, err)
			}
		}
	}
}

// The turns of a plan come from sets of addresses. Here they come from walking every pair.
func TestTurnsAreThoseOfAllPaths(t *testing.T) {
	graphs := []*topo.Graph{must(topo.Mesh(7, 9)), must(topo.Torus(9, 6)), must(topo.OneWayRing(70)), randomGraph(1, 70, 30, false)}
	for _, g := range graphs {
		scheme := route.DimensionOrder
		if g.Shape == nil {
			scheme = route.Table
		}
		p := must(scheme(g).Fit(t.Context(), 3, nil))
		walked := make([]map[route.Turn]bool, g.Routers())
		for r := range walked {
			walked[r] = map[route.Turn]bool{}
		}
		for from := range g.Endpoints {
			for to := range g.Endpoints {
				hops := p.Path(from, to)
				for i := 1; i < len(hops); i++ {
					in, out := hops[i-1], hops[i]
					walked[in.To.Router][route.Turn{From: route.Lane{Port: in.To.Index, VC: in.VC}, To: route.Lane{Port: out.From.Index, VC: out.VC}}] = true
				}
			}
		}
		for r, want := range walked {
			got := map[route.Turn]bool{}
			for turn := range p.Turns(r) {
				if local := g.Endpoints[r].Index; turn.From.Port != local && turn.To.Port != local {
					got[turn] = true
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s, router %d: %s", g.Name, r, diff)
			}
		}
	}
}

func TestXYHasSeventeenTurnsOnEachVC(t *testing.T) {
	g := must(topo.Mesh(4, 4))
	p := must(route.DimensionOrder(g).Fit(t.Context(), 2, nil))
	// 5 from the endpoint, 4 from each X link and 2 from each Y link.
	turns := map[route.Turn]bool{}
	for r := range g.Routers() {
		for turn := range p.Turns(r) {
			turns[turn] = true
		}
	}
	if len(turns) != 2*17 {
		t.Errorf("%d turns: %v", len(turns), turns)
	}
}

func TestTextbookPaths(t *testing.T) {
	mesh, cube := must(topo.Mesh(8, 8)), must(topo.Hypercube(16))
	for _, c := range []struct {
		scheme route.Scheme
		want   []int
	}{
		{route.DimensionOrder(mesh), []int{10, 11, 12, 13, 14, 15, 23, 31, 39, 47, 55}}, // (2,1) to (7,6)
		{route.DimensionOrder(mesh), []int{37, 36, 35, 34, 26, 18, 10, 2}},              // (5,4) to (2,0)
		{route.ReverseOrder(mesh), []int{37, 29, 21, 13, 5, 4, 3, 2}},
		{route.DimensionOrder(cube), []int{0b0110, 0b0111, 0b0101, 0b1101}},
	} {
		p := must(c.scheme.Fit(t.Context(), 0, nil))
		if got := routersOn(p, c.want[0], c.want[len(c.want)-1]); !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestFanoutSplitsAMesh(t *testing.T) {
	p := must(route.DimensionOrder(must(topo.Mesh(3, 3))).Fit(t.Context(), 0, nil))
	if got, want := fmt.Sprintf("%o", p.Fanout(4)), "[444 111 200 2 20]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func uniform(n int) func(int, int) float64 { return func(int, int) float64 { return 1 / float64(n) } }

func permutation(f func(int) int) func(int, int) float64 {
	return func(source, destination int) float64 {
		if f(source) == destination {
			return 1
		}
		return 0
	}
}

func TestThroughputBounds(t *testing.T) {
	mesh, torus := must(topo.Mesh(8, 8)), must(topo.Torus(8, 8))
	transpose := permutation(func(s int) int { return s%8*8 + s/8 })
	tornado := permutation(func(s int) int { return (s+3)%8 + (s/8+3)%8*8 })
	for i, c := range []struct {
		scheme route.Scheme
		share  func(int, int) float64
		want   float64
	}{
		{route.DimensionOrder(mesh), uniform(64), 4. / 8},
		{route.DimensionOrder(must(topo.Mesh(12, 12))), uniform(144), 4. / 12},
		{route.DimensionOrder(mesh), transpose, 1. / 7},
		{route.DoubleY(mesh), transpose, 8. / 16}, // 16 flows cross the middle on 8 links
		{route.DimensionOrder(mesh), permutation(func(int) int { return 3 }), 1. / 64},
		{route.DimensionOrder(torus), uniform(64), 8. / 8},
		{route.DimensionOrder(torus), tornado, 1. / 3},
		{route.FatTree(must(topo.FatTree(64, 4))), uniform(64), 1},
	} {
		if got := must(c.scheme.Fit(t.Context(), 0, nil)).Load(c.share).Bound; math.Abs(got-c.want) > 1e-4 {
			t.Errorf("case %d: bound %g, want %g", i, got, c.want)
		}
	}
}

func TestTooFewVCsGiveARealCycle(t *testing.T) {
	mesh := must(topo.Mesh(3, 3))
	for _, s := range []route.Scheme{
		route.DimensionOrder(must(topo.OneWayRing(4))), route.DimensionOrder(must(topo.Torus(4, 4))),
		route.DimensionOrder(must(topo.Ring(100))), route.Table(must(topo.OneWayRing(5))),
		route.DoubleY(mesh), route.Quadrant(mesh),
	} {
		_, err := s.Fit(t.Context(), 1, nil)
		deadlock, ok := errors.AsType[*route.DeadlockError](err)
		if !ok {
			t.Fatalf("%s: got %v, want a deadlock", s.With(1).Graph.Name, err)
		}
		for i, w := range deadlock.Cycle {
			if next := deadlock.Cycle[(i+1)%len(deadlock.Cycle)]; w.To != next.From {
				t.Errorf("%v does not lead to %v", w, next)
			}
		}
		if lines := strings.Count(err.Error(), "\n"); lines < 4 || lines > 40 {
			t.Errorf("the message has %d lines", lines)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	for _, e := range []example{
		{"mesh32x32", route.DimensionOrder, must(topo.Mesh(32, 32))},
		{"mesh64x64", route.DimensionOrder, must(topo.Mesh(64, 64))},
		{"mesh63x65", route.DimensionOrder, must(topo.Mesh(63, 65))},
		{"adaptive64x64", route.DoubleY, must(topo.Mesh(64, 64))},
		{"torus64x64", route.DimensionOrder, must(topo.Torus(64, 64))},
		{"ring4096", route.DimensionOrder, must(topo.Ring(4096))},
		{"hypercube4096", route.DimensionOrder, must(topo.Hypercube(4096))},
		{"barrel4096", route.Barrel, must(topo.Barrel(4096))},
		{"fattree4096", route.FatTree, must(topo.FatTree(4096, 4))},
		{"tree4096", route.Tree, must(topo.Tree(4096))},
		{"star256", route.Star, must(topo.Star(256))},
		{"table-mesh32x32", route.Table, must(topo.Mesh(32, 32))},
		{"table-torus32x32", route.Table, must(topo.Torus(32, 32))},
		{"table-shuffle1024", route.Table, must(topo.Shuffle(1024))},
		{"table-hypercube1024", route.Table, must(topo.Hypercube(1024))},
		{"table-ring1024", route.Table, randomGraph(1, 1024, 0, false)},
		{"table-sparse1024", route.Table, randomGraph(1, 1024, 100, false)},
		{"table-random1024", route.Table, randomGraph(1, 1024, 1024, false)},
		{"table-dense1024", route.Table, randomGraph(1, 1024, 15000, false)},
	} {
		b.Run(e.name, func(b *testing.B) {
			var p *route.Plan
			for b.Loop() {
				p = must(e.scheme(e.graph).Fit(b.Context(), 0, nil))
			}
			b.ReportMetric(float64(p.VCs), "VCs")
		})
	}
}
