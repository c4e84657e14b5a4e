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

// coder turns the gates of one pool into instructions. A gate is computed in the
// first phase that needs it, just before its first user.
type coder struct {
	*pool
	values  []value // by gate
	step    *plane.Gates
	free    []plane.Loc
	spare   []plane.Loc // temporaries for loops
	temps   int
	waiting map[int]store // by the gate of the register bit that the store would overwrite
}

// value is where a gate's output is.
type value struct {
	loc      plane.Loc
	inverted bool // loc holds the inverse, which spares every NOT between gates
	ready    bool
	lasting  bool  // read in a later phase than its own
	phase    int32 // counted from 1
	uses     int32 // still to come
}

// code returns the instructions of each phase, those of the last one last, and
// the number of temporaries that they need.
func (p *pool) code(phases int) (steps []*plane.Gates, temps int) {
	c := &coder{pool: p, values: make([]value, len(p.Gates)), temps: 2, waiting: map[int]store{}}
	stores := make([][]store, phases+1)
	copy(stores, p.stores)
	stores[phases] = p.commit
	c.values[0] = value{loc: plane.Zeros, ready: true}
	for phase, list := range stores {
		for _, s := range list {
			c.count(s.value, int32(phase+1))
		}
	}
	for _, list := range stores {
		c.step = &plane.Gates{}
		c.storeAll(list)
		steps = append(steps, c.step)
		p.instructions += len(c.step.Code)
	}
	return steps, c.temps
}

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

func (c *coder) count(l gate.Lit, phase int32) {
	v, g := &c.values[l.Gate()], c.Gates[l.Gate()]
	v.uses++
	switch {
	case l.IsConst():
	case g.Kind == gate.Leaf:
		v.loc, v.ready = c.home[gate.Of(l.Gate())], true
	case v.phase == 0:
		v.phase = phase
		c.count(g.A, phase)
		c.count(g.B, phase)
	case v.phase != phase:
		v.lasting = true
	}
}

// compute returns where a literal is, and whether its inverse is there instead.
func (c *coder) compute(l gate.Lit) (plane.Loc, bool) {
	v, g := &c.values[l.Gate()], c.Gates[l.Gate()]
	if !v.ready {
		// The later gate is mostly the deeper one, and taking it first holds fewer temporaries.
		b, notB := c.compute(g.B)
		a, notA := c.compute(g.A)
		var in plane.Instr
		in, v.inverted = instrFor(g.Kind, a, b, notA, notB)
		if v.lasting {
			v.loc = c.newPlanes(1)
		} else {
			v.loc = c.temp()
		}
		in.Dst, v.ready = v.loc, true
		c.add(in)
		c.used(g.A)
		c.used(g.B)
	}
	return v.loc, v.inverted != l.Inverted()
}

// instrFor returns what computes a gate, or its inverse, from operands that may be inverted.
func instrFor(kind gate.Kind, a, b plane.Loc, notA, notB bool) (in plane.Instr, inverted bool) {
	switch {
	case kind == gate.Xor:
		return plane.Instr{Op: plane.Xor, A: a, B: b}, notA != notB
	case notA && notB:
		return plane.Instr{Op: plane.Or, A: a, B: b}, true
	case notA:
		return plane.Instr{Op: plane.AndNot, A: b, B: a}, false
	case notB:
		return plane.Instr{Op: plane.AndNot, A: a, B: b}, false
	}
	return plane.Instr{Op: plane.And, A: a, B: b}, false
}

func (c *coder) add(in plane.Instr) { c.step.Code = append(c.step.Code, in) }

func (c *coder) temp() plane.Loc {
	if last := len(c.free) - 1; last >= 0 {
		loc := c.free[last]
		c.free = c.free[:last]
		return loc
	}
	c.temps++
	return plane.Temp(c.temps - 1)
}

// used counts one use off. After its last, a value's place can be written again.
func (c *coder) used(l gate.Lit) {
	v := &c.values[l.Gate()]
	if v.uses--; v.uses > 0 || l.IsConst() {
		return
	}
	if v.loc < 0 {
		c.free = append(c.free, v.loc)
	} else {
		c.storeOver(l.Gate())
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
