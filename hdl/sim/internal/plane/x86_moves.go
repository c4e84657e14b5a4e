//go:build amd64 && (unix || windows) && !purego

package plane

import "math/bits"

// loopTerms keeps a loop's body within the processor's cache of decoded instructions.
const loopTerms = 128

func (m *Moves) assemble(a *assembler) {
	var scalar []Move
	for _, move := range m.Words {
		if !InVectors(m.Planes, a.planeBytes/8) || hasGather(move.Terms) {
			scalar = append(scalar, move)
		} else {
			a.moveVectors(move, m.Planes)
		}
	}
	for len(scalar) > 0 {
		a.repeat(roundsLeft, cursor, indirect(memBase, 0), m.Planes, a.planeBytes, func() {
			for terms := 0; len(scalar) > 0 && terms < loopTerms; scalar = scalar[1:] {
				a.move(scalar[0])
				terms += len(scalar[0].Terms)
			}
		})
	}
}

func (a *assembler) move(m Move) {
	a.term(result, m.Terms[0])
	for _, t := range m.Terms[1:] {
		a.term(scratch, t)
		a.op64(or64, result, direct(scratch))
	}
	if m.Fill != 0 {
		a.op64(or64, result, constant(m.Fill))
	}
	a.op64(store64, result, indirect(cursor, m.Dst*8))
}

func (a *assembler) term(dst reg, t Term) {
	src := indirect(cursor, t.Src*8)
	switch {
	case t.Way == Gather:
		a.gather(dst, src, t)
		return
	case t.Way == Spread:
		a.rotateLeft(dst, src, bits.LeadingZeros64(t.From))
		a.spreadSign(dst)
	case t.Rotate == 0:
		a.op64(load64, dst, src)
	default:
		a.rotateLeft(dst, src, t.Rotate)
	}
	if t.To != all {
		a.op64(and64, dst, constant(t.To))
	}
}

// gather packs the bits and spreads them again. Where they are adjacent, as on
// one side of a shuffle, a rotation does that half and is quicker.
func (a *assembler) gather(dst reg, src operand, t Term) {
	adjacent := func(mask uint64) bool { return (mask+mask&-mask)&mask == 0 }
	if adjacent(t.From) {
		a.rotateLeft(dst, src, -bits.TrailingZeros64(t.From))
	} else {
		a.op64(load64, dst, src)
		a.vex(extractBits, 0, dst, dst, constant(t.From))
	}
	if adjacent(t.From) || !adjacent(t.To) {
		a.vex(depositBits, 0, dst, dst, constant(t.To))
	} else if t.To&1 == 0 {
		a.rotateLeft(dst, direct(dst), bits.TrailingZeros64(t.To))
	}
}

// A shift is a term as vectors do it, which cannot rotate.
type shift struct {
	src, left int // a negative distance is to the right
	spread    bool
	mask      uint64 // of the source's bits or, for a spread, of the result's
}

func shiftsOf(terms []Term) (shifts []shift) {
	for _, t := range terms {
		if t.Way == Spread {
			shifts = append(shifts, shift{t.Src, bits.LeadingZeros64(t.From), true, t.To})
			continue
		}
		if mask := t.From & (all >> t.Rotate); mask != 0 {
			shifts = append(shifts, shift{src: t.Src, left: t.Rotate, mask: mask})
		}
		if mask := t.From &^ (all >> t.Rotate); mask != 0 {
			shifts = append(shifts, shift{src: t.Src, left: t.Rotate - 64, mask: mask})
		}
	}
	return shifts
}

// moveVectors does a move for several planes at once, with the masks in registers.
func (a *assembler) moveVectors(m Move, planes int) {
	const sum, part, zero, fill, firstMask reg = 0, 1, 2, 3, 4
	a.vex(vxor, vectorBytes, zero, zero, direct(zero))
	rest, first := shiftsOf(m.Terms), true
	for ; len(rest) > 0; first = false {
		group := rest[:min(len(rest), int(vectorRegs-firstMask))]
		rest = rest[len(group):]
		for i, s := range group {
			a.vrepeat(firstMask+reg(i), constant(s.mask))
		}
		if m.Fill != 0 {
			a.vrepeat(fill, constant(m.Fill))
		}
		a.alongPlanes(indirect(memBase, m.Dst*8), planes, func(bytes int) {
			for i, s := range group {
				dst := min(reg(i), part)
				src, mask := indirect(cursor, (s.src-m.Dst)*8), firstMask+reg(i)
				if s.spread {
					a.vload(bytes, dst, src)
					a.vshift(bytes, dst, s.left)
					a.vex(vgreater, bytes, dst, zero, direct(dst))
					a.vex(vand, bytes, dst, mask, direct(dst))
				} else {
					a.vex(vand, bytes, dst, mask, src)
					a.vshift(bytes, dst, s.left)
				}
				if dst != sum {
					a.vex(vor, bytes, sum, sum, direct(dst))
				}
			}
			if !first {
				a.vex(vor, bytes, sum, sum, indirect(cursor, 0))
			} else if m.Fill != 0 {
				a.vex(vor, bytes, sum, sum, direct(fill))
			}
			a.vstore(bytes, indirect(cursor, 0), sum)
		})
	}
}
