package netlist

import (
	"fmt"
	"slices"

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
	share := func(source, destination int) float64 {
		choices := destinations[source]
		// The first test spares uniform traffic the search.
		if destination < len(choices) && choices[destination] == destination || slices.Contains(choices, destination) {
			return 1 / float64(len(choices))
		}
		return 0
	}
	return append(info.Under(share, flits), Fact{"traffic", pattern}), nil
}
