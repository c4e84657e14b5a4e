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

// row keeps each word on a vector's boundary, however narrow the planes are.
func (m *memory) row(address int) plane.Loc {
	return m.first + plane.Loc(address*wholeVectors(m.Width))
}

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
		m.first = p.newPlanes(m.Depth * wholeVectors(m.Width))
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

func (m *Model) number(p *pool, planes []plane.Loc) plane.Number {
	return plane.NewNumber(p.blocks, m.stride, p.lanes, planes)
}

// The temporaries of the loops over a memory, between which no others are alive.
var sum, part = plane.Temp(2), plane.Temp(2 + plane.LoopTemps)

const memoryTemps = 2 + 2*plane.LoopTemps

func (c *compiler) readStep(r *memoryRead) plane.Step {
	p, m := r.pool, r.memory
	address, data := p.homes(r.address), p.homes(r.data)
	if !m.inPlanes() {
		return &plane.Fetch{Table: c.table(p, m, address, data)}
	}
	step := &plane.Gates{Blocks: p.blocks}
	for first := 0; first < m.Depth; first += plane.MostShared {
		loop := &plane.Loop{Bits: m.Width}
		word := loop.Word(data[0])
		for a := first; a < min(first+plane.MostShared, m.Depth); a++ {
			row, selected := loop.Word(m.row(a)), loop.Shared(address[a])
			if a == first {
				loop.Do(plane.And, sum, row, selected)
			} else {
				loop.Do(plane.And, part, row, selected)
				loop.Do(plane.Or, sum, sum, part)
			}
		}
		if first > 0 {
			loop.Do(plane.Or, sum, sum, word)
		}
		loop.Do(plane.Copy, word, sum, sum)
		step.Add(loop)
	}
	return step
}

func (c *compiler) writeSteps(p *pool, m *memory) (steps []plane.Step) {
	for _, w := range m.writes {
		address, data, enable := w.planes[:len(w.address)], w.planes[len(w.address):][:m.Width], w.planes[len(w.planes)-1]
		if !m.inPlanes() {
			steps = append(steps, &plane.Store{Table: c.table(p, m, address, data), Enable: enable})
			continue
		}
		step := &plane.Gates{Blocks: p.blocks}
		for low, high := 0, 1; low < m.Width; high++ {
			if high == m.Width || data[high] != data[high-1]+1 {
				m.write(step, address, data[low], low, high)
				low = high
			}
		}
		steps = append(steps, step)
	}
	return steps
}

// write stores the planes from data in bits low up to high of each lane's selected row.
func (m *memory) write(step *plane.Gates, selects []plane.Loc, data plane.Loc, low, high int) {
	for first := 0; first < m.Depth; first += plane.MostShared {
		loop := &plane.Loop{Bits: high - low}
		word := loop.Word(data)
		for a := first; a < min(first+plane.MostShared, m.Depth); a++ {
			row, selected := loop.Word(m.row(a)+plane.Loc(low)), loop.Shared(selects[a])
			loop.Do(plane.AndNot, sum, row, selected)
			loop.Do(plane.And, part, word, selected)
			loop.Do(plane.Or, row, sum, part)
		}
		step.Add(loop)
	}
}

func (c *compiler) table(p *pool, m *memory, address, data []plane.Loc) plane.Table {
	return plane.Table{Start: m.start, Depth: m.Depth, Addr: c.number(p, address), Data: c.number(p, data)}
}
