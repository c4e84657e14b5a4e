package sim

import (
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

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

// writeCode makes the instructions of each phase, and returns the number of temporaries that they need.
func (p *pool) writeCode(phases int) (temps int) {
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
		p.code = append(p.code, c.step)
		p.instructions += len(c.step.Code)
	}
	return c.temps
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

func (c *coder) temp() plane.Loc     { return c.reuse(&c.free, 1) }
func (c *coder) loopTemp() plane.Loc { return c.reuse(&c.spare, plane.LoopTemps) }

// reuse takes the latest of some free temporaries, or else that many new ones.
func (c *coder) reuse(free *[]plane.Loc, size int) (loc plane.Loc) {
	if last := len(*free) - 1; last >= 0 {
		loc, *free = (*free)[last], (*free)[:last]
		return loc
	}
	c.temps += size
	return plane.Temp(c.temps - size)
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
