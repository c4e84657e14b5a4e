package router

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Header is the part of a flit that control logic reads.
type Header struct {
	Last    hdl.Signal // ends its packet
	Marked  hdl.Signal // a first flit that wants a reply, or may take a detour
	Address hdl.Signal
}

// Body is the rest of a flit.
type Body struct {
	switches.Payload
	Source hdl.Signal
}

// Flit is what a link carries forwards. Body belongs to the flit that Valid and
// Header announced in the cycle before.
type Flit struct {
	Valid hdl.Signal // a bit for each VC, at most one set
	Header
	Body
}

// Feedback is what a link carries backwards, a bit of each for each VC.
type Feedback struct {
	Credit hdl.Signal // a flit leaves the VC's buffer
	Answer
}

// Answer is what comes back for a marked flit.
type Answer struct {
	Reply   hdl.Signal
	Refused hdl.Signal // with Reply: the packet was dropped
}

// Link is a port of a router, in one direction. The sender starts with a credit
// for each slot of each VC's buffer, and spends one on every flit.
type Link struct {
	Flit
	Feedback
}

// Join passes the flits of one link on to another, and the feedback back.
func Join(to, from Link) {
	hdl.Drive(to.Flit, from.Flit)
	hdl.Drive(from.Feedback, to.Feedback)
}

func (c *Config) header() Header {
	return Header{hdl.Bits(1), hdl.Bits(width(c.replies() || c.Detour)), hdl.Bits(c.AddressBits)}
}

func (c *Config) body() Body { return Body{c.Format.Payload(), hdl.Bits(c.Format.ID)} }

// flit returns the layout of what travels towards a router, or towards an
// endpoint, which has one VC and no use for the address.
func (c *Config) flit(toEndpoint bool) Flit {
	f := Flit{hdl.Bits(c.VCs), c.header(), c.body()}
	if toEndpoint {
		f.Valid, f.Address = hdl.Bits(1), hdl.Bits(0)
	}
	return f
}

func (c *Config) feedback(vcs int) Feedback {
	return Feedback{hdl.Bits(vcs), Answer{hdl.Bits(vcs * width(c.replies())), hdl.Bits(vcs * width(c.Drop))}}
}

func (c *Config) linkIn(toEndpoint bool) Link {
	f := c.flit(toEndpoint)
	return Link{hdl.In(f), hdl.Out(c.feedback(f.Valid.Width()))}
}

func (c *Config) linkOut(toEndpoint bool) Link {
	f := c.flit(toEndpoint)
	return Link{hdl.Out(f), hdl.In(c.feedback(f.Valid.Width()))}
}

// linkStage delays both directions of a link by a cycle. Credits allow for the
// flits on the way, so it never has to stall.
type linkStage struct {
	In, Out Link

	valid  hdl.Reg[hdl.Signal]
	header hdl.Reg[Header]
	body   hdl.Reg[Body]
	back   hdl.Reg[Feedback]
}

func newLinkStage(c *Config) *linkStage {
	return &linkStage{
		In: c.linkIn(false), Out: c.linkOut(false),
		valid: hdl.NewReg(hdl.Bits(c.VCs)), back: hdl.NewReg(c.feedback(c.VCs)),
		header: hdl.NewDataReg(c.header()), body: hdl.NewDataReg(c.body()),
	}
}

// Build implements hdl.Cell.
func (s *linkStage) Build() {
	s.valid.Next(s.In.Valid)
	s.header.Next(s.In.Header)
	s.body.Next(s.In.Body)
	s.back.Next(s.Out.Feedback)
	hdl.Drive(s.Out.Flit, Flit{s.valid.Q, s.header.Q, s.body.Q})
	hdl.Drive(s.In.Feedback, s.back.Q)
}
