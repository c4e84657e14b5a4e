package area

import (
	"math"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// maxUnrolled is the deepest memory whose read multiplexers are mapped with the
// logic around them. Those of deeper ones are counted by formula.
const maxUnrolled = 16

// maxDecoded is the same for the decoders of write addresses.
const maxDecoded = 1024

// isHard reports whether the device has a memory for the bank.
func (t technology) isHard(b *bank) bool {
	return len(b.writes) == 1 && (t.lutRAM || t.inputs > 0 && b.kind == blockRAM)
}

func (t technology) unrolls(b *bank) bool {
	return b.kind != register && !t.isHard(b) && b.depth <= maxUnrolled
}

func (m *mapping) addMemory(b *bank) {
	bitsRead := make([]int, len(b.reads))
	for _, l := range b.lanes {
		m.need(b.owner, m.copyAll(l.in)...)
		for read, out := range l.out {
			if out != gate.False {
				bitsRead[read]++
			}
		}
	}
	for read, r := range b.reads {
		if !m.unrolls(b) {
			m.need(b.owner, m.copyAll(r.addr)...)
		}
		if !m.unrolls(b) && !m.isHard(b) {
			m.counts[b.owner] += m.perMux * float64(bitsRead[read]*(b.depth-1))
		}
	}
	for _, w := range b.writes {
		enable, addr := m.copy(w.enable), m.copyAll(w.addr)
		if !m.isHard(b) && b.depth <= maxDecoded {
			m.need(b.owner, m.to.Decode(enable, addr, b.depth)...)
			continue
		}
		m.need(b.owner, append(addr, enable)...)
		if !m.isHard(b) {
			m.counts[b.owner] += float64(b.depth) // a row's select and a column's meet at each word
		}
	}
	switch bits := float64(b.depth * len(b.lanes)); {
	case !m.controls:
		m.counts[b.owner] += m.perMux * bits * float64(len(b.writes))
	case !m.isHard(b):
		m.counts[b.owner] += bits * float64(len(b.writes)-1)
	case b.kind == lutRAM:
		m.counts[b.owner] += m.lutRAMs(b, bitsRead)
	case m.bypassesBlockRAM:
		m.counts[b.owner] += float64(len(b.lanes) + len(b.writes[0].addr))
	}
}

// lutRAMs returns the LUTs that hold a memory. They come in fours: one takes
// the write address, and each other reads two bits of 32 words or one of 64.
func (t technology) lutRAMs(b *bank, bitsRead []int) float64 {
	perLUT, ranks := 1.0, math.Ceil(float64(b.depth)/64)
	if b.depth <= 32 {
		perLUT = 2
	}
	readers, muxes := 0.0, 0.0
	for _, bits := range bitsRead {
		readers += math.Ceil(float64(bits) / perLUT)
		muxes += float64(bits) * math.Ceil((ranks-1)*t.perMux)
	}
	perGroup := 3.0
	if len(b.reads) == 1 && slices.Equal(b.reads[0].addr, b.writes[0].addr) {
		perGroup = 4
	}
	return 4*math.Ceil(readers/perGroup)*ranks + muxes
}
