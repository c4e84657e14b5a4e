package topo

import "slices"

// Hypercube returns the binary cube on a power of two routers. Port i flips bit i, and Shape
// has an axis of two for each bit.
func Hypercube(n int) (*Graph, error) {
	bits, err := log2Size("hypercube", n)
	if err != nil {
		return nil, err
	}
	g := newCube(sizedName("hypercube", n), bits, bits)
	for x := range n {
		for i := range bits {
			g.join(Port{x, i}, Port{x ^ 1<<i, i})
		}
	}
	return g, nil
}

// Shuffle returns the shuffle-exchange network on a power of two routers, with two-way links.
// Port 0 rotates the address left, port 1 rotates it right, and port 2 flips bit 0. Where both
// rotations lead to the same router, only one of the two ports is present.
func Shuffle(n int) (*Graph, error) {
	bits, err := log2Size("shuffle", n)
	if err != nil {
		return nil, err
	}
	g := newCube(sizedName("shuffle-exchange network", n), bits, 3)
	g.Shape = nil
	for x := range n {
		g.join(Port{x, 0}, Port{2*x%n + 2*x/n, 1})
		g.join(Port{x, 2}, Port{(x ^ 1) % n, 2})
	}
	return g, nil
}

func newCube(name string, bits, ports int) *Graph {
	g := newGraph(name, 1<<bits, ports)
	g.Shape = slices.Repeat([]int{2}, bits)
	g.Layout = g.gridLayout(inOrder)
	return g
}

// CubeConnectedCycles returns a k-cube with a ring of k routers at each corner, n = k·2^k in
// all. Router corner·k + i is at place i of its ring: ports 0 and 1 lead to places i+1 and i-1,
// and port 2 flips bit i of the corner. Shape is the ring followed by the axes of the cube.
func CubeConnectedCycles(n int) (*Graph, error) {
	k, err := orderOf("ccc", n, "k·2^k for any k", func(k int) int { return (k + 1) << (k + 1) })
	if err != nil {
		return nil, err
	}
	k++
	g := newGraph(sizedName("cube-connected cycles", n), n, 3)
	g.Shape = append([]int{k}, slices.Repeat([]int{2}, k)...)
	for r := range n {
		g.join(Port{r, 0}, Port{g.Step(r, 0, 1), 1})
		g.join(Port{r, 2}, Port{g.Step(r, 1+r%k, 1), 2})
	}
	ring := circle(k)
	pitch := 2*radius(k) + 1
	for _, corner := range newCube("", k, 0).Layout {
		for _, p := range ring {
			g.Layout = append(g.Layout, Point{corner.X*pitch + p.X, corner.Y*pitch + p.Y})
		}
	}
	return g, nil
}
