package route

import (
	"math/bits"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// A Load is what a traffic pattern asks of the links when each endpoint sends a flit every cycle.
type Load struct {
	MeanHops float64 // links between routers that a flit crosses
	// Bound is the flits per endpoint per cycle at which the busiest link or ejection port is full.
	// Under adaptive routing it is that of the busiest cut, whose links are taken to share alike.
	Bound float64
}

// Load lays a traffic pattern over a plan that has passed the check. Share returns the part of a
// source's flits that goes to a destination. Detours are left out.
func (p *Plan) Load(share func(source, destination int) float64) Load {
	d := p.dependencies(nil)
	order, _ := d.sort()
	order = slices.DeleteFunc(order, func(v int32) bool { return len(d[v]) == 0 })
	slices.Reverse(order)
	f := &flows{Plan: p, next: d, total: make([]float64, len(d)), present: make([]uint64, len(d)),
		rates: make([][64]float32, len(d)), open: make([][]uint64, len(p.routers))}
	for first := 0; first < len(p.addresses); first += 64 {
		f.start(first, share)
		for _, c := range order {
			f.pass(int(c))
		}
	}

	var hops float64
	busiest := slices.Max(f.total[len(p.owner):])
	carried, links := map[topo.Port]float64{}, map[topo.Port]float64{}
	for l := range p.Graph.Channels() {
		cut := l.From
		if p.cut != nil {
			cut = p.cut(cut)
		}
		links[cut]++
		for _, flits := range f.total[p.channel(l.To, 0):][:p.VCs] {
			carried[cut], hops = carried[cut]+flits, hops+flits
		}
	}
	for cut, flits := range carried {
		busiest = max(busiest, flits/links[cut])
	}
	return Load{hops / float64(len(p.addresses)), 1 / max(busiest, 1)}
}

// flows carries the flits for 64 destinations at a time through the dependency graph.
type flows struct {
	*Plan
	next    dependencies
	total   []float64
	present []uint64 // the destinations for which a vertex has a rate
	rates   [][64]float32
	open    [][]uint64 // by router and move, the destinations that may take it
	values  []uint64
}

// start evaluates the routers for the destinations from first on, and injects the flits for them.
func (f *flows) start(first int, share func(source, destination int) float64) {
	some := f.addresses[first:min(first+64, len(f.addresses))]
	addresses, all := newBatch(some, f.AddressBits), uint64(1)<<len(some)-1
	for number, r := range f.routers {
		f.values, f.open[number] = r.eval(f.values, r.position, addresses), f.open[number][:0]
		for _, m := range r.moves {
			f.open[number] = append(f.open[number], m.allowed.In(f.values))
		}
		for port := range r.ports {
			at := topo.Port{Router: number, Index: port}
			source, isEndpoint := f.endpoint[at]
			for vc := 0; isEndpoint && vc < f.VCs; vc++ {
				c := f.channel(at, vc)
				f.present[c] = r.inject[vc].In(f.values) & all
				for left := f.present[c]; left != 0; left &= left - 1 {
					i := bits.TrailingZeros64(left)
					f.rates[c][i] = float32(share(source, first+i))
				}
			}
		}
	}
}

// pass shares a channel's flits evenly among the moves that are open to them.
func (f *flows) pass(c channel) {
	if f.present[c] == 0 {
		return
	}
	open, rates := f.open[f.owner[c]], &f.rates[c]
	if f.Adaptive {
		var options [64]float32
		for i, m := range f.movesFrom(c) {
			for left := open[i] & f.present[c]; left != 0 && !m.detour; left &= left - 1 {
				options[bits.TrailingZeros64(left)]++
			}
		}
		for i, n := range options {
			rates[i] /= max(n, 1)
		}
	}
	targets := f.next[c]
	for i, m := range f.movesFrom(c) {
		to, moving := targets[0], open[i]&f.present[c]
		if targets = targets[1:]; m.detour {
			continue
		}
		var sum float32
		for left := moving; left != 0; left &= left - 1 {
			d := bits.TrailingZeros64(left)
			f.rates[to][d] += rates[d]
			sum += rates[d]
		}
		f.present[to] |= moving
		f.total[to] += float64(sum)
	}
	f.present[c], *rates = 0, [64]float32{}
}
