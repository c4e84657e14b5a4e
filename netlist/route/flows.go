package route

import (
	"math/bits"
	"slices"
)

// The routers are solved for several words of destinations at once, which spares a table most of
// its gates. These bound those words, and the words of flows.open.
const (
	maxWords = 16
	maxOpen  = 1 << 23
)

// flows carries the flits for 64 destinations at a time through the dependency graph.
type flows struct {
	*Plan
	share func(source, destination int) float64
	next  dependencies
	first []int // by channel, the number of moves taken from earlier ones; and one more

	// These two have a list for each word of the destinations in hand.
	open     [][]uint64 // by move, the destinations that may take it; none for a detour
	entering [][]uint64 // by source and VC, the destinations that start on it

	// These three are by vertex.
	present []uint64 // the destinations for which it has a rate
	rates   [][64]float32
	total   []float64
}

func newFlows(p *Plan, share func(source, destination int) float64) *flows {
	d := p.dependencies(nil)
	f := &flows{
		Plan: p, share: share, next: d, first: make([]int, len(p.taken)+1),
		present: make([]uint64, len(d)), rates: make([][64]float32, len(d)), total: make([]float64, len(d)),
	}
	for c, moves := range p.taken {
		f.first[c+1] = f.first[c] + len(moves)
	}
	moves := f.first[len(p.taken)]
	for range min(max(maxOpen/moves, 1), maxWords, words(len(p.addresses))) {
		f.open, f.entering = append(f.open, make([]uint64, moves)), append(f.entering, make([]uint64, len(p.addresses)*p.VCs))
	}
	return f
}

// run returns the flits in a cycle that reach each vertex.
func (f *flows) run() []float64 {
	order, _ := f.next.sort()
	order = slices.DeleteFunc(order, func(v int32) bool { return len(f.next[v]) == 0 })
	slices.Reverse(order)
	for word := range words(len(f.addresses)) {
		w := word % len(f.open)
		if w == 0 {
			f.solve(f.addresses[64*word : min(64*(word+len(f.open)), len(f.addresses))])
		}
		f.start(64*word, f.entering[w])
		for _, c := range order {
			if f.present[c] != 0 {
				f.pass(int(c), f.open[w][f.first[c]:f.first[c+1]])
			}
		}
	}
	return f.total
}

// solve evaluates every router for some destinations.
func (f *flows) solve(addresses []int) {
	solvers, n, sources := f.newSolvers(addresses), words(len(addresses)), make([][]int, len(f.routers))
	for source, at := range f.Graph.Endpoints {
		sources[at.Router] = append(sources[at.Router], source)
	}
	for number, r := range f.routers {
		s := solvers[r.circuit]
		s.solve(r.position)
		for c := r.channels; c < r.channels+r.ports*f.VCs; c++ {
			for i, m := range f.taken[c] {
				if m.detour {
					continue
				}
				port, vc := s.row(m.port), s.row(m.vc)
				for w, open := range f.open[:n] {
					open[f.first[c]+i] = port.word(w) & vc.word(w)
				}
			}
		}
		for _, source := range sources[number] {
			for vc, chosen := range s.inject {
				for w, entering := range f.entering[:n] {
					entering[source*f.VCs+vc] = s.row(chosen).word(w)
				}
			}
		}
	}
}

// start injects the flits for the 64 destinations from first on.
func (f *flows) start(first int, entering []uint64) {
	all := uint64(1)<<min(len(f.addresses)-first, 64) - 1
	for source, at := range f.Graph.Endpoints {
		for vc := range f.VCs {
			c := f.channel(at, vc)
			f.present[c] = entering[source*f.VCs+vc] & all
			for left, rates := f.present[c], &f.rates[c]; left != 0; left &= left - 1 {
				d := bits.TrailingZeros64(left)
				rates[d] = float32(f.share(source, first+d))
			}
		}
	}
}

// pass shares a channel's flits evenly among the moves that are open to them.
func (f *flows) pass(c channel, open []uint64) {
	present, rates := f.present[c], &f.rates[c]
	if f.Adaptive {
		var options [64]float32
		for _, moving := range open {
			for left := moving & present; left != 0; left &= left - 1 {
				options[bits.TrailingZeros64(left)]++
			}
		}
		for d, n := range options {
			rates[d] /= max(n, 1)
		}
	}
	for i, moving := range open {
		if moving &= present; moving == 0 {
			continue
		}
		to := f.next[c][i]
		var sum float32
		for left, there := moving, &f.rates[to]; left != 0; left &= left - 1 {
			d := bits.TrailingZeros64(left)
			there[d] += rates[d]
			sum += rates[d]
		}
		f.present[to] |= moving
		f.total[to] += float64(sum)
	}
	for left := present; left != 0; left &= left - 1 {
		rates[bits.TrailingZeros64(left)] = 0
	}
	f.present[c] = 0
}
