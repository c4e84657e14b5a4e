package bus

import (
	"fmt"

	"github.com/weft-hdl/weft/hdl"
)

// chooser is a slice of a wide multiplexer. Synthesis flattens the slices into
// one tree; the model runs them side by side.
type chooser[T any] struct {
	Index hdl.Signal
	In    []T
	Out   T

	among int // the options at its level of the tree
}

// ModuleName keeps the levels apart, since each must wait for the one before.
func (c *chooser[T]) ModuleName() string { return fmt.Sprint("chooser_of_", c.among) }

func (c *chooser[T]) Build() { hdl.Drive(c.Out, hdl.Select(c.Index, c.In...)) }

// choose is hdl.Select. It appends the cells that it makes to children.
func choose[T any](children *[]*chooser[T], index hdl.Signal, options []T) T {
	const low, group = 2, 4
	if len(options) <= 2*group {
		return hdl.Select(index, options...)
	}
	first := &chooser[T]{hdl.In(hdl.Bits(low)), hdl.In(options[:group]), hdl.Out(options[0]), len(options)}
	var chosen []T
	for i, c := range hdl.Replicate(first, len(options)/group) {
		hdl.Drive(c.Index, index.Slice(0, low))
		hdl.Drive(c.In, options[i*group:][:group])
		*children, chosen = append(*children, c), append(chosen, c.Out)
	}
	if rest := options[len(chosen)*group:]; len(rest) > 0 {
		chosen = append(chosen, hdl.Select(index, rest...))
	}
	return choose(children, index.Slice(low, index.Width()), chosen)
}
