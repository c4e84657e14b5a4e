// Package multistage describes networks of 2x2 switches in stages, and finds
// their settings. It holds no hardware.
//
// In every stage, the switch in row r takes lines 2r (upper) and 2r+1 (lower).
// Networks differ only in the wiring between stages, which always permutes the
// bits of a line's number.
package multistage

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

// Network is the wiring of 2^n lines.
type Network struct {
	// Wiring[s] leads into stage s, and the last one to the outputs.
	Wiring []perm.Perm
}

// Omega has a perfect shuffle before each of n stages.
func Omega(n int) Network {
	return Network{append(slices.Repeat([]perm.Perm{perm.Shuffle(n)}, n), perm.Identity(1<<n))}
}

// Baseline feeds one half-size baseline network from the first stage's upper
// outputs, and another from its lower ones.
func Baseline(n int) Network {
	wiring := []perm.Perm{perm.Identity(1 << n)}
	for s := range n {
		wiring = append(wiring, perm.Unshuffle(n-s).Sub(n))
	}
	return Network{wiring}
}

// Cube pairs, in stage s, the addresses that differ in bit s.
func Cube(n int) Network {
	var wiring []perm.Perm
	for s := range n {
		wiring = append(wiring, perm.Butterfly(s+1).Sub(n))
	}
	return Network{append(wiring, perm.Unshuffle(n))}
}

// Benes is a baseline network and its inverse, sharing the middle stage.
func Benes(n int) Network {
	half := Baseline(n)
	return Network{slices.Concat(half.Wiring[:n], half.Inverse().Wiring[1:])}
}

// Inverse returns the network with its inputs and outputs swapped.
func (n Network) Inverse() Network {
	var wiring []perm.Perm
	for _, p := range slices.Backward(n.Wiring) {
		wiring = append(wiring, p.Inverse())
	}
	return Network{wiring}
}

// Lines returns the number of inputs, and of outputs.
func (n Network) Lines() int { return len(n.Wiring[0]) }

// Stages returns the number of stages.
func (n Network) Stages() int { return len(n.Wiring) - 1 }

// Spare returns the number of first stages in which a path is free to take
// either output. It is 0 for all but the Beneš network.
func (n Network) Spare() int { return n.Stages() - bits.Len(uint(n.Lines()-1)) }

// choiceBit returns which bit of a line's number, at the inputs of stage at,
// tells the output that was taken in an earlier stage.
func (n Network) choiceBit(stage, at int) int {
	line := 1
	for _, p := range n.Wiring[stage+1 : at+1] {
		line = p[line]
	}
	return bits.TrailingZeros(uint(line))
}

// DestBits returns, for each stage after the spare ones, the bit of the
// destination that says which output to take: 0 is the upper.
func (n Network) DestBits() []int {
	var places []int
	for s := n.Spare(); s < n.Stages(); s++ {
		places = append(places, n.choiceBit(s, n.Stages()))
	}
	return places
}

// SourceBits returns, for each stage of a network with no spare ones, the bit
// of the source that equals the input by which a path enters.
func (n Network) SourceBits() []int {
	places := n.Inverse().DestBits()
	slices.Reverse(places)
	return places
}

// Hop is a path's way through one stage: the lines on which it enters and leaves.
type Hop struct{ In, Out int }

// Row returns the row of the switch.
func (h Hop) Row() int { return h.In / 2 }

// Tracer finds paths.
type Tracer struct {
	Network
	destBits []int
}

// Tracer returns a finder of the network's paths.
func (n Network) Tracer() Tracer { return Tracer{n, n.DestBits()} }

// Hops yields each stage with its hop. Bit s of exchanges sets spare stage s.
func (t Tracer) Hops(source, dest, exchanges int) iter.Seq2[int, Hop] {
	return func(yield func(int, Hop) bool) {
		line, spare := source, t.Spare()
		for s := range t.Stages() {
			in := t.Wiring[s][line]
			if line = in ^ exchanges>>s&1; s >= spare {
				line = in&^1 | dest>>t.destBits[s-spare]&1
			}
			if !yield(s, Hop{in, line}) {
				return
			}
		}
	}
}

func (t Tracer) path(source, dest, exchanges int) []Hop {
	path := make([]Hop, t.Stages())
	for s, hop := range t.Hops(source, dest, exchanges) {
		path[s] = hop
	}
	return path
}

// Used reports, for each stage, which of its input and output lines lie on a
// path among the first few ports.
func (n Network) Used(ports int) (in, out [][]bool) {
	sources, dests := n.reached(ports), n.Inverse().reached(ports)
	for s, fed := range sources {
		needed := dests[len(dests)-1-s]
		in, out = append(in, make([]bool, len(fed))), append(out, make([]bool, len(fed)))
		for line := range fed {
			in[s][line] = fed[line] && (needed[line] || needed[line^1])
			out[s][line] = needed[line] && (fed[line] || fed[line^1])
		}
	}
	return in, out
}

// reached reports, for each stage, which input lines the first few ports can reach.
func (n Network) reached(ports int) [][]bool {
	stages := make([][]bool, n.Stages())
	for s := range stages {
		stages[s] = make([]bool, n.Lines())
		for line, next := range n.Wiring[s] {
			stages[s][next] = s == 0 && line < ports || s > 0 && (stages[s-1][line] || stages[s-1][line^1])
		}
	}
	return stages
}
