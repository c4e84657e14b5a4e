package sim

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// word is stores to neighbouring planes whose values are computed alike, as in
// a datapath. It becomes a loop, which is short and fills its vectors.
type word struct {
	*coder
	nodes  []node // operands first, and last the value that is stored
	stores []store
	gates  [][]int // by bit and node
}

// node is what the gates in one place of each bit's logic have in common.
type node struct {
	role role
	a, b int   // the nodes of a computed one's inputs
	uses int32 // by other nodes and the store
}

type role uint8

const (
	shared   role = iota // one gate serves all bits
	housed               // each bit's value is in the plane after that of the bit before
	computed             // each bit has a gate of its own
)

// findWord returns the longest word that the stores begin with, or nil.
func (c *coder) findWord(stores []store) *word {
	const shortest = plane.MaxStride
	if len(stores) < shortest || stores[shortest-1].dst != stores[0].dst+shortest-1 {
		return nil
	}
	w := &word{coder: c}
	if _, ok := w.outline(stores[0].value.Gate(), stores[1].value.Gate(), map[[2]int]int{}); !ok {
		return nil
	}
	w.nodes[len(w.nodes)-1].uses++
	claimed := map[int]bool{}
	for i, s := range stores {
		if s.dst != stores[0].dst+plane.Loc(i) || s.value.Inverted() != stores[0].value.Inverted() || !w.fit(s.value.Gate(), claimed) {
			break
		}
		w.stores = stores[:i+1]
	}
	if len(w.stores) < shortest {
		return nil
	}
	for n, g := range w.gates[0] {
		if w.nodes[n].role == shared && !c.values[g].ready {
			// That may take some of the word's own gates with it, so look again.
			w.computeShared()
			return c.findWord(stores)
		}
	}
	return w
}

// outline makes the nodes from the gates of the first two bits.
func (w *word) outline(first, second int, known map[[2]int]int) (n int, ok bool) {
	if n, ok := known[[2]int{first, second}]; ok {
		return n, true
	}
	var added node
	switch {
	case first == second:
		added.role = shared
	case w.values[first].ready:
		added.role = housed
	default:
		added.role = computed
	}
	if !w.alike(added.role, first, second, 1) {
		return 0, false
	}
	if added.role == computed {
		f, s := w.Gates[first], w.Gates[second]
		if added.b, ok = w.outline(f.B.Gate(), s.B.Gate(), known); !ok {
			return 0, false
		}
		if added.a, ok = w.outline(f.A.Gate(), s.A.Gate(), known); !ok {
			return 0, false
		}
		w.nodes[added.a].uses++
		w.nodes[added.b].uses++
	}
	known[[2]int{first, second}], w.nodes = len(w.nodes), append(w.nodes, added)
	return len(w.nodes) - 1, true
}

// alike reports whether g can be to some bit what first is to bit 0.
func (w *word) alike(r role, first, g, bit int) bool {
	switch was, v := w.values[first], w.values[g]; r {
	case shared:
		return g == first
	case housed:
		return v.ready && was.loc >= 0 && v.loc == was.loc+plane.Loc(bit) && v.inverted == was.inverted
	default:
		f, s := w.Gates[first], w.Gates[g]
		return !v.ready && s.Kind == f.Kind && s.A.Inverted() == f.A.Inverted() && s.B.Inverted() == f.B.Inverted()
	}
}

// fit adds the next bit, if its logic has the word's outline and is its own.
func (w *word) fit(value int, claimed map[int]bool) bool {
	const unbound = -1
	gates := slices.Repeat([]int{unbound}, len(w.nodes))
	bind := func(n, g int) bool {
		if gates[n] == unbound {
			gates[n] = g
		}
		return gates[n] == g
	}
	bind(len(gates)-1, value)
	for n, node := range slices.Backward(w.nodes) {
		g := gates[n]
		if len(w.gates) > 0 && !w.alike(node.role, w.gates[0][n], g, len(w.gates)) {
			return false
		}
		if node.role == computed {
			if claimed[g] || !bind(node.a, w.Gates[g].A.Gate()) || !bind(node.b, w.Gates[g].B.Gate()) {
				return false
			}
			claimed[g] = true
		}
	}
	w.gates = append(w.gates, gates)
	return true
}

func (w *word) computeShared() {
	for n, g := range w.gates[0] {
		if w.nodes[n].role == shared {
			w.compute(gate.Of(g))
		}
	}
}

// overwritesTooSoon reports whether a register bit is still to be read by more
// than its own bit of the word.
func (w *word) overwritesTooSoon() bool {
	for bit, s := range w.stores {
		if s.over == gate.False {
			continue
		}
		uses := w.values[s.over.Gate()].uses
		for n, g := range w.gates[bit] {
			if g == s.over.Gate() && w.nodes[n].role == housed {
				uses -= w.nodes[n].uses
			}
		}
		if uses > 0 {
			return true
		}
	}
	return false
}

// emit writes the loop.
func (w *word) emit() {
	loop := &plane.Loop{Bits: len(w.stores)}
	names, inverted := make([]plane.Loc, len(w.nodes)), make([]bool, len(w.nodes))
	left := make([]int32, len(w.nodes))
	use := func(n int) {
		if left[n]--; left[n] == 0 && names[n] < 0 {
			w.spare = append(w.spare, names[n])
		}
	}
	last := len(w.nodes) - 1
	for n, node := range w.nodes {
		v, g := w.values[w.gates[0][n]], w.Gates[w.gates[0][n]]
		switch left[n] = node.uses; node.role {
		case shared:
			names[n], inverted[n] = loop.Shared(v.loc), v.inverted
		case housed:
			names[n], inverted[n] = loop.Word(v.loc), v.inverted
		case computed:
			var in plane.Instr
			notA, notB := inverted[node.a] != g.A.Inverted(), inverted[node.b] != g.B.Inverted()
			in, inverted[n] = instrFor(g.Kind, names[node.a], names[node.b], notA, notB)
			if n != last && w.usedElsewhere(n) {
				first := w.newPlanes(loop.Bits)
				names[n] = loop.Word(first)
				w.leave(n, first, inverted[n])
			} else {
				names[n] = w.loopTemp()
			}
			loop.Do(in.Op, names[n], in.A, in.B)
			use(node.a)
			use(node.b)
		}
	}
	first := w.stores[0]
	if dst := loop.Word(first.dst); inverted[last] != first.value.Inverted() {
		loop.Do(plane.Xor, dst, names[last], loop.Shared(plane.Ones))
	} else {
		loop.Do(plane.Copy, dst, names[last], names[last])
	}
	use(last)
	if w.nodes[last].role == computed {
		w.leave(last, first.dst, first.value.Inverted())
	}
	w.step.Add(loop)
	w.looped += len(loop.Code) * loop.Bits
	w.countOff()
}

func (w *word) usedElsewhere(n int) bool {
	return slices.ContainsFunc(w.gates, func(gates []int) bool { return w.values[gates[n]].uses > w.nodes[n].uses })
}

// leave notes that a node's values are in the planes from first.
func (w *word) leave(n int, first plane.Loc, inverted bool) {
	for bit, gates := range w.gates {
		v := &w.values[gates[n]]
		v.loc, v.inverted, v.ready = first+plane.Loc(bit), inverted, true
	}
}

// countOff counts off the uses that the loop has made.
func (w *word) countOff() {
	for bit, gates := range w.gates {
		for n, g := range gates {
			if w.nodes[n].role == computed {
				w.used(w.Gates[g].A)
				w.used(w.Gates[g].B)
			}
		}
		w.used(w.stores[bit].value)
	}
}
