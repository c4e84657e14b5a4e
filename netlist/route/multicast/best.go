package multicast

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// An Aim says what makes one tree better than another.
type Aim int

// The three aims.
const (
	// LeastTime asks for the fewest steps, at any cost. The greedy tree is such a tree.
	LeastTime Aim = iota
	// FewestLinks asks for the fewest links, and among those trees for the fewest steps.
	FewestLinks
	// FewestLinksInLeastTime asks for the fewest links among the trees with the fewest steps.
	FewestLinksInLeastTime
)

// Aims lists every aim.
var Aims = []Aim{LeastTime, FewestLinks, FewestLinksInLeastTime}

func (a Aim) String() string {
	return [...]string{"least time", "fewest links", "fewest links in least time"}[a]
}

// ErrTooLarge is wrapped by the error for a set whose best tree would take too long to find.
var ErrTooLarge = errors.New("too many destinations to find the best tree")

// These keep Best within about a second and 64 MiB.
const (
	maxSums    = 1 << 30
	maxEntries = 1 << 25
)

// Best returns a tree that no other betters for the aim. Its time triples with each destination,
// and it refuses at once where that would be long: past about 12 destinations on 64 routers.
func (p Planner) Best(source int, destinations []int, aim Aim) (Tree, error) {
	r, err := p.newRequest(source, destinations)
	if err != nil {
		return Tree{}, err
	}
	greedy := r.greedy()
	if aim == LeastTime || len(greedy.Links) == max(len(r.targets), greedy.Steps) {
		return greedy, nil
	}
	deepest := greedy.Steps
	if aim == FewestLinks {
		deepest = len(greedy.Links) - 1 // a cheaper tree is no deeper than it has links
	}
	perSet := float64(p.graph.Routers() * (deepest + 1))
	if most := int(min(math.Log(2*maxSums/perSet)/math.Log(3), math.Log2(maxEntries/perSet))); len(r.targets) > most {
		return Tree{}, fmt.Errorf("%w for %s: use the greedy tree, or about %d destinations at most", ErrTooLarge, aim, max(most, 1))
	}

	s := steiner{request: r}
	all, steps := 1<<len(r.targets)-1, greedy.Steps
	for depth := 0; depth <= deepest; depth++ {
		s.deepen()
		if depth >= steps {
			if s.row(depth, all)[r.root] < s.row(steps, all)[r.root] {
				steps = depth
			}
			deepest = min(deepest, int(s.row(steps, all)[r.root])-1)
		}
	}
	return r.tree(s.collect(nil, steps, all, r.root)), nil
}

// A steiner is Dreyfus and Wagner's table, with a limit on depth: for each depth, set of
// targets and router, the fewest links of a tree from that router to those targets.
type steiner struct {
	*request
	layers [][]uint16
}

const unreachable = math.MaxUint16 / 2 // so that two of them can be added

func (s *steiner) row(depth, set int) []uint16 {
	n := s.graph.Routers()
	return s.layers[depth][set*n:][:n]
}

// deepen adds the layer for one more step. A tree is empty, or starts with one link, or is two
// trees from the same router.
func (s *steiner) deepen() {
	depth, sets := len(s.layers), 1<<len(s.targets)
	s.layers = append(s.layers, slices.Repeat([]uint16{unreachable}, sets*s.graph.Routers()))
	for i, target := range s.targets {
		s.row(depth, 1<<i)[target] = 0
	}
	for set := 1; set < sets; set++ {
		costs := s.row(depth, set)
		if depth > 0 {
			shallower := s.row(depth-1, set)
			for l := range s.graph.Channels() {
				costs[l.From.Router] = min(costs[l.From.Router], shallower[l.To.Router]+1)
			}
		}
		rest := set & (set - 1)
		for part := rest; part > 0; part = (part - 1) & rest {
			one, other := s.row(depth, part), s.row(depth, set^part)
			for router, cost := range costs {
				costs[router] = min(cost, one[router]+other[router])
			}
		}
	}
}

// collect appends the links behind one entry of the table.
func (s *steiner) collect(links []topo.Link, depth, set, router int) []topo.Link {
	cost := s.row(depth, set)[router]
	if cost == 0 {
		return links
	}
	for port, to := range s.graph.Out[router] {
		if to != topo.Absent && s.row(depth-1, set)[to.Router]+1 == cost {
			return s.collect(append(links, s.link(router, port)), depth-1, set, to.Router)
		}
	}
	part := set & (set - 1)
	for s.row(depth, part)[router]+s.row(depth, set^part)[router] != cost {
		part = (part - 1) & set
	}
	return s.collect(s.collect(links, depth, part, router), depth, set^part, router)
}
