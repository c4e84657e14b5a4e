package netlist

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/route"
)

// holding is something that a packet holds while it waits for the next.
type holding struct {
	what   string // with a verb for each number
	number [2]int
}

func (h holding) String() string {
	return fmt.Sprintf(h.what, []any{h.number[0], h.number[1]}[:strings.Count(h.what, "%d")]...)
}

// waitGraph records which holding waits for which.
type waitGraph struct {
	vertices map[holding]int32
	names    []holding
	waits    [][]int32
	leadsTo  []int // for each vertex, 1 + the endpoint to which the last way through it led
}

func (g *waitGraph) vertex(h holding) int32 {
	v, known := g.vertices[h]
	if !known {
		v = int32(len(g.names))
		g.vertices[h], g.names, g.waits = v, append(g.names, h), append(g.waits, nil)
		g.leadsTo = append(g.leadsTo, 0)
	}
	return v
}

func forwarder(endpoint int) holding {
	return holding{"endpoint %d, which accepts only while it can send on", [2]int{endpoint}}
}

// chain adds the waits along a way to dest, starting from a vertex or, for -1,
// from none. Two ways to one endpoint that meet go on together, so it stops there.
func (g *waitGraph) chain(before int32, way iter.Seq[holding], dest int) {
	await := func(next int32) {
		if before >= 0 && !slices.Contains(g.waits[before], next) {
			g.waits[before] = append(g.waits[before], next)
		}
		before = next
	}
	for h := range way {
		if await(g.vertex(h)); g.leadsTo[before] == dest+1 {
			return
		}
		g.leadsTo[before] = dest + 1
	}
	await(g.vertex(forwarder(dest)))
}

// wayOf yields what a packet holds between two endpoints.
type wayOf func(source, dest int) iter.Seq[holding]

// always is the way of a fabric in which all packets hold the same.
func always(held ...holding) wayOf {
	return func(_, _ int) iter.Seq[holding] { return slices.Values(held) }
}

// checkForwards refuses endpoints that forward if they can close a cycle of
// waits. An endpoint that forwards sends nothing of its own, any other sends to
// all.
func (o *objections) checkForwards(way wayOf, remedy string) {
	if o.found != nil {
		return
	}
	g := waitGraph{vertices: map[holding]int32{}}
	relays := make([]bool, o.Size.Count())
	for _, f := range o.Forwards {
		relays[f[0]] = true
		g.chain(g.vertex(forwarder(f[0])), way(f[0], f[1]), f[1])
	}
	for dest := range relays {
		for source := 0; relays[dest] && source < len(relays); source++ {
			if !relays[source] {
				g.chain(-1, way(source, dest), dest)
			}
		}
	}
	var lines strings.Builder
	cycle := route.Cycle(g.waits)
	for _, v := range cycle {
		fmt.Fprintf(&lines, "\n    %v", g.names[v])
	}
	o.refuse(cycle != nil, "forwards: deadlock: in this cycle, a packet on each can wait for the next:%s\n  %s", &lines, remedy)
}
