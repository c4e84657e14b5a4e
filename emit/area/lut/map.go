// Package lut covers a graph of gates with as few look-up tables as it can.
//
// It is a priority-cut mapper: each gate keeps its few best cuts by area flow,
// and the cover is then improved by the exact area that each choice adds.
package lut

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// recoveryDepth bounds how far back the exact area of a choice is followed,
// which keeps the work on a long chain linear.
const recoveryDepth = 8

type mapper struct {
	gates []gate.Gate
	k     int
	cuts  [][]cut // for each gate, the chosen one first
	users []int32 // of each gate, in the graph at first and then in the cover
}

// LUT computes a gate from the gates or leaves that are its inputs.
type LUT struct {
	Gate   int
	Inputs []int32
}

// Map returns LUTs of k inputs that compute the outputs, each after those that it reads.
func Map(g *gate.Graph, outputs []gate.Lit, k int) []LUT {
	m := mapper{g.Gates, k, make([][]cut, len(g.Gates)), make([]int32, len(g.Gates))}
	m.countUsers(outputs, func(at int) []int32 { return []int32{int32(g.Gates[at].A.Gate()), int32(g.Gates[at].B.Gate())} })
	m.enumerate()
	for range 2 {
		m.countUsers(outputs, m.chosen)
		m.recover()
	}
	m.countUsers(outputs, m.chosen)
	var luts []LUT
	for at := range m.gates {
		if m.users[at] > 0 && m.cuts[at] != nil {
			luts = append(luts, LUT{at, m.chosen(at)})
		}
	}
	return luts
}

func (m *mapper) chosen(at int) []int32 { return m.cuts[at][0].inputs() }

func (m *mapper) countUsers(outputs []gate.Lit, inputs func(at int) []int32) {
	clear(m.users)
	for _, l := range outputs {
		m.users[l.Gate()] = 1
	}
	for at, g := range slices.Backward(m.gates) {
		if m.users[at] > 0 && g.Kind != gate.Leaf {
			for _, input := range inputs(at) {
				m.users[input]++
			}
		}
	}
}

func (m *mapper) enumerate() {
	flows := make([]float32, len(m.gates)) // of each gate's best cut, for one user
	var best, left, right, pool []cut
	for at, g := range m.gates {
		if g.Kind == gate.Leaf || m.users[at] == 0 {
			continue
		}
		best = best[:0]
		left = append(append(left[:0], m.cuts[g.A.Gate()]...), trivial(g.A.Gate()))
		right = append(append(right[:0], m.cuts[g.B.Gate()]...), trivial(g.B.Gate()))
		var c cut
		for i := range left {
			for j := range right {
				if !c.merge(&left[i], &right[j], m.k) {
					continue
				}
				c.flow = 1
				for _, leaf := range c.inputs() {
					c.flow += flows[leaf]
				}
				best = insert(best, &c)
			}
		}
		flows[at] = best[0].flow / float32(m.users[at])
		if len(pool) < len(best) {
			pool = make([]cut, 1024)
		}
		m.cuts[at], pool = pool[:copy(pool, best)], pool[len(best):]
	}
}

// recover gives each gate the cut that adds the fewest LUTs to the rest of the cover.
func (m *mapper) recover() {
	for at, cuts := range m.cuts {
		if len(cuts) < 2 {
			continue
		}
		if m.users[at] > 0 {
			m.use(&cuts[0], -1, recoveryDepth)
		}
		best, least := 0, 0
		for i := range cuts {
			area := m.use(&cuts[i], +1, recoveryDepth)
			m.use(&cuts[i], -1, recoveryDepth)
			if i == 0 || area < least || area == least && cuts[i].betterThan(&cuts[best]) {
				best, least = i, area
			}
		}
		cuts[0], cuts[best] = cuts[best], cuts[0]
		if m.users[at] > 0 {
			m.use(&cuts[0], +1, recoveryDepth)
		}
	}
}

// use adds a cut to the cover or takes it out, and returns the number of LUTs that come or go with it.
func (m *mapper) use(c *cut, change int32, depth int) int {
	area := 1
	for _, leaf := range c.inputs() {
		before := m.users[leaf]
		m.users[leaf] += change
		if (before == 0 || m.users[leaf] == 0) && m.cuts[leaf] != nil && depth > 0 {
			area += m.use(&m.cuts[leaf][0], change, depth-1)
		}
	}
	return area
}
