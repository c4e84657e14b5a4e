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

// cutsOff reports whether every path from a leaf to a gate passes one of the inputs.
func cutsOff(g *gate.Graph, inputs []int32, at int) bool {
	v := g.Gates[at]
	return slices.Contains(inputs, int32(at)) ||
		v.Kind != gate.Leaf && cutsOff(g, inputs, v.A.Gate()) && cutsOff(g, inputs, v.B.Gate())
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
		made := map[int]bool{}
		missing := func(at int) bool { return g.Gates[at].Kind != gate.Leaf && !made[at] }
		for _, l := range lut.Map(g, outputs, k) {
			if len(l.Inputs) > k || !cutsOff(g, l.Inputs, l.Gate) || slices.ContainsFunc(l.Inputs, func(at int32) bool { return missing(int(at)) }) {
				t.Fatalf("seed %d: %+v is no LUT%d of what came before", seed, l, k)
			}
			made[l.Gate] = true
		}
		if slices.ContainsFunc(outputs, func(l gate.Lit) bool { return missing(l.Gate()) }) {
			t.Fatalf("seed %d: an output has no LUT", seed)
		}
	}
}
