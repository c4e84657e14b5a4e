package plane

import "math/bits"

func (g *Gates) run(mem []uint64, stride int) {
	for i := range g.Count {
		b := block{mem, g.Base + i*g.Size, stride}
		for _, in := range g.Code {
			if in.Op == Repeat {
				g.Loops[in.A].run(b)
				continue
			}
			dst, x, y, form := b.at(in.Dst), b.at(in.A), b.at(in.B), &normalForms[in.Op]
			for i := range stride {
				mem[dst+i] = form.of(mem[x+i], mem[y+i])
			}
		}
	}
}

type block struct {
	mem          []uint64
	base, stride int
}

// at has no branch, which would be mispredicted half of the time.
func (b block) at(l Loc) int {
	temp := int(l >> 31)
	return b.base&^temp + (int(l)^temp)*b.stride
}

func (l *Loop) run(b block) {
	for low := 0; low < l.Bits; low += LoopTemps {
		words := min(LoopTemps, l.Bits-low) * b.stride
		// The mask keeps an index within the one plane of a shared operand.
		at := func(name Loc) (start []uint64, mask int) {
			switch {
			case name < 0:
				return b.mem[b.at(name):], -1
			case l.Operands[name].Shared:
				return b.mem[b.at(l.Operands[name].Loc):], b.stride - 1
			}
			return b.mem[b.at(l.Operands[name].Loc+Loc(low)):], -1
		}
		for _, in := range l.Code {
			dst, _ := at(in.Dst)
			x, maskX := at(in.A)
			y, maskY := at(in.B)
			form := normalForms[in.Op]
			for i := range dst[:words] {
				dst[i] = form.of(x[i&maskX], y[i&maskY])
			}
		}
	}
}

// normalForm writes an operation as an XOR of a, b and their AND, so that one
// expression serves for all of them and nothing is dispatched.
type normalForm struct{ a, b, both uint64 }

func (f normalForm) of(a, b uint64) uint64 { return a&(f.a^b&f.both) ^ b&f.b }

const all = ^uint64(0)

var normalForms = [...]normalForm{
	Copy:   {a: all},
	And:    {both: all},
	AndNot: {a: all, both: all},
	Or:     {all, all, all},
	Xor:    {a: all, b: all},
}

func (m *Moves) run(mem []uint64, stride int) {
	end := m.Planes * stride
	for _, move := range m.Words {
		for offset := 0; offset < end; offset += stride {
			word := move.Fill
			for i := range move.Terms {
				t := &move.Terms[i]
				word |= t.of(mem[t.Src+offset])
			}
			mem[move.Dst+offset] = word
		}
	}
}

func (t *Term) of(src uint64) uint64 {
	switch t.Way {
	case Rotate:
		return bits.RotateLeft64(src, t.Rotate) & t.To
	case Spread:
		return -(src >> bits.TrailingZeros64(t.From) & 1) & t.To
	}
	var word uint64
	for from, to := t.From, t.To; from != 0; from, to = from&(from-1), to&(to-1) {
		word |= -(src >> bits.TrailingZeros64(from) & 1) & to & -to
	}
	return word
}
