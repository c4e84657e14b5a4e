package area

import (
	"iter"
	"math/bits"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// instance is one occurrence of a piece in the design.
type instance struct {
	*cohort
	self     set
	parent   *instance
	box      *box // in the parent
	children []*instance
	left     tally
}

// tally is what pruning left of an instance.
type tally struct{ gates, flipFlops, memoryBits int }

func (t tally) total() int { return t.gates + t.flipFlops + t.memoryBits }

// cohort is instances of one piece that are pruned side by side, so that one
// visit to a gate serves them all.
type cohort struct {
	*piece
	members []*instance
	always  []set   // for each literal: where it is always true
	needed  []set   // for each gate: where an output of the design depends on it
	news    []set   // for each gate: where an agenda has yet to follow it up
	waiting []int32 // the gates with news, the oldest first
}

// set has a bit for each member of a cohort.
type set uint64

const cohortSize = 64

func (c *cohort) everyone() set { return 1<<len(c.members) - 1 }

func (c *cohort) each(s set) iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		for s != 0 && yield(c.members[bits.TrailingZeros64(uint64(s))]) {
			s &= s - 1
		}
	}
}

// fixed returns where a literal is constant.
func (c *cohort) fixed(l gate.Lit) set { return c.always[l] | c.always[l.Not()] }

// value returns the constant that a literal is known to be, or else the literal.
func (inst *instance) value(l gate.Lit) gate.Lit {
	switch {
	case inst.always[l]&inst.self != 0:
		return gate.True
	case inst.always[l.Not()]&inst.self != 0:
		return gate.False
	}
	return l
}

func (inst *instance) needs(l gate.Lit) bool { return inst.needed[l.Gate()]&inst.self != 0 }

// unfold returns every instance and every cohort, the top first.
func unfold(top *piece) (all []*instance, cohorts []*cohort) {
	latest := map[*piece]*cohort{}
	add := func(p *piece, parent *instance, b *box) *instance {
		c := latest[p]
		if c == nil || len(c.members) == cohortSize {
			n := len(p.Gates)
			c = &cohort{piece: p, always: make([]set, 2*n), needed: make([]set, n), news: make([]set, n)}
			latest[p], cohorts = c, append(cohorts, c)
		}
		inst := &instance{cohort: c, self: 1 << len(c.members), parent: parent, box: b}
		c.members, all = append(c.members, inst), append(all, inst)
		return inst
	}
	add(top, nil, nil)
	for i := 0; i < len(all); i++ {
		inst := all[i]
		for b := range inst.boxes {
			inst.children = append(inst.children, add(inst.boxes[b].piece, inst, &inst.boxes[b]))
		}
	}
	return all, cohorts
}
