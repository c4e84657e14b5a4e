package barrier

import (
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"
)

// The largest medium.
const (
	MaxNodes    = 4096
	MaxBarriers = 4096
)

// Config describes a medium.
type Config struct {
	Shape   []int // nodes along each axis of the mesh, the fastest first
	Layers  int   // physical layers, n
	Virtual int   // virtual layers in each, p
	Corner  bool  // the root is node 0, not the node at the center
}

// Check reports what is out of range. The other methods expect a Config that passes.
func (c Config) Check() error {
	var all *multierror.Error
	nodes := min(len(c.Shape), 1)
	for _, k := range c.Shape {
		nodes = min(nodes*min(max(k, 0), MaxNodes+1), MaxNodes+1)
	}
	if nodes < 1 || nodes > MaxNodes {
		all = multierror.Append(all, fmt.Errorf(
			"size %v is out of range: use at least 1 node along each axis and at most %d in all", c.Shape, MaxNodes))
	}
	if c.Layers < 1 || c.Virtual < 1 || c.Layers > MaxBarriers/c.Virtual {
		all = multierror.Append(all, fmt.Errorf(
			"layers %d and virtual %d are out of range: use at least 1 of each, and at most %d barriers (layers × virtual)",
			c.Layers, c.Virtual, MaxBarriers))
	}
	return all.ErrorOrNil()
}

// Nodes returns the number of nodes.
func (c Config) Nodes() int { return c.stride(len(c.Shape)) }

// Barriers returns the number of barriers that can be in use at once.
func (c Config) Barriers() int { return c.Layers * c.Virtual }

// Root returns the node at which the waves turn round.
func (c Config) Root() int {
	root := 0
	for axis := range c.Shape {
		root += c.rootAt(axis) * c.stride(axis)
	}
	return root
}

// Distance returns the links between a node and the root. Nodes at one distance form a front.
func (c Config) Distance(node int) int {
	distance := 0
	for axis := range c.Shape {
		offset := c.coordinate(node, axis) - c.rootAt(axis)
		distance += max(offset, -offset)
	}
	return distance
}

// Radius returns the greatest distance from the root, R.
func (c Config) Radius() int {
	radius := 0
	for axis, k := range c.Shape {
		radius += max(c.rootAt(axis), k-1-c.rootAt(axis))
	}
	return radius
}

// Latency returns the most cycles from the one in which the last member's
// arrival is taken to the last member's done. A join always takes one more.
func (c Config) Latency() int { return 2*c.Radius() + c.Virtual + 3 }

// ThesisGates returns the gates in a cell of the thesis, if it lists this medium's.
func (c Config) ThesisGates() (gates int, listed bool) {
	axes := slices.DeleteFunc(slices.Clone(c.Shape), func(k int) bool { return k == 1 })
	if len(axes) != 2 || c.Layers != c.Virtual {
		return 0, false
	}
	gates, listed = map[int]int{4: 612, 8: 1992, 16: 7012, 32: 26024}[c.Layers]
	return gates, listed
}

func (c Config) rootAt(axis int) int {
	if c.Corner {
		return 0
	}
	return c.Shape[axis] / 2
}

func (c Config) coordinate(node, axis int) int { return node / c.stride(axis) % c.Shape[axis] }

func (c Config) stride(axis int) int {
	stride := 1
	for _, k := range c.Shape[:axis] {
		stride *= k
	}
	return stride
}

// heading is a direction in which some link leads away from the root.
type heading struct{ axis, step int }

// headings returns those that the mesh has, and the axes that they lie on.
func (c Config) headings() (outward []heading, axes []int) {
	for axis, k := range c.Shape {
		if k > 1 {
			axes = append(axes, axis)
		}
		if c.rootAt(axis) > 0 {
			outward = append(outward, heading{axis, -1})
		}
		if c.rootAt(axis) < k-1 {
			outward = append(outward, heading{axis, 1})
		}
	}
	return outward, axes
}

// farther returns the neighbour on a heading, if it is farther from the root.
func (c Config) farther(node int, h heading) (neighbour int, ok bool) {
	x := c.coordinate(node, h.axis)
	ok = (x-c.rootAt(h.axis))*h.step >= 0 && x+h.step >= 0 && x+h.step < c.Shape[h.axis]
	return node + h.step*c.stride(h.axis), ok
}

// nearer returns the neighbour along an axis that is nearer to the root, if there is one.
func (c Config) nearer(node, axis int) (neighbour int, ok bool) {
	step := min(max(c.rootAt(axis)-c.coordinate(node, axis), -1), 1)
	return node + step*c.stride(axis), step != 0
}
