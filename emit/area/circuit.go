package area

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// owner is the index of a module in its design.
type owner int32

// counting is added to the owner of a gate that adds a constant to a wide number.
const counting owner = 1 << 30

// circuit is logic and state in single bits.
type circuit struct {
	*gate.Graph
	owners  []owner // for each gate
	banks   []*bank
	outputs []gate.Lit
	reset   gate.Lit // active high
}

// bank is a memory, or a register: a memory of one word with no addresses,
// whose reset is a last write of a constant.
type bank struct {
	owner  owner
	kind   storage
	depth  int
	writes []port
	reads  []port
	lanes  []lane
}

type storage uint8

const (
	register storage = iota
	lutRAM
	blockRAM
)

func storageOf(style ir.MemStyle) storage {
	if style == ir.BlockRAM {
		return blockRAM
	}
	return lutRAM
}

type port struct {
	enable gate.Lit
	addr   []gate.Lit
}

// lane is one bit of every word of a bank.
type lane struct {
	in  []gate.Lit // for each write
	out []gate.Lit // for each read; these are leaves
}

// claim gives the gates made since the last call to a module.
func (c *circuit) claim(by owner) {
	for len(c.owners) < len(c.Gates) {
		c.owners = append(c.owners, by)
	}
}

// fanouts returns for each gate how often outputs, banks and the gates that they need read it.
func (c *circuit) fanouts() []int32 {
	fanout := make([]int32, len(c.Gates))
	read := func(lits ...gate.Lit) {
		for _, l := range lits {
			fanout[l.Gate()]++
		}
	}
	read(c.outputs...)
	for _, b := range c.banks {
		for _, p := range slices.Concat(b.writes, b.reads) {
			read(p.enable)
			read(p.addr...)
		}
		for _, l := range b.lanes {
			read(l.in...)
		}
	}
	for i, g := range slices.Backward(c.Gates) {
		if fanout[i] > 0 && g.Kind != gate.Leaf {
			read(g.A, g.B)
		}
	}
	return fanout
}

// constant returns the one value that a lane is ever given, if value shows
// that there is no other. What is never written may as well be zero.
func (b *bank) constant(l lane, value func(gate.Lit) gate.Lit) (gate.Lit, bool) {
	only, written := gate.False, false
	for i, w := range b.writes {
		if value(w.enable) == gate.False || b.kind == register && l.in[i] == l.out[0] {
			continue
		}
		v := value(l.in[i])
		if !v.IsConst() || written && v != only {
			return 0, false
		}
		only, written = v, true
	}
	return only, true
}

// asMux recognises a literal as sel ? a : b.
func asMux(g *gate.Graph, l gate.Lit) (sel, a, b gate.Lit, ok bool) {
	top := g.Gates[l.Gate()]
	if top.Kind != gate.And || !top.A.Inverted() || !top.B.Inverted() {
		return
	}
	x, y := g.Gates[top.A.Gate()], g.Gates[top.B.Gate()]
	if x.Kind != gate.And || y.Kind != gate.And {
		return
	}
	xs, ys := []gate.Lit{x.A, x.B}, []gate.Lit{y.A, y.B}
	for i, sel := range xs {
		if j := slices.Index(ys, sel.Not()); j >= 0 {
			flip := l.Not() & 1
			return sel, xs[1-i] ^ flip, ys[1-j] ^ flip, true
		}
	}
	return
}
