package topo

import (
	"fmt"
	"slices"
)

// Ring returns a torus of one axis.
func Ring(n int) (*Graph, error) { return onCircle(torus("ring", []int{n})) }

// OneWayRing returns a one-way torus of one axis.
func OneWayRing(n int) (*Graph, error) { return onCircle(oneWayTorus("one-way ring", []int{n})) }

func onCircle(g *Graph, err error) (*Graph, error) {
	if err == nil {
		g.Layout = circle(g.Routers())
	}
	return g, err
}

// Chordal returns a ring, on ports 0 and 1, in which port 2 joins each even router x to
// x+chord. A chord of 0 asks for the shortest one that gives the least diameter.
func Chordal(n, chord int) (*Graph, error) {
	if err := checkSize("chordal", n); err != nil {
		return nil, err
	}
	if n < 6 || n%2 != 0 {
		return nil, fmt.Errorf("chordal size %d is not an even number from 6 up: use %d", n, max(6, n+1))
	}
	if chord == 0 {
		chord = bestChord(n)
	}
	if chord < 3 || chord > n-3 || chord%2 == 0 {
		return nil, fmt.Errorf("chord %d does not suit a ring of %d: use an odd number from 3 to %d", chord, n, n-3)
	}
	g := newGraph(fmt.Sprintf("%d-node chordal ring with chord %d", n, chord), n, 3)
	g.addStride(0, 1)
	for x := 0; x < n; x += 2 {
		g.join(Port{x, 2}, Port{(x + chord) % n, 2})
	}
	g.Layout = circle(n)
	return g, nil
}

// bestChord searches from one router only, since a chordal ring looks the same from all of them.
func bestChord(n int) int {
	next := make(adjacency, n)
	for x := range next {
		next[x] = []int32{int32((x + 1) % n), int32((x + n - 1) % n), 0}
	}
	best, least, s := 0, n, newSweep(next)
	for chord := 3; chord <= n/2; chord += 2 {
		for x := 0; x < n; x += 2 {
			y := (x + chord) % n
			next[x][2], next[y][2] = int32(y), int32(x)
		}
		if diameter := int(slices.Max(s.from(0))); diameter < least {
			best, least = chord, diameter
		}
	}
	return best
}

// Barrel returns the barrel shifter on a power of two routers: port 2i leads to x+2^i and port
// 2i+1 to x-2^i. The longest stride leads to the same router both ways, and has one port.
func Barrel(n int) (*Graph, error) {
	bits, err := log2Size("barrel", n)
	if err != nil {
		return nil, err
	}
	g := newGraph(sizedName("barrel shifter", n), n, max(2*bits-1, 0))
	for i := range bits {
		g.addStride(2*i, 1<<i)
	}
	g.Layout = circle(n)
	return g, nil
}

// Illiac returns a grid of two axes whose columns wrap around and whose rows join end to end in
// one spiral: ports 0 to 3 lead to x+1, x-1, x+width and x-width, modulo the number of routers.
// A stride of half way round uses its even port only.
func Illiac(shape ...int) (*Graph, error) {
	if err := checkFlat("illiac", shape); err != nil {
		return nil, err
	}
	g, err := newGrid("Illiac mesh", shape, 4)
	if err != nil {
		return nil, err
	}
	g.addStride(0, 1)
	g.addStride(2, shape[0])
	return g, nil
}

// addStride joins each router x, by the given port, to the next port of x+stride.
func (g *Graph) addStride(port, stride int) {
	n, back := g.Routers(), port+1
	if 2*stride == n {
		back = port
	}
	for x := range n {
		g.join(Port{x, port}, Port{(x + stride) % n, back})
	}
}
