package route

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/netlist/topo"
)

// A tracer finds the addresses that each channel can carry.
type tracer struct {
	*Plan
	*sets
	each    []set // the address of each endpoint
	all     set
	carried []set // by channel
	traced  []set // what of that has been followed further
	stale   []bool
	values  []set
}

func newTracer(p *Plan) *tracer {
	t := &tracer{Plan: p, sets: newSets(), stale: slices.Repeat([]bool{true}, len(p.routers)),
		carried: make([]set, len(p.owner)), traced: make([]set, len(p.owner))}
	for e, address := range p.addresses {
		t.each = append(t.each, t.just(address, p.AddressBits))
		t.all = t.or(t.all, t.each[e])
	}
	return t
}

// run sweeps over the routers, to and fro so that news crosses a regular graph in a few sweeps.
func (t *tracer) run(ctx context.Context) error {
	for order := t.walk(); slices.Contains(t.stale, true); slices.Reverse(order) {
		for _, r := range order {
			if t.stale[r] {
				if err := cmp.Or(ctx.Err(), t.visit(r)); err != nil {
					return err
				}
			}
		}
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

func (t *tracer) visit(number int) error {
	r := &t.routers[number]
	t.values, t.stale[number] = r.solve(t.values, r.position, t.sets), false
	for port := range r.ports {
		at := topo.Port{Router: number, Index: port}
		if _, isEndpoint := t.endpoint[at]; isEndpoint {
			if err := t.enter(at); err != nil {
				return err
			}
		}
	}
	for lane := range r.ports * t.VCs {
		if c := r.channels + lane; t.carried[c] != t.traced[c] {
			t.traced[c] = t.carried[c]
			if err := t.leave(number, lane, t.carried[c]); err != nil {
				return err
			}
		}
	}
	return nil
}

// enter puts an endpoint's packets on its VCs.
func (t *tracer) enter(at topo.Port) error {
	placed := nothing
	for vc, chosen := range t.routers[at.Router].inject {
		packets := t.and(t.all, setOf(chosen, t.values))
		if twice := t.and(placed, packets); twice != nothing {
			return t.fault(at.Router, twice, "enter on several VCs")
		}
		t.carried[t.Plan.channel(at, vc)], placed = packets, t.or(placed, packets)
	}
	if placed != t.all {
		return t.fault(at.Router, t.and(t.all, placed.not()), "enter on no VC")
	}
	return nil
}

// leave passes the packets of an input lane on.
func (t *tracer) leave(number, lane int, packets set) error {
	r, routed := &t.routers[number], nothing
	for i := r.first[lane]; i < r.first[lane+1]; i++ {
		m := r.moves[i]
		moving := t.and(packets, setOf(m.allowed, t.values))
		if moving == nothing {
			continue
		}
		r.taken[i] = true
		if !t.Adaptive && t.and(routed, moving) != nothing {
			return t.fault(number, t.and(routed, moving), "have several ways on, though the routing is not adaptive")
		}
		if !m.detour {
			routed = t.or(routed, moving)
		}
		if next, linked := t.beyond(number, m.To); linked {
			if grown := t.or(t.carried[next], moving); grown != t.carried[next] {
				t.carried[next], t.stale[t.owner[next]] = grown, true
			}
		} else if e, isEndpoint := t.endpoint[topo.Port{Router: number, Index: m.To.Port}]; !isEndpoint {
			return t.fault(number, moving, fmt.Sprintf("leave by port %d, which has no link", m.To.Port))
		} else if moving != t.each[e] {
			return t.fault(number, t.and(moving, t.each[e].not()), fmt.Sprintf("are delivered to endpoint %d", e))
		}
	}
	if routed != packets {
		return t.fault(number, t.and(packets, routed.not()), "have no way on")
	}
	return nil
}

func (t *tracer) fault(router int, packets set, what string) error {
	e := slices.IndexFunc(t.each, func(one set) bool { return t.and(one, packets) != nothing })
	return fmt.Errorf("the routing does not reach endpoint %d: at router %d its packets %s", e, router, what)
}
