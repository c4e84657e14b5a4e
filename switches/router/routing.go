package router

import "github.com/weft-hdl/weft/hdl"

// Channel is one virtual channel of a port. An endpoint sends on any VC of its
// port, and receives on VC 0 alone, which keeps its packets apart.
type Channel struct{ Port, VC int }

// Turn is a way through a router.
type Turn struct{ In, Out Channel }

// Choice says where a packet may go next. Both sets have bit Port*VCs+VC for each output channel.
type Choice struct {
	// Allowed has one bit set, or under adaptive routing one or more. The router
	// takes the lowest that is free.
	Allowed hdl.Signal
	// Detour is tried when no allowed channel is free. It has no bits unless the router makes detours.
	Detour hdl.Signal
}

// Routing is the routing function of the routers that share a module. Its
// functions return combinational logic. A router's position is a constant
// input, and an address is what a packet carries of its destination.
type Routing struct {
	PositionBits, AddressBits int
	// Address turns the number of an endpoint that exists into its address. It
	// runs once, at the sender. Nil keeps the number.
	Address func(endpoint hdl.Signal) hdl.Signal
	// Inject picks the VC, one-hot, on which a packet enters from the endpoint at a port. Nil picks VC 0.
	Inject func(position, address hdl.Signal, port int) hdl.Signal
	// Route runs for each input channel, on the packet at the front of its buffer.
	Route func(position, address hdl.Signal, in Channel) Choice
	// Turns lists those that some packet can take in any of the routers. No other
	// is built, and a channel that starts none has no buffer.
	Turns []Turn
	// Adaptive is set if Allowed can have several bits set.
	Adaptive bool
}
