package sim

import "github.com/weft-hdl/weft/hdl/ir/gate"

// Levels that are no phase.
const (
	unvisited int32 = -1
	underWay  int32 = -2
	circular  int32 = -3 // the search came back to where it had been
)

// phase is what follows the gates of one level.
type phase struct {
	wires   []wire
	reads   []*memoryRead
	lookups []*lookup
}

// require schedules all that a literal depends on. It returns the first phase
// whose gates can use the literal, or circular.
func (c *compiler) require(p *pool, l gate.Lit) int32 {
	i := l.Gate()
	if lookup := p.lookups[i]; lookup != nil && lookup.level == underWay {
		return circular
	} else if lookup != nil && lookup.level == unvisited {
		c.requireLookup(lookup)
	}
	switch level := p.level[i]; level {
	case underWay:
		return circular
	case unvisited:
	default:
		return level
	}
	p.level[i] = underWay
	var level int32
	switch g, group := p.Gates[i], p.leaves[i]; {
	case g.Kind != gate.Leaf:
		if level = c.require(p, g.A); level != circular {
			level = later(level, c.require(p, g.B))
		}
	case group == nil || group.state:
	case group.read != nil:
		level = c.requireRead(p, group.read)
	default:
		if p.home[gate.Of(i)] == nowhere { // once for the group, or a wide port takes quadratic time
			p.house(group.bits)
		}
		level = c.requireWire(wire{p, gate.Of(i)})
	}
	if p.level[i] = level; level == circular {
		p.level[i] = unvisited
	}
	return level
}

func later(a, b int32) int32 {
	if a == circular || b == circular {
		return circular
	}
	return max(a, b)
}

// requireWire cuts any circle that the wire is on. Gates then read what the wire
// held after the last round, and rounds repeat until that no longer changes.
func (c *compiler) requireWire(w wire) int32 {
	w.pool.wires++
	if bus := w.soleInput(); bus != nil {
		bus.wires = append(bus.wires, w)
		return 0
	}
	level := c.exportSources(w)
	if level == circular {
		c.feedback = append(c.feedback, w)
		return 0
	}
	ph := c.phase(level)
	ph.wires = append(ph.wires, w)
	return level + 1
}

func (c *compiler) exportSources(w wire) int32 {
	var level int32
	for lane := 0; lane < w.pool.lanes && level != circular; lane++ {
		if from := w.origin(lane); !from.lit.IsConst() {
			level = later(level, c.export(from.pool, from.lit))
		}
	}
	return level
}

func (c *compiler) requireRead(p *pool, r *memoryRead) int32 {
	if r.level != unvisited {
		return r.level
	}
	level := c.exportAll(p, r.address)
	if level == circular {
		return circular
	}
	if r.level == unvisited { // a wire cut on the way may have led here already
		ph := c.phase(level)
		ph.reads, r.level = append(ph.reads, r), level+1
	}
	return r.level
}

func (c *compiler) exportAll(p *pool, bits []gate.Lit) (level int32) {
	for i := 0; i < len(bits) && level != circular; i++ {
		level = later(level, c.export(p, bits[i]))
	}
	return level
}

// export is require, and also has the literal put in its home as early as can be.
func (c *compiler) export(p *pool, l gate.Lit) int32 {
	level := c.require(p, l)
	if level == circular || p.stored[l] || p.plainLeaf(l) != nil {
		return level
	}
	p.house([]gate.Lit{l})
	p.stored[l] = true
	c.phase(level)
	for len(p.stores) <= int(level) {
		p.stores = append(p.stores, nil)
	}
	p.stores[level] = append(p.stores[level], store{dst: p.home[l], value: l})
	return level
}

func (c *compiler) phase(level int32) *phase {
	for len(c.phases) <= int(level) {
		c.phases = append(c.phases, &phase{})
	}
	return c.phases[level]
}

// schedule requires all that a cycle must compute.
func (c *compiler) schedule() {
	for _, bus := range c.buses {
		for _, bit := range bus.bits {
			c.require(bus.pool, bit)
		}
	}
	for _, p := range c.pools {
		p.planCommit()
		for _, m := range p.memories {
			for _, r := range m.reads {
				c.require(p, r.data[0])
			}
		}
		for _, s := range p.commit {
			c.require(p, s.value)
		}
		for _, m := range p.memories {
			for _, w := range m.writes {
				for _, bit := range w.inputs() {
					c.require(p, bit)
				}
			}
		}
	}
	for i := 0; i < len(c.feedback); i++ {
		c.exportSources(c.feedback[i])
	}
}
