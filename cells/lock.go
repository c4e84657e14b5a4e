package cells

import "github.com/weft-hdl/weft/hdl"

// Lock shares something among requesters for many cycles at a time. When it is
// free, Grant follows Req within the cycle. The grant then stays, whatever Req
// does, up to and including the cycle in which Done is set.
type Lock struct {
	Req, Done, Grant hdl.Signal
	Held             hdl.Signal // the grant, if it was made in an earlier cycle

	arbiter Arbiter
	owner   hdl.Reg[hdl.Signal]
}

// NewLock returns a lock for n requesters.
func NewLock(n int, policy Policy) *Lock {
	all := hdl.Bits(n)
	return &Lock{
		Req: hdl.In(all), Done: hdl.In(hdl.Bits(1)), Grant: hdl.Out(all), Held: hdl.Out(all),
		arbiter: policy(n), owner: hdl.NewReg(all),
	}
}

// Build implements hdl.Cell.
func (l *Lock) Build() {
	free := l.owner.Q.None().Named("free")
	grant := l.owner.Q.Or(hdl.When(free, l.arbiter.Arbitrate(l.Req, free)))
	l.owner.Next(hdl.When(l.Done.Not(), grant))
	hdl.Drive(l.Grant, grant)
	hdl.Drive(l.Held, l.owner.Q)
}

// Hold drives the inputs of a child lock and returns its grant.
func (l *Lock) Hold(req, done hdl.Signal) hdl.Signal {
	hdl.Drive(l.Req, req)
	hdl.Drive(l.Done, done)
	return l.Grant
}
