package netlist

import (
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/topo"
)

func (n *direct) Cell() hdl.Cell { return nil }

func (n *direct) activity(topo.Port) func(*ir.Design) []ir.Place { return nil }

func (n *direct) latency(hops, flits float64) float64 { return hops + flits }

func checkRouter(*Description) error { return nil }
