package switches

import "github.com/weft-hdl/weft/hdl"

// Format gives the widths of a fabric's AXI4-Stream ports. A width of 0 leaves the signal out.
type Format struct {
	Data, Keep, User int
	Dest, ID         int
}

// Payload is what every beat carries unchanged from sender to receiver.
type Payload struct {
	Data hdl.Signal `hdl:"tdata"`
	Keep hdl.Signal `hdl:"tkeep"`
	User hdl.Signal `hdl:"tuser"`
}

// Payload returns the layout of a beat's payload.
func (f Format) Payload() Payload {
	return Payload{hdl.Bits(f.Data), hdl.Bits(f.Keep), hdl.Bits(f.User)}
}

// Ingress is the port on which an endpoint sends packets into a fabric.
type Ingress struct {
	Valid   hdl.Signal `hdl:"axis_tvalid"`
	Ready   hdl.Signal `hdl:"axis_tready"`
	Last    hdl.Signal `hdl:"axis_tlast"`
	Payload Payload    `hdl:"axis"`
	Dest    hdl.Signal `hdl:"axis_tdest"` // read on a packet's first beat
	Error   hdl.Signal // pulses once for a packet to no endpoint
}

// Ingress declares such a port.
func (f Format) Ingress() Ingress {
	bit := hdl.Bits(1)
	return Ingress{hdl.In(bit), hdl.Out(bit), hdl.In(bit), hdl.In(f.Payload()), hdl.In(hdl.Bits(f.Dest)), hdl.Out(bit)}
}

// Feed joins a cell's own port to that of a child.
func (p Ingress) Feed(child Ingress) {
	hdl.Drive(child.Valid, p.Valid)
	hdl.Drive(child.Last, p.Last)
	hdl.Drive(child.Payload, p.Payload)
	hdl.Drive(child.Dest, p.Dest)
	hdl.Drive(p.Ready, child.Ready)
	hdl.Drive(p.Error, child.Error)
}

// Egress is the port on which an endpoint receives packets from a fabric.
type Egress struct {
	Valid   hdl.Signal `hdl:"axis_tvalid"`
	Ready   hdl.Signal `hdl:"axis_tready"`
	Last    hdl.Signal `hdl:"axis_tlast"`
	Payload Payload    `hdl:"axis"`
	ID      hdl.Signal `hdl:"axis_tid"` // the sender
}

// Egress declares such a port.
func (f Format) Egress() Egress {
	bit := hdl.Bits(1)
	return Egress{hdl.Out(bit), hdl.In(bit), hdl.Out(bit), hdl.Out(f.Payload()), hdl.Out(hdl.Bits(f.ID))}
}

// Expose joins a cell's own port to that of a child.
func (p Egress) Expose(child Egress) {
	hdl.Drive(p.Valid, child.Valid)
	hdl.Drive(p.Last, child.Last)
	hdl.Drive(p.Payload, child.Payload)
	hdl.Drive(p.ID, child.ID)
	hdl.Drive(child.Ready, p.Ready)
}

// Endpoints are the stream ports of a packet fabric, s0_axis_tvalid and so on.
// The fabric's top cell embeds them.
type Endpoints struct {
	S []Ingress
	M []Egress
}

// Endpoints declares the ports of n endpoints.
func (f Format) Endpoints(n int) Endpoints {
	return Endpoints{
		S: hdl.Each(n, func(int) Ingress { return f.Ingress() }),
		M: hdl.Each(n, func(int) Egress { return f.Egress() }),
	}
}

// Streams returns the ports, so that a cell can hold any fabric that embeds them.
func (e Endpoints) Streams() Endpoints { return e }

// Into joins the ports of two children. The id of the one is the destination of the other.
func (p Egress) Into(next Ingress) {
	hdl.Drive(next.Valid, p.Valid)
	hdl.Drive(next.Last, p.Last)
	hdl.Drive(next.Payload, p.Payload)
	hdl.Drive(next.Dest, p.ID)
	hdl.Drive(p.Ready, next.Ready)
}
