package sim

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// planCommit lists the stores of the last phase: what the memory writes and the
// checks read after it, and the registers' new values.
func (p *pool) planCommit() {
	for _, m := range p.memories {
		for _, w := range m.writes {
			for _, bit := range w.inputs() {
				w.planes = append(w.planes, p.outlastCommit(bit))
			}
		}
	}
	for i := range p.checks {
		p.checks[i].plane = p.outlastCommit(p.checks[i].fails)
	}
	for _, r := range p.regs {
		for i, q := range r.q {
			if r.next[i] != q {
				p.commit = append(p.commit, store{p.home[q], r.next[i], q})
			}
		}
	}
}

// outlastCommit returns a plane that holds the literal's value from before the edge.
func (p *pool) outlastCommit(l gate.Lit) plane.Loc {
	if group := p.plainLeaf(l); group != nil && !group.state {
		p.house(group.bits)
		return p.home[l]
	}
	dst := p.newPlanes(1)
	p.commit = append(p.commit, store{dst: dst, value: l})
	return dst
}

// storeAll writes the code of one phase.
func (c *coder) storeAll(stores []store) {
	slices.SortFunc(stores, func(a, b store) int { return int(a.dst - b.dst) })
	// A word that would overwrite a register which others have yet to read goes after them.
	var deferred [][]store
	for rest := stores; len(rest) > 0; {
		n, done := c.storeWord(rest)
		if !done {
			deferred = append(deferred, rest[:n])
		}
		rest = rest[n:]
	}
	for _, rest := range slices.Backward(deferred) {
		for len(rest) > 0 {
			n, done := c.storeWord(rest)
			if !done {
				c.storeBits(rest[:n])
			}
			rest = rest[n:]
		}
	}
	c.breakRings(stores)
}

// storeWord takes the first n stores: as many as make a loop, or else one.
func (c *coder) storeWord(stores []store) (n int, done bool) {
	w := c.findWord(stores)
	switch {
	case w == nil:
		c.storeBits(stores[:1])
		return 1, true
	case w.overwritesTooSoon():
		return len(w.stores), false
	}
	w.emit()
	return len(w.stores), true
}

func (c *coder) storeBits(stores []store) {
	for _, s := range stores {
		c.compute(s.value)
		if s.over != gate.False && c.values[s.over.Gate()].uses > 0 {
			c.waiting[s.over.Gate()] = s
		} else {
			c.store(s)
		}
	}
}

func (c *coder) storeOver(registerBit int) {
	if s, ok := c.waiting[registerBit]; ok {
		delete(c.waiting, registerBit)
		c.store(s)
	}
}

func (c *coder) store(s store) {
	src, inverted := c.compute(s.value)
	if inverted {
		c.add(plane.Instr{Op: plane.Xor, Dst: s.dst, A: src, B: plane.Ones})
	} else {
		c.add(plane.Instr{Op: plane.Copy, Dst: s.dst, A: src, B: src})
	}
	c.used(s.value)
}

// breakRings does the stores that still wait, each for another to read its
// register first, by setting one old value of each such ring aside.
func (c *coder) breakRings(stores []store) {
	for _, s := range stores {
		if _, ok := c.waiting[s.over.Gate()]; ok {
			old := &c.values[s.over.Gate()]
			old.loc = c.temp()
			c.add(plane.Instr{Op: plane.Copy, Dst: old.loc, A: s.dst, B: s.dst})
			c.storeOver(s.over.Gate())
		}
	}
}
