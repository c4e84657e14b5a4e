package area

import "github.com/weft-hdl/weft/hdl/ir/gate"

// gateCells maps logic to AND, OR, NAND and NOR gates and inverters, and returns
// for each the gate of the graph that it belongs to.
//
// An AND of the graph is one of the four, with its output either way up, if its
// two inputs arrive the same way up. So inverters are needed only where those
// conditions contradict each other.
func gateCells(c *circuit) []int {
	fanout := c.fanouts()
	var cells []int
	phases, both := make(phases, len(c.Gates)), make([]bool, len(c.Gates))
	invert := func(at int) {
		if !both[at] {
			both[at], cells = true, append(cells, at)
		}
	}
	agree := func(a, b gate.Lit) {
		if both[a.Gate()] || both[b.Gate()] || phases.tie(a, b) {
			return
		}
		if fanout[a.Gate()] < fanout[b.Gate()] {
			a = b
		}
		invert(a.Gate())
	}
	for i, g := range c.Gates {
		switch phases[i] = gate.Of(i); {
		case g.Kind == gate.Leaf:
			phases[i] = gate.False
		case fanout[i] == 0:
		case g.Kind == gate.Xor: // an OR, a NAND and their AND, which take the inputs either way up
			cells = append(cells, i, i, i)
		default:
			cells = append(cells, i)
			agree(g.A, g.B)
		}
	}
	for _, l := range c.outputs {
		if !l.IsConst() && !both[l.Gate()] && !phases.tie(l, gate.False) {
			invert(l.Gate())
		}
	}
	return cells
}

// phases is a union-find over gates. It holds for each a literal that is the
// same way up; that of gate 0 is the right way up.
type phases []gate.Lit

func (p phases) root(l gate.Lit) gate.Lit {
	at := l.Gate()
	if p[at] != gate.Of(at) {
		p[at] = p.root(p[at])
	}
	return p[at] ^ l&1
}

// tie makes two literals arrive the same way up, if they still can.
func (p phases) tie(a, b gate.Lit) bool {
	a, b = p.root(a), p.root(b)
	if a.Gate() != b.Gate() {
		high, low := max(a, b), min(a, b)
		p[high.Gate()] = low ^ high&1
		return true
	}
	return a == b
}
