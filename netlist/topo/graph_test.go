package topo_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist/topo"
)

func must(g *topo.Graph, err error) *topo.Graph {
	if err != nil {
		panic(err)
	}
	return g
}

// everySmallGraph returns each kind at each size up to limit that it accepts.
func everySmallGraph(limit int) []*topo.Graph {
	var graphs []*topo.Graph
	keep := func(g *topo.Graph, err error) {
		if err == nil {
			graphs = append(graphs, g)
		}
	}
	for n := 1; n <= limit; n++ {
		for _, build := range []func(int) (*topo.Graph, error){topo.Line, topo.Ring, topo.OneWayRing,
			topo.Barrel, topo.Star, topo.Tree, topo.Hypercube, topo.CubeConnectedCycles, topo.Shuffle} {
			keep(build(n))
		}
		for k := range n + 1 {
			keep(topo.Chordal(n, k))
			keep(topo.FatTree(n, k))
		}
		for m := 1; n*m <= limit; m++ {
			for _, build := range []func(...int) (*topo.Graph, error){topo.Mesh, topo.Torus, topo.OneWayTorus, topo.Illiac, topo.Systolic} {
				keep(build(n, m))
				if 2*n*m <= limit {
					keep(build(n, 2, m))
				}
			}
		}
	}
	return graphs
}

func checkWellFormed(t *testing.T, g *topo.Graph) {
	t.Helper()
	joined, d := map[[2]int]bool{}, g.Distances()
	for l := range g.Channels() {
		pair := [2]int{l.From.Router, l.To.Router}
		if pair[0] == pair[1] || joined[pair] || g.In[l.To.Router][l.To.Index] != l.From {
			t.Errorf("%s: link %v is a loop, a repeat, or unknown to its far end", g.Name, l)
		}
		joined[pair] = true
	}
	for r, p := range g.Layout {
		if d.Between(0, r) < 0 || d.Between(r, 0) < 0 {
			t.Errorf("%s: router %d is cut off", g.Name, r)
		}
		for _, q := range g.Layout[:r] {
			if min(p.X, p.Y) < 0 || math.Hypot(p.X-q.X, p.Y-q.Y) < 0.99 {
				t.Errorf("%s: router %d at %v is off the page or too near %v", g.Name, r, p, q)
			}
		}
	}
	if len(g.Layout) != g.Routers() {
		t.Errorf("%s: %d places for %d routers", g.Name, len(g.Layout), g.Routers())
	}
	for e, at := range g.Endpoints {
		if ports := g.Out[at.Router]; at.Index != len(ports) && ports[at.Index] != topo.Absent {
			t.Errorf("%s: endpoint %d shares its port with a link", g.Name, e)
		}
	}
}

func TestEveryShapeIsWellFormed(t *testing.T) {
	for _, g := range everySmallGraph(32) {
		checkWellFormed(t, g)
		checkWellFormed(t, g.Folded())
	}
}

func TestPortsKeepTheirDirection(t *testing.T) {
	for _, c := range []struct {
		g      *topo.Graph
		router int
		want   []int
	}{
		{must(topo.Mesh(4, 3)), 4, []int{5, -1, 8, 0}},
		{must(topo.Mesh(1, 3)), 1, []int{-1, -1, 2, 0}},
		{must(topo.Torus(4, 3)), 0, []int{1, 3, 4, 8}},
		{must(topo.Torus(2, 3)), 1, []int{-1, 0, 3, 5}},
		{must(topo.OneWayTorus(4, 3)), 11, []int{8, 3}},
		{must(topo.Illiac(4, 4)), 15, []int{0, 14, 3, 11}},
		{must(topo.Systolic(3, 3)), 4, []int{5, 3, 7, 1, 8, 0}},
		{must(topo.Chordal(16, 5)), 1, []int{2, 0, 12}},
		{must(topo.Barrel(8)), 0, []int{1, 7, 2, 6, 4}},
		{must(topo.Hypercube(8)), 5, []int{4, 7, 1}},
		{must(topo.Shuffle(8)), 6, []int{5, 3, 7}},
		{must(topo.CubeConnectedCycles(24)), 2, []int{0, 1, 14}},
		{must(topo.Tree(7)), 2, []int{5, 6, 0}},
		{must(topo.Star(4)), 0, []int{1, 2, 3}},
		{must(topo.FatTree(8, 2)), 5, []int{0, 1, 9, 11}},
		{must(topo.Custom(0, [][2]int{{0, 2}, {2, 0}}, [][2]int{{0, 3}, {3, 2}, {0, 1}, {1, 0}})), 0, []int{2, 1, 3}},
	} {
		var got []int
		for _, to := range c.g.Out[c.router] {
			got = append(got, to.Router)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: router %d leads to %v, want %v", c.g.Name, c.router, got, c.want)
		}
	}
}

func TestFatTreeDigitsLeadDownToTheEndpoint(t *testing.T) {
	g := must(topo.FatTree(27, 3))
	for spine := 18; spine < 27; spine++ {
		for e, want := range g.Endpoints {
			if leaf := g.Out[g.Out[spine][e/9].Router][e/3%3].Router; (topo.Port{Router: leaf, Index: e % 3}) != want {
				t.Errorf("from router %d the digits of %d lead to router %d, want %v", spine, e, leaf, want)
			}
		}
	}
}

func TestBadSizesNameTheRemedy(t *testing.T) {
	refusal := func(_ *topo.Graph, err error) string { return fmt.Sprint(err) }
	for _, c := range [][2]string{
		{refusal(topo.Hypercube(12)), "use 8 or 16"},
		{refusal(topo.Shuffle(0)), "use 1 to 4096"},
		{refusal(topo.Barrel(8192)), "use 1 to 4096"},
		{refusal(topo.CubeConnectedCycles(32)), "use 24 or 64"},
		{refusal(topo.CubeConnectedCycles(1)), "use 2"},
		{refusal(topo.CubeConnectedCycles(4096)), "use 2048"},
		{refusal(topo.FatTree(32, 4)), "use 16 or 64"},
		{refusal(topo.FatTree(12, 0)), "use 8 or 16"},
		{refusal(topo.FatTree(16, 1)), "use 2 or more"},
		{refusal(topo.Chordal(15, 3)), "use 16"},
		{refusal(topo.Chordal(16, 4)), "odd number from 3 to 13"},
		{refusal(topo.Mesh(4, 0)), "at least 1 router"},
		{refusal(topo.Torus(1<<32, 1<<32)), "at most 4096"},
		{refusal(topo.Mesh()), "use 1 to 12"},
		{refusal(topo.Illiac(16)), "such as 8x8"},
		{refusal(topo.Custom(0, nil, nil)), "list them"},
		{refusal(topo.Custom(3, [][2]int{{0, 1}, {1, 3}}, nil)), "names node 3: use nodes 0 to 2"},
		{refusal(topo.Custom(0, [][2]int{{0, math.MaxInt}}, nil)), "use nodes 0 to 4095"},
		{refusal(topo.Custom(0, [][2]int{{1, 1}}, nil)), "remove it"},
		{refusal(topo.Custom(0, [][2]int{{1, 2}, {2, 3}}, nil)), "node 0 is cut off"},
		{refusal(topo.Custom(0, [][2]int{{0, 1}, {1, 2}, {3, 4}}, nil)), "nodes 3, 4 are cut off"},
		{refusal(topo.Custom(100, [][2]int{{0, 1}}, nil)), "17 and 82 more are cut off"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want it to say %q", c[0], c[1])
		}
	}
}

func TestANodeWithNoWayBackIsCutOff(t *testing.T) {
	_, err := topo.Custom(0, [][2]int{{0, 1}}, [][2]int{{1, 2}})
	if e, ok := errors.AsType[*topo.DisconnectedError](err); !ok || !slices.Equal(e.CutOff, []int{2}) {
		t.Errorf("got %v, want node 2 cut off", err)
	}
}

func TestDot(t *testing.T) {
	want := `graph "2-ary 1-tree" {
  layout=neato;
  node [shape=circle];
  s0 [shape=box, pos="0.50,0.00!"];
  0 [pos="0,-1.00!"];
  0 -- s0;
  1 [pos="1,-1.00!"];
  1 -- s0;
}
`
	if diff := cmp.Diff(want, must(topo.FatTree(2, 2)).Dot()); diff != "" {
		t.Error(diff)
	}
	if dot := must(topo.Mesh(4, 4)).Dot(); strings.Count(dot, " -- ") != 24 {
		t.Errorf("want 24 links in\n%s", dot)
	}
	dot := must(topo.OneWayTorus(3, 2)).Dot()
	if !strings.HasPrefix(dot, "digraph") || !strings.Contains(dot, "2 -> 0;") || !strings.Contains(dot, "0 -> 3 [dir=both];") {
		t.Errorf("want one-way rows and two-way columns in\n%s", dot)
	}
}
