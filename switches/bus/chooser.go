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

// choose is hdl.Select. It appends the cells that it makes to children. The top
// of the index goes first, so that the lanes of the model halve and do not thin out.
func choose[T any](children *[]*chooser[T], index hdl.Signal, options []T) T {
	const high, group = 2, 4
	if len(options) <= 2*group {
		return hdl.Select(index, options...)
	}
	width := hdl.IndexBits(len(options))
	if half := 1 << (width - 1); len(options) < 2*half {
		return hdl.Mux(index.Bit(width-1), choose(children, index, options[half:]), choose(children, index, options[:half]))
	}
	first := &chooser[T]{hdl.In(hdl.Bits(high)), hdl.In(options[:group]), hdl.Out(options[0]), len(options)}
	var chosen []T
	for i, c := range hdl.Replicate(first, len(options)/group) {
		hdl.Drive(c.Index, index.Slice(width-high, width))
		for k, in := range c.In {
			hdl.Drive(in, options[i+k*len(options)/group])
		}
		*children, chosen = append(*children, c), append(chosen, c.Out)
	}
	return choose(children, index, chosen)
}
