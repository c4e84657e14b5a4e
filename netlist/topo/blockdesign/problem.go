package blockdesign

import (
	"math/bits"
	"slices"
)

// A problem asks for radix offsets modulo n in which every difference
// occurs paths or paths+1 times.
type problem struct {
	n, radix, paths int
	// The first ordered offsets are chosen in ascending order, and only canonical sets of them.
	ordered int
	inverse []int
}

// newProblem prepares for backtracking. Testing for canonical sets pays near the root only.
func newProblem(n, radix, paths int) *problem {
	return &problem{n, radix, paths, min(radix-5, 6+paths/2, 12), inverses(n)}
}

// inverses returns each residue's inverse modulo n, or 0 where there is none.
func inverses(n int) []int {
	inverse := make([]int, n)
	for a := 1; a < n; a++ {
		r, nextR, t, nextT := n, a, 0, 1
		for nextR != 0 {
			r, nextR, t, nextT = nextR, r%nextR, nextT, t-r/nextR*nextT
		}
		if r == 1 {
			inverse[a] = (t + n) % n
		}
	}
	return inverse
}

// slack is the number of pairs of offsets left over once every difference has occurred paths times.
func (p *problem) slack() int {
	needed := (p.n - 1) / 2 * p.paths
	if p.n%2 == 0 {
		needed += (p.paths + 1) / 2
	}
	return p.radix*(p.radix-1)/2 - needed
}

// canonical reports whether a short ascending set is lexicographically the least of its images
// x → (x-a)/(b-a). Translations and multipliers map designs to designs, and every prefix of a
// least image is itself a least image, so no other prefix needs to be explored.
func (p *problem) canonical(set []int) bool {
	var rank [maxSearched]uint8 // one more than the position in set
	for i, x := range set {
		rank[x] = uint8(i + 1)
	}
	n := uint32(p.n)
	for _, a := range slices.Backward(set) {
		for _, b := range set {
			multiplier := uint32(p.inverse[uint32(b-a+p.n)%n])
			if multiplier == 0 {
				continue
			}
			shared, firstNew := uint64(1), n
			for _, x := range set {
				image := uint32(x-a+p.n) * multiplier % n
				shared |= 1 << rank[image]
				if rank[image] == 0 {
					firstNew = min(firstNew, image)
				}
			}
			if lost := bits.TrailingZeros64(^shared) - 1; lost < len(set) && int(firstNew) < set[lost] {
				return false
			}
		}
	}
	return true
}

// design returns the least image of a solution, so that what is printed does not depend on how
// it was found.
func (p *problem) design(offsets []int) Design {
	var least []int
	inverse, image := inverses(p.n), make([]int, len(offsets))
	for _, a := range offsets {
		for _, b := range offsets {
			if multiplier := inverse[(b-a+p.n)%p.n]; multiplier != 0 {
				for i, x := range offsets {
					image[i] = (x - a + p.n) * multiplier % p.n
				}
				if slices.Sort(image); least == nil || slices.Compare(image, least) < 0 {
					least = slices.Clone(image)
				}
			}
		}
	}
	return Design{Points: p.n, Paths: p.paths, Offsets: least}
}
