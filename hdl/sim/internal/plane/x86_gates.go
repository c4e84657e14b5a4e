//go:build amd64 && (unix || windows) && !purego

package plane

import "math"

// never is the next use of a value that is not read again.
const never = math.MaxInt32

// nextUses holds the instructions that next read the values of one instruction.
type nextUses struct{ dst, a, b int32 }

func findNextUses(code []Instr) []nextUses {
	var lowest, highest Loc
	for _, in := range code {
		lowest, highest = min(lowest, in.Dst, in.A, in.B), max(highest, in.Dst, in.A, in.B)
	}
	next := make([]int32, highest-lowest+1)
	for i := range next {
		next[i] = never
	}
	uses := make([]nextUses, len(code))
	for i := len(code) - 1; i >= 0; i-- {
		dst, a, b := &next[code[i].Dst-lowest], &next[code[i].A-lowest], &next[code[i].B-lowest]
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
	held  [vectorRegs]heldPlane
	saved map[Loc]int32 // when each location was last stored
}

type heldPlane struct {
	loc     Loc
	nextUse int32 // never if the register is free
	unsaved bool  // a temporary that is nowhere else
}

func (g *Gates) assemble(a *assembler) {
	a.eachBlock(g.Blocks, func() {
		r := registers{assembler: a, saved: map[Loc]int32{}}
		for i := range r.held {
			r.held[i].nextUse = never
		}
		for i, next := range findNextUses(g.Code) {
			r.instr(g.Code[i], next, int32(i))
		}
	})
}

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
	rm := r.plane(blockBase, second)
	if _, ok := r.find(second); ok || nextSecond-now < soon || r.wouldStall(second, now) {
		rm = direct(r.load(second, now))
		r.held[rm.reg].nextUse = nextSecond
	}
	r.held[src].nextUse = nextFirst

	dst := src
	if in.Op != Copy {
		dst = r.vacate(now)
		r.vex(vectorOps[in.Op], r.planeBytes, dst, src, rm)
		r.held[dst] = heldPlane{in.Dst, next.dst, in.Dst < 0}
	}
	if in.Op == Copy || in.Dst >= 0 {
		r.save(in.Dst, dst, now)
	}
}

func (r *registers) save(l Loc, src reg, now int32) {
	r.vstore(r.planeBytes, r.plane(blockBase, l), src)
	r.saved[l] = now
}

// wouldStall reports whether l is a poor memory operand. Such an operand is at
// least two words, and must wait until narrower stores to them have finished.
func (r *registers) wouldStall(l Loc, now int32) bool {
	const storesTake = 128 // instructions
	recent := func(l Loc) bool { at, ok := r.saved[l]; return ok && now-at < storesTake }
	return r.planeBytes < 16 && (l < Ones || recent(l) || recent(l+1))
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
	for i, h := range &r.held {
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
		r.vload(r.planeBytes, i, r.plane(blockBase, l))
		r.held[i] = heldPlane{loc: l}
	}
	r.held[i].nextUse = now
	return i
}

func (r *registers) vacate(now int32) reg {
	var best reg
	for i, h := range &r.held {
		if h.nextUse > r.held[best].nextUse {
			best = reg(i)
		}
	}
	if h := r.held[best]; h.unsaved && h.nextUse != never {
		r.save(h.loc, best, now)
	}
	return best
}
