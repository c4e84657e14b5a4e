package sim

import (
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// pool is the instances of one module under one other pool, a lane each. The
// lane of the parent's box b in the parent's lane l is b*parent.lanes + l.
type pool struct {
	*gate.Circuit
	lanes  int
	parent *pool
	boxes  []*gate.Frame           // what stands for this pool in the parent
	inner  map[*gate.Frame]boxSlot // where this pool's own boxes went

	leaves   []*leafGroup // by gate
	regs     []register
	memories []*memory
	checks   []check
	lookups  map[int]*lookup // by the gates that they could replace

	planes int
	home   []plane.Loc // by literal: its plane, or nowhere
	stored []bool      // by literal: whether the phases before the last fill its home
	level  []int32     // by gate: the first phase that can compute it
	stores [][]store   // by phase, all but the last
	commit []store
	code   []*plane.Gates // by phase, the last too

	input *busLayout // if the pool is an input bus

	instructions, looped int // outside loops, and in them times their bits
	wires                int
	blocks               plane.Blocks
}

type boxSlot struct {
	pool  *pool
	index int
}

// leafGroup is the leaves of one node: a register's bits, a memory read's or a wire's.
type leafGroup struct {
	bits  []gate.Lit
	feed  func(lane, bit int) source // of a wire
	read  *memoryRead
	state bool
}

type register struct {
	q, next []gate.Lit
	reset   []gate.Lit // constants, or nil
}

// store puts a literal's value in a plane.
type store struct {
	dst   plane.Loc
	value gate.Lit
	over  gate.Lit // the register bit that lives in dst, or False
}

const nowhere = plane.Loc(-1)

// addPool lowers a module for that many lanes, and then the pools below it.
func (c *compiler) addPool(m *ir.Module, parent *pool, boxes []*gate.Frame) *pool {
	p := &pool{lanes: 1, parent: parent, boxes: boxes, inner: map[*gate.Frame]boxSlot{}}
	if parent != nil {
		p.lanes = parent.lanes * len(boxes)
	}
	counts := c.countsWithin(m)
	p.Circuit = gate.Flatten(m, func(child *ir.Module) bool { return c.worthPooling(child, counts[child], p.lanes) })
	c.pools = append(c.pools, p)

	boxesOf := map[*ir.Module][]*gate.Frame{}
	for _, box := range p.Boxes {
		boxesOf[box.Module] = append(boxesOf[box.Module], box)
	}
	for _, child := range c.design.Modules {
		if boxesOf[child] == nil {
			continue
		}
		for _, boxes := range arrange(boxesOf[child]) {
			below := c.addPool(child, p, boxes)
			for i, box := range boxes {
				p.inner[box] = boxSlot{below, i}
			}
		}
	}
	p.findState()
	p.findChecks()
	p.makeTables()
	return p
}

func (c *compiler) countsWithin(m *ir.Module) map[*ir.Module]int {
	for i, other := range c.design.Modules {
		if other == m {
			return (&ir.Design{Modules: c.design.Modules[:i+1]}).InstanceCounts()
		}
	}
	return nil
}

// worthPooling weighs, in instructions, count copies of a module flattened into
// a pool of that many lanes against one copy and the wires to and from it.
func (c *compiler) worthPooling(m *ir.Module, count, lanes int) bool {
	const vectorLanes, perWire, perPool = 256, 8, 300
	work := c.work(m)
	if lanes == 1 { // flattening saves no wires here: the bits would still travel one by one
		return count > 1 && work > 0
	}
	wires := 0
	for _, port := range m.Ports {
		wires += port.Width
	}
	flattened := count * divideUp(lanes, vectorLanes) * work
	return divideUp(count*lanes, vectorLanes)*work+divideUp(count*lanes, 64)*wires*perWire+perPool < flattened
}

// work estimates the instructions that one instance of a module takes.
func (c *compiler) work(m *ir.Module) int {
	total, known := c.works[m]
	if known {
		return total
	}
	for _, n := range m.Nodes {
		switch n.Op {
		case ir.Const, ir.Input, ir.InstOut, ir.Cat, ir.Slice, ir.Repeat:
		case ir.Mux, ir.RegQ:
			total += 3 * n.Width
		case ir.MemRead:
			total += n.Width + m.Mems[n.Ref].Depth // its loops fill their vectors, pooled or not
		default:
			total += m.Nodes[n.Args[0]].Width
		}
	}
	for _, inst := range m.Instances {
		total += c.work(inst.Module)
	}
	c.works[m] = total
	return total
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// findState adds the gates that registers and memories need.
func (p *pool) findState() {
	for _, f := range p.Frames {
		for _, r := range f.Module.Regs {
			reg := register{q: f.Bits(r.Q), next: f.Bits(r.Next)}
			if r.Enable != ir.None {
				hold := &ir.Node{Op: ir.Mux, Width: len(reg.q)}
				reg.next = p.Apply(hold, [][]gate.Lit{f.Bits(r.Enable), reg.next, reg.q})
			}
			if r.Reset != nil {
				reg.reset = gate.Constant(len(reg.q), r.Reset)
			}
			p.regs = append(p.regs, reg)
		}
		p.findMemories(f)
	}
}

// makeTables sizes what is kept by gate, once there are no more gates to come,
// and gives planes to the state.
func (p *pool) makeTables() {
	p.leaves = make([]*leafGroup, len(p.Gates))
	p.level = make([]int32, len(p.Gates))
	p.home = make([]plane.Loc, 2*len(p.Gates))
	p.stored = make([]bool, 2*len(p.Gates))
	for i := range p.level {
		p.level[i], p.home[2*i], p.home[2*i+1] = unvisited, nowhere, nowhere
	}
	for _, r := range p.regs {
		p.addLeaves(&leafGroup{bits: r.q, state: true})
		p.house(r.q)
	}
	for _, m := range p.memories {
		m.place(p)
	}
}

func (p *pool) addLeaves(group *leafGroup) {
	for _, bit := range group.bits {
		p.leaves[bit.Gate()] = group
	}
}

// house gives planes to the literals that have none. The planes of a word then
// follow each other, so that one loop can move them all.
func (p *pool) house(bits []gate.Lit) {
	for _, bit := range bits {
		if p.home[bit] == nowhere {
			p.home[bit] = p.newPlanes(1)
		}
	}
}

func (p *pool) newPlanes(n int) plane.Loc {
	p.planes += n
	return plane.Loc(p.planes - n)
}

// plainLeaf returns the group of a literal that is a leaf and not its inverse, or nil.
func (p *pool) plainLeaf(l gate.Lit) *leafGroup {
	if l.Inverted() {
		return nil
	}
	return p.leaves[l.Gate()]
}

// path returns the name of a frame in one lane, such as top.node3.arbiter.
func (p *pool) path(f *gate.Frame, lane int) string {
	switch {
	case f.Parent != nil:
		return p.path(f.Parent, lane) + "." + f.Parent.Module.Instances[f.Instance].Name
	case p.parent != nil:
		return p.parent.path(p.boxes[lane/p.parent.lanes], lane%p.parent.lanes)
	}
	return "top"
}
