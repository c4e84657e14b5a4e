package route

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A walker follows one packet.
type walker struct {
	*Plan
	address batch
	at      channel
	values  []uint64 // of the gates of the router that it is in
}

func (p *Plan) launch(source, destination int) *walker {
	port := p.Graph.Endpoints[source]
	w := &walker{Plan: p, address: newBatch(p.addresses[destination:destination+1], p.AddressBits)}
	w.enter(p.channel(port, 0))
	for vc, chosen := range p.routers[port.Router].inject {
		w.at += vc * int(chosen.In(w.values)&1)
	}
	return w
}

func (w *walker) router() int { return int(w.owner[w.at]) }

func (w *walker) enter(c channel) {
	w.at = c
	r := w.routers[w.router()]
	w.values = r.eval(w.values, r.position, w.address)
}

// options returns the moves open to the packet, detours last.
func (w *walker) options() []move {
	var open []move
	for _, m := range w.movesFrom(w.at) {
		if m.allowed.In(w.values)&1 == 1 {
			open = append(open, m)
		}
	}
	return open
}

// A Hop is a link of a path, with the VC used on it.
type Hop struct {
	topo.Link
	VC int
}

// Path returns the way between two endpoints in a plan that has passed the check. Where the
// routing is adaptive it is the way by the lowest port and VC at each router.
func (p *Plan) Path(source, destination int) []Hop {
	var hops []Hop
	for w := p.launch(source, destination); ; {
		r, to := w.router(), w.options()[0].To
		next, linked := p.beyond(r, to)
		if !linked {
			return hops
		}
		hops = append(hops, Hop{topo.Link{From: topo.Port{Router: r, Index: to.Port}, To: p.Graph.Out[r][to.Port]}, to.VC})
		w.enter(next)
	}
}

// Fanout returns for each port of an endpoint's router the mask of the destinations whose packets
// leave by it when they start there. Under dimension order those masks split a multicast into its branches.
func (p *Plan) Fanout(source int) []*big.Int {
	masks := hdl.Each(p.routers[p.Graph.Endpoints[source].Router].ports, func(int) *big.Int { return new(big.Int) })
	for e := range p.addresses {
		port := p.launch(source, e).options()[0].To.Port
		masks[port].SetBit(masks[port], e, 1)
	}
	return masks
}
