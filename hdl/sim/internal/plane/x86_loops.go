//go:build amd64 && (unix || windows) && !purego

package plane

import (
	"math/bits"
	"slices"
)

// loopTerms keeps a loop's body within the processor's cache of decoded instructions.
const loopTerms = 128

func (m *Moves) assemble(a *assembler) {
	for rest := m.Words; len(rest) > 0; {
		a.repeat(roundsLeft, cursor, indirect(memBase, 0), m.Planes, a.planeBytes, func() {
			for terms := 0; len(rest) > 0 && terms < loopTerms; rest = rest[1:] {
				a.move(rest[0])
				terms += len(rest[0].Terms)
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

// The loops over a memory keep the masks of several rows in the registers from firstMask up.
const (
	sum, part, data reg = 0, 1, 2
	firstMask       reg = 3
	vectorBytes         = 32
)

// sweep calls body for each vector of the memory's width, with cursor advanced
// to it, and for each group of rows, given by their first planes. A vector
// covers several planes if they are narrow.
func (a *assembler) sweep(r Rows, body func(bytes int, rows []Loc)) {
	a.eachBlock(r.Blocks, func() {
		row := r.First
		for group := range slices.Chunk(r.Select, int(vectorRegs-firstMask)) {
			var rows []Loc
			for i, mask := range group {
				a.vex(vrepeats[a.planeBytes], vectorBytes, firstMask+reg(i), 0, a.plane(blockBase, mask))
				rows, row = append(rows, row), row+Loc(r.Pitch)
			}
			for done, bytes := 0, vectorBytes; bytes >= a.planeBytes; bytes /= 2 {
				if count := (r.Width*a.planeBytes - done) / bytes; count > 0 {
					a.repeat(roundsLeft, cursor, indirect(blockBase, done), count, bytes, func() { body(bytes, rows) })
					done += count * bytes
				}
			}
		}
	})
}

func (r *Read) assemble(a *assembler) {
	a.sweep(r.Rows, func(bytes int, rows []Loc) {
		a.vex(vand, bytes, sum, firstMask, a.plane(cursor, rows[0]))
		for i, row := range rows[1:] {
			a.vex(vand, bytes, part, firstMask+1+reg(i), a.plane(cursor, row))
			a.vex(vor, bytes, sum, sum, direct(part))
		}
		if rows[0] != r.First {
			a.vex(vor, bytes, sum, sum, a.plane(cursor, r.Dst))
		}
		a.vstore(bytes, a.plane(cursor, r.Dst), sum)
	})
}

func (w *Write) assemble(a *assembler) {
	a.sweep(w.Rows, func(bytes int, rows []Loc) {
		a.vload(bytes, data, a.plane(cursor, w.Src))
		for i, row := range rows {
			a.vex(vandn, bytes, sum, firstMask+reg(i), a.plane(cursor, row))
			a.vex(vand, bytes, part, firstMask+reg(i), direct(data))
			a.vex(vor, bytes, sum, sum, direct(part))
			a.vstore(bytes, a.plane(cursor, row), sum)
		}
	})
}
