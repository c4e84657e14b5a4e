package sim

import (
	"math/big"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// Bus is the top-level ports that one Go slice declared, such as every
// endpoint's tdata, with a lane for each. A port on its own is a bus of one lane.
// Only input buses may be set.
type Bus struct {
	Name  string // an ir.Port.Array, such as s%d_axis_tdata
	Dir   ir.Dir
	Width int
	Lanes int

	sim     *Sim
	enter   plane.Program
	changed bool
	planes  [][]uint64 // by word of lanes; a bit is stride words further on
	stride  int
	turned  [64]uint64 // for Store
}

// busLayout is a pool with no gates, to and from which wires run as between any others.
type busLayout struct {
	name string
	dir  ir.Dir
	pool *pool
	bits []gate.Lit
	// The wires that an input alone feeds are filled only after it has been set.
	wires []wire
	enter plane.Program
}

func (c *compiler) addBuses() {
	type key struct {
		name string
		dir  ir.Dir
	}
	var order []key
	members := map[key][]int{}
	for i, port := range c.design.Top().Ports {
		k := key{port.Array, port.Dir}
		if members[k] == nil {
			order = append(order, k)
		}
		members[k] = append(members[k], i)
	}
	for _, k := range order {
		c.addBus(&busLayout{name: k.name, dir: k.dir}, members[k])
	}
}

func (c *compiler) addBus(bus *busLayout, members []int) {
	ports := c.design.Top().Ports
	p := &pool{Circuit: &gate.Circuit{Graph: gate.NewGraph()}, lanes: ports[members[len(members)-1]].Index + 1}
	byLane := make([][]gate.Lit, p.lanes)
	width := 0
	for _, i := range members {
		byLane[ports[i].Index] = c.top.Root.Port(i)
		width = max(width, ports[i].Width)
	}
	bus.pool, bus.bits = p, p.Leaves(width)
	p.makeTables()
	p.house(bus.bits)
	c.pools, c.buses = append(c.pools, p), append(c.buses, bus)

	if bus.dir == ir.Out {
		p.addLeaves(&leafGroup{bits: bus.bits, feed: func(lane, bit int) source {
			if bit >= len(byLane[lane]) {
				return source{lit: gate.False}
			}
			return source{c.top, 0, byLane[lane][bit]}
		}})
		return
	}
	p.input = bus
	p.addLeaves(&leafGroup{bits: bus.bits, state: true})
	for lane, bits := range byLane {
		c.top.addLeaves(&leafGroup{bits: bits, feed: func(_, bit int) source { return source{p, lane, bus.bits[bit]} }})
	}
}

func (s *Sim) newBus(layout *busLayout) *Bus {
	b := &Bus{Name: layout.name, Dir: layout.dir, Width: len(layout.bits), Lanes: layout.pool.lanes, sim: s, enter: layout.enter, stride: s.stride}
	for _, addr := range s.wordsOf(layout.pool, 0) {
		b.planes = append(b.planes, s.mem[addr:][:(b.Width-1)*s.stride+1])
	}
	b.touch()
	return b
}

func (b *Bus) touch() {
	if !b.changed {
		b.changed, b.sim.changed, b.sim.settled = true, append(b.sim.changed, b), false
	}
}

// Buses returns every bus, in the order of the ports.
func (s *Sim) Buses() []*Bus { return s.ports }

// Bus returns the bus of that name, or nil.
func (s *Sim) Bus(name string) *Bus {
	for _, b := range s.ports {
		if b.Name == name {
			return b
		}
	}
	return nil
}

// Words returns how many words of 64 lanes the bus has.
func (b *Bus) Words() int { return len(b.planes) }

// All returns the bits of word w that stand for a lane.
func (b *Bus) All(w int) uint64 { return plane.LaneMask(b.Lanes, w) }

// Word returns one bit of lanes 64w to 64w+63. Outputs are zero past the last lane.
func (b *Bus) Word(bit, w int) uint64 { return b.planes[w][bit*b.stride] }

// SetWord sets one bit of lanes 64w to 64w+63.
func (b *Bus) SetWord(bit, w int, lanes uint64) {
	b.planes[w][bit*b.stride] = lanes
	b.touch()
}

// Planes is Word for as many bits as there are words, from bit low.
func (b *Bus) Planes(low, w int, words []uint64) {
	plane.Pack(words, b.planes[w][low*b.stride:], b.stride)
}

// SetPlanes undoes Planes.
func (b *Bus) SetPlanes(low, w int, words []uint64) {
	plane.Unpack(b.planes[w][low*b.stride:], words, b.stride)
	b.touch()
}

// Load gives each of lanes 64w to 64w+63 a word: up to 64 of its bits, from bit low.
func (b *Bus) Load(low, w int, lanes *[64]uint64) {
	width := min(64, b.Width-low)
	b.Planes(low, w, lanes[:width])
	plane.ToLanes(lanes, width)
}

// Store undoes Load. It ignores bits past the bus's width.
func (b *Bus) Store(low, w int, lanes *[64]uint64) {
	width := min(64, b.Width-low)
	plane.ToPlanes(&b.turned, lanes, width)
	b.SetPlanes(low, w, b.turned[:width])
}

// Transpose turns a word for each of 64 lanes into a word for each of their 64 bits, or back.
func Transpose(planes, lanes *[64]uint64) { plane.ToPlanes(planes, lanes, 64) }

// Get returns the low 64 bits of one lane.
func (b *Bus) Get(lane int) uint64 { return b.field(lane, 0, 64) }

// GetBig returns all bits of one lane.
func (b *Bus) GetBig(lane int) *big.Int {
	words := make([]big.Word, divideUp(b.Width, bits.UintSize))
	for i := range words {
		words[i] = big.Word(b.field(lane, i*bits.UintSize, bits.UintSize))
	}
	return new(big.Int).SetBits(words)
}

// Set sets one lane to the low bits of a value.
func (b *Bus) Set(lane int, value uint64) { b.setField(lane, 0, b.Width, value) }

// SetBig is Set for values of any size.
func (b *Bus) SetBig(lane int, value *big.Int) {
	if value.Sign() < 0 {
		value = new(big.Int).And(value, ir.Ones(b.Width))
	}
	low := 0
	for _, word := range value.Bits() {
		b.setField(lane, low, bits.UintSize, uint64(word))
		low += bits.UintSize
	}
	b.setField(lane, low, b.Width, 0)
}

// field returns up to width bits of a lane, from bit low.
func (b *Bus) field(lane, low, width int) (value uint64) {
	planes, stride := b.planes[lane>>6], b.stride
	for bit := min(low+width, b.Width) - 1; bit >= low; bit-- {
		value = value<<1 | planes[bit*stride]>>(lane&63)&1
	}
	return value
}

func (b *Bus) setField(lane, low, width int, value uint64) {
	planes, stride, mask := b.planes[lane>>6], b.stride, uint64(1)<<(lane&63)
	for bit, end := low, min(low+width, b.Width); bit < end; bit, value = bit+1, value>>1 {
		word := &planes[bit*stride]
		*word ^= (*word ^ -(value & 1)) & mask
	}
	b.touch()
}
