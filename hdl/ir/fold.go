package ir

import (
	"math/big"
	"slices"
)

// Add appends a node and returns its ID, or returns a simpler node of the same
// value. Generators can so treat the degenerate case like any other and still
// get plain Verilog.
func (m *Module) Add(n Node) ID {
	if n.Op.IsOperator() {
		if id := m.simplify(&n); id != None {
			return id
		}
	}
	if len(m.Nodes) == cap(m.Nodes) { // append would grow a long list by a quarter, and so copy it five times over
		m.Nodes = slices.Grow(m.Nodes, len(m.Nodes)+1)
	}
	m.Nodes = append(m.Nodes, n)
	return ID(len(m.Nodes) - 1)
}

func (m *Module) constant(width int, value *big.Int) ID {
	return m.Add(Node{Op: Const, Width: width, Value: value})
}

func (m *Module) zero(width int) ID { return m.constant(width, new(big.Int)) }

func (m *Module) isZero(id ID) bool {
	return m.Nodes[id].Op == Const && m.Nodes[id].Value.Sign() == 0
}

func (m *Module) isOnes(id ID) bool {
	return m.Nodes[id].Op == Const && onesCount(m.Nodes[id].Value) == m.Nodes[id].Width
}

// simplify returns a node that stands for n, or None after it has at most rewritten n.
func (m *Module) simplify(n *Node) ID {
	if values := m.constantArgs(n); values != nil {
		return m.constant(n.Width, m.Apply(n, values))
	}
	a, first := n.Args[0], m.Nodes[n.Args[0]]
	switch n.Op {
	case Not:
		if first.Op == Not {
			return first.Args[0]
		}
	case And, Or, Xor, Add, Eq:
		if first.Op == Const {
			return m.simplifyCommuting(n, n.Args[1], a)
		}
		return m.simplifyCommuting(n, a, n.Args[1])
	case Sub, Shl, Shr:
		if m.isZero(n.Args[1]) {
			return a
		}
	case Lt:
		if m.isZero(n.Args[1]) || m.isOnes(a) {
			return m.zero(1)
		}
	case Any, All, Parity, Repeat:
		if first.Width == n.Width {
			return a
		}
	case Mux:
		if m.isOnes(a) || n.Args[1] == n.Args[2] {
			return n.Args[1]
		}
		if m.isZero(a) {
			return n.Args[2]
		}
	case Cat:
		return m.simplifyCat(n)
	case Slice:
		return m.simplifySlice(n)
	}
	return None
}

func (m *Module) constantArgs(n *Node) []*big.Int {
	var values []*big.Int
	for _, arg := range n.Args {
		if m.Nodes[arg].Op != Const {
			return nil
		}
		values = append(values, m.Nodes[arg].Value)
	}
	return values
}

// simplifyCommuting handles an operator of which only k may be a constant.
func (m *Module) simplifyCommuting(n *Node, x, k ID) ID {
	zero, ones := m.isZero(k), m.isOnes(k)
	switch {
	case n.Op == Eq && m.Nodes[x].Width > 1:
		return None
	case n.Op == And && zero, n.Op == Or && ones:
		return k
	case n.Op == Eq && zero, n.Op == Xor && ones:
		return m.Add(Node{Op: Not, Width: n.Width, Args: []ID{x}})
	case zero, ones && n.Op != Add:
		return x
	}
	return None
}

// simplifyCat joins neighbouring slices of one value.
func (m *Module) simplifyCat(n *Node) ID {
	var parts []ID
	for _, id := range n.Args {
		if last := len(parts) - 1; last >= 0 {
			low, high := m.Nodes[parts[last]], m.Nodes[id]
			if low.Op == Slice && high.Op == Slice && low.Args[0] == high.Args[0] && low.Ref+low.Width == high.Ref {
				parts[last] = m.Add(Node{Op: Slice, Width: low.Width + high.Width, Args: low.Args, Ref: low.Ref})
				continue
			}
		}
		parts = append(parts, id)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	n.Args = parts
	return None
}

// simplifySlice looks through slices and concatenations, so that packing a
// bundle and unpacking it again leaves no trace.
func (m *Module) simplifySlice(n *Node) ID {
	whole := m.Nodes[n.Args[0]]
	switch {
	case whole.Width == n.Width:
		return n.Args[0]
	case whole.Op == Slice && whole.Name == "":
		return m.Add(Node{Op: Slice, Width: n.Width, Args: whole.Args, Ref: whole.Ref + n.Ref})
	case whole.Op == Cat && whole.Name == "":
		low := n.Ref
		for _, part := range whole.Args {
			if low >= 0 && low+n.Width <= m.Nodes[part].Width {
				return m.Add(Node{Op: Slice, Width: n.Width, Args: []ID{part}, Ref: low})
			}
			low -= m.Nodes[part].Width
		}
	}
	return None
}
