package lut_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-hdl/weft/emit/area/lut"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// A function that depends on all of n inputs takes at least (n-1)/(k-1) LUTs, and a chain meets that bound.
func TestChainsTakeTheFewestLUTs(t *testing.T) {
	for _, k := range []int{4, 6} {
		for n := 2; n < 60; n++ {
			g := gate.NewGraph()
			leaves := g.Leaves(n)
			chain := leaves[0]
			for i, leaf := range leaves[1:] {
				chain = []func(a, b gate.Lit) gate.Lit{g.And, g.Xor, g.Or}[i%3](chain, leaf)
			}
			if got, want := len(lut.Map(g, []gate.Lit{chain}, k)), (n-1+k-2)/(k-1); got != want {
				t.Errorf("%d inputs in LUT%d: got %d, want %d", n, k, got, want)
			}
		}
	}
}

func TestAFourWayMultiplexerIsOneLUT6ForEachBit(t *testing.T) {
	g := gate.NewGraph()
	sel := g.Leaves(2)
	var outputs []gate.Lit
	for range 32 {
		in := g.Leaves(4)
		outputs = append(outputs, g.Mux(sel[1], g.Mux(sel[0], in[3], in[2]), g.Mux(sel[0], in[1], in[0])))
	}
	if got := len(lut.Map(g, outputs, 6)); got != 32 {
		t.Errorf("got %d LUTs", got)
	}
}

// fits reports whether at most k leaves and other LUTs cut a gate off from the leaves.
func fits(g *gate.Graph, luts []int, at, k int) bool {
	var search func(cut []int, undecided []int) bool
	search = func(cut, undecided []int) bool {
		if len(cut) > k || len(undecided) == 0 {
			return len(cut) <= k
		}
		next, rest := undecided[0], undecided[1:]
		if slices.Contains(cut, next) {
			return search(cut, rest)
		}
		v := g.Gates[next]
		if next != at && (v.Kind == gate.Leaf || slices.Contains(luts, next)) && search(append(slices.Clip(cut), next), rest) {
			return true
		}
		return v.Kind != gate.Leaf && search(cut, append([]int{v.A.Gate(), v.B.Gate()}, rest...))
	}
	return search(nil, []int{at})
}

func TestEveryCoverIsComplete(t *testing.T) {
	for seed := range uint64(200) {
		rng, g := rand.New(rand.NewPCG(seed, 0)), gate.NewGraph()
		lits := g.Leaves(12)
		pick := func() gate.Lit { return lits[rng.IntN(len(lits))] ^ gate.Lit(rng.IntN(2)) }
		for range 60 {
			lits = append(lits, []func(a, b gate.Lit) gate.Lit{g.And, g.And, g.Xor}[rng.IntN(3)](pick(), pick()))
		}
		outputs, k := lits[len(lits)-8:], 4+2*int(seed%2)
		luts := lut.Map(g, outputs, k)
		for _, l := range outputs {
			if g.Gates[l.Gate()].Kind != gate.Leaf && !slices.Contains(luts, l.Gate()) {
				t.Fatalf("seed %d: no LUT gives output %d", seed, l)
			}
		}
		for _, at := range luts {
			if !fits(g, luts, at, k) {
				t.Fatalf("seed %d: the LUT at gate %d needs more than %d inputs", seed, at, k)
			}
		}
	}
}
