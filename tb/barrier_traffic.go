package tb

import (
	"math/rand/v2"
	"slices"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/ir"
)

// barrierSoftware is what the nodes run. It works in phases, each of which
// begins when all commands of the one before are done.
type barrierSoftware interface {
	// phase starts the next phase, or reports that there is none.
	phase(stopping bool) bool
	// next returns a node's next command, if it has one in this phase.
	next(node int, stopping bool) (barrierCommand, bool)
}

// mostGroups is the number of groups past which a node joins no more.
const mostGroups = 4

// randomGroups deals the nodes into groups, which then meet again and again.
// Under churn the nodes also join and leave, in any order and at any time.
//
// Overlapping groups would deadlock if each node chose freely where to wait. So
// a node first serves, by arriving or leaving, the oldest of its barriers at
// which another already waits.
type randomGroups struct {
	*dice
	reference  *barrierReference
	churn, bad float64

	ids     []int   // the barriers in use
	groups  [][]int // of each node
	opened  []opening
	tickets int
	phases  int
}

// opening marks the first arrival at a barrier.
type opening struct {
	ticket int
	until  int // the reference's count of rounds at which it lapses
}

func newRandomGroups(d *dice, reference *barrierReference, groups int, t Traffic) *randomGroups {
	barriers := len(reference.barriers)
	return &randomGroups{
		dice: d, reference: reference, churn: t.Churn, bad: t.BadDest,
		ids: shuffled(d, barriers)[:groups], groups: make([][]int, len(reference.nodes)), opened: make([]opening, barriers),
	}
}

func (g *randomGroups) phase(bool) bool {
	if g.phases++; g.phases == 1 {
		g.deal()
	}
	return g.phases <= 2
}

// deal makes groups of equal size. They overlap only if they would else have single members.
func (g *randomGroups) deal() {
	nodes := shuffled(g.dice, len(g.groups))
	seats := max(len(nodes), min(2, len(nodes))*len(g.ids))
	for seat := range seats {
		node := nodes[seat%len(nodes)]
		g.groups[node] = append(g.groups[node], g.ids[seat*len(g.ids)/seats])
	}
}

func shuffled(d *dice, n int) []int { return rand.New(rand.NewPCG(d.word(), 0)).Perm(n) }

func (g *randomGroups) next(node int, stopping bool) (barrierCommand, bool) {
	own := g.groups[node]
	if g.phases == 1 {
		i := slices.IndexFunc(own, func(id int) bool { return !g.reference.isMember(node, id) })
		return barrierCommand{op: barrier.Join, id: own[max(i, 0)]}, i >= 0
	}
	id, open := g.oldest(own)
	switch {
	case stopping && open:
		return barrierCommand{op: barrier.Arrive, id: id}, true
	case stopping && (g.tickets > 0 || len(own) == 0):
		return barrierCommand{}, false
	case stopping: // however short the run, one group meets
		return g.open(own[0]), true
	case g.chance(g.bad):
		return g.odd(own), true
	case len(own) == 0 || len(own) < mostGroups && g.chance(g.churn/2):
		return g.join(node), true
	case !open:
		id = own[g.below(len(own))]
	}
	if g.chance(g.churn / 2) {
		g.groups[node] = slices.DeleteFunc(own, func(other int) bool { return other == id })
		return barrierCommand{op: barrier.Leave, id: id}, true
	}
	if !open {
		return g.open(id), true
	}
	return barrierCommand{op: barrier.Arrive, id: id}, true
}

func (g *randomGroups) open(id int) barrierCommand {
	g.tickets++
	g.opened[id] = opening{g.tickets, g.reference.barriers[id].round + 1}
	return barrierCommand{op: barrier.Arrive, id: id}
}

func (g *randomGroups) oldest(ids []int) (oldest int, found bool) {
	for _, id := range ids {
		if o := g.opened[id]; g.reference.barriers[id].round < o.until && (!found || o.ticket < g.opened[oldest].ticket) {
			oldest, found = id, true
		}
	}
	return oldest, found
}

// join mostly picks another node's group, since groups of one show little.
func (g *randomGroups) join(node int) barrierCommand {
	ids := g.groups[g.below(len(g.groups))]
	if len(ids) == 0 || g.chance(0.25) {
		ids = g.ids
	}
	id := ids[g.below(len(ids))]
	if !slices.Contains(g.groups[node], id) {
		g.groups[node] = append(g.groups[node], id)
	}
	return barrierCommand{op: barrier.Join, id: id}
}

// odd returns a command that must change nothing.
func (g *randomGroups) odd(own []int) barrierCommand {
	barriers := len(g.opened)
	c := barrierCommand{op: barrier.Op(g.below(4)), id: g.ids[g.below(len(g.ids))]}
	if unknown := 1<<ir.AddrBits(barriers) - barriers; unknown > 0 && g.chance(0.25) {
		c.id = barriers + g.below(unknown)
	} else if member := slices.Contains(own, c.id); member != (c.op == barrier.Join) {
		c.op = barrier.Leave + 1
	}
	return c
}

// programRuns runs a mapped program again and again, taking its choices at random.
type programRuns struct {
	*dice
	mapping *barrier.Mapping
	scripts [][]*barrier.Action // what is left for each node in this phase
	phases  int
}

func (p *programRuns) phase(stopping bool) bool {
	actions := p.mapping.Setup
	if p.phases%2 == 1 {
		actions = p.mapping.Path(func(string) bool { return p.below(2) == 1 })
	} else if stopping && p.phases > 0 {
		return false
	}
	p.phases++
	for i, action := range actions {
		for _, node := range action.Nodes {
			p.scripts[node] = append(p.scripts[node], &actions[i])
		}
	}
	return true
}

func (p *programRuns) next(node int, _ bool) (barrierCommand, bool) {
	script := p.scripts[node]
	if len(script) == 0 {
		return barrierCommand{}, false
	}
	p.scripts[node] = script[1:]
	return barrierCommand{script[0].Op, script[0].ID, script[0]}, true
}
