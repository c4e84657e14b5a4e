package cells

import "github.com/weft-hdl/weft/hdl"

// Lock shares something among requesters for many cycles at a time. When it is
// free, Grant follows Req within the cycle. The grant then stays, whatever Req
// does, up to and including the cycle in which Done is set.
type Lock struct {
	Req, Done, Grant hdl.Signal
	Held             hdl.Signal // the grant, if it was made in an earlier cycle

	arbiter Arbiter // nil for two that take turns
	owner   hdl.Reg[hdl.Signal]
}

// NewLock returns a lock for n requesters.
func NewLock(n int, policy Policy) *Lock {
	all := hdl.Bits(n)
	l := &Lock{Req: hdl.In(all), Done: hdl.In(hdl.Bits(1)), Grant: hdl.Out(all), Held: hdl.Out(all), arbiter: policy(n)}
	if _, turns := l.arbiter.(*RoundRobin); turns && n == 2 {
		l.arbiter = nil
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
}

// alternate is the lock of every 2x2 switch. One bit serves as the owner and as the turn.
func (l *Lock) alternate() {
	busy, latest := hdl.NewReg(hdl.Bits(1)), hdl.NewReg(hdl.Bits(1))
	locked, was := busy.Q.Named("locked"), latest.Q.Named("was_second")
	first, second := l.Req.Bit(0), l.Req.Bit(1)
	second = hdl.Mux(locked, was, second.AndNot(first.And(was))).Named("second")
	latest.Next(second)
	busy.Next(locked.Or(l.Req.Any()).AndNot(l.Done))
	hdl.Drive(l.Grant, hdl.Cat(locked.Or(first).AndNot(second), second))
	hdl.Drive(l.Held, hdl.When(locked, hdl.Cat(was.Not(), was)))
}

// Hold drives the inputs of a child lock and returns its grant.
func (l *Lock) Hold(req, done hdl.Signal) hdl.Signal {
	hdl.Drive(l.Req, req)
	hdl.Drive(l.Done, done)
	return l.Grant
}
