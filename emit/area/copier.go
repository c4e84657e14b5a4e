package area

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// copier copies logic from one circuit to another, on demand.
type copier struct {
	from, to *circuit
	copies   []gate.Lit // for each gate of from
	value    func(gate.Lit) gate.Lit
	leaf     func(gate.Lit) gate.Lit // copies a leaf
}

const notCopied = ^gate.Lit(0)

func newCopier(from *circuit, value func(gate.Lit) gate.Lit) *copier {
	c := &copier{from: from, to: &circuit{Graph: gate.NewGraph()}, value: value}
	c.copies = slices.Repeat([]gate.Lit{notCopied}, len(from.Gates))
	c.to.reset = c.to.Leaves(1)[0]
	c.to.claim(from.owners[from.reset.Gate()])
	c.copies[0], c.copies[from.reset.Gate()] = gate.False, c.to.reset
	return c
}

func (c *copier) copy(l gate.Lit) gate.Lit {
	l = c.value(l)
	at := l.Gate()
	if c.copies[at] == notCopied {
		switch g := c.from.Gates[at]; g.Kind {
		case gate.And:
			c.copies[at] = c.copyAnd(gate.Of(at))
		case gate.Xor:
			c.copies[at] = c.to.Xor(c.copy(g.A), c.copy(g.B))
		default:
			c.copies[at] = c.leaf(gate.Of(at))
		}
		c.to.claim(c.from.owners[at])
	}
	return c.copies[at] ^ l&1
}

// copyAnd saves a gate in a multiplexer between x AND y and x OR z: the first
// implies the second, and so needs no selecting.
func (c *copier) copyAnd(l gate.Lit) gate.Lit {
	if sel, a, b, ok := asMux(c.from.Graph, l); ok {
		if implies(c.from.Graph, a, b) {
			sel, a, b = sel.Not(), b, a
		}
		if implies(c.from.Graph, b, a) {
			return c.to.Or(c.copy(b), c.to.And(c.copy(sel), c.copy(a)))
		}
	}
	g := c.from.Gates[l.Gate()]
	return c.to.And(c.copy(g.A), c.copy(g.B))
}

// implies reports whether a is an AND and b an OR that have an input in common.
func implies(g *gate.Graph, a, b gate.Lit) bool {
	and, or := g.Gates[a.Gate()], g.Gates[b.Gate()]
	return and.Kind == gate.And && !a.Inverted() && or.Kind == gate.And && b.Inverted() &&
		(and.A == or.A.Not() || and.A == or.B.Not() || and.B == or.A.Not() || and.B == or.B.Not())
}

func (c *copier) copyAll(lits []gate.Lit) []gate.Lit {
	copies := make([]gate.Lit, len(lits))
	for i, l := range lits {
		copies[i] = c.copy(l)
	}
	return copies
}
