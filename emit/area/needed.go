package area

import (
	"context"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// markNeeded follows the design's outputs back to all that they depend on, and counts it.
func markNeeded(ctx context.Context, top *instance) error {
	var pending []wire
	need := func(inst *instance, lits ...gate.Lit) {
		for _, l := range lits {
			if !inst.needed.has(l.Gate()) && !inst.value(l).IsConst() {
				inst.needed.add(l.Gate())
				pending = append(pending, wire{inst, l})
			}
		}
	}
	need(top, top.outputs...)
	for step := 0; len(pending) > 0; step++ {
		if step%(1<<16) == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		inst, at := pending[len(pending)-1].instance, pending[len(pending)-1].lit.Gate()
		pending = pending[:len(pending)-1]
		if g := inst.Gates[at]; g.Kind != gate.Leaf {
			need(inst, g.A, g.B)
			if !inst.value(g.A).IsConst() && !inst.value(g.B).IsConst() {
				inst.left.gates++
			}
			continue
		}
		switch s := inst.sources[at]; {
		case s.kind == fromInput && inst.parent != nil:
			need(inst.parent, inst.box.driven[s.bit])
		case s.kind == fromBox:
			need(inst.children[s.which], inst.children[s.which].outputs[s.bit])
		case s.kind == fromBank:
			b := inst.banks[s.which]
			need(inst, b.reads[s.read].addr...)
			for i, w := range b.writes {
				if inst.value(w.enable) != gate.False {
					need(inst, w.enable, b.lanes[s.bit].in[i])
					need(inst, w.addr...)
				}
			}
			inst.countLane(b, b.lanes[s.bit], int(s.read))
		}
	}
	return nil
}

// countLane counts a needed lane at one of its reads: the first that is needed.
func (inst *instance) countLane(b *bank, l lane, read int) {
	switch {
	case slices.ContainsFunc(l.out[:read], func(out gate.Lit) bool { return inst.needed.has(out.Gate()) }):
	case b.kind == register:
		inst.left.flipFlops++
	default:
		words, _ := b.reachable(inst.value)
		inst.left.memoryBits += words
	}
}
