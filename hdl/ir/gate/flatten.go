package gate

import "github.com/weft-hdl/weft/hdl/ir"

// Circuit is a module in gates. Its leaves are the bits of its inputs,
// registers, memory reads and boxes' outputs.
type Circuit struct {
	*Graph
	Root   *Frame
	Frames []*Frame // every instance that was opened, parents first
	Boxes  []*Frame // every instance that was left closed
}

// Frame is one instance of a module within a Circuit.
type Frame struct {
	Module   *ir.Module
	Parent   *Frame
	Instance int // among Parent.Module.Instances
	Children []*Frame
	Boxed    bool // only its ports have bits

	graph  *Graph
	values [][]Lit
}

// Flatten lowers a module and its descendants. An instance of a module for
// which boxed returns true is left closed; boxed may be nil.
func Flatten(m *ir.Module, boxed func(*ir.Module) bool) *Circuit {
	c := &Circuit{Graph: NewGraph(), Root: &Frame{Module: m}}
	var open func(f *Frame)
	open = func(f *Frame) {
		f.graph, f.values = c.Graph, make([][]Lit, len(f.Module.Nodes))
		c.Frames = append(c.Frames, f)
		for i, inst := range f.Module.Instances {
			child := &Frame{Module: inst.Module, Parent: f, Instance: i, Boxed: boxed != nil && boxed(inst.Module)}
			f.Children = append(f.Children, child)
			if child.Boxed {
				c.Boxes = append(c.Boxes, child)
			} else {
				open(child)
			}
		}
	}
	open(c.Root)
	for _, f := range c.Frames {
		for id := range f.values {
			f.Bits(ir.ID(id))
		}
	}
	return c
}

// Port returns the bits of a port, least significant first.
func (f *Frame) Port(i int) []Lit {
	if f.Boxed {
		return f.Parent.Bits(f.Parent.Module.Instances[f.Instance].Ports[i])
	}
	return f.Bits(f.Module.Ports[i].Node)
}

// Bits returns the bits of a node, least significant first.
func (f *Frame) Bits(id ir.ID) []Lit {
	if f.values[id] == nil {
		f.values[id] = f.lower(&f.Module.Nodes[id])
	}
	return f.values[id]
}

func (f *Frame) lower(n *ir.Node) []Lit {
	switch {
	case n.Op == ir.Const:
		return Constant(n.Width, n.Value)
	case n.Op == ir.Input && f.Parent != nil:
		return f.Parent.Bits(f.Parent.Module.Instances[f.Instance].Ports[n.Ref])
	case n.Op == ir.InstOut && !f.Children[n.Ref].Boxed:
		return f.Children[n.Ref].Port(n.Port)
	case !n.Op.IsOperator():
		return f.graph.Leaves(n.Width)
	}
	args := make([][]Lit, len(n.Args))
	for i, arg := range n.Args {
		args[i] = f.Bits(arg)
	}
	return f.graph.Apply(n, args)
}
