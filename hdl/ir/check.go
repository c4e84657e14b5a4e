package ir

import (
	"fmt"
	"slices"
)

// Check returns the first broken invariant of the module. Package hdl never
// produces one; Check is for tests of code that builds or rewrites modules.
func (m *Module) Check() error {
	for id := range m.Nodes {
		n := &m.Nodes[id]
		if slices.ContainsFunc(n.Args, func(arg ID) bool { return arg < 0 || int(arg) >= id }) {
			return fmt.Errorf("%s: v%d comes before an argument", m.Name, id)
		}
		if n.Width < 1 || !m.wellFormed(ID(id)) {
			return fmt.Errorf("%s: v%d is a malformed %v", m.Name, id, n.Op)
		}
	}
	var err error
	need := func(what string, id ID, width int) {
		if err == nil && (id < 0 || int(id) >= len(m.Nodes) || m.Nodes[id].Width != width) {
			err = fmt.Errorf("%s: %s needs a node of %d bits", m.Name, what, width)
		}
	}
	for _, p := range m.Ports {
		need(p.Name, p.Node, p.Width)
	}
	for _, r := range m.Regs {
		need(r.Name, r.Next, m.Nodes[r.Q].Width)
		if r.Enable != None {
			need(r.Name, r.Enable, 1)
		}
	}
	for _, mem := range m.Mems {
		for _, w := range mem.Writes {
			need(mem.Name, w.Enable, 1)
			need(mem.Name, w.Addr, AddrBits(mem.Depth))
			need(mem.Name, w.Data, mem.Width)
		}
	}
	for _, inst := range m.Instances {
		for i, p := range inst.Module.Ports {
			need(inst.Name+"."+p.Name, inst.Ports[i], p.Width)
		}
	}
	for _, a := range m.Asserts {
		need(a.Name, a.Cond, 1)
	}
	return err
}

func (m *Module) wellFormed(id ID) bool {
	n := &m.Nodes[id]
	w := make([]int, len(n.Args))
	sum := 0
	for i, arg := range n.Args {
		w[i] = m.Nodes[arg].Width
		sum += w[i]
	}
	takes := func(widths ...int) bool { return slices.Equal(w, widths) }
	switch n.Op {
	case Const:
		return takes() && n.Value.Sign() >= 0 && n.Value.BitLen() <= n.Width
	case Input:
		return takes() && m.Ports[n.Ref].Dir == In && m.Ports[n.Ref].Node == id
	case RegQ:
		return takes() && m.Regs[n.Ref].Q == id
	case MemRead:
		return takes(AddrBits(m.Mems[n.Ref].Depth)) && n.Width == m.Mems[n.Ref].Width
	case InstOut:
		inst := m.Instances[n.Ref]
		var drivers []ID
		for _, port := range inst.Module.Depends(inst.Module.Ports[n.Port].Node) {
			drivers = append(drivers, inst.Ports[port])
		}
		return inst.Ports[n.Port] == id && slices.Equal(n.Args, drivers)
	case Not:
		return takes(n.Width)
	case And, Or, Xor, Add, Sub, Mul:
		return takes(n.Width, n.Width)
	case Eq, Lt:
		return n.Width == 1 && takes(sum/2, sum/2)
	case Any, All, Parity:
		return n.Width == 1 && takes(sum)
	case Mux:
		return takes(1, n.Width, n.Width)
	case Cat:
		return sum == n.Width
	case Slice:
		return takes(sum) && n.Ref >= 0 && n.Ref+n.Width <= sum
	case Repeat:
		return takes(sum) && n.Width%sum == 0
	case Shl, Shr:
		return takes(n.Width, sum-n.Width)
	case Index:
		return n.Width == 1 && len(w) == 2
	}
	return false
}
