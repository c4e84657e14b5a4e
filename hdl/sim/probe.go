package sim

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// Set gives an input port of the top cell the low bits of a value. Any other
// signal but one with no bits is a mistake in the calling program, and panics.
func (s *Sim) Set(input hdl.Signal, value uint64) { s.SetBig(input, new(big.Int).SetUint64(value)) }

// SetBig is Set for values of any size.
func (s *Sim) SetBig(input hdl.Signal, value *big.Int) {
	if input.Width() == 0 {
		return
	}
	place, top := s.place(input), s.design.Top()
	if len(place.Path) > 0 || top.Nodes[place.Node].Op != ir.Input {
		panic("sim: Set needs an input port of the top cell")
	}
	port := top.Ports[top.Nodes[place.Node].Ref]
	for _, b := range s.ports {
		if b.Name == port.Array && b.Dir == ir.In {
			b.SetBig(port.Index, value)
		}
	}
}

// Get returns the low 64 bits of a signal, settled for the present inputs. The
// signal must be in a field of a cell of the design; any other panics.
func (s *Sim) Get(signal hdl.Signal) uint64 {
	if signal.Width() == 0 {
		return 0
	}
	return s.At(s.place(signal))
}

// GetBig is Get for signals of any width.
func (s *Sim) GetBig(signal hdl.Signal) *big.Int {
	value := new(big.Int)
	if signal.Width() > 0 {
		s.Settle()
		at := s.locate(s.place(signal))
		for i, l := range at.bits {
			value.SetBit(value, i, uint(s.value(source{at.pool, at.lane, l})))
		}
	}
	return value
}

// At is Get for a place in the design.
func (s *Sim) At(place ir.Place) uint64 {
	s.Settle()
	at := s.locate(place)
	var value uint64
	for i, l := range at.bits[:min(64, len(at.bits))] {
		value |= uint64(s.value(source{at.pool, at.lane, l})) << i
	}
	return value
}

func (s *Sim) place(signal hdl.Signal) ir.Place {
	place, ok := signal.Place(s.design)
	if !ok {
		panic("sim: the signal is in no field of a cell of this design, or is inside a replica other than the first")
	}
	return place
}

// instance is one frame in one lane.
type instance struct {
	pool  *pool
	lane  int
	frame *gate.Frame
}

func (at instance) child(i int) instance {
	frame := at.frame.Children[i]
	if !frame.Boxed {
		return instance{at.pool, at.lane, frame}
	}
	slot := at.pool.inner[frame]
	return instance{slot.pool, slot.index*at.pool.lanes + at.lane, slot.pool.Root}
}

// located is a node of one instance.
type located struct {
	instance
	bits []gate.Lit
}

func (m *Model) locate(place ir.Place) located {
	at := instance{m.top, 0, m.top.Root}
	for _, i := range place.Path {
		at = at.child(i)
	}
	return located{at, at.frame.Bits(place.Node)}
}

// probe remembers the gates that were worked out since the model last settled.
// A cycle keeps only what it needs, so the rest is computed when someone asks.
type probe struct {
	epoch uint32
	known map[*pool][]probed
}

type probed struct {
	epoch uint32
	lane  int32
	value uint8
}

// value returns a bit of the settled model.
func (s *Sim) value(at source) uint8 {
	at = at.origin()
	p, l := at.pool, at.lit
	switch {
	case l.IsConst():
		return uint8(l)
	case p.stored[l] || p.plainLeaf(l) != nil:
		if s.bit(p, p.home[l], at.lane) {
			return 1
		}
		return 0
	case l.Inverted():
		return s.value(source{p, at.lane, l.Not()}) ^ 1
	}
	if s.probe.known[p] == nil {
		if s.probe.known == nil {
			s.probe.known = map[*pool][]probed{}
		}
		s.probe.known[p] = make([]probed, len(p.Gates))
	}
	known := &s.probe.known[p][l.Gate()]
	if known.epoch != s.probe.epoch || known.lane != int32(at.lane) {
		g := p.Gates[l.Gate()]
		a, b := s.value(source{p, at.lane, g.A}), s.value(source{p, at.lane, g.B})
		*known = probed{s.probe.epoch, int32(at.lane), a & b}
		if g.Kind == gate.Xor {
			known.value = a ^ b
		}
	}
	return known.value
}
