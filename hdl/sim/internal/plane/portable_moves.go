package plane

import "math/bits"

func (m *Moves) portable(int) runner { return m }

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
