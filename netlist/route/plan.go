package route

import (
	"cmp"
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
	owner     []int32 // the router of each channel
}

// A channel is an input lane, numbered across the whole fabric.
type channel = int

type router struct {
	*circuit
	position *big.Int
	channels channel // the first
	taken    []bool  // for each move, whether any packet can make it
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
		p.routers = append(p.routers, router{c, a.Position(r), len(p.owner), make([]bool, len(c.moves))})
		p.owner = append(p.owner, slices.Repeat([]int32{int32(r)}, ports*a.VCs)...)
	}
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

// movesFrom yields the moves that some packet on a channel can make, with their indexes.
func (p *Plan) movesFrom(c channel) iter.Seq2[int, move] {
	return func(yield func(int, move) bool) {
		r := &p.routers[p.owner[c]]
		for i := r.first[c-r.channels]; i < r.first[c-r.channels+1]; i++ {
			if r.taken[i] && !yield(i, r.moves[i]) {
				return
			}
		}
	}
}

// Turns returns, in order, the turns that some packet can make in any of the given routers. A
// crossbar needs no others.
func (p *Plan) Turns(routers ...int) []Turn {
	var turns []Turn
	listed := map[*circuit][]bool{}
	for _, number := range routers {
		r := p.routers[number]
		if listed[r.circuit] == nil {
			listed[r.circuit] = make([]bool, len(r.moves))
		}
		for i, known := range listed[r.circuit] {
			if r.taken[i] && !known {
				turns, listed[r.circuit][i] = append(turns, r.moves[i].Turn), true
			}
		}
	}
	slices.SortFunc(turns, func(a, b Turn) int {
		return cmp.Or(p.index(a.From)-p.index(b.From), p.index(a.To)-p.index(b.To))
	})
	return slices.Compact(turns)
}
