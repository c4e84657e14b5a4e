package netlist

import (
	"context"
	"math"
	"strconv"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches/tokenring"
)

type tokenRing struct{ arbitrated }

func planTokenRing(_ context.Context, d *Description) (Network, error) {
	o := objections{Description: d}
	n := tokenRing{o.arbitrated()}
	n.spec.Stages = d.LinkStages
	if d.Arbiter == RoundRobin {
		n.spec.Policy = nil // the order of the ring is that policy
	} else {
		o.limitPorts(n.spec.Ports)
	}
	o.checkForwards(always(holding{what: "the token"}), "Use a crossbar.")
	return n, o.found.ErrorOrNil()
}

func (n tokenRing) Cell() hdl.Cell { return tokenring.New(n.spec) }

func (n tokenRing) Info() Info {
	stops := n.spec.Ports
	return Info{
		Endpoints: stops, Links: stops, Degree: min(2, stops-1), Diameter: stops - 1, MeanDistance: float64(stops) / 2,
		Bisection: min(2, 2*(stops-1)), BisectionExact: true, Symmetric: true, Ordered: true,
		Facts: []Fact{{"arbiter", n.arbiter}, {"cycles_per_stop", 1 + n.spec.Stages}},
	}
}

// Route follows the ring; a packet to its own sender goes all the way round.
func (n tokenRing) Route(request RouteRequest) (*Routes, error) {
	if request.Multicast {
		return nil, errNoMulticast
	}
	return n.route(request, func(p Pair) (nodes, wires []int) {
		hops := (p[1]-p[0]+n.spec.Ports-1)%n.spec.Ports + 1
		nodes = hdl.Each(hops+1, func(k int) int { return (p[0] + k) % n.spec.Ports })
		return nodes, nodes[:hops]
	})
}

// Drawing is a circle. Wire i leaves stop i.
func (n tokenRing) Drawing() Drawing {
	var s sketch
	signals, stops := probe{}, n.spec.Ports
	radius := max(1, float64(stops)/(2*math.Pi))
	for i := range stops {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(stops))
		s.part(Part{Kind: NodePart, Label: strconv.Itoa(i), X: radius * (1 + sin), Y: radius * (1 - cos)})
	}
	for i := range stops {
		s.wire(s.middle(i), s.middle((i+1)%stops), signals.at("stop%d.moves", i))
	}
	return s.Drawing
}
