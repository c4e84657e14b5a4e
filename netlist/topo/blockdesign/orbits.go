package blockdesign

import (
	"context"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

// Work allowed to the search among orbits: for one multiplier, and in all.
const (
	multiplierEffort = 1 << 18
	orbitEffort      = 1 << 28
)

// byMultiplier returns a design of the first of sizes at which it finds one whose offsets some
// multiplier maps onto themselves. Such sets are unions of a few orbits, so they are quick to
// try, and beyond the reach of backtracking they are most of what is known.
func byMultiplier(ctx context.Context, sizes []int, radix, paths int) Design {
	effort := orbitEffort
	for _, n := range sizes {
		inverse, tried := inverses(n), make([]bool, n)
		for t := 2; t < n-1 && effort > 0 && ctx.Err() == nil; t++ {
			if inverse[t] == 0 || tried[t] {
				continue
			}
			s := &orbitSearch{problem: problem{n: n, radix: radix, paths: paths}, orbits: orbits(n, t), count: make([]int, n)}
			// The powers of t that generate the same group have the same orbits.
			group := s.orbits[1]
			for exponent, unit := range inverses(len(group)) {
				tried[group[exponent]] = tried[group[exponent]] || unit != 0
			}
			if s.extend(0) {
				return s.design(s.offsets)
			}
			effort -= s.work + n
		}
	}
	return Design{}
}

// orbits returns the cycles of multiplication by t: that of 0, that of 1, and the others.
func orbits(n, t int) [][]int {
	multiply := make(perm.Perm, n)
	for x := range multiply {
		multiply[x] = x * t % n
	}
	return multiply.Cycles()
}

type orbitSearch struct {
	problem
	orbits  [][]int
	offsets []int
	count   []int // by difference
	excess  int   // occurrences past σ, a σ+2nd counting for more than is ever allowed
	work    int
}

// extend adds orbits, from the given one on, until the offsets are complete.
func (s *orbitSearch) extend(first int) bool {
	if len(s.offsets) == s.radix {
		return true
	}
	delta := s.radix*(s.radix-1) - s.paths*(s.n-1)
	for i := first; i < len(s.orbits) && s.work < multiplierEffort; i++ {
		s.work++
		orbit, before := s.orbits[i], len(s.offsets)
		if before+len(orbit) > s.radix {
			continue
		}
		for j := 0; j < len(orbit) && s.excess <= delta; j++ {
			s.tally(orbit[j], 1)
			s.offsets = append(s.offsets, orbit[j])
		}
		if s.excess <= delta && s.extend(i+1) {
			return true
		}
		for last := len(s.offsets) - 1; last >= before; last-- {
			x := s.offsets[last]
			s.offsets = s.offsets[:last]
			s.tally(x, -1)
		}
	}
	return false
}

// tally adds or removes the differences between x and the offsets.
func (s *orbitSearch) tally(x, sign int) {
	s.work += 2 * len(s.offsets)
	for _, a := range s.offsets {
		d := max(x-a, a-x)
		for _, d := range [2]int{d, s.n - d} {
			occurrence := s.count[d] + max(sign, 0)
			s.count[d] += sign
			if occurrence == s.paths+1 {
				s.excess += sign
			} else if occurrence > s.paths {
				s.excess += sign * s.n
			}
		}
	}
}
