package verilog

import (
	"math/big"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// settleComparisons returns the module with a constant for each comparison that
// has only one outcome, such as a < (b ^ b). Linters warn of those.
func settleComparisons(m *ir.Module) *ir.Module {
	if !slices.ContainsFunc(m.Nodes, func(n ir.Node) bool { return n.Op == ir.Lt }) {
		return m
	}
	gates := gate.Flatten(m, func(*ir.Module) bool { return true }).Root
	settled := *m
	settled.Nodes = slices.Clone(m.Nodes)
	for id, n := range m.Nodes {
		if outcome := gates.Bits(ir.ID(id))[0]; n.Op == ir.Lt && outcome.IsConst() {
			settled.Nodes[id] = ir.Node{Op: ir.Const, Width: 1, Value: big.NewInt(int64(outcome)), Name: n.Name}
		}
	}
	return &settled
}
