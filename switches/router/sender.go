package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// sender turns an endpoint's beats into flits. It is a chain of cells that pass
// headers as a stream, each body following a cycle after its header's transfer.
type sender struct {
	Position, ID hdl.Signal
	S            switches.Ingress
	Out          Link
	Token        TokenPort

	config  *Config
	intake  *intake
	outbox  *outbox
	prober  *prober
	forker  *forker
	credits []*cells.Credits
}

func newSender(c *Config) *sender {
	return &sender{
		Position: hdl.In(hdl.Bits(c.PositionBits)), ID: hdl.In(hdl.Bits(c.Format.ID)),
		S: c.Format.Ingress(), Out: c.linkOut(false), Token: c.tokenPort(),
		config: c, intake: newIntake(c), credits: hdl.Replicate(cells.NewCredits(c.Depth), c.VCs),
	}
}

// Build implements hdl.Cell.
func (s *sender) Build() {
	c := s.config
	s.S.Feed(s.intake.S)
	headers, payload := s.intake.Out, s.intake.Payload
	if c.holdsAtSender() {
		s.outbox = newOutbox(c)
		headers = s.outbox.follow(headers, s.Out.Feedback)
		hdl.Drive(s.outbox.InPayload, payload)
		payload = s.outbox.OutPayload
	}
	if c.Circuit {
		s.prober = newProber(c)
		headers = s.prober.follow(headers, s.Out.Feedback)
	}
	if c.Multicast {
		s.forker = newForker(c)
		headers = s.forker.follow(headers, s.Out.Feedback)
		s.Token.expose(s.forker.Token)
	}

	available := hdl.Vector(c.VCs, func(vc int) hdl.Signal { return s.credits[vc].Available })
	open := c.Inject(s.Position, headers.Data.Address).Named("vc").And(available)
	valid := hdl.When(headers.Valid, open)
	for vc, credits := range s.credits {
		hdl.Drive(credits.Spend, valid.Bit(vc))
		hdl.Drive(credits.Refund, s.Out.Credit.Bit(vc))
	}
	hdl.Drive(headers.Ready, open.Any())
	hdl.Drive(s.Out.Flit, Flit{valid, headers.Data, Body{payload, s.ID}})
}

// step is the ports of a cell in a sender's chain.
type step struct {
	In, Out hdl.Stream[Header]
	Answer
}

func (c *Config) step() step {
	return step{hdl.StreamIn(c.header()), hdl.StreamOut(c.header()), hdl.In(c.feedback(1).Answer)}
}

// follow joins a child to the end of the chain, and returns the new end. A sender
// waits for one reply at a time, so its VC does not matter.
func (s step) follow(headers hdl.Stream[Header], back Feedback) hdl.Stream[Header] {
	hdl.Connect(s.In, headers)
	hdl.Drive(s.Answer, mapPresent(back.Answer, hdl.Signal.Any))
	return s.Out
}

// intake takes beats from an endpoint, gives each its packet's address, and
// consumes packets for no endpoint. A header goes on in the cycle of its beat, or
// else waits here, so that tready comes from a register and costs no latency.
type intake struct {
	S       switches.Ingress
	Out     hdl.Stream[Header]
	Payload switches.Payload

	config        *Config
	waiting       hdl.Reg[hdl.Signal]
	inside        hdl.Reg[hdl.Signal] // a packet, past its first beat
	lost, refused hdl.Reg[hdl.Signal]
	last, address hdl.Reg[hdl.Signal]
	payload       hdl.Reg[switches.Payload]
}

func newIntake(c *Config) *intake {
	bit := hdl.Bits(1)
	return &intake{
		S: c.Format.Ingress(), Out: hdl.StreamOut(c.header()), Payload: hdl.Out(c.Format.Payload()), config: c,
		waiting: hdl.NewReg(bit), inside: hdl.NewReg(bit), lost: hdl.NewDataReg(bit), refused: hdl.NewReg(bit),
		last: hdl.NewDataReg(bit), address: hdl.NewDataReg(hdl.Bits(c.AddressBits)),
		payload: hdl.NewDataReg(c.Format.Payload()),
	}
}

// Build implements hdl.Cell.
func (in *intake) Build() {
	c := in.config
	ready := in.waiting.Q.Not()
	accepted := in.S.Valid.And(ready).Named("accepted")
	unknown := in.S.Dest.Below(c.Endpoints).Not()
	if c.Multicast {
		unknown = in.S.Dest.None()
	}
	lost := in.inside.Q.And(in.lost.Q).Or(unknown.AndNot(in.inside.Q)).Named("lost")
	header := hdl.Zero(c.header())
	header.Last = hdl.Mux(in.waiting.Q, in.last.Q, in.S.Last)
	header.Address = hdl.Mux(in.waiting.Q.Or(in.inside.Q), in.address.Q, c.Address(in.S.Dest))
	in.Out.Offer(in.waiting.Q.Or(in.S.Valid.AndNot(lost)), header)

	in.waiting.Next(in.Out.Valid.AndNot(in.Out.Ready))
	in.inside.NextIf(accepted, in.S.Last.Not())
	in.lost.Next(lost)
	in.refused.Next(accepted.And(unknown).AndNot(in.inside.Q))
	in.last.Next(header.Last)
	in.address.Next(header.Address)
	in.payload.NextIf(ready, in.S.Payload)

	hdl.Drive(in.S.Ready, ready)
	hdl.Drive(in.S.Error, in.refused.Q)
	hdl.Drive(in.Payload, in.payload.Q)
}
