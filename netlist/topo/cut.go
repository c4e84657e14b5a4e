package topo

// A cut divides the routers in two, and narrows itself by Fiduccia and Mattheyses's method.
type cut struct {
	around adjacency
	side   []int
	size   [2]int
	width  int
	gain   []int // by how much moving a router would narrow the cut
}

// newCut puts the first half of order on one side.
func newCut(around adjacency, order []int32) *cut {
	n := len(order)
	c := &cut{around: around, side: make([]int, n), size: [2]int{n, 0}, gain: make([]int, n)}
	for r, far := range around {
		c.gain[r] = -len(far)
	}
	for _, r := range order[:n/2] {
		c.move(r)
	}
	return c
}

func (c *cut) move(r int32) {
	c.size[c.side[r]]--
	c.side[r] ^= 1
	c.size[c.side[r]]++
	c.width -= c.gain[r]
	c.gain[r] = -c.gain[r]
	for _, to := range c.around[r] {
		c.gain[to] += 4*(c.side[to]^c.side[r]) - 2
	}
}

// refine returns the width once no pass improves it.
func (c *cut) refine() int {
	for {
		before := c.width
		if c.pass(); c.width == before {
			return c.width
		}
	}
}

// pass moves every router once, always the most gainful of the larger side, and then goes back
// to the narrowest even division that it met.
func (c *cut) pass() {
	n := len(c.side)
	// Routers wait by side and gain. An entry whose gain has since changed is skipped.
	buckets, top := [2][][]int32{make([][]int32, 2*n), make([][]int32, 2*n)}, [2]int{}
	moved := make([]bool, n)
	offer := func(r int32) {
		if side, at := c.side[r], c.gain[r]+n; !moved[r] {
			buckets[side][at], top[side] = append(buckets[side][at], r), max(top[side], at)
		}
	}
	take := func(side int) int32 {
		for {
			bucket := &buckets[side][top[side]]
			if len(*bucket) == 0 {
				top[side]--
				continue
			}
			r := (*bucket)[len(*bucket)-1]
			*bucket = (*bucket)[:len(*bucket)-1]
			if !moved[r] && c.gain[r]+n == top[side] {
				return r
			}
		}
	}
	for r := range n {
		offer(int32(r))
	}
	var moves []int32
	best, kept, side := c.width, 0, 0
	if c.size[1] > c.size[0] {
		side = 1
	}
	for ; len(moves) < n; side ^= 1 {
		r := take(side)
		moved[r], moves = true, append(moves, r)
		c.move(r)
		for _, to := range c.around[r] {
			offer(to)
		}
		if c.width < best && min(c.size[0], c.size[1]) == n/2 {
			best, kept = c.width, len(moves)
		}
	}
	for _, r := range moves[kept:] {
		c.move(r)
	}
}
