package verilog

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// need says who needs a part of a module.
type need uint8

const (
	dead   need = iota
	formal      // only assertions
	hardware
)

// An expression past these limits is cut into wires: neither people nor parsers like it.
const (
	maxNesting  = 4
	maxOperands = 48
)

// plan is what will be written for one module.
type plan struct {
	*ir.Module
	top       bool
	values    []value // for each node
	memories  []part
	instances []instance
	processes []process
	ports     []string // the ports' names
	labels    []string // the assertions' names
	taken     names

	clocked, resets, asserts bool // here or in a descendant
}

// value is the plan for one node.
type value struct {
	name   string
	uses   int32
	need   need
	wire   bool // it goes by a name, and is not written out at each use
	output bool // that name is an output port's
}

type part struct {
	name string
	need need
}

type instance struct {
	part
	of *plan
}

// process is an always block: the registers that are enabled and reset alike.
type process struct {
	trigger
	regs []ir.Reg
}

type trigger struct {
	enable ir.ID
	resets bool
	need   need
}

func newPlan(m *ir.Module, children map[*ir.Module]*plan, top bool) *plan {
	p := &plan{Module: m, top: top, values: make([]value, len(m.Nodes)), memories: make([]part, len(m.Mems))}
	for _, inst := range m.Instances {
		p.instances = append(p.instances, instance{of: children[inst.Module]})
	}
	p.prune()
	p.groupRegisters()
	p.findImplicitPorts()
	p.chooseWires()
	return p
}

// prune finds what the outputs need, and then what only assertions do.
func (p *plan) prune() {
	var pending []ir.ID
	level := hardware
	keepInstance := func(i int) {
		if p.instances[i].need == dead {
			p.instances[i].need = level
			p.eachInput(i, func(_ int, id ir.ID) { pending = append(pending, id) })
		}
	}
	spread := func() {
		for len(pending) > 0 {
			id := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if id == ir.None || p.values[id].need != dead {
				continue
			}
			p.values[id].need = level
			n := &p.Nodes[id]
			pending = append(pending, n.Args...)
			switch {
			case n.Op == ir.RegQ:
				pending = append(pending, p.Regs[n.Ref].Next, p.Regs[n.Ref].Enable)
			case n.Op == ir.InstOut:
				keepInstance(n.Ref)
			case n.Op == ir.MemRead && p.memories[n.Ref].need == dead:
				p.memories[n.Ref].need = level
				for _, w := range p.Mems[n.Ref].Writes {
					pending = append(pending, w.Enable, w.Addr, w.Data)
				}
			}
		}
	}
	for _, port := range p.Ports {
		pending = append(pending, port.Node)
	}
	spread()

	level = formal
	for _, a := range p.Asserts {
		pending = append(pending, a.Cond)
	}
	for i, inst := range p.instances {
		if inst.of.asserts {
			keepInstance(i)
		}
	}
	spread()
}

// eachInput calls f with each input port of an instance and what drives it.
func (p *plan) eachInput(instance int, f func(port int, driver ir.ID)) {
	inst := &p.Instances[instance]
	for i, id := range inst.Ports {
		if inst.Module.Ports[i].Dir == ir.In {
			f(i, id)
		}
	}
}

func (p *plan) groupRegisters() {
	index := map[trigger]int{}
	for _, r := range p.Regs {
		t := trigger{r.Enable, r.Reset != nil, p.values[r.Q].need}
		if t.need == dead {
			continue
		}
		if _, ok := index[t]; !ok {
			index[t] = len(p.processes)
			p.processes = append(p.processes, process{trigger: t})
		}
		p.processes[index[t]].regs = append(p.processes[index[t]].regs, r)
	}
}

func (p *plan) findImplicitPorts() {
	p.asserts = len(p.Asserts) > 0
	p.resets = slices.ContainsFunc(p.processes, func(g process) bool { return g.resets })
	p.clocked = len(p.processes) > 0 || slices.ContainsFunc(p.memories, func(m part) bool { return m.need != dead })
	for _, inst := range p.instances {
		if inst.need != dead {
			p.asserts = p.asserts || inst.of.asserts
			p.resets = p.resets || inst.of.resets
			p.clocked = p.clocked || inst.of.clocked
		}
	}
	p.resets = p.resets || p.asserts || p.top
	p.clocked = p.clocked || p.resets
}

// eachSink calls f for each use of a node by something that is no node, with
// the name of that thing and the node's role in it.
func (p *plan) eachSink(f func(id ir.ID, owner, role string)) {
	for _, port := range p.Ports {
		if port.Dir == ir.Out {
			f(port.Node, port.Name, "")
		}
	}
	for _, g := range p.processes {
		if g.enable != ir.None {
			f(g.enable, g.regs[0].Name, "en")
		}
		for _, r := range g.regs {
			f(r.Next, r.Name, "d")
		}
	}
	for i, mem := range p.Mems {
		if p.memories[i].need == dead {
			continue
		}
		for _, w := range mem.Writes {
			f(w.Enable, mem.Name, "we")
			f(w.Addr, mem.Name, "waddr")
			f(w.Data, mem.Name, "wdata")
		}
	}
	for i, inst := range p.Instances {
		if p.instances[i].need != dead {
			p.eachInput(i, func(port int, id ir.ID) { f(id, inst.Name, inst.Module.Ports[port].Name) })
		}
	}
	for _, a := range p.Asserts {
		f(a.Cond, a.Name, "holds")
	}
}
