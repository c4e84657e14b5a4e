package cells

import "github.com/weft-hdl/weft/hdl"

// Proof implements hdl.Provable.
func (c *Credits) Proof() hdl.Proof {
	slots, size := ProofSize(c.slots, "credits")
	bit := hdl.Bits(1)
	return hdl.Proof{Subject: "link with " + size, Harness: &creditsProof{
		Send: hdl.In(bit), Drain: hdl.In(bit),
		credits: NewCredits(slots), slots: slots, stored: hdl.NewReg(hdl.Bits(hdl.IndexBits(slots + 3))),
	}}
}

// creditsProof is a link that takes a cycle each way, to a buffer of which only the level is kept.
type creditsProof struct {
	Send, Drain hdl.Signal

	credits *Credits
	slots   int
	stored  hdl.Reg[hdl.Signal]

	creditsAreConserved, bufferNeverOverflows, noCreditIsIdle hdl.Assertion
}

func (p *creditsProof) Build() {
	count := func(s hdl.Signal) hdl.Signal { return s.Resize(p.stored.Q.Width()) }
	sent, drained := p.Send.And(p.credits.Available), p.Drain.And(p.stored.Q.Any())
	arriving, returning := hdl.Past(sent), hdl.Past(drained)
	hdl.Drive(p.credits.Spend, sent)
	hdl.Drive(p.credits.Refund, returning)
	p.stored.Next(p.stored.Q.Add(count(arriving)).Sub(count(drained)))

	taken := p.stored.Q.Add(count(arriving))
	away := taken.Add(count(returning))
	p.creditsAreConserved = hdl.Assert(count(p.credits.Used).Eq(away))
	p.bufferNeverOverflows = hdl.Assert(taken.Below(p.slots + 1))
	p.noCreditIsIdle = hdl.Assert(away.Below(p.slots).Implies(p.credits.Available))
}
