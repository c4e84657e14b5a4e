package cells

import "github.com/weft-hdl/weft/hdl"

// Lock shares something among requesters for many cycles at a time. When it is
// free, Grant follows Req within the cycle. The grant then stays, whatever Req
// does, up to and including the cycle in which Done is set.
type Lock struct {
	Req, Done, Grant hdl.Signal
	Held             hdl.Signal // the grant, if it was made in an earlier cycle
	Winner           hdl.Signal // the number of Grant's bit, if it has one

	arbiter Arbiter // nil if two take turns
	owner   hdl.Reg[hdl.Signal]
	locked  hdl.Reg[hdl.Signal] // if two take turns
}

// NewLock returns a lock for n requesters.
func NewLock(n int, policy Policy) *Lock {
	all := hdl.Bits(n)
	l := &Lock{
		Req: hdl.In(all), Done: hdl.In(hdl.Bits(1)), Grant: hdl.Out(all), Held: hdl.Out(all),
		Winner: hdl.Out(hdl.Bits(hdl.IndexBits(n))), arbiter: policy(n),
	}
	if n == 2 {
		l.arbiter = unlessByTurns(l.arbiter)
	}
	return l
}

// Build implements hdl.Cell.
func (l *Lock) Build() {
	if l.arbiter == nil {
		l.alternate()
		return
	}
	l.owner = hdl.NewReg(l.Req)
	free := l.owner.Q.None().Named("free")
	grant := l.owner.Q.Or(hdl.When(free, l.arbiter.Arbitrate(l.Req, free)))
	l.owner.Next(hdl.When(l.Done.Not(), grant))
	hdl.Drive(l.Grant, grant)
	hdl.Drive(l.Held, l.owner.Q)
	hdl.Drive(l.Winner, hdl.Encode(grant))
}

// alternate serves two by turns. One bit names both the owner and who must yield next.
func (l *Lock) alternate() {
	l.owner, l.locked = hdl.NewRegInit(hdl.Bool(true)), hdl.NewReg(hdl.Bits(1))
	otherAsks := hdl.Mux(l.owner.Q, l.Req.Bit(0), l.Req.Bit(1))
	winner, granted := l.owner.Q.Xor(otherAsks.AndNot(l.locked.Q)), l.locked.Q.Or(l.Req.Any())
	l.owner.Next(winner)
	l.locked.Next(granted.AndNot(l.Done))
	hdl.Drive(l.Grant, hdl.When(granted, hdl.Decode(winner, 2)))
	hdl.Drive(l.Held, hdl.When(l.locked.Q, hdl.Decode(l.owner.Q, 2)))
	hdl.Drive(l.Winner, winner)
}

// Hold drives the inputs of a child lock and returns its grant.
func (l *Lock) Hold(req, done hdl.Signal) hdl.Signal {
	hdl.Drive(l.Req, req)
	hdl.Drive(l.Done, done)
	return l.Grant
}
