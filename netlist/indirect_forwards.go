package netlist

import (
	"fmt"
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
}

func (g *waitGraph) vertex(h holding) int32 {
	v, known := g.vertices[h]
	if !known {
		v = int32(len(g.names))
		g.vertices[h], g.names, g.waits = v, append(g.names, h), append(g.waits, nil)
	}
	return v
}

func (g *waitGraph) chain(way []holding) {
	before := g.vertex(way[0])
	for _, h := range way[1:] {
		next := g.vertex(h)
		if !slices.Contains(g.waits[before], next) {
			g.waits[before] = append(g.waits[before], next)
		}
		before = next
	}
}

// checkForwards refuses endpoints that forward if they can close a cycle of
// waits. An endpoint that forwards sends nothing of its own, any other sends to
// all. Way lists what a packet holds between two endpoints.
func (o *objections) checkForwards(way func(source, dest int) []holding, remedy string) {
	if o.found != nil {
		return
	}
	g := waitGraph{vertices: map[holding]int32{}}
	endpoint := func(e int) holding {
		return holding{"endpoint %d, which accepts only while it can send on", [2]int{e}}
	}
	relays := make([]bool, o.Size.Count())
	for _, f := range o.Forwards {
		relays[f[0]] = true
		g.chain(slices.Concat([]holding{endpoint(f[0])}, way(f[0], f[1]), []holding{endpoint(f[1])}))
	}
	for dest := range relays {
		for source := 0; relays[dest] && source < len(relays); source++ {
			if !relays[source] {
				g.chain(append(way(source, dest), endpoint(dest)))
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
