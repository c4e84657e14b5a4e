package cells

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// Selector is a multiplexer that is set a cycle early. Out is the input that
// Next named in the cycle before.
type Selector[T any] struct {
	Next hdl.Signal
	In   []T
	Out  T

	lut4  bool
	index hdl.Reg[hdl.Signal]
	pair  hdl.Reg[hdl.Signal] // one-hot: the pair of a chain that index names
}

// NewSelector returns a multiplexer of n inputs in a layout. With lut4 set it
// has more gates, but takes only one four-input LUT for every two inputs.
func NewSelector[T any](layout T, n int, lut4 bool) *Selector[T] {
	index := hdl.Bits(hdl.IndexBits(n))
	return &Selector[T]{
		Next: hdl.In(index), In: hdl.Each(n, func(int) T { return hdl.In(layout) }), Out: hdl.Out(layout),
		lut4: lut4, index: hdl.NewDataReg(index),
	}
}

// Choose drives the inputs of a child selector and returns its output.
func (s *Selector[T]) Choose(next hdl.Signal, options []T) T {
	hdl.Drive(s.Next, next)
	hdl.Drive(s.In, options)
	return s.Out
}

// ModuleName tells selectors of different sizes apart.
func (s *Selector[T]) ModuleName() string { return fmt.Sprintf("selector_%dto1", len(s.In)) }

// Build implements hdl.Cell.
func (s *Selector[T]) Build() {
	s.index.Next(s.Next)
	if !s.lut4 || len(s.In) < 4 {
		hdl.Drive(s.Out, hdl.Select(s.index.Q, s.In...))
		return
	}
	within := s.Next.Resize(hdl.IndexBits(min(len(s.In), longestChain)))
	s.pair = hdl.NewDataReg(hdl.Bits((min(len(s.In), longestChain) + 1) / 2))
	s.pair.Next(hdl.Vector(s.pair.Q.Width(), within.Slice(1, within.Width()).Is))
	var chosen []T
	for group := range slices.Chunk(s.In, longestChain) {
		chosen = append(chosen, chain(s.index.Q.Bit(0), s.pair.Q, group))
	}
	hdl.Drive(s.Out, hdl.Select(s.index.Q.Slice(within.Width(), s.Next.Width()), chosen...))
}

// longestChain bounds the inputs of a chain, and so its delay.
const longestChain = 8

// chain has a LUT for each bit of each pair of options. The index's low bit runs
// down the chain until the named pair swaps it for one of its own bits.
func chain[T any](odd, pair hdl.Signal, options []T) T {
	word := odd.Repeat(hdl.WidthOf(options[0]))
	for i := 0; i < len(options); i += 2 {
		even := hdl.Pack(options[i])
		picked := even
		if i+1 < len(options) {
			picked = word.And(hdl.Pack(options[i+1])).Or(even.AndNot(word))
		}
		word = hdl.Mux(pair.Bit(i/2), picked, word).Named("chain")
	}
	return hdl.Unpack(options[0], word)
}

// Pairs returns the OR of each two neighbouring bits.
func Pairs(bits hdl.Signal) hdl.Signal {
	n := bits.Width()
	return hdl.Vector((n+1)/2, func(k int) hdl.Signal { return bits.Slice(2*k, min(2*k+2, n)).Any() })
}

// PickByPairs is hdl.Pick in one four-input LUT for every two options. At most
// one bit of oneHot may be set. Its [Pairs] must come from a register of their
// own, or synthesis takes the chains apart.
func PickByPairs(oneHot, pairs hdl.Signal, options []hdl.Signal) hdl.Signal {
	var chosen []hdl.Signal
	for first := 0; first < len(options); first += longestChain {
		end := min(first+longestChain, len(options))
		odd := hdl.Encode(oneHot.Slice(first, end)).Resize(1)
		chosen = append(chosen, chain(odd, pairs.Slice(first/2, (end+1)/2), options[first:end]))
	}
	return hdl.AnyOf(chosen...)
}
