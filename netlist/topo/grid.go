package topo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Forward is the port of a mesh or two-way torus that leads up an axis.
func Forward(axis int) int { return 2 * axis }

// Backward is the port of a mesh or two-way torus that leads down an axis.
func Backward(axis int) int { return 2*axis + 1 }

// Line returns n routers in a row: a mesh of one axis.
func Line(n int) (*Graph, error) { return mesh("line", []int{n}, 2) }

// Mesh returns a grid with any number of axes. Its ports are [Forward] and [Backward].
func Mesh(shape ...int) (*Graph, error) { return mesh("mesh", shape, 2*len(shape)) }

func mesh(kind string, shape []int, ports int) (*Graph, error) {
	g, err := newGrid(kind, shape, ports)
	if err != nil {
		return nil, err
	}
	for r := range g.Routers() {
		for axis, x := range g.Coordinates(r) {
			if x+1 < shape[axis] {
				g.join(Port{r, Forward(axis)}, Port{g.Step(r, axis, 1), Backward(axis)})
			}
		}
	}
	return g, nil
}

// Torus returns a mesh whose axes wrap around: the k-ary n-cube. An axis of one or two routers
// stays as it is in the mesh, since its ends are neighbours already.
func Torus(shape ...int) (*Graph, error) { return torus("torus", shape) }

func torus(kind string, shape []int) (*Graph, error) {
	g, err := mesh(kind, shape, 2*len(shape))
	if err != nil {
		return nil, err
	}
	for r := range g.Routers() {
		for axis := range shape {
			g.join(Port{r, Forward(axis)}, Port{g.Step(r, axis, 1), Backward(axis)})
		}
	}
	return g, nil
}

// OneWayTorus returns a torus whose links only lead up each axis. Port a sends to the next
// router along axis a, and hears from the one before.
func OneWayTorus(shape ...int) (*Graph, error) { return oneWayTorus("one-way torus", shape) }

func oneWayTorus(kind string, shape []int) (*Graph, error) {
	g, err := newGrid(kind, shape, len(shape))
	if err != nil {
		return nil, err
	}
	for r := range g.Routers() {
		for axis := range shape {
			g.point(Port{r, axis}, Port{g.Step(r, axis, 1), axis})
		}
	}
	return g, nil
}

// Systolic returns a two-axis mesh with a diagonal across each square: port 4 leads up both
// axes at once and port 5 down both.
func Systolic(shape ...int) (*Graph, error) {
	if err := checkFlat("systolic", shape); err != nil {
		return nil, err
	}
	g, err := mesh("systolic array", shape, 6)
	if err != nil {
		return nil, err
	}
	for r, ports := range g.Out {
		if ports[Forward(0)] != Absent && ports[Forward(1)] != Absent {
			g.join(Port{r, 4}, Port{r + shape[0] + 1, 5})
		}
	}
	return g, nil
}

func checkFlat(kind string, shape []int) error {
	if len(shape) != 2 {
		return fmt.Errorf("%s size %s does not have two axes: use a size such as 8x8", kind, shapeName(shape))
	}
	return nil
}

// MaxAxes is all that MaxEndpoints leaves room for, axes of one router aside.
const MaxAxes = 12

// newGrid returns the unlinked routers of a grid.
func newGrid(kind string, shape []int, ports int) (*Graph, error) {
	if len(shape) < 1 || len(shape) > MaxAxes {
		return nil, fmt.Errorf("%s size has %d axes: use 1 to %d, as in 4x4", kind, len(shape), MaxAxes)
	}
	n := 1
	for _, k := range shape {
		if k < 1 || k > MaxEndpoints/n {
			return nil, fmt.Errorf("%s size %s is out of range: use at least 1 router along each axis and at most %d in all",
				kind, shapeName(shape), MaxEndpoints)
		}
		n *= k
	}
	name := shapeName(shape) + " " + kind
	if len(shape) == 1 {
		name = sizedName(kind, n)
	}
	g := newGraph(name, n, ports)
	g.Shape = slices.Clone(shape)
	g.Layout = g.gridLayout(inOrder)
	return g, nil
}

func sizedName(kind string, n int) string { return fmt.Sprintf("%d-node %s", n, kind) }

func shapeName(shape []int) string {
	sizes := make([]string, len(shape))
	for i, k := range shape {
		sizes[i] = strconv.Itoa(k)
	}
	return strings.Join(sizes, "x")
}

// Coordinates returns a router's place along each axis of Shape.
func (g *Graph) Coordinates(router int) []int {
	at := make([]int, len(g.Shape))
	for axis, k := range g.Shape {
		at[axis], router = router%k, router/k
	}
	return at
}

// Step returns the router that lies by places further along an axis of Shape, wrapping around.
func (g *Graph) Step(router, axis, by int) int {
	stride, k := 1, g.Shape[axis]
	for _, faster := range g.Shape[:axis] {
		stride *= faster
	}
	x := router / stride % k
	return router + (((x+by)%k+k)%k-x)*stride
}
