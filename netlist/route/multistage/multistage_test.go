package multistage

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-hdl/weft/netlist/topo/perm"
)

func pairsOf(p []int) []Pair {
	pairs := make([]Pair, len(p))
	for source, dest := range p {
		pairs[source] = Pair{source, dest}
	}
	return pairs
}

func TestTheTextbookOmega(t *testing.T) {
	omega := Controlled{Network: Omega(3)}
	plan := omega.Route([]Pair{{1, 3}})
	for s, want := range []State{Straight, Exchange, Straight} {
		if got := omega.State(plan.Passes[0].Ctrl, s, plan.Paths[0][s].Row()); got != want {
			t.Errorf("1:3 sets stage %d to %v, want %v", s, got, want)
		}
	}
	for _, c := range []struct {
		pairs      []Pair
		stage, row int
	}{
		{[]Pair{{0, 6}, {4, 7}}, 0, 0}, {[]Pair{{3, 0}, {5, 1}}, 1, 2}, {[]Pair{{3, 0}, {7, 3}}, 0, 3}, {[]Pair{{5, 0}, {7, 1}}, 1, 2},
	} {
		plan := omega.Route(c.pairs)
		if want := []Conflict{{0, 1, c.stage, c.row}}; len(plan.Passes) != 2 || !slices.Equal(plan.Conflicts, want) {
			t.Errorf("%v: %d passes and conflicts %v, want 2 and %v", c.pairs, len(plan.Passes), plan.Conflicts, want)
		}
	}
}

// Bit reversal puts 2^(n/2) paths on one line of an Omega network, and needs no more passes than that.
func TestBitReversalTakesTheFewestPasses(t *testing.T) {
	for n := 2; n <= 10; n++ {
		plan := Controlled{Network: Omega(n)}.Route(pairsOf(perm.Reversal(n)))
		if want := 1 << (n / 2); len(plan.Passes) != want || plan.AtLeast != want {
			t.Errorf("%d bits: %d passes, at least %d, want %d", n, len(plan.Passes), plan.AtLeast, want)
		}
	}
}

func TestRandomPermutationsComeWithinOnePassOfTheBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{3, 4, 6, 8} {
		for range 10 {
			if plan := (Controlled{Network: Omega(n)}).Route(pairsOf(random.Perm(1 << n))); len(plan.Passes) > plan.AtLeast+1 {
				t.Errorf("%d bits: %d passes, at least %d", n, len(plan.Passes), plan.AtLeast)
			}
		}
	}
}

func TestSTARAN(t *testing.T) {
	const n = 5
	for flip := range 1 << n {
		pairs := pairsOf(perm.Identity(1 << n))
		for i := range pairs {
			pairs[i][1] ^= flip
		}
		if plan := (Controlled{Cube(n), Stage}).Route(pairs); len(plan.Passes) != 1 || plan.Passes[0].Ctrl.Int64() != int64(flip) {
			t.Errorf("flip %d: %v", flip, plan.Passes)
		}
	}
	for p := 1; p <= n; p++ {
		for m := range p {
			if plan := (Controlled{Cube(n), Partial}).Route(pairsOf(perm.Shift(1<<p, 1<<m).Sub(n))); len(plan.Passes) != 1 {
				t.Errorf("a shift by 2^%d within 2^%d takes %d passes", m, p, len(plan.Passes))
			}
		}
	}
}

func BenchmarkBenes4096(b *testing.B) {
	pairs := pairsOf(rand.New(rand.NewPCG(1, 2)).Perm(4096))
	for b.Loop() {
		if plan := (Controlled{Network: Benes(12)}).Route(pairs); len(plan.Passes) != 1 {
			b.Fatalf("%d passes", len(plan.Passes))
		}
	}
}
