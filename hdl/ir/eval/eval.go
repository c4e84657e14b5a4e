// Package eval is the plain reference evaluator of a design: whole numbers, one
// instance after another. It is slow, and shares nothing with the simulator or
// the emitter, which are tested against it.
package eval

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Instance is the state of a module and of all below it.
type Instance struct {
	module   *ir.Module
	input    func(port int) *big.Int
	inputs   map[int]*big.Int // of the top
	values   []*big.Int       // nil where not yet worked out
	regs     []*big.Int
	mems     []map[uint64]*big.Int
	children []*Instance
}

// New returns a design in the state after reset, with all else at zero.
func New(d *ir.Design) *Instance {
	inputs := map[int]*big.Int{}
	top := newInstance(d.Top(), func(port int) *big.Int { return orZero(inputs[port]) })
	top.inputs = inputs
	return top
}

func newInstance(m *ir.Module, input func(int) *big.Int) *Instance {
	in := &Instance{module: m, input: input, values: make([]*big.Int, len(m.Nodes))}
	for _, r := range m.Regs {
		in.regs = append(in.regs, orZero(r.Reset))
	}
	for range m.Mems {
		in.mems = append(in.mems, map[uint64]*big.Int{})
	}
	for _, child := range m.Instances {
		in.children = append(in.children, newInstance(child.Module, func(port int) *big.Int { return in.value(child.Ports[port]) }))
	}
	return in
}

func orZero(x *big.Int) *big.Int {
	if x == nil {
		return new(big.Int)
	}
	return x
}

// Set gives a value, which must fit, to the input with that index among the ports.
func (in *Instance) Set(port int, value *big.Int) {
	in.inputs[port] = value
	in.forget()
}

// Get returns the value of the port with that index.
func (in *Instance) Get(port int) *big.Int { return in.value(in.module.Ports[port].Node) }

// At returns the value of any node.
func (in *Instance) At(place ir.Place) *big.Int {
	for _, i := range place.Path {
		in = in.children[i]
	}
	return in.value(place.Node)
}

// Step makes a clock edge.
func (in *Instance) Step(reset bool) {
	in.each(func(in *Instance) {
		for id := range in.values {
			in.value(ir.ID(id))
		}
	})
	in.each(func(in *Instance) { in.commit(reset) })
	in.forget()
}

func (in *Instance) each(f func(*Instance)) {
	f(in)
	for _, child := range in.children {
		child.each(f)
	}
}

func (in *Instance) forget() { in.each(func(in *Instance) { clear(in.values) }) }

func (in *Instance) commit(reset bool) {
	for i, r := range in.module.Regs {
		if reset && r.Reset != nil {
			in.regs[i] = r.Reset
		} else if r.Enable == ir.None || in.values[r.Enable].Sign() != 0 {
			in.regs[i] = in.values[r.Next]
		}
	}
	for i, mem := range in.module.Mems {
		for _, w := range mem.Writes {
			if addr := in.values[w.Addr].Uint64(); in.values[w.Enable].Sign() != 0 && addr < uint64(mem.Depth) {
				in.mems[i][addr] = in.values[w.Data]
			}
		}
	}
}

func (in *Instance) value(id ir.ID) *big.Int {
	if in.values[id] == nil {
		in.values[id] = in.compute(&in.module.Nodes[id])
	}
	return in.values[id]
}

func (in *Instance) compute(n *ir.Node) *big.Int {
	switch n.Op {
	case ir.Const:
		return n.Value
	case ir.Input:
		return in.input(n.Ref)
	case ir.RegQ:
		return in.regs[n.Ref]
	case ir.MemRead:
		return orZero(in.mems[n.Ref][in.value(n.Args[0]).Uint64()])
	case ir.InstOut:
		return in.children[n.Ref].Get(n.Port)
	}
	args := make([]*big.Int, len(n.Args))
	for i, arg := range n.Args {
		args[i] = in.value(arg)
	}
	return in.module.Apply(n, args)
}
