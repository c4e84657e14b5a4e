package hdltest

import "github.com/weft-hdl/weft/hdl"

// Formula is a cell of one input and one output, which a function relates.
type Formula struct {
	X, Y     hdl.Signal
	children []*Formula
	f        func(c *Formula) hdl.Signal
}

// NewFormula returns a cell with ports of those widths, whose output is what f returns.
func NewFormula(in, out int, f func(c *Formula) hdl.Signal) *Formula {
	return &Formula{X: hdl.In(hdl.Bits(in)), Y: hdl.Out(hdl.Bits(out)), f: f}
}

// Build implements hdl.Cell.
func (c *Formula) Build() { hdl.Drive(c.Y, c.f(c)) }

// Through passes a value through n instances of a new child in turn.
func (c *Formula) Through(x hdl.Signal, n int, f func(c *Formula) hdl.Signal) hdl.Signal {
	for _, child := range hdl.Replicate(NewFormula(x.Width(), x.Width(), f), n) {
		c.children = append(c.children, child)
		hdl.Drive(child.X, x)
		x = child.Y
	}
	return x
}
