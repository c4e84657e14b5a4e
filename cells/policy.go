package cells

import "github.com/weft-hdl/weft/hdl"

// Arbiter is a cell with the ports of an [Arbitration].
type Arbiter interface {
	hdl.Cell
	Arbitrate(req, take hdl.Signal) (grant hdl.Signal)
}

// Policy makes an arbiter for n requesters.
type Policy func(n int) Arbiter

// ByTurns is the policy of [RoundRobin].
func ByTurns(n int) Arbiter { return NewRoundRobin(n) }

// ByPriority grants the requester with the lowest number, which can starve the others.
func ByPriority(n int) Arbiter { return &fixedPriority{newArbitration(n)} }

type fixedPriority struct{ Arbitration }

func (a *fixedPriority) Build() { hdl.Drive(a.Grant, Lowest(a.Req)) }

// BySlots offers each Take to the next position, whether it requests or not.
// A slot that its owner leaves unused is lost.
func BySlots(n int) Arbiter {
	return &timeSlots{newArbitration(n), hdl.NewReg(hdl.Bits(hdl.IndexBits(n)))}
}

type timeSlots struct {
	Arbitration
	slot hdl.Reg[hdl.Signal]
}

func (a *timeSlots) Build() {
	n := a.Req.Width()
	hdl.Drive(a.Grant, a.Req.And(hdl.Decode(a.slot.Q, n)))
	a.slot.NextIf(a.Take, Following(a.slot.Q, n))
}

// ByLeastRecent grants the requester whose last grant lies furthest back.
func ByLeastRecent(n int) Arbiter { return &leastRecent{newRanking(n)} }

type leastRecent struct{ ranking }

func (a *leastRecent) Build() { a.promote(hdl.When(a.Take, a.grant()).Not()) }

// ByArrival grants the request that has waited longest. A winner that goes on
// requesting is taken to be using its grant, and arrives anew at the next Take.
func ByArrival(n int) Arbiter { return &firstCome{newRanking(n), hdl.NewReg(hdl.Bits(n))} }

type firstCome struct {
	ranking
	served hdl.Reg[hdl.Signal]
}

func (a *firstCome) Build() {
	served := hdl.Mux(a.Take, a.grant(), a.served.Q)
	a.served.Next(served)
	a.promote(a.Req.AndNot(served))
}

// ranking keeps the requesters in a total order, with a bit for each pair.
type ranking struct {
	Arbitration
	leads []hdl.Reg[hdl.Signal] // bit j of leads[i]: i comes before j, for j < i
}

func newRanking(n int) ranking {
	return ranking{newArbitration(n), hdl.Each(n, func(i int) hdl.Reg[hdl.Signal] { return hdl.NewReg(hdl.Bits(i)) })}
}

// grant drives Grant with the first requester in the order.
func (r *ranking) grant() hdl.Signal {
	n := r.Req.Width()
	beaten := hdl.Each(n, func(i int) hdl.Signal {
		leads := r.leads[i].Q
		return hdl.Cat(hdl.When(r.Req.Bit(i), leads), r.Req.Slice(0, i).AndNot(leads).Any()).Resize(n)
	})
	grant := r.Req.AndNot(hdl.AnyOf(beaten...))
	hdl.Drive(r.Grant, grant)
	return grant
}

// promote moves a set ahead of the rest, and keeps the order within each.
func (r *ranking) promote(set hdl.Signal) {
	set = set.Named("promoted")
	for i, leads := range r.leads {
		outside := set.Slice(0, i).Not()
		leads.Next(hdl.Mux(set.Bit(i), leads.Q.Or(outside), leads.Q.And(outside)))
	}
}
