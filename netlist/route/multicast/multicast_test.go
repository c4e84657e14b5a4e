package multicast_test

import (
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/netlist/route/multicast"
	"github.com/weft-hdl/weft/netlist/topo"
	"github.com/weft-hdl/weft/netlist/topo/perm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type size struct{ links, steps int }

// measure checks that the links form a tree which holds the paths, and returns its size.
func measure(t *testing.T, g *topo.Graph, source int, destinations []int, tree multicast.Tree) size {
	t.Helper()
	paths := map[int][]int{g.Endpoints[source].Router: {g.Endpoints[source].Router}}
	for _, l := range tree.Links {
		if paths[l.From.Router] == nil || paths[l.To.Router] != nil || g.Out[l.From.Router][l.From.Index] != l.To {
			t.Fatalf("%s: link %v does not extend the tree %v", g.Name, l, tree.Links)
		}
		paths[l.To.Router] = append(slices.Clone(paths[l.From.Router]), l.To.Router)
	}
	for i, e := range destinations {
		if want := paths[g.Endpoints[e].Router]; want == nil || !slices.Equal(tree.Paths[i], want) {
			t.Fatalf("%s: path to %d is %v, and the links give %v", g.Name, e, tree.Paths[i], want)
		}
	}
	return size{len(tree.Links), tree.Steps}
}

func TestTextbookTrees(t *testing.T) {
	seven := []int{0b1100, 0b0111, 0b1010, 0b1110, 0b1011, 0b1000, 0b0010}
	cube := must(topo.Hypercube(16))
	for _, c := range []struct {
		g            *topo.Graph
		source       int
		destinations []int
		want         [3]size // by aim
	}{
		{cube, 0b0101, seven, [3]size{{10, 4}, {8, 5}, {9, 4}}},
		{cube, 0b0101, perm.Identity(16), [3]size{{15, 4}, {15, 4}, {15, 4}}},
		{must(topo.Hypercube(4)), 0, []int{1, 3, 3}, [3]size{{2, 2}, {2, 2}, {2, 2}}},
		{must(topo.FatTree(16, 4)), 0, []int{1, 4, 5, 15}, [3]size{{3, 2}, {3, 2}, {3, 2}}},
		{cube, 3, []int{3}, [3]size{}},
	} {
		for _, aim := range multicast.Aims {
			tree := must(multicast.NewPlanner(c.g).Best(c.source, c.destinations, aim))
			if got := measure(t, c.g, c.source, c.destinations, tree); got != c.want[aim] {
				t.Errorf("%s to %v, %s: got %v, want %v", c.g.Name, c.destinations, aim, got, c.want[aim])
			}
		}
	}
	tree := must(multicast.NewPlanner(cube).Greedy(0b0101, seven))
	if separate := len(slices.Concat(tree.Paths...)) - len(seven); len(tree.Links) != 10 || separate != 19 {
		t.Errorf("the greedy tree has %d links against %d, want 10 against 19", len(tree.Links), separate)
	}
}

// everyTree returns, for each set of routers that holds a tree, the size of its shallowest one.
func everyTree(g *topo.Graph, source int, wanted uint) []size {
	var sizes []size
	for set := range uint(1) << g.Routers() {
		reached, steps := uint(1)<<source, 0
		for ; reached&wanted != wanted && steps < g.Routers() && set&wanted == wanted; steps++ {
			before := reached
			for l := range g.Channels() {
				reached |= (before >> l.From.Router & 1) << l.To.Router & set
			}
		}
		if reached&wanted == wanted && set>>source&1 == 1 {
			sizes = append(sizes, size{bits.OnesCount(set) - 1, steps})
		}
	}
	return sizes
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*topo.Graph{must(topo.Mesh(4, 3)), must(topo.OneWayTorus(3, 4)), must(topo.Ring(11)),
		must(topo.Chordal(12, 5)), must(topo.Systolic(3, 4)), must(topo.Shuffle(8))} {
		for range 30 {
			order := random.Perm(g.Routers())
			source, destinations, wanted := order[0], order[1:3+random.IntN(5)], uint(0)
			for _, d := range destinations {
				wanted |= 1 << d
			}
			sizes := everyTree(g, source, wanted)
			cheapest := slices.MinFunc(sizes, func(a, b size) int { return 100*(a.links-b.links) + a.steps - b.steps })
			fastest := slices.MinFunc(sizes, func(a, b size) int { return 100*(a.steps-b.steps) + a.links - b.links })
			var got [3]size
			for _, aim := range multicast.Aims {
				got[aim] = measure(t, g, source, destinations, must(multicast.NewPlanner(g).Best(source, destinations, aim)))
			}
			if got[0].steps != fastest.steps || got[1] != cheapest || got[2] != fastest {
				t.Errorf("%s, %d to %v: got %v, want %v and %v", g.Name, source, destinations, got, cheapest, fastest)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	g := must(topo.Mesh(16, 16))
	if _, err := multicast.NewPlanner(g).Greedy(0, []int{256}); err == nil || !strings.Contains(err.Error(), "use 0 to 255") {
		t.Errorf("got %v", err)
	}
	many := rand.New(rand.NewPCG(1, 2)).Perm(256)[:70]
	if _, err := multicast.NewPlanner(g).Best(0, many, multicast.FewestLinks); !errors.Is(err, multicast.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func BenchmarkGreedyBroadcast(b *testing.B) {
	g := must(topo.Mesh(64, 64))
	for b.Loop() {
		must(multicast.NewPlanner(g).Greedy(0, perm.Identity(4096)))
	}
}

func BenchmarkFewestLinks(b *testing.B) {
	g, destinations := must(topo.Mesh(8, 8)), rand.New(rand.NewPCG(1, 2)).Perm(64)[:12]
	for b.Loop() {
		must(multicast.NewPlanner(g).Best(0, destinations, multicast.FewestLinks))
	}
}
