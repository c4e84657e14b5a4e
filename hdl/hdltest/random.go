// Package hdltest makes seeded random circuits, for testing what consumes a design.
package hdltest

import (
	"math/big"
	"math/rand/v2"

	"github.com/weft-hdl/weft/hdl"
)

// Options say how large and how wild a circuit is.
type Options struct {
	// Copies bounds the instances in the top cell's rows of equal cells (default 5).
	Copies int
	// Unspecified lets values that hardware leaves unspecified reach the outputs:
	// state that was never written, and reads past the end of a memory. The Go
	// models agree on those, but no Verilog simulator does.
	Unspecified bool
}

// Cell is a random circuit with wide signals, every operator, registers,
// memories, and rows of children with combinational paths through them.
type Cell struct {
	In, Out  []hdl.Signal
	children []*Cell

	options Options
	rng     *rand.Rand
	depth   int
	values  []hdl.Signal `hdl:"-"` // what the next operator may use
}

// Random returns the circuit of a seed.
func Random(seed uint64, options Options) *Cell {
	if options.Copies == 0 {
		options.Copies = 5
	}
	return newCell(seed, options, 0)
}

// Value returns a random number of a width, often one at the edge of its range.
func Value(rng *rand.Rand, width int) *big.Int {
	value := new(big.Int)
	chance := []float64{0, 1, 0.05, 0.95, 0.5, 0.5, 0.5, 0.5}[rng.IntN(8)]
	for i := range width {
		if rng.Float64() < chance {
			value.SetBit(value, i, 1)
		}
	}
	return value
}

func newCell(seed uint64, options Options, depth int) *Cell {
	c := &Cell{options: options, rng: rand.New(rand.NewPCG(seed, 1)), depth: depth}
	// The first input and output are as wide as each other, so that cells can chain.
	link := hdl.Bits(c.width())
	layouts := func() []hdl.Signal {
		return append([]hdl.Signal{link}, hdl.Each(1+c.rng.IntN(4), func(int) hdl.Signal { return hdl.Bits(c.width()) })...)
	}
	c.In, c.Out = hdl.In(layouts()), hdl.Out(layouts())
	return c
}

func (c *Cell) width() int {
	if c.rng.IntN(5) == 0 {
		return []int{31, 32, 33, 63, 64, 65, 100, 130}[c.rng.IntN(8)]
	}
	return 1 + c.rng.IntN(9)
}

// Build makes the circuit.
func (c *Cell) Build() {
	c.values = append(c.values, c.In...)
	var finish []func()
	for range 1 + c.rng.IntN(4) {
		finish = append(finish, c.addRegister())
	}
	for range 8 + c.rng.IntN(20) {
		switch choice := c.rng.IntN(20); {
		case choice == 0:
			finish = append(finish, c.addMemory())
		case choice < 3 && c.depth < 2 && len(c.children) < 8:
			c.addRow()
		default:
			c.values = append(c.values, c.operator())
		}
	}
	for _, f := range finish {
		f()
	}
	for _, out := range c.Out {
		value := c.pick(out.Width())
		for range c.rng.IntN(4) {
			value = value.Xor(c.pick(out.Width()))
		}
		hdl.Drive(out, value)
	}
}

// pick returns an earlier value, cut or filled to a width.
func (c *Cell) pick(width int) hdl.Signal {
	value := c.values[max(c.rng.IntN(len(c.values)), c.rng.IntN(len(c.values)))]
	switch spare := value.Width() - width; {
	case spare >= 0:
		low := c.rng.IntN(spare + 1)
		return value.Slice(low, low+width)
	case c.rng.IntN(4) == 0:
		return value.Resize(width)
	default:
		return hdl.Cat(value, c.pick(-spare))
	}
}

func (c *Cell) operator() hdl.Signal {
	width := c.width()
	a, b := c.pick(width), c.pick(width)
	if c.rng.IntN(6) == 0 {
		b = hdl.BigConst(width, Value(c.rng, width))
	}
	amount := c.pick(1 + c.rng.IntN(hdl.IndexBits(width)+2))
	narrow := min(width, 12)
	results := []hdl.Signal{
		a.Not(), a.And(b), a.Or(b), a.Xor(b), a.Add(b), a.Sub(b), a.Neg(), a.Resize(narrow).Mul(b.Resize(narrow)),
		a.Eq(b), a.Lt(b), a.Ge(b), a.Any(), a.All(), a.Parity(), a.Shl(amount), a.Shr(amount), a.Index(amount),
		hdl.Mux(c.pick(1), a, b), hdl.Mux(c.pick(1), b, a), hdl.When(c.pick(1), a), amount.Repeat(3), hdl.Cat(amount, b),
	}
	result := results[c.rng.IntN(len(results))]
	if c.rng.IntN(5) == 0 {
		return result.Named([]string{"total", "wire", "in0", "x"}[c.rng.IntN(4)])
	}
	return result
}
