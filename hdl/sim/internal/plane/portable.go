package plane

import "math/bits"

func (g *Gates) run(mem []uint64, stride int) {
	for block := range g.Count {
		base := g.Base + block*g.Size
		at := func(l Loc) int {
			// Without a branch, which would be mispredicted half of the time.
			temp := int(l >> 31)
			return base&^temp + (int(l)^temp)*stride
		}
		for _, in := range g.Code {
			d, a, b := at(in.Dst), at(in.A), at(in.B)
			form := &normalForms[in.Op]
			for i := range stride {
				mem[d+i] = form.of(mem[a+i], mem[b+i])
			}
		}
	}
}

// normalForm writes an operation as an XOR of a, b and their AND, so that one
// expression serves for all of them and nothing is dispatched.
type normalForm struct{ a, b, both uint64 }

func (f *normalForm) of(a, b uint64) uint64 { return a&(f.a^b&f.both) ^ b&f.b }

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

// eachSelected calls f for every word of lanes in which some lane selects a
// row, with the row's words and those of the planes from other.
func (r *Rows) eachSelected(mem []uint64, stride int, other Loc, f func(mask uint64, row, other []uint64)) {
	span := (r.Width-1)*stride + 1
	for w := range r.Count * stride {
		first := r.Word(0, w, stride)
		for a, sel := range r.Select {
			if mask := mem[first+int(sel)*stride]; mask != 0 {
				f(mask, mem[first+(int(r.First)+a*r.Pitch)*stride:][:span], mem[first+int(other)*stride:][:span])
			}
		}
	}
}

func (r *Read) run(mem []uint64, stride int) {
	for block := range r.Count {
		clear(mem[r.Word(r.Dst, block*stride, stride):][:r.Width*stride])
	}
	r.eachSelected(mem, stride, r.Dst, func(mask uint64, row, dst []uint64) {
		for i := 0; i < len(row); i += stride {
			dst[i] |= row[i] & mask
		}
	})
}

func (w *Write) run(mem []uint64, stride int) {
	w.eachSelected(mem, stride, w.Src, func(mask uint64, row, src []uint64) {
		for i := 0; i < len(row); i += stride {
			row[i] ^= (row[i] ^ src[i]) & mask
		}
	})
}
