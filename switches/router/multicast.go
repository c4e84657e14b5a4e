package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Token lets one multicast at a time claim channels. Two trees that grow at once
// can each hold a branch that the other needs. One cannot deadlock with unicasts
// under dimension order, since whatever blocks a branch moves on below that
// branch, where the tree holds nothing yet. A tree that has reached all its
// destinations needs no further channel, so it gives the token up, and the data
// of many trees flows at once.
//
// An endpoint keeps the token from its Grant until it lowers its Request.
type Token struct {
	Request, Grant hdl.Signal // a bit for each endpoint

	arbiter *cells.RoundRobin
	holder  hdl.Reg[hdl.Signal]
}

// NewToken returns the token of a fabric with that many endpoints.
func NewToken(endpoints int) *Token {
	each := hdl.Bits(endpoints)
	return &Token{Request: hdl.In(each), Grant: hdl.Out(each), arbiter: cells.NewRoundRobin(endpoints), holder: hdl.NewReg(each)}
}

// Build implements hdl.Cell.
func (t *Token) Build() {
	free := t.Request.And(t.holder.Q).None().Named("free")
	t.holder.NextIf(free, t.arbiter.Arbitrate(t.Request, free))
	hdl.Drive(t.Grant, t.holder.Q)
}

// Share joins a child token to the ports of all the endpoints.
func (t *Token) Share(ports []TokenPort) {
	hdl.Drive(t.Request, hdl.Vector(len(ports), func(i int) hdl.Signal { return ports[i].Request }))
	for i, port := range ports {
		hdl.Drive(port.Grant, t.Grant.Bit(i))
	}
}

// TokenPort is an endpoint's bits of a Token.
type TokenPort struct{ Request, Grant hdl.Signal }

func (c *Config) tokenPort() TokenPort {
	bit := hdl.Bits(width(c.Multicast))
	return TokenPort{hdl.Out(bit), hdl.In(bit)}
}

// expose joins a cell's own port to that of a child.
func (p TokenPort) expose(child TokenPort) {
	hdl.Drive(p.Request, child.Request)
	hdl.Drive(child.Grant, p.Grant)
}

// forker holds the first flit of a packet for several endpoints until it has the
// token, marks it, and keeps the token until the reply. A packet of one flit
// needs no token, as it never holds one channel while it waits for another.
type forker struct {
	step
	Token TokenPort

	inside  hdl.Reg[hdl.Signal] // a packet, past its first flit
	asking  hdl.Reg[hdl.Signal]
	growing hdl.Reg[hdl.Signal] // the tree, so the token is in use
}

func newForker(c *Config) *forker {
	bit := hdl.Bits(1)
	return &forker{step: c.step(), Token: c.tokenPort(), inside: hdl.NewReg(bit), asking: hdl.NewReg(bit), growing: hdl.NewReg(bit)}
}

// Build implements hdl.Cell.
func (f *forker) Build() {
	header := f.In.Data
	forks := hdl.AnyOf(cells.AtMostOne(header.Address), header.Last, f.inside.Q).Not().Named("forks")
	clear := forks.Implies(f.asking.Q.And(f.Token.Grant).AndNot(f.growing.Q)).Named("clear")
	header.Marked = header.Marked.Or(forks)
	f.Out.Offer(f.In.Valid.And(clear), header)
	hdl.Drive(f.In.Ready, f.Out.Ready.And(clear))

	f.inside.NextIf(f.Out.Fire(), header.Last.Not())
	f.growing.Next(f.Out.Fire().And(forks).Or(f.growing.Q.AndNot(f.Reply)))
	f.asking.Next(hdl.Mux(f.asking.Q, f.growing.Q.And(f.Reply).Not(), f.In.Valid.And(forks).AndNot(f.Token.Grant)))
	hdl.Drive(f.Token.Request, f.asking.Q)
}
