package area

import (
	"encoding/binary"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// maxPasses bounds the passes over a circuit. Each finds what lies one register further on.
const maxPasses = 12

// simplified returns what is needed of an instance, its constants folded in and its equal parts merged.
func (inst *instance) simplified() *circuit {
	c := inst.circuit
	c.outputs = nil
	keep := func(l gate.Lit, needed bool) {
		s := inst.sources[l.Gate()]
		if passesThrough := !l.Inverted() && (s.kind == fromInput || s.kind == fromBox); needed && !passesThrough {
			c.outputs = append(c.outputs, l)
		}
	}
	for bit, l := range inst.outputs {
		keep(l, inst.parent == nil || inst.parent.needs(inst.box.driving[bit]))
	}
	for _, child := range inst.children {
		for bit, l := range child.box.driven {
			keep(l, child.needs(child.inputs[bit]))
		}
	}
	simpler := c.rebuilt(inst.value)
	for range maxPasses {
		before := len(simpler.Gates)
		if simpler = simpler.rebuilt(itself); len(simpler.Gates) >= before {
			break
		}
	}
	return simpler
}

func itself(l gate.Lit) gate.Lit { return l }

// place is a read of a lane.
type place struct {
	*bank
	lane
	read int
}

// places returns where each leaf that is state is read from.
func (c *circuit) places() map[gate.Lit]place {
	places := map[gate.Lit]place{}
	for _, b := range c.banks {
		for _, l := range b.lanes {
			for read, out := range l.out {
				places[out] = place{b, l, read}
			}
		}
	}
	return places
}

// key is the same for two places just when they always hold the same value.
func (p place) key() string {
	key := binary.AppendUvarint([]byte{byte(p.kind)}, uint64(p.depth))
	add := func(lits ...gate.Lit) {
		for _, l := range lits {
			key = binary.AppendUvarint(key, uint64(l))
		}
	}
	add(p.reads[p.read].addr...)
	for i, w := range p.writes {
		add(w.enable, p.in[i])
		add(w.addr...)
	}
	return string(key)
}

// rebuilt returns the part of the circuit that its outputs depend on. Value
// says which literals are constant. A read of a lane that is not needed is False.
func (c *circuit) rebuilt(value func(gate.Lit) gate.Lit) *circuit {
	cp, places := newCopier(c, value), c.places()
	merged := map[string]gate.Lit{}
	var pending []place
	cp.leaf = func(l gate.Lit) gate.Lit {
		p, isState := places[l]
		if !isState {
			return cp.to.Leaves(1)[0]
		}
		if only, ok := p.constant(p.lane, value); ok {
			return only
		}
		key := p.key()
		if _, ok := merged[key]; !ok {
			merged[key], pending = cp.to.Leaves(1)[0], append(pending, p)
		}
		return merged[key]
	}
	cp.to.outputs = cp.copyAll(c.outputs)

	banks, lanes := map[*bank]*bank{}, map[*gate.Lit]lane{}
	for i := 0; i < len(pending); i++ {
		p := pending[i]
		depth, fixed := p.reachable(value)
		if banks[p.bank] == nil {
			b := &bank{owner: p.owner, kind: p.kind, depth: depth, reads: make([]port, len(p.reads))}
			for _, w := range p.writes {
				b.writes = append(b.writes, cp.copyPort(w, fixed))
				cp.to.claim(p.owner)
			}
			banks[p.bank], cp.to.banks = b, append(cp.to.banks, b)
		}
		b, identity := banks[p.bank], &p.out[0]
		if _, ok := lanes[identity]; !ok {
			lanes[identity] = lane{cp.copyAll(p.in), make([]gate.Lit, len(p.out))}
			b.lanes = append(b.lanes, lanes[identity])
		}
		if b.reads[p.read].addr == nil {
			b.reads[p.read] = cp.copyPort(p.reads[p.read], fixed)
		}
		lanes[identity].out[p.read] = cp.copy(p.out[p.read])
	}
	return cp.to
}
