package route

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// A Plan is an algorithm with all that follows from evaluating it. Every packet has a way on from
// wherever it can get to, and leaves only at its destination; [Plan.Check] does the rest.
type Plan struct {
	Algorithm
	addresses []int
	endpoint  map[topo.Port]int
	routers   []router
	owner     []int32   // the router of each channel
	taken     [][]*move // by channel, the moves that some packet on it can make
}

// A channel is an input lane, numbered across the whole fabric.
type channel = int

type router struct {
	*circuit
	position *big.Int
	channels channel // the first
}

// NewPlan follows every packet through the algorithm's circuit. It walks no paths: each router is
// evaluated for all destinations at once, 64 to a word, and passes whole sets of them on.
func NewPlan(ctx context.Context, a Algorithm) (*Plan, error) {
	addresses, err := a.addresses()
	if err != nil {
		return nil, err
	}
	p := &Plan{Algorithm: a, addresses: addresses, endpoint: map[topo.Port]int{}}
	for e, at := range a.Graph.Endpoints {
		p.endpoint[at] = e
	}
	circuits := map[int]*circuit{}
	for r, ports := range Ports(a.Graph) {
		if circuits[ports] == nil {
			if circuits[ports], err = a.circuit(ports); err != nil {
				return nil, err
			}
		}
		c := circuits[ports]
		p.routers = append(p.routers, router{c, a.Position(r), len(p.owner)})
		p.owner = append(p.owner, slices.Repeat([]int32{int32(r)}, ports*a.VCs)...)
	}
	p.taken = make([][]*move, len(p.owner))
	p.Position = func(router int) *big.Int { return p.routers[router].position }
	if err := newTracer(p).run(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plan) channel(at topo.Port, vc int) channel {
	return p.routers[at.Router].channels + p.index(Lane{at.Index, vc})
}

// beyond returns the channel that an output lane feeds, or false if no link starts there.
func (p *Plan) beyond(router int, to Lane) (channel, bool) {
	if out := p.Graph.Out[router]; to.Port < len(out) && out[to.Port] != topo.Absent {
		return p.channel(out[to.Port], to.VC), true
	}
	return 0, false
}

// Turns yields the turns that some packet can make in a router; a crossbar needs no others. One
// that is also a detour comes twice.
func (p *Plan) Turns(router int) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		r := p.routers[router]
		for _, moves := range p.taken[r.channels:][:r.ports*p.VCs] {
			for _, m := range moves {
				if !yield(m.Turn) {
					return
				}
			}
		}
	}
}
