//go:build amd64 && (unix || windows) && !purego

package plane

import (
	"math"
	"slices"
)

// never is the next use of a value that is not read again.
const never = math.MaxInt32

// nextUses holds the instructions that next read the values of one instruction.
type nextUses struct{ dst, a, b int32 }

func findNextUses(code []Instr, loops []*Loop) []nextUses {
	var lowest, highest Loc
	for _, in := range code {
		lowest, highest = min(lowest, in.Dst, in.A, in.B), max(highest, in.Dst, in.A, in.B)
	}
	next := slices.Repeat([]int32{never}, int(highest-lowest+1))
	uses := make([]nextUses, len(code))
	for i, in := range slices.Backward(code) {
		if in.Op == Repeat {
			for _, o := range loops[in.A].Operands {
				if lowest <= o.Loc && o.Loc < 0 {
					next[o.Loc-lowest] = int32(i)
				}
			}
			continue
		}
		dst, a, b := &next[in.Dst-lowest], &next[in.A-lowest], &next[in.B-lowest]
		uses[i].dst, *dst = *dst, never
		uses[i].a, uses[i].b = *a, *b
		*a, *b = int32(i), int32(i)
	}
	return uses
}

// registers caches planes in registers. Since the code is a straight line, it can
// give up the one whose next use is furthest away, which is optimal.
type registers struct {
	*assembler
	bytes int         // of each value
	loop  *Loop       // whose code this is, or nil
	held  []heldPlane // one for each register that it may use
	// pinned has the shared operands that keep the highest vector registers for the whole loop.
	pinned []Loc
}

type heldPlane struct {
	reg     reg
	loc     Loc
	nextUse int32 // never if the register is free
	unsaved bool  // a temporary that is nowhere else
}

func (g *Gates) assemble(a *assembler) {
	a.eachBlock(g.Blocks, func() { registers{assembler: a, bytes: a.planeBytes}.assemble(g.Code, g.Loops) })
}

func (l *Loop) assemble(a *assembler) {
	r := registers{assembler: a, loop: l}
	for name, o := range l.Operands {
		if o.Shared && len(r.pinned) < MostShared {
			r.pinned = append(r.pinned, Loc(name))
			a.vrepeat(reg(vectorRegs-len(r.pinned)), r.at(Loc(name)))
		}
	}
	a.alongPlanes(indirect(blockBase, 0), l.Bits, func(bytes int) {
		r.bytes = bytes
		r.assemble(l.Code, nil)
	})
}

func (r registers) assemble(code []Instr, loops []*Loop) {
	usable := vectorFile[:vectorRegs-len(r.pinned)]
	if r.bytes == wordBytes {
		usable, r.pinned = generalFile, nil
	}
	for _, reg := range usable {
		r.held = append(r.held, heldPlane{reg: reg, nextUse: never})
	}
	for i, next := range findNextUses(code, loops) {
		if code[i].Op != Repeat {
			r.instr(code[i], next, int32(i))
			continue
		}
		for h := range r.held {
			r.release(&r.held[h])
		}
		loops[code[i].A].assemble(r.assembler)
	}
}

// at returns where a location of the code is in memory.
func (r *registers) at(l Loc) operand {
	switch {
	case r.loop == nil || l < 0:
		return r.plane(blockBase, l)
	case r.shared(l):
		return r.plane(blockBase, r.loop.Operands[l].Loc)
	}
	return r.plane(cursor, r.loop.Operands[l].Loc)
}

func (r *registers) shared(l Loc) bool { return r.loop != nil && l >= 0 && r.loop.Operands[l].Shared }

// spread reports whether a location in memory is narrower than the values at hand.
func (r *registers) spread(l Loc) bool { return r.shared(l) && r.bytes > r.planeBytes }

// soon is how near the next use of a plane must be for it to be worth a register.
const soon = 24

func (r *registers) instr(in Instr, next nextUses, now int32) {
	// The instruction takes its first operand from a register, the second from anywhere.
	first, second, nextFirst, nextSecond := in.B, in.A, next.b, next.a
	if in.Op != AndNot && r.betterFirst(second, first, nextSecond, nextFirst) {
		first, second, nextFirst, nextSecond = second, first, nextSecond, nextFirst
	}
	if other := r.find(second); other != nil {
		other.nextUse = now
	}
	src, rm := r.load(first, now), r.at(second)
	if r.find(second) != nil || r.spread(second) || nextSecond-now < soon {
		other := r.load(second, now)
		rm, other.nextUse = direct(other.reg), nextSecond
	}
	if src.nextUse = nextFirst; in.Op == Copy {
		r.store(r.bytes, r.at(in.Dst), src.reg)
		return
	}
	dst := src
	if nextFirst != never || slices.Contains(r.pinned, first) {
		dst = r.vacate()
	}
	r.gate(in.Op, r.bytes, dst.reg, src.reg, rm)
	if *dst = (heldPlane{dst.reg, in.Dst, next.dst, in.Dst < 0}); in.Dst >= 0 {
		r.store(r.bytes, r.at(in.Dst), dst.reg)
	}
}

// betterFirst reports whether x rather than y should be the operand in a register.
func (r *registers) betterFirst(x, y Loc, nextX, nextY int32) bool {
	heldX, heldY := r.find(x), r.find(y)
	switch {
	case heldX != nil && heldY != nil:
		return heldX.reg > heldY.reg // the second is a byte shorter in a low register
	case heldX != nil || heldY != nil:
		return heldX != nil
	}
	return nextX < nextY
}

func (r *registers) find(l Loc) *heldPlane {
	if i := slices.Index(r.pinned, l); i >= 0 {
		return &heldPlane{reg: reg(vectorRegs - 1 - i)}
	}
	for i, h := range r.held {
		if h.loc == l && h.nextUse != never {
			return &r.held[i]
		}
	}
	return nil
}

func (r *registers) load(l Loc, now int32) *heldPlane {
	h := r.find(l)
	if h == nil {
		h = r.vacate()
		if h.loc = l; r.spread(l) {
			r.vrepeat(h.reg, r.at(l))
		} else {
			r.fetch(r.bytes, h.reg, r.at(l))
		}
	}
	h.nextUse = now
	return h
}

func (r *registers) vacate() *heldPlane {
	best := &r.held[0]
	for i, h := range r.held {
		if h.nextUse > best.nextUse {
			best = &r.held[i]
		}
	}
	r.release(best)
	return best
}

func (r *registers) release(h *heldPlane) {
	if h.unsaved && h.nextUse != never {
		r.store(r.bytes, r.at(h.loc), h.reg)
	}
	*h = heldPlane{reg: h.reg, nextUse: never}
}
