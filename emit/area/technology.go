package area

import (
	"slices"

	"github.com/weft-hdl/weft/emit/area/lut"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// technology is what logic and state are made of.
type technology struct {
	inputs int // of a LUT; 0 for plain gates
	// controls says whether flip-flops have an enable and a reset of their own,
	// and gatedReset whether that reset acts only while the enable is set.
	controls, gatedReset bool
	lutRAM               bool
	countsInCarries      bool    // a carry chain adds a constant with no LUT
	bypassesBlockRAM     bool    // logic must settle a read and a write of one word
	perMux               float64 // the cost of each 2:1 step in a wide multiplexer
	// yield is what Yosys spends, for speed's sake, on each LUT that is found here in logic of several levels.
	yield float64
}

var (
	plainGates = technology{perMux: 3}
	ice40      = technology{inputs: 4, controls: true, gatedReset: true, bypassesBlockRAM: true, perMux: 0.8, yield: 1.1}
	xilinx     = technology{inputs: 6, controls: true, lutRAM: true, countsInCarries: true, perMux: 0.34, yield: 1.2}
)

// costs returns the cost of each module's part in a simplified circuit.
func (c *circuit) costs(modules int) []cost {
	gates, lut4, lut6 := plainGates.count(c, modules), ice40.count(c, modules), xilinx.count(c, modules)
	costs := make([]cost, modules)
	for i := range costs {
		costs[i] = cost{gates: gates[i], lut4: lut4[i], lut6: lut6[i]}
	}
	for _, b := range c.banks {
		if b.kind == register {
			costs[b.owner].flipFlops += float64(len(b.lanes))
		} else {
			costs[b.owner].memoryBits += float64(len(b.lanes) * b.depth)
		}
	}
	for _, copied := range c.copiedAddressBits() {
		costs[copied].flipFlops++
	}
	for _, shifting := range c.shiftLUTs() {
		costs[shifting].lut6++
	}
	return costs
}

// copiedAddressBits returns the owner of each flip-flop that Yosys adds. It
// takes a read address's register into the memory, and if that register has an
// enable, the original stays beside the copy.
func (c *circuit) copiedAddressBits() []owner {
	var owners []owner
	places, copied := c.places(), map[gate.Lit]bool{}
	enableOf := func(l gate.Lit) gate.Lit {
		if p, ok := places[l]; ok && p.kind == register {
			return p.writes[0].enable
		}
		return gate.True
	}
	for _, b := range c.banks {
		for _, r := range b.reads {
			if slices.ContainsFunc(r.addr, func(l gate.Lit) bool { return enableOf(l) == gate.True || enableOf(l) != enableOf(r.addr[0]) }) {
				continue
			}
			for _, l := range r.addr {
				if !copied[l] {
					copied[l], owners = true, append(owners, b.owner)
				}
			}
		}
	}
	return owners
}

// mapping is a circuit on its way to a technology: pure logic, with the inputs of state as outputs.
type mapping struct {
	technology
	*copier
	counts []float64 // for each module
}

// count returns each module's gates or LUTs.
func (t technology) count(c *circuit, modules int) []float64 {
	m := mapping{t, newCopier(c, itself), make([]float64, modules)}
	places := c.places()
	m.leaf = func(l gate.Lit) gate.Lit {
		p, isState := places[l]
		if !isState || !m.unrolls(p.bank) {
			return m.to.Leaves(1)[0]
		}
		addr := m.copyAll(p.reads[p.read].addr)
		defer m.to.claim(p.owner)
		return m.choose(addr, m.to.Leaves(p.depth))
	}
	m.to.outputs = m.copyAll(c.outputs)
	for _, b := range c.banks {
		if b.kind == register {
			m.addRegister(b)
		} else {
			m.addMemory(b)
		}
	}
	if t.inputs > 0 {
		m.addLUTs()
		return m.counts
	}
	for _, at := range gateCells(m.to) {
		m.counts[m.to.owners[at]&^counting]++
	}
	return m.counts
}

func (m *mapping) addLUTs() {
	luts := lut.Map(m.to.Graph, m.to.outputs, m.inputs)
	linked := make([]bool, len(m.to.Gates))
	for _, l := range luts {
		for _, input := range l.Inputs {
			if m.to.Gates[input].Kind != gate.Leaf {
				linked[input], linked[l.Gate] = true, true
			}
		}
	}
	for _, l := range luts {
		switch by := m.to.owners[l.Gate]; {
		case by&counting != 0 && m.countsInCarries:
		case linked[l.Gate]:
			m.counts[by&^counting] += m.yield
		default:
			m.counts[by&^counting]++
		}
	}
}

func (m *mapping) need(by owner, lits ...gate.Lit) {
	m.to.claim(by)
	m.to.outputs = append(m.to.outputs, lits...)
}

func (m *mapping) choose(addr, words []gate.Lit) gate.Lit {
	if len(addr) == 0 {
		return words[0]
	}
	top, half := len(addr)-1, 1<<(len(addr)-1)
	if len(words) <= half {
		return m.choose(addr[:top], words)
	}
	return m.to.Mux(addr[top], m.choose(addr[:top], words[half:]), m.choose(addr[:top], words[:half]))
}

func (m *mapping) addRegister(b *bank) {
	resets := len(b.writes) == 2
	for _, l := range b.lanes {
		enable, in, q := m.copy(b.writes[0].enable), m.copyAll(l.in), m.copy(l.out[0])
		next := in[0]
		if !m.controls {
			if next = m.to.Mux(enable, next, q); resets {
				next = m.to.Mux(m.to.reset.Not(), in[1], next) // the pin is active low
			}
			m.need(b.owner, next)
			continue
		}
		if sel, x, y, ok := asMux(m.to.Graph, next); ok && y == q {
			enable, next = m.to.And(enable, sel), x
		} else if ok && x == q {
			enable, next = m.to.And(enable, sel.Not()), y
		}
		if resets && m.gatedReset {
			enable = m.to.Or(enable, m.to.reset)
		}
		m.need(b.owner, enable, next)
	}
}
