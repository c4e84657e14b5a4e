package cells

import "github.com/weft-hdl/weft/hdl"

// Proof implements hdl.Provable.
func (a *RoundRobin) Proof() hdl.Proof { return a.proof("round-robin", ByTurns, fair|eager) }

func (a *fixedPriority) Proof() hdl.Proof { return a.proof("fixed-priority", ByPriority, eager) }

func (a *timeSlots) Proof() hdl.Proof { return a.proof("time-slot", BySlots, fair) }

func (a *leastRecent) Proof() hdl.Proof { return a.proof("least-recent", ByLeastRecent, fair|eager) }

func (a *firstCome) Proof() hdl.Proof { return a.proof("first-come", ByArrival, fair|eager) }

// virtues are what a policy promises besides a single grant.
type virtues uint8

const (
	fair  virtues = 1 << iota // a steady request is granted within n Takes
	eager                     // any request gets someone a grant
)

func (a Arbitration) proof(name string, policy Policy, promised virtues) hdl.Proof {
	n, size := ProofSize(a.Req.Width(), "requesters")
	return hdl.Proof{Subject: name + " arbiter for " + size, Harness: &arbiterProof{
		Arbitration: newArbitration(n), arbiter: policy(n), promised: promised,
	}}
}

type arbiterProof struct {
	Arbitration

	arbiter  Arbiter
	promised virtues

	grantsOne, neverIdles, starvesNone hdl.Assertion
}

func (p *arbiterProof) Build() {
	grant := p.arbiter.Arbitrate(p.Req, p.Take)
	hdl.Drive(p.Grant, grant)
	p.grantsOne = hdl.Assert(OneOf(grant, p.Req))
	if p.promised&eager != 0 {
		p.neverIdles = hdl.Assert(p.Req.Any().Implies(grant.Any()))
	}
	if p.promised&fair != 0 {
		p.starvesNone = hdl.Assert(ServedInTurn(p.Req, grant, p.Take))
	}
}

// OneOf is set if grant has at most one bit set, and that one of req's. It shares no logic with any arbiter.
func OneOf(grant, req hdl.Signal) hdl.Signal {
	return grant.And(grant.Plus(-1)).Or(grant.AndNot(req)).None()
}

// ServedInTurn is set unless one of n requesters has gone on requesting through
// n turns that went to others. It makes counters, so it is meant for proofs.
func ServedInTurn(req, grant, turn hdl.Signal) hdl.Signal {
	n := req.Width()
	return hdl.Vector(n, func(i int) hdl.Signal {
		waited := hdl.NewReg(hdl.Bits(hdl.IndexBits(n + 1)))
		waits := req.Bit(i).AndNot(turn.And(grant.Bit(i)))
		waited.Next(hdl.When(waits, waited.Q.Add(turn.Resize(waited.Q.Width()))))
		return waited.Q.Named("waited").Below(n)
	}).All()
}

// Proof implements hdl.Provable. The lock's arbiter has a proof of its own.
func (l *Lock) Proof() hdl.Proof {
	n, size := ProofSize(l.Req.Width(), "requesters")
	return hdl.Proof{Subject: "lock for " + size, Harness: &lockProof{
		Req: hdl.In(hdl.Bits(n)), Done: hdl.In(hdl.Bits(1)), lock: NewLock(n, ByTurns),
	}}
}

type lockProof struct {
	Req, Done hdl.Signal

	lock *Lock

	grantsOne, holdsUntilDone, starvesNone hdl.Assertion
}

func (p *lockProof) Build() {
	grant := p.lock.Hold(p.Req, p.Done)
	held := hdl.Past(hdl.When(p.Done.Not(), grant))
	p.grantsOne = hdl.Assert(OneOf(grant, p.Req.Or(held)))
	p.holdsUntilDone = hdl.Assert(held.Any().Implies(grant.Eq(held)))
	p.starvesNone = hdl.Assert(ServedInTurn(p.Req, grant, held.None()))
}
