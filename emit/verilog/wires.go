package verilog

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// chooseWires gives a wire to each value that is named, shared, selected from
// or too large to write out.
func (p *plan) chooseWires() {
	p.countUses()
	type size struct{ nesting, operands int }
	sizes := make([]size, len(p.Nodes))
	for id := range p.Nodes {
		n, v := &p.Nodes[id], &p.values[id]
		if v.need == dead {
			if n.Op == ir.InstOut { // an instance's every output is connected
				v.wire = true
			}
			continue
		}
		s := size{0, 1}
		if n.Op.IsOperator() && n.Op != ir.Slice {
			s.operands = 0
			for i, arg := range n.Args {
				inner := sizes[arg]
				if n.Op != ir.Not && !p.continues(n, i) {
					inner.nesting++
				}
				s = size{max(s.nesting, inner.nesting), s.operands + inner.operands}
			}
		}
		source := !n.Op.IsOperator() && n.Op != ir.Const
		shared := v.uses > 1 && !p.isBrief(ir.ID(id))
		if source || shared || v.wire || n.Name != "" || s.nesting >= maxNesting || s.operands > maxOperands {
			v.wire, s = true, size{0, 1}
		}
		sizes[id] = s
	}
}

func (p *plan) countUses() {
	p.eachSink(func(id ir.ID, _, _ string) { p.values[id].uses++ })
	for id := range p.Nodes {
		n := &p.Nodes[id]
		if p.values[id].need == dead || n.Op == ir.InstOut {
			continue
		}
		for _, arg := range n.Args {
			p.values[arg].uses++
		}
		// Verilog selects bits only from a name.
		if n.Op == ir.Slice || n.Op == ir.Index {
			p.values[n.Args[0]].wire = true
		}
		if n.Op == ir.Index && p.Nodes[n.Args[1]].Op != ir.Const && p.canOverrun(n) {
			p.values[n.Args[1]].wire = true
		}
	}
}

// canOverrun reports whether the position of an Index can be past the end.
func (p *plan) canOverrun(n *ir.Node) bool {
	return ir.AddrBits(p.Nodes[n.Args[0]].Width+1) <= p.Nodes[n.Args[1]].Width
}

// isBrief reports whether writing a value out is as short as naming it.
func (p *plan) isBrief(id ir.ID) bool {
	switch n := &p.Nodes[id]; n.Op {
	case ir.Const:
		return n.Value.BitLen() <= 64
	case ir.Not, ir.Repeat:
		return p.values[n.Args[0]].wire || p.Nodes[n.Args[0]].Op == ir.Slice
	default:
		return n.Op == ir.Slice
	}
}

// continues reports whether argument i of n is written as more of the same
// chain, as in a & b & c, and not in brackets.
func (p *plan) continues(n *ir.Node, i int) bool {
	arg := n.Args[i]
	if p.values[arg].wire || p.Nodes[arg].Op != n.Op {
		return false
	}
	return slices.Contains([]ir.Op{ir.And, ir.Or, ir.Xor, ir.Cat}, n.Op) || n.Op == ir.Mux && i == 2 || n.Op == ir.Add && i == 0
}
