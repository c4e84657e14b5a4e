package cells

import "github.com/weft-hdl/weft/hdl"

type pair struct{ A, B hdl.Signal }

type Cell struct {
	In    hdl.Stream[pair]
	Out   hdl.Signal
	Row   []hdl.Signal
	loop  hdl.Signal
	sum   hdl.Signal
	count hdl.Reg[hdl.Signal]
	child *Cell
	sane  hdl.Assertion
}

func New() *Cell {
	c := &Cell{In: hdl.StreamIn(pair{}), loop: hdl.Wire(hdl.Bits(1)), count: hdl.NewReg(hdl.Bits(4))}
	c.Out = hdl.Out(hdl.Bits(4))
	c.Row = hdl.Each(2, func(int) hdl.Signal { return hdl.Out(hdl.Bits(1)) })
	return c
}

func (c *Cell) Build() {
	c.Out = c.count.Q               // want `= replaces c.Out and does not drive it`
	c.Row[1] = c.In.Valid           // want `= replaces c.Row\[1\]`
	c.In.Ready = hdl.Bool(true)     // want `= replaces c.In.Ready`
	c.child.In.Data = c.In.Data     // want `= replaces c.child.In.Data`
	c.count.Q = c.count.Q.Plus(1)   // want `use Next or NextIf`
	c.count.Q.Plus(1)               // want `the result of Plus is discarded`
	hdl.Mux(c.loop, c.Out, c.Out)   // want `the result of Mux is discarded`
	hdl.Assert(c.In.Valid)          // want `checks nothing until a field`
	if c.In.Data.A == c.In.Data.B { // want `use Eq`
		c.helper()
	}
}

func (c *Cell) helper() {
	c.loop = c.In.Fire() // want `= replaces c.loop`

	// All of this is sound.
	c.sum = c.Out.Add(c.count.Q)
	c.sane = hdl.Assert(c.In.Valid)
	c.count.Next(c.sum)
	beat := c.In.Data
	beat.A = c.sum
	if c.Out != (hdl.Signal{}) && c.child != nil && c.Row != nil {
		hdl.Drive(c.child.In.Data, beat)
	}
}

type ByValue struct{ In hdl.Signal }

func (ByValue) Build() {} // want `give it a pointer receiver`

type Parent struct {
	kept *Cell
	left hdl.Reg[hdl.Signal]
}

func (p *Parent) Build() {
	p.left = hdl.NewReg(hdl.Const(4, 9)) // want `use NewRegInit`
	monitor := New()                     // want `monitor is no part of the design`
	hdl.Drive(monitor.In.Valid, p.left.Q.Any())
	child := New()
	p.kept = child
}
