package switches

import "github.com/weft-hdl/weft/hdl"

// Beat is one transfer of a packet.
type Beat[T any] struct {
	// Tag is the same on all beats of a packet. On the way into a switch it says
	// where the packet goes, on the way out where it came from.
	Tag  hdl.Signal
	Last hdl.Signal
	Body T `hdl:",inline"`
}

// BeatOf returns the layout of a beat with a tag of that many bits.
func BeatOf[T any](tagBits int, body T) Beat[T] { return Beat[T]{hdl.Bits(tagBits), hdl.Bits(1), body} }

// Tagged returns the beat under another tag.
func (b Beat[T]) Tagged(tag hdl.Signal) Beat[T] { return Beat[T]{tag, b.Last, b.Body} }

// Deliver drives a cell's own port from a stream of beats tagged with their sender.
func (p Egress) Deliver(beats hdl.Stream[Beat[Payload]]) {
	hdl.Drive(p.Valid, beats.Valid)
	hdl.Drive(p.Last, beats.Data.Last)
	hdl.Drive(p.Payload, beats.Data.Body)
	hdl.Drive(p.ID, beats.Data.Tag.Resize(p.ID.Width()))
	hdl.Drive(beats.Ready, p.Ready)
}

// Admission turns an endpoint's port into a stream of beats. It reads Good and
// Route on a packet's first beat. A good packet leaves on Out within the cycle,
// every beat tagged with that Route; any other is consumed, and S.Error pulses.
// S.Ready is Out.Ready, which must come from a register.
type Admission struct {
	S           Ingress
	Good, Route hdl.Signal
	Out         hdl.Stream[Beat[Payload]]

	// AllGood, if set before elaboration, promises that Good is always set.
	// Synthesis does not find out by itself that no packet is then dropped.
	AllGood bool

	inside, dropping, refused hdl.Reg[hdl.Signal]
	heldRoute                 hdl.Reg[hdl.Signal]
}

// NewAdmission returns the cell for routes of that many bits.
func NewAdmission(f Format, routeBits int) *Admission {
	bit, route := hdl.Bits(1), hdl.Bits(routeBits)
	return &Admission{
		S: f.Ingress(), Good: hdl.In(bit), Route: hdl.In(route), Out: hdl.StreamOut(BeatOf(routeBits, f.Payload())),
		inside: hdl.NewReg(bit), dropping: hdl.NewReg(bit), refused: hdl.NewReg(bit), heldRoute: hdl.NewDataReg(route),
	}
}

// Build implements hdl.Cell.
func (a *Admission) Build() {
	first, fire := a.inside.Q.Not().Named("first"), a.S.Valid.And(a.Out.Ready).Named("fire")
	bad := a.S.Valid.AndNot(a.Good).Named("bad")
	a.inside.NextIf(fire, a.S.Last.Not())
	a.heldRoute.NextIf(first, a.Route)
	a.dropping.NextIf(first, bad)
	a.refused.Next(hdl.AllOf(first, fire, bad))

	route, drop := hdl.Mux(first, a.Route, a.heldRoute.Q), hdl.Mux(first, bad, a.dropping.Q)
	if a.AllGood {
		drop = hdl.Bool(false)
	}
	a.Out.Offer(a.S.Valid.AndNot(drop), Beat[Payload]{route, a.S.Last, a.S.Payload})
	hdl.Drive(a.S.Ready, a.Out.Ready)
	hdl.Drive(a.S.Error, a.refused.Q)
}

// Admit joins a cell's own port to a child admission, and returns the beats.
func (a *Admission) Admit(port Ingress, good, route hdl.Signal) hdl.Stream[Beat[Payload]] {
	port.Feed(a.S)
	hdl.Drive(a.Good, good)
	hdl.Drive(a.Route, route)
	return a.Out
}
