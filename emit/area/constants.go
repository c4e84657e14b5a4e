package area

import (
	"context"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// watchers lists for each gate of a piece what to look at again once it proves constant.
type watchers struct {
	first []int32 // for each gate, and one more: where its part of the list begins
	list  []watcher
}

// watcher is a gate of the piece, a bit of its outputs, or a bit of a box's inputs.
type watcher struct{ where, index int32 }

// What watcher.where can be, besides the index of a box.
const (
	inGates = -1 - iota
	inOutputs
)

func (p *piece) findWatchers() {
	p.first = make([]int32, len(p.Gates)+1)
	p.eachWatcher(func(l gate.Lit, _ watcher) { p.first[l.Gate()]++ })
	for i := range p.Gates {
		p.first[i+1] += p.first[i]
	}
	p.list = make([]watcher, p.first[len(p.Gates)])
	p.eachWatcher(func(l gate.Lit, w watcher) {
		p.first[l.Gate()]--
		p.list[p.first[l.Gate()]] = w
	})
}

func (p *piece) eachWatcher(watch func(gate.Lit, watcher)) {
	for i, g := range p.Gates {
		w := watcher{inGates, int32(i)}
		if g.Kind != gate.Leaf {
			watch(g.A, w)
			watch(g.B, w)
		}
		if _, a, b, ok := asMux(p.Graph, gate.Of(i)); ok {
			watch(a, w)
			watch(b, w)
		}
		if s := p.sources[i]; s.kind == fromBank {
			b := p.banks[s.which]
			for write, in := range b.lanes[s.bit].in {
				watch(in, w)
				watch(b.writes[write].enable, w)
			}
		}
	}
	for bit, l := range p.outputs {
		watch(l, watcher{inOutputs, int32(bit)})
	}
	for which, b := range p.boxes {
		for bit, l := range b.driven {
			watch(l, watcher{int32(which), int32(bit)})
		}
	}
}

// propagate finds the constants of a design. Like synthesis, it does not reason
// by induction: state that only its own value keeps at zero stays.
func propagate(ctx context.Context, cohorts []*cohort) error {
	var a agenda
	for _, c := range cohorts {
		a.learn(c, gate.True, c.everyone())
	}
	return a.drain(ctx, func(c *cohort, at int, where set) {
		for _, w := range c.list[c.first[at]:c.first[at+1]] {
			if w.where == inGates {
				a.evaluate(c, gate.Of(int(w.index)), where)
				continue
			}
			for inst := range c.each(where) {
				if w.where != inOutputs {
					child := inst.children[w.where]
					a.learnValue(child, child.inputs[w.index], inst.value(child.box.driven[w.index]))
				} else if inst.parent != nil {
					a.learnValue(inst.parent, inst.box.driving[w.index], inst.value(c.outputs[w.index]))
				}
			}
		}
	})
}

// learn notes where a literal is always true.
func (a *agenda) learn(c *cohort, l gate.Lit, where set) {
	if where &^= c.fixed(l); where != 0 {
		c.always[l] |= where
		a.add(c, l.Gate(), where)
	}
}

func (a *agenda) learnValue(inst *instance, l, constant gate.Lit) {
	a.learn(inst.cohort, l^constant.Not(), inst.self)
}

// evaluate learns the constants that a gate's inputs make of it, once they have changed somewhere.
func (a *agenda) evaluate(c *cohort, l gate.Lit, changed set) {
	if changed &^= c.fixed(l); changed == 0 {
		return
	}
	both := func(x, y gate.Lit) set { return c.always[x] & c.always[y] }
	switch g := c.Gates[l.Gate()]; g.Kind {
	case gate.Leaf:
		s := c.sources[l.Gate()]
		b := c.banks[s.which]
		for inst := range c.each(changed) {
			if value, ok := b.constant(b.lanes[s.bit], inst.value); ok {
				a.learnValue(inst, l, value)
			}
		}
	case gate.Xor:
		a.learn(c, l, both(g.A, g.B.Not())|both(g.A.Not(), g.B))
		a.learn(c, l.Not(), both(g.A, g.B)|both(g.A.Not(), g.B.Not()))
	case gate.And:
		a.learn(c, l, both(g.A, g.B))
		a.learn(c, l.Not(), c.always[g.A.Not()]|c.always[g.B.Not()])
		if _, x, y, ok := asMux(c.Graph, l); ok {
			a.learn(c, l, both(x, y))
			a.learn(c, l.Not(), both(x.Not(), y.Not()))
		}
	}
}
