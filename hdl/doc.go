// Package hdl is the language in which clocked cells are written.
//
// A cell is a pointer to a struct with a Build method. Its constructor declares
// ports and state, Build relates them, and [Elaborate] checks the result and
// turns it into an [ir.Design].
//
//	type Counter struct {
//		Step, Count hdl.Signal
//		total       hdl.Reg[hdl.Signal]
//	}
//
//	func NewCounter(width int) *Counter {
//		return &Counter{
//			Step:  hdl.In(hdl.Bits(1)),
//			Count: hdl.Out(hdl.Bits(width)),
//			total: hdl.NewReg(hdl.Bits(width)),
//		}
//	}
//
//	func (c *Counter) Build() {
//		c.total.NextIf(c.Step, c.total.Q.Plus(1))
//		hdl.Drive(c.Count, c.total.Q)
//	}
//
// # Signals and bundles
//
// A [Signal] is an unsigned value of any width. Widths must match, and resizing
// is explicit. The zero Signal has no bits and leaves no trace in the hardware,
// which suits optional fields. A bundle is a Signal or any struct, array or
// slice of bundles, and never a map or a pointer. Every bundle also serves as a
// layout for another like it; [Bits] makes a signal that is only a layout. Clock
// and reset are implicit.
//
// # Fields and names
//
// Ports are exported fields. Child cells and assertions are fields too, set by
// the constructor or by Build. Wires, registers and memories may be fields or
// local variables.
//
// Whatever a field holds takes the field's name in snake case, with slice
// indexes appended: In[2].Valid becomes in2_valid. The tag `hdl:"name"` gives
// another name, `hdl:"-"` hides a field, and embedded structs and fields tagged
// `hdl:",inline"` add nothing to the name. [Signal.Named] names a local value.
// A module takes the name of its Go type, or what a method ModuleName() string
// returns.
//
// # Errors
//
// No function here fails or panics on a mistake in the design. Mistakes travel
// with the signals, and Elaborate reports them together, each with its line.
//
// # Large designs
//
// Make the many copies of a cell with [Replicate], tell each its position
// through constant inputs, and keep their parent to wiring. The cell is then
// built once, emitted once, and simulated for hundreds of copies at a time.
package hdl
