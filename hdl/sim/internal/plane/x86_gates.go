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

// registers caches planes in the vector registers. Since the code is a straight
// line, it can give up the one whose next use is furthest away, which is optimal.
type registers struct {
	*assembler
	bytes int   // of each value
	loop  *Loop // whose code this is, or nil
	held  [vectorRegs]heldPlane
	// pinned has the shared operands that keep the highest registers for the whole loop.
	pinned []Loc
	saved  map[Loc]int32 // when each location was last stored
}

type heldPlane struct {
	loc     Loc
	nextUse int32 // never if the register is free
	unsaved bool  // a temporary that is nowhere else
}

func (g *Gates) assemble(a *assembler) {
	a.eachBlock(g.Blocks, func() { (&registers{assembler: a, bytes: a.planeBytes}).assemble(g.Code, g.Loops) })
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

func (r *registers) assemble(code []Instr, loops []*Loop) {
	r.saved = map[Loc]int32{}
	r.vacateAll(0)
	for i, next := range findNextUses(code, loops) {
		if code[i].Op == Repeat {
			r.vacateAll(int32(i))
			loops[code[i].A].assemble(r.assembler)
		} else {
			r.instr(code[i], next, int32(i))
		}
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

var vectorOps = [...]vexOp{And: vand, AndNot: vandn, Or: vor, Xor: vxor}

// soon is how near the next use of a plane must be for it to be worth a register.
const soon = 24

func (r *registers) instr(in Instr, next nextUses, now int32) {
	// The instruction takes its first operand from a register, the second from anywhere.
	first, second, nextFirst, nextSecond := in.B, in.A, next.b, next.a
	if in.Op != AndNot && r.betterFirst(second, first, nextSecond, nextFirst) {
		first, second, nextFirst, nextSecond = second, first, nextSecond, nextFirst
	}
	if other, ok := r.find(second); ok {
		r.held[other].nextUse = now
	}
	src := r.load(first, now)
	rm := r.at(second)
	if _, ok := r.find(second); ok || r.shared(second) || nextSecond-now < soon || r.wouldStall(second, now) {
		rm = direct(r.load(second, now))
		r.held[rm.reg].nextUse = nextSecond
	}
	r.held[src].nextUse = nextFirst

	dst := src
	if in.Op != Copy {
		dst = r.vacate(now)
		r.vex(vectorOps[in.Op], r.bytes, dst, src, rm)
		r.held[dst] = heldPlane{in.Dst, next.dst, in.Dst < 0}
	}
	if in.Op == Copy || in.Dst >= 0 {
		r.save(in.Dst, dst, now)
	}
}

func (r *registers) save(l Loc, src reg, now int32) {
	r.vstore(r.bytes, r.at(l), src)
	r.saved[l] = now
}

// wouldStall reports whether l is a poor memory operand. Such an operand is at
// least two words, and must wait until narrower stores to them have finished.
func (r *registers) wouldStall(l Loc, now int32) bool {
	const storesTake = 128 // instructions
	recent := func(l Loc) bool { at, ok := r.saved[l]; return ok && now-at < storesTake }
	return r.bytes < 16 && (l < Ones || r.loop != nil || recent(l) || recent(l+1))
}

// betterFirst reports whether x rather than y should be the operand in a register.
func (r *registers) betterFirst(x, y Loc, nextX, nextY int32) bool {
	regX, heldX := r.find(x)
	regY, heldY := r.find(y)
	switch {
	case heldX && heldY:
		return regX > regY // the second is a byte shorter in a low register
	case heldX || heldY:
		return heldX
	}
	return nextX < nextY
}

func (r *registers) find(l Loc) (reg, bool) {
	if i := slices.Index(r.pinned, l); i >= 0 {
		return reg(vectorRegs - 1 - i), true
	}
	for i, h := range r.free() {
		if h.loc == l && h.nextUse != never {
			return reg(i), true
		}
	}
	return 0, false
}

func (r *registers) load(l Loc, now int32) reg {
	i, ok := r.find(l)
	if !ok {
		i = r.vacate(now)
		if r.shared(l) {
			r.vrepeat(i, r.at(l))
		} else {
			r.vload(r.bytes, i, r.at(l))
		}
		r.held[i] = heldPlane{loc: l}
	}
	r.held[i].nextUse = now
	return i
}

// free returns the registers that are not pinned.
func (r *registers) free() []heldPlane { return r.held[:vectorRegs-len(r.pinned)] }

func (r *registers) vacate(now int32) reg {
	var best reg
	for i, h := range r.free() {
		if h.nextUse > r.held[best].nextUse {
			best = reg(i)
		}
	}
	r.release(best, now)
	return best
}

func (r *registers) vacateAll(now int32) {
	for i := range r.free() {
		r.release(reg(i), now)
	}
}

func (r *registers) release(i reg, now int32) {
	if h := r.held[i]; h.unsaved && h.nextUse != never {
		r.save(h.loc, i, now)
	}
	r.held[i] = heldPlane{nextUse: never}
}
