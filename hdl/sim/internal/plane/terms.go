package plane

import (
	"math/bits"
	"slices"
)

// Bit is one bit of memory.
type Bit struct{ Addr, Index int }

// InVectors reports whether a move of that many planes is done several at a
// time, as long as it has no gather.
func InVectors(planes, stride int) bool { return stride == 1 && planes >= MaxStride }

// Terms returns the cheapest terms it can find that take sources[i] to bit i,
// for each i in lanes.
func Terms(sources *[64]Bit, lanes uint64, inVectors bool) []Term {
	terms := termsOf(sources, lanes, true)
	if inVectors && hasGather(terms) {
		if rotations := termsOf(sources, lanes, false); len(rotations) <= MaxStride*len(terms) {
			return rotations
		}
	}
	return terms
}

func hasGather(terms []Term) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return t.Way == Gather })
}

func termsOf(sources *[64]Bit, lanes uint64, mayGather bool) []Term {
	var terms []Term
	for lanes != 0 {
		addr := sources[bits.TrailingZeros64(lanes)].Addr
		var takers [64]uint64 // of each bit of that word
		for rest := lanes; rest != 0; rest &= rest - 1 {
			if source := sources[bits.TrailingZeros64(rest)]; source.Addr == addr {
				takers[source.Index] |= rest & -rest
			}
		}
		var scattered uint64
		for from, to := range takers {
			lanes &^= to
			if bits.OnesCount64(to) > 2 {
				terms = append(terms, Term{Way: Spread, Src: addr, From: 1 << from, To: to})
			} else {
				scattered |= to
			}
		}
		// A gather takes about twice as long as a rotation.
		rotations, gathers := cover(sources, scattered, Rotate), cover(sources, scattered, Gather)
		if !mayGather || len(rotations) <= 2*len(gathers) {
			terms = append(terms, rotations...)
		} else {
			terms = append(terms, gathers...)
		}
	}
	return terms
}

// cover puts each lane, all of which read one word, in the first term that can take it.
func cover(sources *[64]Bit, lanes uint64, way Way) []Term {
	var terms []Term
	for ; lanes != 0; lanes &= lanes - 1 {
		to := bits.TrailingZeros64(lanes)
		source := sources[to]
		distance := (to - source.Index) & 63
		i := slices.IndexFunc(terms, func(t Term) bool {
			return way == Rotate && t.Rotate == distance || way == Gather && t.From>>source.Index == 0
		})
		if i < 0 {
			i = len(terms)
			terms = append(terms, Term{Way: way, Rotate: distance, Src: source.Addr})
		}
		terms[i].From |= 1 << source.Index
		terms[i].To |= 1 << to
	}
	return terms
}
