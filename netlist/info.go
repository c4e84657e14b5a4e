package netlist

import (
	"fmt"

	"github.com/weft-hdl/weft/netlist/topo/traffic"
)

// FactsUnder returns the zero-load latency and the throughput bound for a
// traffic pattern and a mean packet length, in place of those that info holds.
func (f *Fabric) FactsUnder(info Info, pattern string, flits float64, seed uint64) ([]Fact, error) {
	if info.Under == nil {
		return nil, fmt.Errorf("only fabrics of routers have bounds for a traffic pattern; measure %s with sweep", f.Description.Kind)
	}
	destinations, err := traffic.Parse(pattern, f.Ports().Shape, seed)
	if err != nil {
		return nil, err
	}
	return append(info.Under(destinations.Shares(), flits), Fact{"traffic", pattern}), nil
}
