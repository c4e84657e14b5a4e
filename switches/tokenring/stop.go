package tokenring

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// frame is what travels on the ring: the token, or a beat tagged with its sender.
type frame struct {
	Token, To hdl.Signal
	Beat      switches.Beat[switches.Payload] `hdl:",inline"`
}

// stop joins one endpoint to the ring.
type stop struct {
	S           switches.Ingress
	M           switches.Egress
	In, Out     hdl.Stream[frame]
	Position    hdl.Signal
	Wants, Ends hdl.Signal // has a beat to send; sends a packet's last
	Seize, Keep hdl.Signal // may send a first packet with the token; may send a further one

	sender *switches.Sender
	queue  *cells.FIFO[frame]
	stage  []*cells.Skid[frame]

	toggled hdl.Reg[hdl.Signal] // holds the token, or at stop 0 does not, so that reset puts it there
	spent   hdl.Reg[hdl.Signal] // has sent since the token came
	inside  hdl.Reg[hdl.Signal] // a packet is under way
	moves   hdl.Signal          // a beat leaves for the next stop

	nothingPassesTheHolder hdl.Assertion
}

func newStop(s switches.Spec) *stop {
	bit, address := hdl.Bits(1), hdl.IndexBits(s.Ports)
	layout := frame{bit, hdl.Bits(address), switches.BeatOf(address, s.Payload())}
	return &stop{
		S: s.Ingress(), M: s.Egress(), In: hdl.StreamIn(layout), Out: hdl.StreamOut(layout),
		Position: hdl.In(hdl.Bits(address)), Wants: hdl.Out(bit), Ends: hdl.Out(bit), Seize: hdl.In(bit), Keep: hdl.In(bit),
		sender: switches.NewSender(s), queue: cells.NewFIFO(layout, s.Depth, s.Storage), stage: cells.NewSkids(layout, s.Stages),
		toggled: hdl.NewReg(bit), spent: hdl.NewReg(bit), inside: hdl.NewReg(bit),
	}
}

// Build implements hdl.Cell.
func (s *stop) Build() {
	s.S.Feed(s.sender.S)
	hdl.Connect(s.queue.In, cells.Delay(s.In, s.stage))
	own, head := s.sender.Out, s.queue.Out

	first, forUs := s.Position.None(), head.Data.To.Eq(s.Position).Named("for_us")
	isBeat := head.Valid.AndNot(head.Data.Token)
	passing := isBeat.AndNot(forUs).Named("passing")
	holding := s.toggled.Q.Xor(first).Or(head.Valid.And(head.Data.Token)).Named("holding")
	sending := holding.And(s.inside.Q.Or(own.Valid.And(hdl.Mux(s.spent.Q, s.Keep, s.Seize)))).Named("sending")
	releasing := holding.AndNot(sending).Named("releasing")
	s.nothingPassesTheHolder = hdl.Assert(holding.And(passing).Not())

	out := hdl.Mux(holding, frame{releasing, own.Data.Tag, own.Data.Tagged(s.Position)}, head.Data)
	offersBeat := passing.Or(sending.And(own.Valid))
	s.Out.Offer(offersBeat.Or(releasing), out)
	s.moves = offersBeat.And(s.Out.Ready)
	hdl.Drive(own.Ready, sending.And(s.Out.Ready))
	accepted := hdl.Wire(hdl.Bits(1))
	s.M.Deliver(hdl.Stream[switches.Beat[switches.Payload]]{Valid: isBeat.And(forUs), Ready: accepted, Data: head.Data.Beat})
	hdl.Drive(head.Ready, head.Data.Token.Or(hdl.Mux(forUs, accepted, s.Out.Ready)))

	stays := holding.AndNot(releasing.And(s.Out.Ready))
	s.toggled.Next(stays.Xor(first))
	s.spent.Next(stays.And(s.spent.Q.Or(own.Fire())))
	s.inside.NextIf(own.Fire(), own.Data.Last.Not())
	hdl.Drive(s.Wants, own.Valid)
	hdl.Drive(s.Ends, own.Fire().And(own.Data.Last))
}
