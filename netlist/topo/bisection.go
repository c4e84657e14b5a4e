package topo

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// bisection returns a lower and an upper bound on the links whose removal halves the routers.
func (g *Graph) bisection(around adjacency) (lower, upper int) {
	n := len(around)
	if n < 2 {
		return 0, 0
	}
	lower, upper = congestionBound(around), n*n
	for _, far := range around {
		lower = max(lower, len(far)+1-(n+1)/2) // these neighbours do not fit in the router's half
	}
	try := func(order []int32) {
		if upper > lower {
			upper = min(upper, newCut(around, order).refine())
		}
	}
	s := newSweep(around)
	s.from(0)
	for axis := range slices.Backward(g.Shape) {
		place := make([]int, n)
		for r := range place {
			place[r] = g.Coordinates(r)[axis]*n + r
		}
		try(slices.SortedFunc(slices.Values(s.order), func(a, b int32) int { return cmp.Compare(place[a], place[b]) }))
	}
	try(slices.Sorted(slices.Values(s.order)))
	try(slices.SortedStableFunc(slices.Values(s.order), func(a, b int32) int { return cmp.Compare(g.Layout[a].X, g.Layout[b].X) }))
	random := rand.New(rand.NewPCG(1, 1))
	for range 16 {
		s.from(random.IntN(n))
		try(s.order)
	}
	if upper > lower && n <= 64 {
		var settled bool
		if upper, settled = exactBisection(s, upper); settled {
			lower = upper
		}
	}
	return lower, upper
}

// congestionBound routes one unit between every two routers. Whatever the halves, all the units
// between them cross the cut, and no link carries more than the busiest. The first shortest path
// in port order is dimension order on grids and cubes, which makes the bound exact there.
func congestionBound(around adjacency) int {
	n := len(around)
	load, s, behind := make([][]int32, n), newSweep(around), make([]int32, n)
	for r := range load {
		load[r] = make([]int32, len(around[r]))
	}
	for source := range n {
		s.from(source)
		clear(behind)
		for _, r := range slices.Backward(s.order[1:]) {
			behind[r]++
			behind[s.parent[r]] += behind[r]
			load[r][slices.Index(around[r], s.parent[r])] += behind[r]
		}
	}
	busiest := 0
	for r, far := range around {
		for i, to := range far {
			busiest = max(busiest, int(load[r][i]+load[to][slices.Index(around[to], int32(r))]))
		}
	}
	return (2*(n/2)*((n+1)/2) + busiest - 1) / busiest
}

// exactBisection looks among at most 64 routers for a cut narrower than best, by branch and
// bound. It reports whether it finished within its allowance of steps.
func exactBisection(s *sweep, best int) (width int, settled bool) {
	n, steps := len(s.next), 1<<19
	linked := make([]uint64, n)
	for r, far := range s.next {
		for _, to := range far {
			linked[r] |= 1 << to
		}
	}
	var place func(i int, left, right uint64, width int)
	place = func(i int, left, right uint64, width int) {
		if steps--; steps < 0 || max(bits.OnesCount64(left), bits.OnesCount64(right)) > (n+1)/2 {
			return
		}
		bound := width
		for _, r := range s.order[i:] {
			bound += min(bits.OnesCount64(linked[r]&left), bits.OnesCount64(linked[r]&right))
		}
		if bound >= best {
			return
		}
		if i == n {
			best = width
			return
		}
		r := s.order[i]
		place(i+1, left|1<<r, right, width+bits.OnesCount64(linked[r]&right))
		place(i+1, left, right|1<<r, width+bits.OnesCount64(linked[r]&left))
	}
	place(1, 1<<s.order[0], 0, 0)
	return best, steps >= 0
}
