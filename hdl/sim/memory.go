package sim

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// deepestInPlanes is where a pass over every word of a memory comes to cost
// more than turning the planes into a word for each lane and back.
const deepestInPlanes = 64

// memory is one memory of a pool, in every lane.
type memory struct {
	*ir.Mem
	reads  []*memoryRead
	writes []*memoryWrite
	first  plane.Loc // if it is kept in planes
	start  int       // if it is not
}

// Ports of a memory in planes have a one-hot address, with the enable in it.
type (
	memoryRead struct {
		pool          *pool
		memory        *memory
		address, data []gate.Lit
		level         int32
	}
	memoryWrite struct {
		enable        gate.Lit
		address, data []gate.Lit
		planes        []plane.Loc // of the inputs, valid after the last phase
	}
)

func (w *memoryWrite) inputs() []gate.Lit {
	return slices.Concat(w.address, w.data, []gate.Lit{w.enable})
}

func (m *memory) inPlanes() bool { return m.Depth <= deepestInPlanes }

// pitch keeps each row on a vector's boundary, however narrow the planes are.
func (m *memory) pitch() int { return wholeVectors(m.Width) }

func wholeVectors(planes int) int { return divideUp(planes, plane.MaxStride) * plane.MaxStride }

func (p *pool) findMemories(f *gate.Frame) {
	first := len(p.memories)
	for i := range f.Module.Mems {
		m := &memory{Mem: &f.Module.Mems[i]}
		for _, w := range m.Writes {
			port := &memoryWrite{enable: f.Bits(w.Enable)[0], address: f.Bits(w.Addr), data: f.Bits(w.Data)}
			if m.inPlanes() {
				port.address = p.Decode(port.enable, port.address, m.Depth)
			}
			m.writes = append(m.writes, port)
		}
		p.memories = append(p.memories, m)
	}
	for id, n := range f.Module.Nodes {
		if n.Op != ir.MemRead {
			continue
		}
		m := p.memories[first+n.Ref]
		port := &memoryRead{p, m, f.Bits(n.Args[0]), f.Bits(ir.ID(id)), unvisited}
		if m.inPlanes() {
			port.address = p.Decode(gate.True, port.address, m.Depth)
		}
		m.reads = append(m.reads, port)
	}
}

func (m *memory) place(p *pool) {
	p.planes = wholeVectors(p.planes)
	if m.inPlanes() {
		m.first = p.newPlanes(m.Depth * m.pitch())
	}
	for _, r := range m.reads {
		p.addLeaves(&leafGroup{bits: r.data, read: r})
		p.house(r.data)
		p.planes = wholeVectors(p.planes)
	}
}

func (p *pool) homes(bits []gate.Lit) []plane.Loc {
	planes := make([]plane.Loc, len(bits))
	for i, bit := range bits {
		planes[i] = p.home[bit]
	}
	return planes
}

func (r *memoryRead) step() plane.Step {
	p, m := r.pool, r.memory
	if m.inPlanes() {
		return &plane.Read{Rows: m.rows(p, p.homes(r.address), 0, m.Width), Dst: p.home[r.data[0]]}
	}
	return &plane.Fetch{Table: m.table(p, p.homes(r.address), p.homes(r.data))}
}

func (m *memory) writeSteps(p *pool) []plane.Step {
	var steps []plane.Step
	for _, w := range m.writes {
		address, data, enable := w.planes[:len(w.address)], w.planes[len(w.address):][:m.Width], w.planes[len(w.planes)-1]
		if !m.inPlanes() {
			steps = append(steps, &plane.Store{Table: m.table(p, address, data), Enable: enable})
			continue
		}
		for low, high := 0, 1; low < m.Width; high++ {
			if high == m.Width || data[high] != data[high-1]+1 {
				steps = append(steps, &plane.Write{Rows: m.rows(p, address, low, high), Src: data[low]})
				low = high
			}
		}
	}
	return steps
}

func (m *memory) rows(p *pool, selects []plane.Loc, low, high int) plane.Rows {
	return plane.Rows{Blocks: p.blocks, First: m.first + plane.Loc(low), Pitch: m.pitch(), Width: high - low, Select: selects}
}

func (m *memory) table(p *pool, address, data []plane.Loc) plane.Table {
	return plane.Table{Blocks: p.blocks, Start: m.start, Lanes: p.lanes, Depth: m.Depth, Addr: address, Data: data}
}
