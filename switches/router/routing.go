package router

import "github.com/weft-hdl/weft/hdl"

// Channel is one virtual channel of a port. An endpoint sends on any VC of its
// port, and receives on VC 0 alone.
type Channel struct{ Port, VC int }

// Turn is a way through a router.
type Turn struct {
	In, Out Channel
	// Optional marks a turn that only some of a module's routers make. A constant
	// input tells each router which, so that synthesis can prune the rest.
	Optional bool
}

// Choice says where a packet may go next. Both sets have bit Port*VCs+VC for each output channel.
type Choice struct {
	// Allowed has one bit set, or under adaptive routing and multicast one or more.
	Allowed hdl.Signal
	// Detour is tried when no allowed channel is free. It has no bits unless the router makes detours.
	Detour hdl.Signal
}

// Routing is the routing function of the routers that share a module. Its
// functions return combinational logic. A router's position is a constant
// input, and an address is what a packet carries of its destination.
type Routing struct {
	PositionBits, AddressBits int
	// Address turns a tdest that is good into an address. It runs once, at the sender.
	Address func(dest hdl.Signal) hdl.Signal
	// Inject picks the VC, one-hot, on which a packet enters its first router.
	Inject func(position, address hdl.Signal) hdl.Signal
	// Route runs for each input channel, on the flit at the front of its buffer.
	Route func(position, address hdl.Signal, in Channel) Choice
	// Narrow returns the address of the copy of a multicast that leaves by a port.
	Narrow func(position, address hdl.Signal, port int) hdl.Signal
	// Turns lists those that some packet can take in any of the routers. No other
	// is built, and a channel that starts none has no buffer.
	Turns []Turn
	// Adaptive says that the router takes the lowest of Choice.Allowed that is free.
	Adaptive bool
}

// Place is the constant inputs that tell a router from the others of its module.
type Place struct {
	Position hdl.Signal
	Turns    hdl.Signal // a bit for each optional turn, in order, set if this router makes it
}

func (r *Routing) place() Place {
	optional := 0
	for _, turn := range r.Turns {
		optional += width(turn.Optional)
	}
	return Place{hdl.Bits(r.PositionBits), hdl.Bits(optional)}
}
