package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/netlist/topo"
)

// A Wait is something that a packet holds while it waits for the next: one VC of a link, or an
// endpoint's ejection port.
type Wait struct {
	Ejection bool
	From, To int // the routers of a link; of an ejection port, To is the endpoint
	VC       int
}

func (w Wait) String() string {
	if w.Ejection {
		return fmt.Sprintf("endpoint %d, which accepts only while it can send on", w.To)
	}
	return fmt.Sprintf("link %d -> %d, VC %d", w.From, w.To, w.VC)
}

// A DeadlockError gives a cycle of channel dependencies.
type DeadlockError struct{ Cycle []Wait }

// Forwarded reports whether an endpoint that forwards is part of the cycle.
func (e *DeadlockError) Forwarded() bool {
	return slices.ContainsFunc(e.Cycle, func(w Wait) bool { return w.Ejection })
}

func (e *DeadlockError) Error() string {
	const shown = 32
	var b strings.Builder
	b.WriteString("deadlock: in this cycle of channels, a packet on each can wait for the next:")
	for i, w := range e.Cycle {
		switch {
		case i < shown-1 || i == len(e.Cycle)-1:
			fmt.Fprintf(&b, "\n    %v", w)
		case i == shown-1:
			fmt.Fprintf(&b, "\n    (%d more)", len(e.Cycle)-shown)
		}
	}
	return b.String()
}

// Check returns a [*DeadlockError] if the channel dependency graph has a cycle. Each pair [B, C] of
// forwards says that endpoint B accepts only while it can send on to C, which makes B's ejection
// port wait for the first channels on that way.
func (p *Plan) Check(forwards [][2]int) error { return p.check(p.dependencies(forwards)) }

// CheckAmong is Check for only the channels that packets between some pairs of endpoints can take.
func (p *Plan) CheckAmong(pairs, forwards [][2]int) error {
	all := p.dependencies(forwards)
	d := make(dependencies, len(all))
	copy(d[len(p.owner):], all[len(p.owner):])
	for _, pair := range pairs {
		w := p.launch(pair[0], pair[1])
		seen := map[channel]bool{}
		for open := []channel{w.at}; len(open) > 0; open = open[1:] {
			w.enter(open[0])
			for m := range w.options {
				d[w.at] = append(d[w.at], p.vertex(w.router(), m.To))
				if next, linked := p.beyond(w.router(), m.To); linked && !seen[next] {
					seen[next], open = true, append(open, next)
				}
			}
		}
	}
	return p.check(d)
}

func (p *Plan) check(d dependencies) error {
	cycle := Cycle(d)
	if cycle == nil {
		return nil
	}
	e := &DeadlockError{make([]Wait, len(cycle))}
	for i, v := range cycle {
		e.Cycle[i] = p.wait(v)
	}
	return e
}

// dependencies has a vertex for each channel, and then one for each ejection port.
func (p *Plan) dependencies(forwards [][2]int) dependencies {
	d := make(dependencies, len(p.owner)+len(p.addresses))
	for c, moves := range p.taken {
		d[c] = hdl.Each(len(moves), func(i int) int32 { return p.vertex(int(p.owner[c]), moves[i].To) })
	}
	for _, f := range forwards {
		w, ejection := p.launch(f[0], f[1]), len(p.owner)+f[0]
		for m := range w.options {
			d[ejection] = append(d[ejection], p.vertex(w.router(), m.To))
		}
	}
	return d
}

func (p *Plan) vertex(router int, to Lane) int32 {
	if c, linked := p.beyond(router, to); linked {
		return int32(c)
	}
	return int32(len(p.owner) + p.endpoint[topo.Port{Router: router, Index: to.Port}])
}

func (p *Plan) wait(vertex int32) Wait {
	if e := int(vertex) - len(p.owner); e >= 0 {
		return Wait{Ejection: true, To: e}
	}
	r := int(p.owner[vertex])
	lane := p.lane(int(vertex) - p.routers[r].channels)
	return Wait{From: p.Graph.In[r][lane.Port].Router, To: r, VC: lane.VC}
}
