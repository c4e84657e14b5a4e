package ir

import (
	"math/big"
	"math/bits"
	"slices"
)

// Depends returns the indexes of the input ports that reach a node within a
// cycle, in ascending order.
func (m *Module) Depends(id ID) []int {
	var ports []int
	seen := map[ID]bool{}
	var visit func(ID)
	visit = func(id ID) {
		if seen[id] {
			return
		}
		seen[id] = true
		n := &m.Nodes[id]
		if n.Op == Input {
			ports = append(ports, n.Ref)
		}
		for _, arg := range n.Args {
			visit(arg)
		}
	}
	visit(id)
	slices.Sort(ports)
	return ports
}

// PortDepends returns Depends of each port's node, in one pass over the module.
func (m *Module) PortDepends() [][]int {
	reach := make([]*big.Int, len(m.Nodes)) // a bit for each port; shared where equal
	none, union := new(big.Int), new(big.Int)
	for id, n := range m.Nodes {
		set := none
		if n.Op == Input {
			set = new(big.Int).SetBit(none, n.Ref, 1)
		}
		for _, arg := range n.Args {
			if union.Or(set, reach[arg]); union.Cmp(reach[arg]) == 0 {
				set = reach[arg]
			} else if union.Cmp(set) != 0 {
				set = new(big.Int).Set(union)
			}
		}
		reach[id] = set
	}
	depends := make([][]int, len(m.Ports))
	for i, p := range m.Ports {
		for w, word := range reach[p.Node].Bits() {
			for ; word != 0; word &= word - 1 {
				depends[i] = append(depends[i], w*bits.UintSize+bits.TrailingZeros(uint(word)))
			}
		}
	}
	return depends
}
