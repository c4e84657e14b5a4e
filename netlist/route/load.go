package route

import (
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
	total := newFlows(p, share).run()
	var hops float64
	busiest := slices.Max(total[len(p.owner):])
	carried, links := map[topo.Port]float64{}, map[topo.Port]float64{}
	for l := range p.Graph.Channels() {
		cut := l.From
		if p.cut != nil {
			cut = p.cut(cut)
		}
		links[cut]++
		for _, flits := range total[p.channel(l.To, 0):][:p.VCs] {
			carried[cut], hops = carried[cut]+flits, hops+flits
		}
	}
	for cut, flits := range carried {
		busiest = max(busiest, flits/links[cut])
	}
	return Load{hops / float64(len(p.addresses)), 1 / max(busiest, 1)}
}
