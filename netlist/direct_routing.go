package netlist

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/netlist/route"
	"github.com/weft-hdl/weft/netlist/topo"
)

// candidates returns the routings that a graph and the rest of its description allow, the best first.
func (t topology) candidates(d *Description, g *topo.Graph) ([]routing, error) {
	fits := len(g.Endpoints) <= MaxTableEndpoints
	allowed := slices.DeleteFunc(append(slices.Clone(t.routings), byTable), func(r routing) bool {
		return r.suits != nil && !r.suits(g) || r.name == Table && !fits ||
			d.Multicast && r.name != DimensionOrder && r.name != YX
	})
	switch {
	case len(allowed) == 0 || d.Routing == Table && !fits:
		return nil, fmt.Errorf("%s: that is above the limit of %s endpoints with table routing; make it smaller",
			g.Name, keys.Grouped(MaxTableEndpoints))
	case d.Routing == "" || slices.ContainsFunc(allowed, named(d.Routing)):
		return allowed, nil
	}
	var names []string
	for _, r := range allowed {
		names = append(names, string(r.name))
	}
	with := ""
	if d.Multicast {
		with = " with multicast"
	}
	return nil, fmt.Errorf("routing %s does not suit the %s%s; the choices are: %s", d.Routing, g.Name, with, strings.Join(names, ", "))
}

func named(name Routing) func(routing) bool { return func(r routing) bool { return r.name == name } }

func (d *Description) scheme(g *topo.Graph, r routing) route.Scheme {
	if d.Conflict == Detour {
		return route.Detouring(r.scheme(g))
	}
	return r.scheme(g)
}

// within returns the best ordered routing that is safe on the VCs that d names, if there is one.
func (d *Description) within(g *topo.Graph, routings []routing) (routing, route.Scheme, bool) {
	for _, r := range routings {
		if r.name == Adaptive || r.name == Quadrant {
			continue
		}
		if s := d.scheme(g, r); d.VCs == 0 || s.Needs <= d.VCs {
			return r, s, true
		}
	}
	return routings[0], d.scheme(g, routings[0]), false
}

// planRouting checks the routing for deadlock, and fills in the keys routing and vcs.
func (d *Description) planRouting(ctx context.Context, g *topo.Graph, routings []routing) (*route.Plan, error) {
	var scheme route.Scheme
	if d.Routing == "" {
		var best routing
		best, scheme, _ = d.within(g, routings)
		d.Routing = best.name
	} else {
		scheme = d.scheme(g, routings[slices.IndexFunc(routings, named(d.Routing))])
	}
	switch {
	case scheme.Needs > route.MaxVCs:
		return nil, fmt.Errorf("routing %s needs %d VCs on the %s, above the limit of %d; use another routing, or fewer dimensions or one-way links",
			d.Routing, scheme.Needs, g.Name, route.MaxVCs)
	case d.Conflict == Detour && d.VCs != 0 && d.VCs < scheme.Needs:
		return nil, fmt.Errorf("conflict detour needs %d VCs here, for the way before a detour, the detour itself and the way after; use --vcs %[1]d, or leave vcs out",
			scheme.Needs)
	}
	plan, err := scheme.Fit(ctx, d.VCs, d.Forwards)
	if deadlock, ok := errors.AsType[*route.DeadlockError](err); ok {
		return nil, fmt.Errorf("%s with routing %s: %w\n  %s", g.Name, d.Routing, err, d.remedy(ctx, g, routings, scheme, deadlock))
	} else if err != nil {
		return nil, err
	}
	d.VCs = plan.VCs
	return plan, nil
}

// remedy says what would cure a deadlock.
func (d *Description) remedy(ctx context.Context, g *topo.Graph, routings []routing, scheme route.Scheme, deadlock *route.DeadlockError) string {
	if d.VCs != 0 {
		if safe, err := scheme.Fit(ctx, 0, d.Forwards); err == nil {
			fix := fmt.Sprintf("to fix it, use --vcs %d, or leave vcs out", safe.VCs)
			if other, _, ok := d.within(g, routings); ok && other.name != d.Routing && len(d.Forwards) == 0 {
				fix += fmt.Sprintf(", or keep --vcs %d and use --routing %s", d.VCs, other.name)
			}
			return fix
		}
	}
	if i := slices.IndexFunc(deadlock.Cycle, func(w route.Wait) bool { return w.Ejection }); i >= 0 {
		return fmt.Sprintf("the forwards form a loop, or a chain too long for %d VCs; to fix it, let an endpoint such as %d buffer all it is sent, and take it out of forwards",
			route.MaxVCs, deadlock.Cycle[i].To)
	}
	return "the forwards form a loop as well; to fix it, leave vcs out and break that loop"
}
