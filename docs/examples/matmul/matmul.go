// Package matmul is the tutorial's larger design: a systolic matrix multiplier.
package matmul

import "github.com/weft-hdl/weft/hdl"

// Operand is a number on its way through the array.
type Operand struct {
	Value hdl.Signal
	First hdl.Signal // it starts a new product
}

// Element adds up the products of what passes it, and hands both operands on.
type Element struct {
	West, East   Operand
	North, South hdl.Signal
	Sum          hdl.Signal

	across      hdl.Reg[Operand]
	down, total hdl.Reg[hdl.Signal]
}

func newElement(operand Operand, sum hdl.Signal) *Element {
	return &Element{
		West: hdl.In(operand), East: hdl.Out(operand),
		North: hdl.In(operand.Value), South: hdl.Out(operand.Value),
		Sum:    hdl.Out(sum),
		across: hdl.NewReg(operand), down: hdl.NewReg(operand.Value), total: hdl.NewReg(sum),
	}
}

// Build makes the multiplier and the accumulator.
func (e *Element) Build() {
	width := e.Sum.Width()
	product := e.West.Value.Resize(width).Mul(e.North.Resize(width)).Named("product")
	e.total.Next(hdl.Mux(e.West.First, product, e.total.Q.Add(product)))
	e.across.Next(e.West)
	e.down.Next(e.North)
	hdl.Drive(e.East, e.across.Q)
	hdl.Drive(e.South, e.down.Q)
	hdl.Drive(e.Sum, e.total.Q)
}

// Array multiplies n×n matrices. In cycle t it takes A[i][t-i] on Rows[i] and
// B[t-j][j] on Columns[j], and zeros before and after. From cycle 3n-2,
// Product[i*n+j] holds element (i, j) of A×B.
type Array struct {
	Rows    []Operand
	Columns []hdl.Signal
	Product []hdl.Signal

	elements []*Element
}

// New returns an array for unsigned numbers of a width.
func New(n, width int) *Array {
	operand, sum := Operand{hdl.Bits(width), hdl.Bits(1)}, hdl.Bits(2*width+hdl.IndexBits(n))
	return &Array{
		Rows:     hdl.Each(n, func(int) Operand { return hdl.In(operand) }),
		Columns:  hdl.Each(n, func(int) hdl.Signal { return hdl.In(operand.Value) }),
		Product:  hdl.Each(n*n, func(int) hdl.Signal { return hdl.Out(sum) }),
		elements: hdl.Replicate(newElement(operand, sum), n*n),
	}
}

// Build wires each element to its neighbours.
func (a *Array) Build() {
	n := len(a.Rows)
	for at, e := range a.elements {
		west, north := a.Rows[at/n], a.Columns[at%n]
		if at%n > 0 {
			west = a.elements[at-1].East
		}
		if at >= n {
			north = a.elements[at-n].South
		}
		hdl.Drive(e.West, west)
		hdl.Drive(e.North, north)
		hdl.Drive(a.Product[at], e.Sum)
	}
}
