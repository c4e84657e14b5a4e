package crossbar

import "github.com/weft-hdl/weft/hdl"

// mostOneHot is the size up to which ports are named by a bit each, which takes
// decoding off the critical path. Larger crossbars broadcast numbers, which
// takes fewer registers and simulates faster.
const mostOneHot = 16

// signalling is how a cell on one side of the crossbar calls one on the other.
type signalling struct {
	ports  int
	oneHot bool
}

// calls is what a cell gets of the calls made on the other side.
type calls struct {
	All      hdl.Signal
	Position hdl.Signal // the cell's own number, where calls are broadcast
}

// nameOf returns the name of the port with a number.
func (s signalling) nameOf(number hdl.Signal) hdl.Signal {
	if s.oneHot {
		return hdl.Decode(number, s.ports)
	}
	return number
}

func (s signalling) nameLayout() hdl.Signal { return s.nameOf(hdl.Const(hdl.IndexBits(s.ports), 0)) }

// call addresses the named port while on is set.
func (s signalling) call(on, name hdl.Signal) hdl.Signal {
	if s.oneHot {
		return hdl.When(on, name)
	}
	return hdl.Cat(name, on)
}

func (s signalling) callLayout() hdl.Signal { return s.call(hdl.Bool(false), s.nameLayout()) }

func (s signalling) callsLayout() calls {
	if s.oneHot {
		return calls{All: hdl.Bits(s.ports)}
	}
	return calls{hdl.Bits(s.ports * s.callLayout().Width()), s.nameLayout()}
}

// wire returns what each cell gets of the calls of the other side.
func (s signalling) wire(name string, made []hdl.Signal) []calls {
	all := hdl.Cat(made...).Named(name)
	return hdl.Each(s.ports, func(port int) calls {
		if s.oneHot {
			return calls{All: hdl.Vector(s.ports, func(caller int) hdl.Signal { return made[caller].Bit(port) })}
		}
		return calls{all, hdl.Const(hdl.IndexBits(s.ports), port)}
	})
}

// callers returns a bit for each cell of the other side, set if it calls this one.
func (s signalling) callers(c calls) hdl.Signal {
	if s.oneHot {
		return c.All
	}
	own := s.call(hdl.Bool(true), c.Position)
	return hdl.Vector(s.ports, func(i int) hdl.Signal { return c.All.Slice(i*own.Width(), (i+1)*own.Width()).Eq(own) })
}
