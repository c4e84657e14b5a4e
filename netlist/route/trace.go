package route

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// A tracer finds the destinations that each channel can carry, and so the moves that are taken.
type tracer struct {
	*Plan
	solvers map[*circuit]*solver
	all     set
	carried []set  // by channel, nil while empty
	grown   []bool // by channel: since it was last followed
	stale   []bool // by router

	moving, routed, entering set // scratch
}

func newTracer(p *Plan) *tracer {
	n := words(len(p.addresses))
	t := &tracer{
		Plan: p, solvers: map[*circuit]*solver{}, carried: make([]set, len(p.owner)), grown: make([]bool, len(p.owner)),
		stale: slices.Repeat([]bool{true}, len(p.routers)),
		all:   make(set, n), moving: make(set, n), routed: make(set, n), entering: make(set, n),
	}
	for e := range p.addresses {
		t.all[e/64] |= 1 << (e % 64)
	}
	for _, r := range p.routers {
		if t.solvers[r.circuit] == nil {
			t.solvers[r.circuit] = newSolver(r.circuit, p.addresses)
		}
	}
	return t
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
			t.grown[c] = false
			if err := t.leave(s, number, lane, t.carried[c]); err != nil {
				return err
			}
		}
	}
	return nil
}

// enter follows the packets of the endpoint at a port.
func (t *tracer) enter(s *solver, router, port int) error {
	placed := make(set, len(t.all))
	for vc, chosen := range s.inject {
		s.among(t.entering, t.all, chosen)
		if twice, _ := placed.add(t.entering); twice {
			return fmt.Errorf("the routing lets a packet enter router %d on several VCs", router)
		}
		if err := t.leave(s, router, t.index(Lane{port, vc}), t.entering); err != nil {
			return err
		}
	}
	return t.complete(router, placed, t.all, "enter on no VC")
}

// leave passes the packets of an input lane on.
func (t *tracer) leave(s *solver, number, lane int, packets set) error {
	clear(t.routed)
	for i := s.first[lane]; i < s.first[lane+1]; i++ {
		m := &s.moves[i]
		if !s.among(t.moving, packets, m.allowed) {
			continue
		}
		t.routers[number].taken[i] = true
		if !m.detour {
			if twice, _ := t.routed.add(t.moving); twice && !t.Adaptive {
				return fmt.Errorf("the routing is not adaptive, but gives a packet several ways on from router %d", number)
			}
		}
		if err := t.send(number, m.To, t.moving); err != nil {
			return err
		}
	}
	return t.complete(number, t.routed, packets, "have no way on")
}

func (t *tracer) send(router int, to Lane, packets set) error {
	if next, linked := t.beyond(router, to); linked {
		if t.carried[next] == nil {
			t.carried[next] = make(set, len(packets))
		}
		if _, fresh := t.carried[next].add(packets); fresh {
			t.grown[next], t.stale[t.owner[next]] = true, true
		}
		return nil
	}
	e, isEndpoint := t.endpoint[topo.Port{Router: router, Index: to.Port}]
	if !isEndpoint {
		return fault(router, packets, fmt.Sprintf("leave by port %d, which has no link", to.Port))
	}
	if packets[e/64] &^= 1 << (e % 64); packets.first() >= 0 {
		return fault(router, packets, fmt.Sprint("are delivered to endpoint ", e))
	}
	return nil
}

// complete reports a fault unless part, which it may spoil, is all of whole.
func (t *tracer) complete(router int, part, whole set, otherwise string) error {
	if slices.Equal(part, whole) {
		return nil
	}
	for w := range part {
		part[w] ^= whole[w]
	}
	return fault(router, part, otherwise)
}

func fault(router int, packets set, what string) error {
	return fmt.Errorf("the routing does not reach endpoint %d: at router %d its packets %s", packets.first(), router, what)
}
