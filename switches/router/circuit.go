package router

import "github.com/weft-hdl/weft/hdl"

// prober sends a marked flit with no data ahead of each packet, and holds the
// packet until the reply says that the probe has reserved the whole path.
type prober struct {
	step
	probing, connected hdl.Reg[hdl.Signal]
}

func newProber(c *Config) *prober {
	return &prober{step: c.step(), probing: hdl.NewReg(hdl.Bits(1)), connected: hdl.NewReg(hdl.Bits(1))}
}

// Build implements hdl.Cell.
func (p *prober) Build() {
	connected := p.connected.Q
	p.Out.Offer(p.In.Valid.AndNot(p.probing.Q), Header{p.In.Data.Last.And(connected), connected.Not(), p.In.Data.Address})
	hdl.Drive(p.In.Ready, p.Out.Ready.And(connected))
	p.probing.Next(p.Out.Fire().AndNot(connected).Or(p.probing.Q.AndNot(p.Reply)))
	p.connected.Next(p.Reply.Or(connected.AndNot(p.In.Fire().And(p.In.Data.Last))))
}
