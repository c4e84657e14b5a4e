package netlist

import (
	"slices"
	"strconv"

	"github.com/weft-hdl/weft/netlist/topo/blockdesign"
	"github.com/weft-hdl/weft/switches"
)

// Info counts the endpoints' own links, there being no others. Any permutation passes at once,
// so the narrowest bisection is at the ports of half the endpoints.
func (n *distributed) Info() Info {
	w := n.wiring
	info := Info{
		Endpoints: w.Endpoints, Links: w.Endpoints * len(w.Links[0]), Degree: w.Radix(), Diameter: 2, MeanDistance: 2,
		Bisection: w.Endpoints / 2, BisectionExact: true, Symmetric: w.Levels == 1, Ordered: true,
		Facts: []Fact{
			{"switches", len(w.Switches)}, {"links_per_endpoint", len(w.Links[0])}, {"paths", w.Paths}, {"levels", w.Levels},
			{"points", w.Points}, {"offsets", w.Offsets}, {"delta", w.Delta()}, {"optimal", w.Optimal},
		},
	}
	info.Facts = append(info.Facts, latencyFacts(1+2*n.plan.LinkStages)...)
	if n.plan.Faults && w.Levels > 1 {
		info.Facts = append(info.Facts, Fact{"fault_bits", n.faultBits()})
	}
	return info
}

// faultBit says which link a bit of the fault input takes out of service.
type faultBit struct {
	Bit      int `json:"bit"`
	Switch   int `json:"switch"`
	Endpoint int `json:"endpoint"`
}

func (n *distributed) faultBits() []faultBit {
	var bits []faultBit
	for bit, endpoint := range slices.Concat(n.wiring.Switches...) {
		if endpoint != blockdesign.Unused {
			bits = append(bits, faultBit{bit, bit / n.plan.Radix, endpoint})
		}
	}
	return bits
}

// Route gives the switch that each pair goes through while no link is out of service.
func (n *distributed) Route(request RouteRequest) (*Routes, error) {
	if request.Multicast {
		return nil, errNoMulticast
	}
	if err := request.check(n.wiring.Endpoints); err != nil {
		return nil, err
	}
	w, routes := n.wiring, &Routes{}
	var through []int
	for _, pair := range request.Pairs {
		from, to := pair[0], pair[1]
		up := slices.IndexFunc(n.attachments(from), func(at switches.Attachment) bool {
			port := slices.Index(w.Switches[at.Switch], to)
			return port >= 0 && at.Usable.Bit(port) == 1
		})
		via := w.Links[from][up].Switch
		down := slices.IndexFunc(w.Links[to], func(l blockdesign.Link) bool { return l.Switch == via })
		through, routes.Paths, routes.Links = append(through, via), append(routes.Paths, []int{from, to}), routes.Links+2
		routes.Marks.Paths = append(routes.Marks.Paths, []int{from*len(w.Links[0]) + up, to*len(w.Links[0]) + down})
	}
	routes.Facts = []Fact{{"switches", through}}
	return routes, nil
}

// Drawing puts the endpoints in a row above the switches. Its wires go by endpoint, then by link.
func (n *distributed) Drawing() Drawing {
	var drawing Drawing
	w, signals := n.wiring, probe{}
	width := float64(len(w.Switches))
	for e := range w.Endpoints {
		x := (float64(e)+0.5)*width/float64(w.Endpoints) - 0.5
		drawing.Parts = append(drawing.Parts, Part{Kind: EndpointPart, Label: strconv.Itoa(e), X: x})
	}
	for s := range w.Switches {
		drawing.Parts = append(drawing.Parts, Part{Kind: SwitchPart, Label: strconv.Itoa(s), X: float64(s), Y: max(2, width/3)})
	}
	for e, links := range w.Links {
		for i, link := range links {
			from, to := drawing.Parts[e], drawing.Parts[w.Endpoints+link.Switch]
			drawing.Wires = append(drawing.Wires, Wire{
				From: e, To: w.Endpoints + link.Switch, X1: from.X, Y1: from.Y, X2: to.X, Y2: to.Y,
				Activity: either(signals.at("terminal%d.sent%d", e, i), signals.at("terminal%d.received%d", e, i)),
			})
		}
	}
	return drawing
}
