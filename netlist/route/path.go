package route

import (
	"math/big"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A walker follows one packet. It evaluates only the gates that decide its way, which are a few
// of a table's thousands.
type walker struct {
	*Plan
	address int
	at      channel
	inside  *router
	known   []verdict // by gate
}

type verdict uint8

const (
	undecided verdict = iota
	fails
	passes
)

func (p *Plan) launch(source, destination int) *walker {
	w := &walker{Plan: p, address: p.addresses[destination]}
	w.enter(p.channel(p.Graph.Endpoints[source], 0))
	for vc, chosen := range w.inside.inject {
		if w.holds(chosen) {
			w.at += vc
		}
	}
	return w
}

func (w *walker) router() int { return int(w.owner[w.at]) }

func (w *walker) enter(c channel) {
	w.at, w.inside = c, &w.routers[w.owner[c]]
	w.known = append(w.known[:0], make([]verdict, len(w.inside.Gates))...)
}

func (w *walker) holds(l gate.Lit) bool {
	i := l.Gate()
	if w.known[i] == undecided {
		w.known[i] = fails
		if w.evaluate(i) {
			w.known[i] = passes
		}
	}
	return (w.known[i] == passes) != l.Inverted()
}

func (w *walker) evaluate(i int) bool {
	r := w.inside
	switch g := r.Gates[i]; g.Kind {
	case gate.And:
		return w.holds(g.A) && w.holds(g.B)
	case gate.Xor:
		return w.holds(g.A) != w.holds(g.B)
	}
	if bit, ok := bitOf(r.function.position, i); ok {
		return r.position.Bit(bit) == 1
	}
	bit, ok := bitOf(r.address, i)
	return ok && w.address>>bit&1 == 1
}

// bitOf returns which bit of an input a leaf is. The leaves of an input are consecutive gates.
func bitOf(input []gate.Lit, leaf int) (bit int, ok bool) {
	if len(input) == 0 {
		return 0, false
	}
	bit = leaf - input[0].Gate()
	return bit, bit >= 0 && bit < len(input)
}

// options yields the moves open to the packet, detours last.
func (w *walker) options(yield func(*move) bool) {
	for _, m := range w.taken[w.at] {
		if w.holds(m.port) && w.holds(m.vc) && !yield(m) {
			return
		}
	}
}

// exit returns the lane of the first option. A plan leaves no packet without one.
func (w *walker) exit() (to Lane) {
	for m := range w.options {
		return m.To
	}
	return to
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
		r, to := w.router(), w.exit()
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
		port := p.launch(source, e).exit().Port
		masks[port].SetBit(masks[port], e, 1)
	}
	return masks
}
