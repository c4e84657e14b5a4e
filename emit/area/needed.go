package area

import (
	"context"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// markNeeded follows the design's outputs back to all that they depend on.
func markNeeded(ctx context.Context, top *instance) error {
	var a agenda
	a.need(top.cohort, top.self, top.outputs...)
	return a.drain(ctx, func(c *cohort, at int, where set) {
		if g := c.Gates[at]; g.Kind != gate.Leaf {
			a.need(c, where, g.A, g.B)
			return
		}
		switch s := c.sources[at]; {
		case s.kind == fromInput && c != top.cohort:
			for inst := range c.each(where) {
				a.need(inst.parent.cohort, inst.parent.self, inst.box.driven[s.bit])
			}
		case s.kind == fromBox:
			for inst := range c.each(where) {
				child := inst.children[s.which]
				a.need(child.cohort, child.self, child.outputs[s.bit])
			}
		case s.kind == fromBank:
			b := c.banks[s.which]
			a.need(c, where, b.reads[s.read].addr...)
			for i, w := range b.writes {
				writing := where &^ c.always[w.enable.Not()]
				a.need(c, writing, w.enable, b.lanes[s.bit].in[i])
				a.need(c, writing, w.addr...)
			}
		}
	})
}

func (a *agenda) need(c *cohort, where set, lits ...gate.Lit) {
	for _, l := range lits {
		if more := where &^ (c.needed[l.Gate()] | c.fixed(l)); more != 0 {
			c.needed[l.Gate()] |= more
			a.add(c, l.Gate(), more)
		}
	}
}

// countNeeded gives each member its tally.
func (c *cohort) countNeeded() {
	common := 0
	for at, g := range c.Gates {
		switch kept := c.needed[at] &^ (c.fixed(g.A) | c.fixed(g.B)); {
		case g.Kind == gate.Leaf:
		case kept == c.everyone():
			common++
		default:
			for inst := range c.each(kept) {
				inst.left.gates++
			}
		}
	}
	for _, inst := range c.members {
		inst.left.gates += common
		for _, b := range c.banks {
			lanes := 0
			for _, l := range b.lanes {
				if slices.ContainsFunc(l.out, inst.needs) {
					lanes++
				}
			}
			if b.kind == register {
				inst.left.flipFlops += lanes
			} else if lanes > 0 {
				words, _ := b.reachable(inst.value)
				inst.left.memoryBits += lanes * words
			}
		}
	}
}
