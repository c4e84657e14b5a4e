package plane

import "math/bits"

// These steps have no form in machine code.
func (f *Fetch) portable(int) runner  { return f }
func (s *Store) portable(int) runner  { return s }
func (l *Lookup) portable(int) runner { return l }

func (f *Fetch) run(mem []uint64, _ int) {
	var addrs, data [64]uint64
	for w := range f.Addr.words() {
		f.Addr.load(mem, 0, w, &addrs)
		for low := 0; low < f.Data.width; low += 64 {
			clear(data[:])
			for i, addr := range addrs[:min(64, f.Addr.lanes-w*64)] {
				if addr < uint64(f.Depth) {
					data[i] = mem[f.entry(w*64+i, addr, low)]
				}
			}
			f.Data.store(mem, low, w, &data)
		}
	}
}

func (s *Store) run(mem []uint64, stride int) {
	var addrs, data [64]uint64
	for w := range s.Addr.words() {
		enabled := mem[s.Addr.blocks.Word(s.Enable, w, stride)] & LaneMask(s.Addr.lanes, w)
		if enabled == 0 {
			continue
		}
		s.Addr.load(mem, 0, w, &addrs)
		for low := 0; low < s.Data.width; low += 64 {
			s.Data.load(mem, low, w, &data)
			for rest := enabled; rest != 0; rest &= rest - 1 {
				if i := bits.TrailingZeros64(rest); addrs[i] < uint64(s.Depth) {
					mem[s.entry(w*64+i, addrs[i], low)] = data[i]
				}
			}
		}
	}
}

// entry returns the address of the word that holds a bit of a lane's memory.
func (t *Table) entry(lane int, addr uint64, bit int) int {
	return t.Start + (lane*t.Depth+int(addr))*((t.Data.width+63)/64) + bit/64
}

func (l *Lookup) run(mem []uint64, stride int) {
	if l.Dst.lanes == 1 {
		l.runOne(mem, stride)
		return
	}
	chosen, words := mem[l.Scratch:][:64*l.Dst.words()], mem[l.Scratch+64*l.Dst.words():]
	for w := range l.Dst.words() {
		l.Index.load(mem, 0, w, (*[64]uint64)(chosen[64*w:]))
	}
	pitch := min(len(l.Rows)-1<<l.Index.width, 1<<l.Index.width)
	for lane, index := range chosen[:l.Dst.lanes] {
		chosen[lane] = uint64(l.Rows[lane*pitch+int(index)])
	}
	var data [64]uint64
	for low := 0; low < l.Src.width; low += 64 {
		for w := range l.Src.words() {
			l.Src.load(mem, low, w, (*[64]uint64)(words[64*w:]))
		}
		for w := range l.Dst.words() {
			for i, lane := range chosen[64*w:][:min(64, l.Dst.lanes-64*w)] {
				data[i&63] = ^words[lane]
			}
			l.Dst.store(mem, low, w, &data)
		}
	}
}

// runOne has no need to transpose.
func (l *Lookup) runOne(mem []uint64, stride int) {
	index, own := 0, mem[l.Dst.blocks.Base:]
	for _, s := range l.Index.parts[0] {
		for i := range s.length {
			index |= int(own[s.offset+i*stride]&1) << ((s.bit + i) & 63)
		}
	}
	lane := int(l.Rows[index])
	from, dst := mem[l.Src.blocks.Word(0, lane/64, stride):], own[l.Dst.parts[0][0].offset:]
	for _, part := range l.Src.parts {
		for _, s := range part {
			pickLane(dst, from[s.offset:][:(s.length-1)*stride+1], lane, stride)
			dst = dst[s.length*stride:]
		}
	}
}

func pickLane(dst, src []uint64, lane, stride int) {
	dst = dst[:len(src)]
	for i := uint(0); i < uint(len(src)); i += uint(stride) {
		dst[i] = ^src[i] >> (lane & 63)
	}
}

// LaneMask returns the bits of word w that stand for one of that many lanes.
func LaneMask(lanes, w int) uint64 { return all >> max(0, (w+1)*64-lanes) }
