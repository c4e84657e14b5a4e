package hdl

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// underWay is recorded for a signal whose arguments are being lowered.
const underWay ir.ID = -2

// lower fills the module with the nodes that the cell's fields lead to.
func (s *scope) lower() {
	m := s.module
	s.ids = make(map[*node]ir.ID, len(s.held))
	for _, n := range s.ports {
		s.id(n)
	}
	for _, child := range s.children {
		for _, n := range child.ports {
			s.id(n)
		}
	}
	for _, n := range s.held {
		s.id(n)
	}
	for i, a := range s.asserts {
		m.Asserts[i].Cond = s.id(a.cond.n)
	}
	for i := 0; i < len(s.pending); i++ {
		s.pending[i]()
	}
	s.pending = nil
}

// id returns the node of the module that stands for n.
func (s *scope) id(n *node) ir.ID {
	switch id := s.recall(n); {
	case id == underWay:
		s.reportLoop(n)
		return s.standIn(n)
	case id != ir.None:
		return id
	}
	s.reportMistakes(n)
	s.record(n, underWay)
	s.trail = append(s.trail, n)
	id := s.translate(n)
	s.trail = s.trail[:len(s.trail)-1]
	if s.module.Nodes[id].Width != n.width { // only behind a mistaken call
		id = s.standIn(n)
	}
	if lowered := &s.module.Nodes[id]; lowered.Name == "" && !n.isPort() && (lowered.Op.IsOperator() || lowered.Op == ir.MemRead) {
		lowered.Name = n.name
	}
	s.record(n, id)
	return id
}

// portID returns where the module keeps the node of a port of this cell or of a
// child, or else nil. Most signals of a large parent are such, and need no map.
func (s *scope) portID(n *node) *ir.ID {
	switch {
	case !n.isPort() || n.owner == nil:
		return nil
	case n.owner == s:
		return &s.module.Ports[n.port].Node
	case n.owner.parent == s && n.owner.instance >= 0:
		return &s.module.Instances[n.owner.instance].Ports[n.port]
	}
	return nil
}

// recall returns what record was last told of n, or ir.None.
func (s *scope) recall(n *node) ir.ID {
	if id := s.portID(n); id != nil {
		return *id
	}
	if id, known := s.ids[n]; known {
		return id
	}
	return ir.None
}

func (s *scope) record(n *node, id ir.ID) {
	if place := s.portID(n); place != nil {
		*place = id
	} else {
		s.ids[n] = id
	}
}

// standIn lets lowering go on after a mistake, to find the others.
func (s *scope) standIn(n *node) ir.ID {
	return s.module.Add(ir.Node{Op: ir.Const, Width: n.width, Value: new(big.Int)})
}

func (s *scope) translate(n *node) ir.ID {
	switch n.kind {
	case operator:
		return s.module.Add(ir.Node{Op: n.op, Width: n.width, Args: s.idsOf(n.args), Ref: n.low, Value: n.value})
	case input, output:
		return s.translatePort(n)
	case wire:
		if n.declared == nil || s.claim(&n.owner, n.declared, n.describe) {
			return s.driverOf(n)
		}
	case register:
		if s.claim(&n.owner, n.declared, n.describe) {
			return s.translateRegister(n)
		}
	case memoryRead:
		if s.claim(&n.mem.owner, n.mem.declared, func() string { return "the memory" }) {
			return s.module.Add(ir.Node{Op: ir.MemRead, Width: n.width, Args: s.idsOf(n.args), Ref: s.memoryIndex(n.mem)})
		}
	case layoutOnly:
		s.errorf(s.nearestSite(), "Bits gives a layout and no value; use In, Out, Wire, NewReg or Const")
	}
	return s.standIn(n)
}

func (s *scope) idsOf(nodes []*node) []ir.ID {
	return Each(len(nodes), func(i int) ir.ID { return s.id(nodes[i]) })
}

// claim makes a local declaration this cell's, unless another cell has it.
func (s *scope) claim(owner **scope, declared *site, describe func() string) bool {
	if *owner == nil {
		*owner = s
	}
	if *owner != s {
		s.errorf(cmp.Or(s.nearestSite(), declared), "%s belongs to %s; pass it through a port", describe(), (*owner).path())
	}
	return *owner == s
}

func (s *scope) translatePort(n *node) ir.ID {
	owner := n.owner
	switch {
	case owner == nil:
		s.errorf(n.declared, "this port is used here, but no field of this cell holds it or its cell; keep ports and children in fields")
	case owner != s && (owner.parent != s || owner.instance < 0):
		s.errorf(cmp.Or(s.nearestSite(), n.declared), "%s belongs to %s; pass it through a port", n.describe(), owner.path())
	case owner == s && n.kind == input:
		return s.module.Add(ir.Node{Op: ir.Input, Width: n.width, Ref: n.port})
	case owner == s || n.kind == input:
		return s.driverOf(n)
	default:
		if n.original != nil && n.driver != nil {
			s.errorf(n.driven, "Drive: %s is an output, which only its own cell can drive", s.nameOf(n))
		}
		inputs, lowered := s.depends[owner.module][n.port], s.module.Instances[owner.instance].Ports
		args := make([]ir.ID, len(inputs))
		for i, port := range inputs {
			// The outputs of a crossbar all depend on the same inputs, so this seldom has to touch a signal.
			if args[i] = lowered[port]; args[i] < 0 {
				args[i] = s.id(owner.ports[port])
			}
		}
		return s.module.Add(ir.Node{Op: ir.InstOut, Width: n.width, Args: args, Ref: owner.instance, Port: n.port})
	}
	return s.standIn(n)
}

func (s *scope) driverOf(n *node) ir.ID {
	if n.driver == nil {
		remedy := "Drive"
		if n.kind == register {
			remedy = "Next or NextIf"
		}
		s.errorf(n.declared, "%s has no driver; call %s", s.nameOf(n), remedy)
		return s.standIn(n)
	}
	return s.id(n.driver)
}

func (s *scope) translateRegister(n *node) ir.ID {
	m := s.module
	index := len(m.Regs)
	q := m.Add(ir.Node{Op: ir.RegQ, Width: n.width, Ref: index})
	m.Regs = append(m.Regs, ir.Reg{Name: cmp.Or(n.name, "state"), Q: q, Enable: ir.None, Reset: n.value})
	s.pending = append(s.pending, func() {
		next, enable := s.driverOf(n), ir.None
		if n.enable != nil {
			enable = s.id(n.enable)
		}
		m.Regs[index].Next, m.Regs[index].Enable = next, enable
	})
	return q
}

func (s *scope) memoryIndex(mem *memory) int {
	if mem.index >= 0 {
		return mem.index
	}
	m := s.module
	mem.index = len(m.Mems)
	m.Mems = append(m.Mems, ir.Mem{Name: cmp.Or(mem.name, "words"), Width: mem.width, Depth: mem.depth, Style: mem.style})
	s.pending = append(s.pending, func() {
		if len(mem.writes) == 0 {
			s.errorf(mem.declared, "memory %s is never written; call Write", m.Mems[mem.index].Name)
		}
		for _, w := range mem.writes {
			port := ir.Write{Enable: s.id(w.enable), Addr: s.id(w.addr), Data: s.id(w.data)}
			m.Mems[mem.index].Writes = append(m.Mems[mem.index].Writes, port)
		}
	})
	return mem.index
}

// nameOf names a signal as this cell sees it.
func (s *scope) nameOf(n *node) string {
	if n.isPort() && n.owner != nil && n.owner != s && n.original == nil {
		return n.owner.name + "." + n.name
	}
	return n.describe()
}

// nearestSite returns the Drive that led to the signal being lowered.
func (s *scope) nearestSite() *site {
	for _, n := range slices.Backward(s.trail[:max(len(s.trail)-1, 0)]) {
		if n.driven != nil {
			return n.driven
		}
	}
	return nil
}

func (s *scope) reportLoop(start *node) {
	var steps []string
	var at *site
	for _, n := range slices.Backward(s.trail[slices.Index(s.trail, start):]) {
		if n.declared == nil {
			continue
		}
		step := s.nameOf(n)
		if n.driven != nil {
			at = cmp.Or(at, n.driven)
			step += " (" + n.driven.pos().String() + ")"
		}
		steps = append(steps, step)
	}
	s.errorf(at, "combinational loop: %s -> %s; break it with a register", strings.Join(steps, " -> "), steps[0])
}
