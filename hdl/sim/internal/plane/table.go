package plane

import "math/bits"

func (f *Fetch) run(mem []uint64, stride int) {
	var addrs, data [64]uint64
	for w := 0; w*64 < f.Lanes; w++ {
		f.load(mem, stride, f.Addr, w, &addrs)
		for low := 0; low < len(f.Data); low += 64 {
			clear(data[:])
			for i, addr := range addrs[:min(64, f.Lanes-w*64)] {
				if addr < uint64(f.Depth) {
					data[i] = mem[f.entry(w*64+i, addr, low)]
				}
			}
			planes := f.Data[low:min(low+64, len(f.Data))]
			ToPlanes(&data, &data, len(planes))
			for i, p := range planes {
				mem[f.Word(p, w, stride)] = data[i]
			}
		}
	}
}

func (s *Store) run(mem []uint64, stride int) {
	var addrs, data [64]uint64
	for w := 0; w*64 < s.Lanes; w++ {
		enabled := mem[s.Word(s.Enable, w, stride)] & LaneMask(s.Lanes, w)
		if enabled == 0 {
			continue
		}
		s.load(mem, stride, s.Addr, w, &addrs)
		for low := 0; low < len(s.Data); low += 64 {
			s.load(mem, stride, s.Data[low:min(low+64, len(s.Data))], w, &data)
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
	return t.Start + (lane*t.Depth+int(addr))*((len(t.Data)+63)/64) + bit/64
}

func (t *Table) load(mem []uint64, stride int, planes []Loc, w int, lanes *[64]uint64) {
	for i, p := range planes {
		lanes[i] = mem[t.Word(p, w, stride)]
	}
	ToLanes(lanes, len(planes))
}

// LaneMask returns the bits of word w that stand for one of that many lanes.
func LaneMask(lanes, w int) uint64 { return all >> max(0, (w+1)*64-lanes) }
