package cells

import "github.com/weft-hdl/weft/hdl"

// Proof implements hdl.Provable. An arbiter inside has a proof of its own, so any fair one stands for it here.
func (b *Booking) Proof() hdl.Proof {
	n, size := ProofSize(b.Req.Width(), "requesters")
	name, policy := "round-robin booking", Policy(ByTurns)
	if b.arbiter != nil {
		name, policy = "booking round a fair arbiter", ByLeastRecent
	}
	return hdl.Proof{Subject: name + " for " + size, Harness: &bookingProof{
		Req: hdl.In(hdl.Bits(n)), Done: hdl.In(hdl.Bits(1)), booking: NewBooking(n, policy, b.lut4),
	}}
}

type bookingProof struct {
	Req, Done hdl.Signal

	booking *Booking

	grantsOne, starvesNone, holdsUntilDone, namesItsHolder hdl.Assertion
}

func (p *bookingProof) Build() {
	b := p.booking
	free := b.Busy.Implies(p.Done)
	hdl.Drive(b.Req, p.Req)
	hdl.Drive(b.Free, free)
	p.grantsOne = hdl.Assert(OneOf(b.Grant, p.Req).And(b.Grant.Any().Eq(p.Req.Any())))
	p.starvesNone = hdl.Assert(ServedInTurn(p.Req, b.Grant, free))
	p.holdsUntilDone = hdl.Assert(b.Held.Eq(hdl.Past(hdl.Mux(free, b.Grant, b.Held))))
	p.namesItsHolder = hdl.Assert(b.Held.Eq(hdl.When(b.Busy, hdl.Decode(b.Holder, p.Req.Width()))))
}
