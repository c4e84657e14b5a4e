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
func propagate(ctx context.Context, all []*instance) error {
	var pending []wire
	learn := func(inst *instance, l, value gate.Lit) {
		if value.IsConst() && !inst.always.has(int(l^value.Not())) {
			inst.always.add(int(l ^ value.Not()))
			pending = append(pending, wire{inst, l})
		}
	}
	for _, inst := range all {
		inst.always.add(int(gate.True))
	}
	for _, start := range all {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for pending = append(pending, wire{start, gate.False}); len(pending) > 0; {
			inst, at := pending[len(pending)-1].instance, pending[len(pending)-1].lit.Gate()
			pending = pending[:len(pending)-1]
			for _, w := range inst.list[inst.first[at]:inst.first[at+1]] {
				switch {
				case w.where == inGates:
					if l := gate.Of(int(w.index)); !inst.value(l).IsConst() {
						learn(inst, l, inst.evaluate(l))
					}
				case w.where != inOutputs:
					child := inst.children[w.where]
					learn(child, child.inputs[w.index], inst.value(child.box.driven[w.index]))
				case inst.parent != nil:
					learn(inst.parent, inst.box.driving[w.index], inst.value(inst.outputs[w.index]))
				}
			}
		}
	}
	return nil
}

// evaluate returns the constant that a gate's inputs make of it, or else the gate.
func (inst *instance) evaluate(l gate.Lit) gate.Lit {
	g := inst.Gates[l.Gate()]
	switch a, b := inst.value(g.A), inst.value(g.B); {
	case g.Kind == gate.Leaf:
		s := inst.sources[l.Gate()]
		if value, ok := inst.banks[s.which].constant(inst.banks[s.which].lanes[s.bit], inst.value); ok {
			return value
		}
	case g.Kind == gate.Xor && a.IsConst() && b.IsConst():
		return a ^ b
	case g.Kind == gate.And && (a == gate.False || b == gate.False):
		return gate.False
	case g.Kind == gate.And && a == gate.True && b == gate.True:
		return gate.True
	}
	if _, a, b, ok := asMux(inst.Graph, l); ok && inst.value(a) == inst.value(b) {
		return inst.value(a)
	}
	return l
}
