package route

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A tracer finds the destinations that each channel can carry, and so the moves that are taken.
type tracer struct {
	*Plan
	solvers map[*circuit]*solver
	all     sparse
	carried []set  // by channel, nil while empty
	grown   []bool // by channel: since it was last followed
	stale   []bool // by router

	// Scratch space.
	held, moving   sparse
	routed, placed set
}

func newTracer(p *Plan) *tracer {
	n := words(len(p.addresses))
	all := make(set, n)
	for e := range p.addresses {
		all[e/64] |= 1 << (e % 64)
	}
	return &tracer{
		Plan: p, solvers: p.newSolvers(p.addresses), all: all.parts(nil),
		carried: make([]set, len(p.owner)), grown: make([]bool, len(p.owner)), stale: slices.Repeat([]bool{true}, len(p.routers)),
		routed: make(set, n), placed: make(set, n),
	}
}

// run sweeps over the routers, to and fro so that news crosses a regular graph in a few sweeps.
func (t *tracer) run(ctx context.Context) error {
	for order, first := t.walk(), true; slices.Contains(t.stale, true); first = false {
		for _, r := range order {
			if t.stale[r] {
				if err := cmp.Or(ctx.Err(), t.visit(r, first)); err != nil {
					return err
				}
			}
		}
		slices.Reverse(order)
	}
	return nil
}

// walk lists the routers depth first, which keeps those of a ring in order however they are numbered.
func (t *tracer) walk() []int {
	var order []int
	seen := make([]bool, len(t.routers))
	var from func(r int)
	from = func(r int) {
		order, seen[r] = append(order, r), true
		for _, to := range t.Graph.Out[r] {
			if to != topo.Absent && !seen[to.Router] {
				from(to.Router)
			}
		}
	}
	from(0)
	return order
}

func (t *tracer) visit(number int, first bool) error {
	r := &t.routers[number]
	s := t.solvers[r.circuit]
	s.solve(r.position)
	t.stale[number] = false
	for port := 0; first && port < r.ports; port++ {
		if _, isEndpoint := t.endpoint[topo.Port{Router: number, Index: port}]; isEndpoint {
			if err := t.enter(s, number, port); err != nil {
				return err
			}
		}
	}
	for lane := range r.ports * t.VCs {
		if c := r.channels + lane; t.grown[c] {
			t.grown[c], t.held = false, t.carried[c].parts(t.held[:0])
			if err := t.leave(s, number, lane, t.held); err != nil {
				return err
			}
		}
	}
	return nil
}

// enter follows the packets of the endpoint at a port.
func (t *tracer) enter(s *solver, router, port int) error {
	clear(t.placed)
	for vc, chosen := range s.inject {
		t.held = s.among(t.held[:0], t.all, chosen, gate.True)
		if twice, _ := t.placed.add(t.held); twice {
			return fmt.Errorf("the routing lets a packet enter router %d on several VCs", router)
		}
		if err := t.leave(s, router, t.index(Lane{port, vc}), t.held); err != nil {
			return err
		}
	}
	if e := t.placed.outside(t.all); e >= 0 {
		return fault(router, e, "enter on no VC")
	}
	return nil
}

// leave passes on all the packets that an input lane is known to carry.
func (t *tracer) leave(s *solver, router, lane int, packets sparse) error {
	clear(t.routed)
	taken := &t.taken[t.routers[router].channels+lane]
	*taken = (*taken)[:0]
	for i := s.first[lane]; i < s.first[lane+1]; i++ {
		m := &s.moves[i]
		if t.moving = s.among(t.moving[:0], packets, m.port, m.vc); len(t.moving) == 0 {
			continue
		}
		if *taken = append(*taken, m); !m.detour {
			if twice, _ := t.routed.add(t.moving); twice && !t.Adaptive {
				return fmt.Errorf("the routing is not adaptive, but gives a packet several ways on from router %d", router)
			}
		}
		if err := t.send(router, m.To, t.moving); err != nil {
			return err
		}
	}
	if e := t.routed.outside(packets); e >= 0 {
		return fault(router, e, "have no way on")
	}
	return nil
}

func (t *tracer) send(router int, to Lane, packets sparse) error {
	if next, linked := t.beyond(router, to); linked {
		if t.carried[next] == nil {
			t.carried[next] = make(set, len(t.routed))
		}
		if _, fresh := t.carried[next].add(packets); fresh {
			t.grown[next], t.stale[t.owner[next]] = true, true
		}
		return nil
	}
	e, isEndpoint := t.endpoint[topo.Port{Router: router, Index: to.Port}]
	if !isEndpoint {
		return fault(router, packets[0].first(), fmt.Sprintf("leave by port %d, which has no link", to.Port))
	}
	if other := packets.besides(e); other >= 0 {
		return fault(router, other, fmt.Sprint("are delivered to endpoint ", e))
	}
	return nil
}

func fault(router, endpoint int, what string) error {
	return fmt.Errorf("the routing does not reach endpoint %d: at router %d its packets %s", endpoint, router, what)
}
